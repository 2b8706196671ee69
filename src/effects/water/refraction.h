// Screen-space refraction: the opaque scene, offset by the water's normal and then stylized.
#if defined(SQUALL_EFFECTS_WATER_REFRACTION_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SQUALL_EFFECTS_WATER_REFRACTION_H
#undef SQUALL_EFFECTS_WATER_REFRACTION_H
#else
#define SQUALL_EFFECTS_WATER_REFRACTION_H
#endif

#include "effects/water/surface_point.h"

SQUALL_BEGIN_KERNEL

// Samples the opaque scene at `position`, in its pixels. Falls back to the undistorted position if any
// bilinear tap is in front of the water.
inline HWY_NOINLINE HWY_FLATTEN Float3 sample_refracted_scene(const WaterUniforms& u, const Fragment& in,
                                                              const SurfacePoint& point,
                                                              const Float2& position) {
  const Float min_depth = get_scene_eye_depth(
      u, fetch_nearest_depth(in.input(WaterUniforms::kSceneDepth), floor(position - 0.5F)));
  // Geometry on the camera's side of the surface is also rejected, even if its eye depth is greater.
  const TargetView& scene = in.input(WaterUniforms::kSceneColor);
  const Float2 uv = Float2(position.x, scene.size.extent().y - position.y) / scene.size.extent();
  const Float relative_height = compute_camera_offset(u.world->view, uv, min_depth).y - point.offset.y;
  const Mask is_behind_water = (min_depth > point.eye_depth) &
                               (u.is_seen_from_below ? relative_height > 0.0F : relative_height < 0.0F);
  return filter_color(scene, select(is_behind_water, position, floor(get_scene_position(in)) + 0.5F)).xyz();
}

HWY_INLINE Float3 compute_refraction(const WaterUniforms& u, const Fragment& in, const SurfacePoint& point) {
  const Refraction& refraction = u.water->refraction;
  const Vec2 extent = in.input(WaterUniforms::kSceneColor).size.extent();
  const Float2 shift = point.normal.xz() * (refraction.strength * Vec2(extent.x, -extent.y));
  Float2 position = get_scene_position(in) + shift;
  if (refraction.pixelate > 0) {
    const float block_size = extent.y / refraction.pixelate;
    position = (floor(position / block_size) + 0.5F) * block_size;
  }

  Float3 color = sample_refracted_scene(u, in, point, position);
  const Float center_luminance = luminance(color);
  if (refraction.color_split != 0) {
    color.x = sample_refracted_scene(u, in, point, position + shift * refraction.color_split).x;
    color.z = sample_refracted_scene(u, in, point, position - shift * refraction.color_split).z;
  }
  if (refraction.edges != 0) {
    const float tap_offset = extent.y / 540;
    const Float2 gradient =
        Float2(luminance(sample_refracted_scene(u, in, point, position + Vec2(tap_offset, 0))),
               luminance(sample_refracted_scene(u, in, point, position + Vec2(0, tap_offset)))) -
        center_luminance;
    color *= saturate(1.0F - refraction.edges * length(gradient));
  }
  if (refraction.contrast != 1) {
    color =
        pow(Float3(max_unchecked(color.x, 0.0F), max_unchecked(color.y, 0.0F), max_unchecked(color.z, 0.0F)),
            refraction.contrast);
  }
  if (refraction.posterize > 0) {
    const Float brightness = max_unchecked(luminance(color), 1e-6F);
    color *= square(round_even(sqrt(brightness) * refraction.posterize) / refraction.posterize) / brightness;
  }
  return lerp(color, refraction.flat_color.rgb(), refraction.flat_color.rgba.a);
}

SQUALL_END_KERNEL

#endif
