// Computes to_level(linear_to_srgb(value)) and the linear value of that level with a lookup table.
#if defined(SQUALL_IMAGE_SRGB_ROUNDING_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SQUALL_IMAGE_SRGB_ROUNDING_H
#undef SQUALL_IMAGE_SRGB_ROUNDING_H
#else
#define SQUALL_IMAGE_SRGB_ROUNDING_H
#endif

#include "image/color.h"
#include "simd/math.h"

SQUALL_BEGIN_KERNEL

struct RoundedSrgb {
  Int level;
  Float value;
};

HWY_INLINE RoundedSrgb round_to_srgb(Float value) {
  static const Vec4* const kTable = SrgbSteps::get_table();
  const Float clamped = clamp(value, SrgbSteps::kMinValue, 1.0F);
  const Float4 interval =
      Vec4Indices((as_int(clamped) - as_int(Float(SrgbSteps::kMinValue))) >> SrgbSteps::kDroppedBits)
          .load(&kTable->x);
  const Mask is_above = clamped >= interval.x;
  return {integral_to_int(interval.w) + select(is_above, 1, 0), select(is_above, interval.z, interval.y)};
}

SQUALL_END_KERNEL

#endif
