// Two images match trivially if a shader affects neither, so each shader must be shown to reach the output.
#pragma once

#include "compare/plane.h"
#include "validate/validation_input.h"

namespace squall {

// Returns 1 for each pixel that depends on a draw of the materials at `paths`, and otherwise 0.
Plane find_covered_pixels(const Scene& scene, const FrameOptions& options, const StringList& paths);

// Returns an error message for each shader in the document that covers no pixel.
StringList find_uncovered_shaders(const ValidationInput& input);

}  // namespace squall
