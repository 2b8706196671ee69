// Specular terms of the water: the environment reflection and the sun's highlight.
#if defined(SQUALL_EFFECTS_WATER_SPECULAR_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SQUALL_EFFECTS_WATER_SPECULAR_H
#undef SQUALL_EFFECTS_WATER_SPECULAR_H
#else
#define SQUALL_EFFECTS_WATER_SPECULAR_H
#endif

#include "effects/water/surface_point.h"

SQUALL_BEGIN_KERNEL

HWY_INLINE Float3 compute_reflection(const WaterUniforms& u, const SurfacePoint& point) {
  const Reflection& reflection = u.water->reflection;
  const Float3 direction = reflect(-point.to_eye, point.normal);
  const Float3 color =
      reflection.cubemap ? sample(*reflection.cubemap, direction).xyz() : sample_sky(u.world->sky, direction);
  return lerp(lerp(color, luminance(color), reflection.desaturate), reflection.tint.rgb(),
              reflection.tint.rgba.a);
}

// Draws one four-pointed star per cell of a screen-space grid. Each flashes once per cycle, at a random
// position.
HWY_INLINE Float compute_sparkle(const WaterUniforms& u, const Fragment& in, const SurfacePoint& point) {
  constexpr float kRowCount = 22;
  constexpr int kHashStream = 112;
  const Vec2 extent = in.target_size().extent();
  const Float2 position = point.screen_uv * (kRowCount / extent.y * extent);
  const Int column = to_int(position.x);
  const Int row = to_int(position.y);
  const Float cycles = 0.6F * u.world->seconds() + hash(column, row, u.world->seed, kHashStream).x;
  const Float4 random = hash(column, row, to_int(floor(cycles)) + u.world->seed, kHashStream + 1);

  const Float size = 0.36F * smoothstep(0.2F, 0.0F, abs(frac(cycles) - 0.5F)) * (0.4F + 0.6F * random.z);
  const Float2 center_offset = frac(position) - (0.36F + 0.28F * random.xy());
  return smoothstep(sqrt(size), 0.75F * sqrt(size), sqrt(abs(center_offset.x)) + sqrt(abs(center_offset.y))) *
         step(1e-3F, size);
}

HWY_INLINE Float3 compute_highlight(const WaterUniforms& u, const Fragment& in, const SurfacePoint& point) {
  const Highlight& highlight = u.water->highlight;
  const Float cos_angle = saturate(dot(reflect(-Float3(u.toward_sun), point.normal), point.to_eye));
  Float amount = smoothstep(highlight.min, highlight.max, cos_angle) * highlight.intensity;
  if (highlight.noise != 0) {
    const Noise noise = u.water->get_foam_noise();
    const Float noise_value = sample(*noise.texture, point.xz * (2 * u.water->foam.scale))[noise.channel];
    amount *= 1.0F - highlight.noise * smoothstep(0.53F, 0.47F, noise_value);
  }
  if (highlight.sparkle != 0) {
    amount += highlight.sparkle * compute_sparkle(u, in, point) * smoothstep(0.5F, 0.95F, cos_angle);
  }
  return Float3(highlight.color.rgb()) * amount;
}

SQUALL_END_KERNEL

#endif
