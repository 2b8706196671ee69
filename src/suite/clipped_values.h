// An 8-bit golden stores every value above white as 255, and every negative value as 0. Its record summarizes
// what was clipped, so that a test also detects changes there.
#pragma once

#include <optional>
#include <string>

#include "compare/comparison.h"
#include "image/color.h"

namespace squall {

struct ClippedValues {
  std::string hash;          // Of the position and level of each clipped sample.
  glm::dvec3 level_sums{0};  // For each channel, the summed distance from 0..255, in 8-bit levels.
  std::string mask_hash;     // Of the mask file. Empty without a mask.

  // Skips non-finite samples, and the pixels that `mask` ignores.
  static ClippedValues from_image(const Image& image, ColorSpace space, const MaskImage* mask);

  bool is_empty() const { return level_sums == glm::dvec3(0); }
};

// Returns a failure message if `actual` differs from `expected` by more than `tolerance` allows.
std::optional<std::string> compare_clipped_values(const ClippedValues& expected, const ClippedValues& actual,
                                                  const Tolerance& tolerance);

}  // namespace squall
