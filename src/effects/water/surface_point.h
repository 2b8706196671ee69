// The per-pixel inputs of the water's shading functions.
#if defined(SQUALL_EFFECTS_WATER_SURFACE_POINT_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SQUALL_EFFECTS_WATER_SURFACE_POINT_H
#undef SQUALL_EFFECTS_WATER_SURFACE_POINT_H
#else
#define SQUALL_EFFECTS_WATER_SURFACE_POINT_H
#endif

#include "effects/common/environment.h"
#include "effects/water/height.h"
#include "effects/water/uniforms.h"

SQUALL_BEGIN_KERNEL

struct SurfacePoint {
  Float3 offset;  // Relative to the camera.
  Float eye_depth;
  Float2 xz;
  Float2 screen_uv;
  WaveSample wave;
  Float3 normal;  // Flipped to the camera's side of the surface.
  Float3 to_eye;
};

// Converts `raw_depth`, a value of the opaque scene's depth buffer, to eye depth.
HWY_INLINE Float get_scene_eye_depth(const WaterUniforms& u, Float raw_depth) {
  return compute_eye_depth(u.world->view,
                           u.water->half_depth ? round_even(raw_depth * 65535.0F) / 65535.0F : raw_depth);
}

HWY_INLINE Float get_scene_eye_depth(const WaterUniforms& u, const Fragment& in, const Float2& position) {
  return get_scene_eye_depth(u, fetch_depth(in.input(WaterUniforms::kSceneDepth), position));
}

// Returns the fragment's position in pixels of the opaque scene, whose resolution is higher than the target's
// if resolution_scale is below 1.
HWY_INLINE Float2 get_scene_position(const Fragment& in) {
  return in.position() * (in.input(WaterUniforms::kSceneDepth).size.extent() / in.target_size().extent());
}

SQUALL_END_KERNEL

#endif
