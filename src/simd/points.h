// Applies a function on lanes to a list of points, outside a shader.
#if defined(SQUALL_SIMD_POINTS_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SQUALL_SIMD_POINTS_H
#undef SQUALL_SIMD_POINTS_H
#else
#define SQUALL_SIMD_POINTS_H
#endif

#include <vector>

#include "simd/blocks.h"

SQUALL_BEGIN_KERNEL

// `function` maps a Float2 to a Float4.
template <class Function>
std::vector<Vec4> map_points(const std::vector<Vec2>& points, const Function& function) {
  std::vector<Vec4> values(hwy::RoundUpTo(points.size(), kLanes), Vec4(0));
  for (std::size_t i = 0; i < points.size(); ++i) values[i] = {points[i], 0, 0};
  for (std::size_t first = 0; first < values.size(); first += kLanes) {
    store_vec4s(function(load_vec4s(&values[first].x).xy()), &values[first].x);
  }
  values.resize(points.size());
  return values;
}

SQUALL_END_KERNEL

#endif
