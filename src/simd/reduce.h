// Horizontal reductions, in the same order on every instruction set.
#if defined(SQUALL_SIMD_REDUCE_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SQUALL_SIMD_REDUCE_H
#undef SQUALL_SIMD_REDUCE_H
#else
#define SQUALL_SIMD_REDUCE_H
#endif

#include <algorithm>
#include <array>
#include <numeric>

#include "simd/lanes.h"

SQUALL_BEGIN_KERNEL

HWY_INLINE std::array<float, kLanes> to_array(Float value) {
  std::array<float, kLanes> lanes;
  store(value, lanes.data());
  return lanes;
}

HWY_INLINE double sum_lanes(Float value) {
  const std::array<float, kLanes> lanes = to_array(value);
  return std::accumulate(lanes.begin(), lanes.end(), 0.0);
}

HWY_INLINE float find_lane_max(Float value) {
  const std::array<float, kLanes> lanes = to_array(value);
  return *std::ranges::max_element(lanes);
}

SQUALL_END_KERNEL

#endif
