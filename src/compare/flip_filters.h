// The one-dimensional filters of FLIP.
#pragma once

#include <vector>

namespace squall {

// The taps at offsets 0, 1, 2, ... Taps at negative offsets are equal, or negated if the filter is odd.
// Filters that are applied together are padded to the same length.
using HalfFilter = std::vector<float>;

struct FlipFilters {
  // Contrast sensitivity filters of the opponent channels. That of blue-yellow is a weighted sum of two
  // Gaussians.
  HalfFilter lightness;
  HalfFilter red_green;
  HalfFilter blue_yellow_wide;
  HalfFilter blue_yellow_narrow;
  float wide_weight = 0;

  // A Gaussian and its first (odd) and second derivatives, for edge and point detection.
  HalfFilter gaussian;
  HalfFilter first_derivative;
  HalfFilter second_derivative;

  int radius = 0;

  explicit FlipFilters(double pixels_per_degree);
};

}  // namespace squall
