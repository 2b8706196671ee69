// Functions shared by the rain layers, so that they all respond to the weather in the same way.
#pragma once

#include "scene/world.h"
#include "simd/scalar.h"

namespace squall {

// Returns the opacity of a drop with random `rank` in [0, 1]. Drops fade in by rank as `rain` rises.
inline float compute_drop_activation(float rain, float rank) {
  return math::saturate(10 * (rain - 0.9F * rank));
}

// Returns the displacement of a drop per meter of fall.
inline Vec3 get_rain_direction(const Weather& weather, float wind_strength) {
  return {wind_strength * weather.wind.x, -1, wind_strength * weather.wind.y};
}

inline Color apply_rain_tint(const Weather& weather, Color color) {
  return {{color.rgb() * weather.rain_color.rgb(), color.rgba.a}};
}

}  // namespace squall
