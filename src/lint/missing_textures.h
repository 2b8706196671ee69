// Finds the textures that would make reading a scene fail, so that lint can report them and continue.
#pragma once

#include "import/json/document.h"

namespace squall {

struct MissingTexture {
  KeyPath path;
  std::string cause;
  Override removal;  // Restores the default texture.
};

std::vector<MissingTexture> find_missing_textures(const Document& document);

}  // namespace squall
