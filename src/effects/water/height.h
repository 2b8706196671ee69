// The height function of the water, shared by the shaders, buoyancy and the reference tracer.
#if defined(SQUALL_EFFECTS_WATER_HEIGHT_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SQUALL_EFFECTS_WATER_HEIGHT_H
#undef SQUALL_EFFECTS_WATER_HEIGHT_H
#else
#define SQUALL_EFFECTS_WATER_HEIGHT_H
#endif

#include "effects/water/waves.h"
#include "image/sampler.h"

SQUALL_BEGIN_KERNEL

struct WaveSample {
  Float height;
  Float2 slope;  // Partial derivatives of the height with respect to x and z.
  Float crest;   // Sum of height * wavenumber: curvature, weighted toward long waves.

  HWY_INLINE Float3 normal() const { return normalize(Float3(-slope.x, 1.0F, -slope.y)); }
};

// Returns the value and the derivative of the waveform. Each waveform has the period and range of a sine, and
// is 0 at angle 0.
HWY_INLINE Float2 evaluate_waveform(WaveShape shape, Float angle) {
  if (shape == WaveShape::kSine) return {sin(angle), cos(angle)};
  const Float cycles = angle * (1 / kTwoPi);
  if (shape == WaveShape::kSawtooth) return {2.0F * frac(cycles + 0.5F) - 1.0F, 1 / kPi};
  const Float peak_offset = frac(cycles + 0.25F) - 0.5F;
  return {1.0F - 4.0F * abs(peak_offset), select(peak_offset < 0.0F, 2 / kPi, -2 / kPi)};
}

HWY_INLINE Float sample_noise(Noise noise, const Float2& uv) {
  return sample_base_level(*noise.texture, uv, noise.channel);
}

// The noise gradient is a central difference over one texel. The exact gradient of bilinear filtering is
// discontinuous, and would be visible as facets.
HWY_INLINE void scale_by_noise(WaveSample& sum, Noise noise, float scale, const Float2& xz) {
  const Vec2 texel =
      1.0F / (noise.texture->texture->size().extent() * glm::max(glm::abs(noise.texture->scale), 1e-6F));
  const Float2 uv = xz * scale;
  const Float value = sample_noise(noise, uv);
  const Float2 difference(
      sample_noise(noise, uv + Vec2(texel.x / 2, 0)) - sample_noise(noise, uv - Vec2(texel.x / 2, 0)),
      sample_noise(noise, uv + Vec2(0, texel.y / 2)) - sample_noise(noise, uv - Vec2(0, texel.y / 2)));
  sum = {sum.height * value, sum.slope * value + difference * (scale / texel) * sum.height,
         sum.crest * value};
}

HWY_INLINE void add_ring(WaveSample& sum, const WaveField::Ring& ring, const Float2& xz) {
  constexpr float kHalfWidth = 1.5F;  // In wavelengths.
  const Float2 outward = xz - ring.center;
  const Float distance = length(outward);
  const Float ring_offset = (distance - ring.radius) * (1 / (kHalfWidth * ring.wavelength));
  const Mask is_inside = abs(ring_offset) < 1.0F;
  if (!any(is_inside)) return;

  // The profile is a cosine multiplied by the window (1 - ring_offset²)².
  const Float window = 1.0F - ring_offset * ring_offset;
  const Float angle = ring_offset * (kTwoPi * kHalfWidth);
  const Float wave = cos(angle);
  const Float radial_slope = window *
                             (-4.0F * ring_offset * wave - window * sin(angle) * (kTwoPi * kHalfWidth)) *
                             (ring.amplitude / (kHalfWidth * ring.wavelength));
  sum.height += select(is_inside, ring.amplitude * window * window * wave, 0.0F);
  sum.slope += select(is_inside, outward * (radial_slope / max_unchecked(distance, 1e-6F)), 0.0F);
}

inline HWY_NOINLINE HWY_FLATTEN WaveSample evaluate_waves(const WaveField& field, const Float2& xz) {
  WaveSample sum{0.0F, 0.0F, 0.0F};
  for (const WaveField::Term& term : field.terms) {
    const Float2 wave = term.amplitude * evaluate_waveform(field.shape, dot(xz, term.frequency) + term.phase);
    sum.height += wave.x;
    sum.slope += Float2(term.frequency) * wave.y;
    sum.crest += wave.x * glm::length(term.frequency);
  }
  if (field.noise) scale_by_noise(sum, *field.noise, field.noise_scale, xz);
  for (const WaveField::Ring& ring : field.rings) add_ring(sum, ring, xz);
  return sum;
}

SQUALL_END_KERNEL

#endif
