#pragma once

#include <optional>

#include "config/parameter_schema.h"

namespace squall {

enum class ToneMap { kAces, kHable, kReinhard };

struct FlipSettings {
  // The default is for a screen 0.7 m and 3840 pixels wide, viewed from 0.7 m.
  double pixels_per_degree = 67.0206;

  // HDR-FLIP settings. Exposure values that are not set are derived from the reference image.
  ToneMap tone_map = ToneMap::kAces;
  std::optional<float> first_exposure;
  std::optional<float> last_exposure;
  std::optional<int> exposures;

  static const SchemaOf<FlipSettings>& get_schema();
};

}  // namespace squall
