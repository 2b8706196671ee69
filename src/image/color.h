#pragma once

#include "core/vector.h"

namespace squall {

// Unity's project setting. A linear scene shades linear values; a gamma scene shades sRGB-encoded values.
enum class ColorSpace { kLinear, kGamma };

// Converts a color in Unity's inspector to the value that a shader receives.
Vec4 decode_color(Vec4 inspector_color, ColorSpace space);

// A lookup table that rounds linear values to 8-bit sRGB without pow(). The leading bits of a float from
// 2^-13 to 1 select an interval that contains at most one threshold between levels. Its entry holds that
// threshold, the linear values of the levels below and above it, and the lower level.
struct SrgbSteps {
  static constexpr float kMinValue = 0x1p-13F;  // Rounds to level 0.
  static constexpr int kDroppedBits = 16;

  static const Vec4* get_table();
};

// Maps `amount` in 0..1 to an sRGB ramp of increasing lightness: black, purple, orange, pale yellow.
Vec4 get_heat_color(float amount);

// A color property, already converted to the scene's color space.
struct Color {
  Vec4 rgba{0};

  Vec3 rgb() const { return {rgba}; }
};

}  // namespace squall
