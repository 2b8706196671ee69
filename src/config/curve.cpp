#include "config/curve.h"

#include <algorithm>
#include <cmath>

namespace squall {

glm::dvec4 Curve::at(double time) const {
  const auto next = std::ranges::upper_bound(keys, time, {}, &Key::time);
  if (next == keys.begin()) return keys.front().value;
  if (next == keys.end()) return keys.back().value;

  const Key& from = *(next - 1);
  const double duration = next->time - from.time;
  const double t = (time - from.time) / duration;
  const glm::dvec4 chord = next->value - from.value;
  // The Hermite spline is written as the chord plus a term for each slope, so that a linear segment is exact.
  const glm::dvec4 start_term = from.out_slope ? *from.out_slope * duration - chord : glm::dvec4(0);
  const glm::dvec4 end_term = next->in_slope ? *next->in_slope * duration - chord : glm::dvec4(0);

  glm::dvec4 value = from.value;
  for (int i = 0; i < 4; ++i) {
    if (std::isinf(start_term[i]) || std::isinf(end_term[i])) continue;
    value[i] += t * chord[i] + t * (1 - t) * ((1 - t) * start_term[i] - t * end_term[i]);
  }
  return value;
}

}  // namespace squall
