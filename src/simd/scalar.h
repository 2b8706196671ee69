// simd/functions.inc for single floats. Use these, never libm, for anything that reaches a pixel.
#pragma once

#include <hwy/base.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

#include "core/vector.h"

namespace squall::math {

using Float = float;
using Int = std::int32_t;
using Uint = std::uint32_t;
using Mask = bool;
using Float3 = Vec3;
using Float4 = Vec4;

// IEEE 754 defines these exactly.
using std::abs;
using std::floor;
using std::sqrt;
inline float round_even(float x) { return std::nearbyint(x); }

inline float select(bool mask, float if_true, float if_false) { return mask ? if_true : if_false; }
inline float max_unchecked(float a, float b) { return a > b ? a : b; }
inline float min_unchecked(float a, float b) { return a < b ? a : b; }
inline Int to_int_unchecked(float x) { return static_cast<Int>(x); }
inline float to_float(Int x) { return static_cast<float>(x); }
inline float as_float(auto bits) { return std::bit_cast<float>(bits); }
inline Int as_int(auto bits) { return std::bit_cast<Int>(bits); }
inline Uint as_uint(auto bits) { return std::bit_cast<Uint>(bits); }

#define SQUALL_MATH inline
#include "simd/functions.inc"
#undef SQUALL_MATH

// floor(cycles) modulo 2^32, as an argument for hash().
inline Int get_cycle_seed(double cycles) {
  return static_cast<Int>(static_cast<std::int64_t>(std::floor(std::clamp(cycles, -9e18, 9e18))));
}

// (cos, sin) of an angle in degrees, exact at right angles.
inline Vec2 direction_from_degrees(float degrees) {
  const float quarters = round_even(degrees / 90);
  const float radians = (degrees - 90 * quarters) * (kPi / 180);
  Vec2 direction = radians == 0 ? Vec2(1, 0) : Vec2(cos(radians), sin(radians));
  for (int turns = to_int(quarters) & 3; turns > 0; --turns) direction = {-direction.y, direction.x};
  return direction;
}

}  // namespace squall::math
