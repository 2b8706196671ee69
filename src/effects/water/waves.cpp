#include "effects/water/waves.h"

#include "simd/scalar.h"

namespace squall {
namespace {

std::optional<WaveField::Ring> compute_ring(const Ripple& ripple, float seconds) {
  float age = seconds - ripple.start;
  if (age > 0 && ripple.period) age = math::frac(age / *ripple.period) * *ripple.period;
  const float radius = ripple.speed * age;
  if (age <= 0 || radius >= ripple.radius) return std::nullopt;
  const float fade_in = math::ease(radius / ripple.wavelength);
  return {{ripple.position, radius, ripple.wavelength,
           ripple.strength * fade_in * math::square(1 - radius / ripple.radius)}};
}

}  // namespace

const SchemaOf<Wave>& Wave::get_schema() {
  static const auto kSchema =
      SchemaOf<Wave>("setting of a wave")
          .add("amplitude", &Wave::amplitude, kRequired, "Amplitude, in meters.")
          .add("wavelength", &Wave::wavelength, kRequired, "Wavelength, in meters.", {.range = kPositive})
          .add("direction", &Wave::direction, "[1, 0]", "Direction of travel, as (x, z). It is normalized.")
          .add("omega", &Wave::omega, "null",
               "Angular frequency, in radians per second. If null, it follows the deep-water dispersion "
               "relation.")
          .add("phase", &Wave::phase, "0", "Phase offset, in radians.");
  return kSchema;
}

void Wave::check(const Node& node) const {
  if (direction == Vec2(0))
    node.at("direction").reject("the direction must not be [0, 0]; for example, [1, 0] is along x");
}

Vec2 Wave::get_wave_vector() const {
  return kTwoPi / wavelength * Vec2(glm::normalize(glm::dvec2(direction)));
}

// The default is the dispersion relation of deep water, with gravity and surface tension.
float Wave::get_angular_frequency() const {
  const float wavenumber = kTwoPi / wavelength;
  return omega.value_or(math::sqrt(9.81F * wavenumber + 7.28e-5F * wavenumber * wavenumber * wavenumber));
}

const SchemaOf<Ripple>& Ripple::get_schema() {
  using T = Ripple;
  static const auto kSchema =
      SchemaOf<T>("setting of a ripple")
          .add("position", &T::position, kRequired, "Center, as world (x, z).")
          .add("radius", &T::radius, "3", "Radius at which the amplitude reaches 0, in meters.",
               {.range = kPositive})
          .add("start", &T::start, "0", "Start time, in seconds.")
          .add("strength", &T::strength, "0.03", "Maximum amplitude, in meters.")
          .add("wavelength", &T::wavelength, "0.4", "Distance between crests, in meters.",
               {.range = kPositive})
          .add("speed", &T::speed, "0.8", "Expansion speed, in meters per second.", {.range = kPositive})
          .add("period", &T::period, "null",
               "Repetition period, in seconds. If null, the ripple occurs once.", {.range = kPositive});
  return kSchema;
}

const SchemaOf<Waves>& Waves::get_schema() {
  using T = Waves;
  static const auto kSchema =
      SchemaOf<T>("property")
          .add("_WaveScale", &T::scale, "10",
               "Scale of the world (x, z) coordinates of the two sines and their noise.",
               {.recommended_range = {1, 100}})
          .add("_WaveSpeed", &T::speed, "1",
               "Angular frequency of the first sine, in radians per second. That of the second is 0.7 times "
               "this value.",
               {.recommended_range = {0, 5}})
          .add("_Amplitude1", &T::amplitude1, "0.2", "Amplitude of the sine along x, in meters.",
               {.recommended_range = kUnit})
          .add("_Frequency1", &T::frequency1, "0.1",
               "Spatial frequency of the sine along x. Times `_WaveScale`, it is in radians per meter.",
               {.recommended_range = kUnit})
          .add("_Amplitude2", &T::amplitude2, "0.15", "Amplitude of the sine along z, in meters.",
               {.recommended_range = kUnit})
          .add("_Frequency2", &T::frequency2, "0.13",
               "Spatial frequency of the sine along z. Times `_WaveScale`, it is in radians per meter.",
               {.recommended_range = kUnit})
          .add("_NoiseTex", &T::noise_tex, R"("builtin:swell")",
               "Noise texture whose red channel multiplies the two sines.")
          .add("_NoiseScale", &T::noise_scale, "0.015",
               "Tiling of `_NoiseTex`. Times `_WaveScale`, it is in tiles per meter.",
               {.recommended_range = {0, 0.1}})
          .add("_NoiseAmplitude", &T::noise_amplitude, "1", "Multiplier of the `_NoiseTex` value.",
               {.recommended_range = {0, 2}})
          .add("waves", &T::list, "null",
               "List of waves whose sum replaces the two sines and their noise. `[]` gives a flat surface.")
          .add("wave_shape", &T::shape, R"("sine")", "Waveform of all waves.",
               {.choices = {"sine", "triangle", "sawtooth"}})
          .add("_WavePulse", &T::pulse, "0",
               "Speed modulation: the wave speed is multiplied by 1 + `_WavePulse` × sin(time).",
               {.recommended_range = kUnit})
          .add("ripples", &T::ripples, "[]", "Expanding circular ripples, added to the waves.");
  return kSchema;
}

WaveField::WaveField(const Waves& waves, Noise wave_noise, float seconds, float phase_offset)
    : shape(waves.shape) {
  // `wave_time` is the integral of the speed factor 1 + pulse * sin(t).
  const float wave_time = seconds + waves.pulse * (1 - math::cos(seconds));
  if (waves.list) {
    for (const Wave& wave : *waves.list)
      terms.push_back(
          {wave.get_wave_vector(), wave.amplitude, wave.phase - wave.get_angular_frequency() * wave_time});
  } else {
    terms = {{{waves.scale * waves.frequency1, 0},
              waves.amplitude1 * waves.noise_amplitude,
              waves.speed * wave_time},
             {{0, waves.scale * waves.frequency2},
              waves.amplitude2 * waves.noise_amplitude,
              0.7F * waves.speed * wave_time}};
    noise = wave_noise;
    noise_scale = waves.scale * waves.noise_scale;
  }
  for (Term& term : terms) term.phase += phase_offset;
  for (const Ripple& ripple : waves.ripples) {
    if (const auto ring = compute_ring(ripple, seconds)) rings.push_back(*ring);
  }
}

float WaveField::compute_rms_crest() const {
  float sum = 0;
  for (const Term& term : terms) sum += math::square(term.amplitude * glm::length(term.frequency)) / 2;
  return math::sqrt(sum);
}

float compute_max_height(const Waves& waves, Noise wave_noise) {
  const WaveField field(waves, wave_noise, 0);
  float height = 0;
  for (const WaveField::Term& term : field.terms) height += math::abs(term.amplitude);
  if (field.noise) height *= wave_noise.texture->texture->get_max_value();
  for (const Ripple& ripple : waves.ripples) height += math::abs(ripple.strength);
  return height;
}

}  // namespace squall
