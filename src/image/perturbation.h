#pragma once

#include "core/vector.h"

namespace squall {

// An error within Direct3D 11's tolerances, applied deliberately to measure its effect on the image.
struct Perturbation {
  Vec2 pixels{0};          // Offset of every vertex, in pixels.
  float depth = 0;         // Slope-scaled depth bias toward the incoming fragment, in pixels.
  Vec2 texels{0};          // Offset of the filter weights, in texels.
  float mips = 0;          // Added to the mip level.
  float sine = 0;          // Added to the argument of sin() and cos(), in radians.
  float unorm_levels = 0;  // Rounding error of each write to an 8-bit target, in levels.
  float srgb_levels = 0;
  bool has_fine_derivatives = false;
};

}  // namespace squall
