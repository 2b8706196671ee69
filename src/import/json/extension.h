#pragma once

#include "import/json/document.h"

namespace squall {

// Writes a scene that extends the document's file with the values of its overrides. Throws if `file` is one
// of the document's source files.
void write_extension(const Document& document, const Path& file);
void check_extension_target(const Document& document, const Path& file);

}  // namespace squall
