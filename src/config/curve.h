#pragma once

#include <optional>
#include <vector>

#include "core/vector.h"

namespace squall {

// Up to four numbers that vary with time. Segments are cubic Hermite splines, as in Unity's AnimationCurve.
// An infinite slope holds the value, and a missing slope is that of the chord.
struct Curve {
  struct Key {
    double time = 0;
    glm::dvec4 value{0};
    std::optional<glm::dvec4> in_slope;
    std::optional<glm::dvec4> out_slope;
  };

  std::vector<Key> keys;  // At least one, sorted by time. Two keys at one time make a discontinuity.

  // `time` is clamped to the range of the keys.
  glm::dvec4 at(double time) const;
};

}  // namespace squall
