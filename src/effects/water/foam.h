// Foam at shorelines, on wave crests and in wakes.
#if defined(SQUALL_EFFECTS_WATER_FOAM_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SQUALL_EFFECTS_WATER_FOAM_H
#undef SQUALL_EFFECTS_WATER_FOAM_H
#else
#define SQUALL_EFFECTS_WATER_FOAM_H
#endif

#include "effects/water/surface_point.h"

SQUALL_BEGIN_KERNEL

// Returns the foam thickness of the wake, which is greatest along its two edges.
HWY_INLINE Float compute_wake_thickness(const WaterTimeSample& time_sample, float width, const Float2& xz) {
  Float min_distance = kInfinity;  // Distance to the path, in units of the local wake width.
  Float closest_age = 1.0F;
  for (const WakeSegment& segment : time_sample.wake) {
    const Vec2 path = segment.end - segment.start;
    const Float t = saturate(dot(xz - segment.start, path / glm::dot(path, path)));
    const Float age = lerp(segment.start_age, segment.end_age, t);
    const Float relative_distance =
        length(xz - segment.start - Float2(path) * t) / (width * (0.5F + 1.5F * age));
    closest_age = select(relative_distance < min_distance, age, closest_age);
    min_distance = min_unchecked(relative_distance, min_distance);
  }
  return saturate(1.0F - square(closest_age)) * smoothstep(1.1F, 0.8F, min_distance) *
         lerp(0.55F - 0.3F * closest_age, 0.85F, smoothstep(0.3F, 0.8F, min_distance));
}

// Returns the foam coverage at one time sample. `depth` is the depth of the water above the opaque scene.
HWY_INLINE Float evaluate_foam(const WaterUniforms& u, const WaterTimeSample& time_sample, const Float2& xz,
                               Float depth, Float crest) {
  const Foam& foam = u.water->foam;
  const bool is_outline = foam.style == Foam::Style::kOutline;
  const float width_scale = is_outline ? 1 + foam.breathe * math::sin(2 * time_sample.seconds) : 1;
  Float thickness =
      1.0F - smoothstep(foam.min_depth * width_scale, foam.max_depth * width_scale, depth + foam.depth_bias);
  if (foam.crest != 0) {
    const Float sharpness = crest / time_sample.field.compute_rms_crest();
    thickness = max_unchecked(0.6F * saturate(sharpness - 1.7F * (1 - foam.crest) + 0.5F), thickness);
  }
  if (!time_sample.wake.empty())
    thickness = max_unchecked(compute_wake_thickness(time_sample, foam.wake_width, xz), thickness);

  const Noise noise_source = u.water->get_foam_noise();
  const Float noise =
      sample(*noise_source.texture, xz * foam.scale + time_sample.seconds * foam.speed)[noise_source.channel];
  if (foam.style == Foam::Style::kSoft) return thickness * noise;
  if (!is_outline) return smoothstep(noise - 0.05F, noise + 0.05F, thickness);

  constexpr int kHashStream = 114;
  const float dimming =
      foam.flicker *
      math::hash(math::to_int(math::floor(12 * time_sample.seconds)), 0, u.world->seed, kHashStream).x;
  return (1 - dimming) *
         smoothstep(-0.02F, 0.02F, thickness - clamp(0.5F + 2 * foam.wobble * (noise - 0.5F), 0.05F, 0.95F));
}

HWY_INLINE Float compute_foam_coverage(const WaterUniforms& u, const Fragment& in,
                                       const SurfacePoint& point) {
  const Float scene_depth = get_scene_eye_depth(u, in, get_scene_position(in));
  // The height difference is absolute, because the scene is above the surface when seen from below, or when
  // the sky is behind a crest.
  const Float depth =
      u.water->foam.style == Foam::Style::kSoft
          ? scene_depth - point.eye_depth
          : abs(point.offset.y - compute_camera_offset(u.world->view, point.screen_uv, scene_depth).y);
  Float sum = 0.0F;
  for (const WaterTimeSample& time_sample : u.time_samples) {
    const WaveSample wave =
        &time_sample == u.time_samples.data() ? point.wave : evaluate_waves(time_sample.field, point.xz);
    sum += evaluate_foam(u, time_sample, point.xz, depth + (wave.height - point.wave.height), wave.crest);
  }
  return sum / static_cast<float>(u.time_samples.size());
}

SQUALL_END_KERNEL

#endif
