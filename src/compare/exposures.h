// HDR-FLIP compares an image pair at a series of exposures, from the one suited to the maximum luminance to
// the one suited to the median.
#pragma once

#include <vector>

#include "compare/flip_settings.h"
#include "compare/image_pair.h"

namespace squall {

// The rational tone curve (a2 c² + a1 c) / (b2 c² + b1 c + b0).
struct ToneCurve {
  float a2, a1, b2, b1, b0;

  // Reinhard's operator depends on luminance, so its curve is valid only for gray pixels.
  static ToneCurve from_tone_map(ToneMap tone_map);
  float solve_for_input(float output) const;
};

// Returns the linear scale factor of each exposure.
std::vector<float> choose_exposures(const ImagePair& pair, const FlipSettings& settings);

}  // namespace squall
