// Camera, sky, lighting and fog functions for the C++ shaders. The HLSL equivalents are in Squall.hlsl and
// Sky.hlsl.
#if defined(SQUALL_EFFECTS_COMMON_ENVIRONMENT_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SQUALL_EFFECTS_COMMON_ENVIRONMENT_H
#undef SQUALL_EFFECTS_COMMON_ENVIRONMENT_H
#else
#define SQUALL_EFFECTS_COMMON_ENVIRONMENT_H
#endif

#include "frame_graph/render_state.h"
#include "scene/world.h"
#include "shader/shading.h"

SQUALL_BEGIN_KERNEL

// Converts the depth buffer value `depth` to the distance along the view axis.
HWY_INLINE Float compute_eye_depth(const View& view, Float depth) {
  if (view.is_orthographic) return lerp(view.far, view.near, depth);
  return 1.0F / ((view.far / view.near - 1) / view.far * depth + 1 / view.far);
}

HWY_INLINE Float compute_eye_depth(const View& view, const Float4& clip_position) {
  return view.is_orthographic ? compute_eye_depth(view, clip_position.z) : clip_position.w;
}

// Returns the world-space vector from the camera to the point at `screen_uv` and eye depth `depth`.
HWY_INLINE Float3 compute_camera_offset(const View& view, const Float2& screen_uv, Float depth) {
  const Float2 view_xy = (screen_uv * 2.0F - 1.0F) * view.half_extent;
  return transform_vector(view.axes, {view_xy.x * (view.is_orthographic ? 1.0F : depth),
                                      view_xy.y * (view.is_orthographic ? 1.0F : depth), depth});
}

// Returns the unit direction of the view ray through the point at `offset` from the camera.
HWY_INLINE Float3 get_view_ray(const View& view, const Float3& offset) {
  return view.is_orthographic ? Float3(view.forward()) : normalize(offset);
}

HWY_INLINE Float3 sample_sky(const Sky& sky, const Float3& direction, Mips mips = Mips::kByDerivatives) {
  if (sky.color) return sky.color->rgb();
  if (sky.cubemap) return sample(*sky.cubemap, direction, mips).xyz();
  const Float from_zenith = 1.0F - saturate(direction.y);
  const Float3 upper_color = lerp(Float3(sky.horizon.rgb()), sky.zenith.rgb(),
                                  1.0F - from_zenith * from_zenith * from_zenith * from_zenith);
  return lerp(upper_color, sky.ground.rgb(), smoothstep(0.0F, -0.1F, direction.y));
}

HWY_INLINE Float3 compute_ambient_light(const Ambient& ambient, const Float3& normal) {
  const Vec3 equator = ambient.equator.rgb();
  return Float3(equator) + Float3(ambient.sky.rgb() - equator) * saturate(normal.y) +
         Float3(ambient.ground.rgb() - equator) * saturate(-normal.y);
}

// Returns the xz at which the sun ray through `point` intersects the plane y = plane_height. The sun's
// elevation is clamped to about 3 degrees.
HWY_INLINE Float2 project_along_sun(Vec3 toward_sun, const Float3& point, float plane_height) {
  return point.xz() +
         Float2(Vec2(toward_sun.x, toward_sun.z) / math::max(toward_sun.y, 0.05F)) * (plane_height - point.y);
}

HWY_INLINE Float compute_fog_visibility(const Fog& fog, const View& view, Float depth) {
  const Float distance = (depth - view.near) * (view.far / (view.far - view.near));
  if (fog.mode == Fog::Mode::kLinear) return saturate((fog.end - distance) * (1 / (fog.end - fog.start)));
  const Float optical_depth = fog.density * distance;
  return saturate(exp(-(fog.mode == Fog::Mode::kExp ? optical_depth : square(optical_depth))));
}

// Additive blending fades to black, because the destination already contains the fog color.
HWY_INLINE Float3 apply_fog(const World& world, Blend blend, const Float3& color, Float depth) {
  if (!world.fog) return color;
  const bool is_additive = blend.color.destination == BlendFactor::kOne && blend.color.op <= BlendOp::kRevSub;
  const Float visibility = compute_fog_visibility(*world.fog, world.view, depth);
  return color * visibility + Float3(is_additive ? Vec3(0) : world.fog->color.rgb()) * (1.0F - visibility);
}

SQUALL_END_KERNEL

#endif
