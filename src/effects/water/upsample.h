// Bilateral upsampling of water that was rendered at a lower resolution.
#if defined(SQUALL_EFFECTS_WATER_UPSAMPLE_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SQUALL_EFFECTS_WATER_UPSAMPLE_H
#undef SQUALL_EFFECTS_WATER_UPSAMPLE_H
#else
#define SQUALL_EFFECTS_WATER_UPSAMPLE_H
#endif

#include "effects/water/surface_point.h"

SQUALL_BEGIN_KERNEL

struct UpsampleResult {
  Float4 color;
  Mask is_valid;  // False where no tap has a similar depth; such pixels are shaded at full resolution.
};

// Weights each bilinear tap by the similarity of its scene depth to that of the fragment.
HWY_INLINE UpsampleResult upsample_bilateral(const WaterUniforms& u, const Fragment& in) {
  const TargetView& source = in.input(WaterUniforms::kLowResolution);
  const Vec2 scale = in.target_size().extent() / source.size.extent();
  const Float2 position = in.position() / scale - 0.5F;
  const Float2 first_tap = floor(position);
  const Float2 fraction = position - first_tap;
  const Float depth = get_scene_eye_depth(u, in, in.position());

  Float4 sum = 0.0F;
  Float weight_sum = 0.0F;
  for (int tap = 0; tap < 4; ++tap) {
    const glm::ivec2 tap_offset(tap % 2, tap / 2);
    const Float2 center = first_tap + (Vec2(tap_offset) + 0.5F);
    const Float4 color = fetch_color(source, center);
    const Float depth_weight =
        saturate(1.0F - abs(get_scene_eye_depth(u, in, center * scale) - depth) / (0.05F * abs(depth)));
    const Float bilinear_weight = (tap_offset.x == 0 ? 1.0F - fraction.x : fraction.x) *
                                  (tap_offset.y == 0 ? 1.0F - fraction.y : fraction.y);
    const Float weight = select(color.w > 0.0F, bilinear_weight * depth_weight, 0.0F);
    sum += color * weight;
    weight_sum += weight;
  }
  return {sum / weight_sum - Vec4(0, 0, 0, 1), weight_sum > 0.05F};
}

SQUALL_END_KERNEL

#endif
