// Wave parameters, and the wave field that they define at a given time. water/height.h evaluates the field.
#pragma once

#include <optional>
#include <vector>

#include "config/parameter_schema.h"

namespace squall {

struct Wave {
  float amplitude = 0;
  float wavelength = 0;
  Vec2 direction{0};
  std::optional<float> omega;
  float phase = 0;

  static const SchemaOf<Wave>& get_schema();
  void check(const Node& node) const;

  Vec2 get_wave_vector() const;
  float get_angular_frequency() const;  // In radians per second.
};

struct Ripple {
  Vec2 position{0};
  float radius = 0;
  float start = 0;
  float strength = 0;
  float wavelength = 0;
  float speed = 0;
  std::optional<float> period;

  static const SchemaOf<Ripple>& get_schema();
};

enum class WaveShape { kSine, kTriangle, kSawtooth };

struct Waves {
  float scale = 0;
  float speed = 0;
  float amplitude1 = 0;
  float amplitude2 = 0;
  float frequency1 = 0;
  float frequency2 = 0;
  TextureBinding noise_tex;
  float noise_scale = 0;
  float noise_amplitude = 0;
  std::optional<std::vector<Wave>> list;
  WaveShape shape = WaveShape::kSine;
  float pulse = 0;
  std::vector<Ripple> ripples;

  static const SchemaOf<Waves>& get_schema();
};

// One channel of a texture.
struct Noise {
  const TextureBinding* texture = nullptr;
  int channel = 0;
};

struct WaveField {
  // A term's height is amplitude * shape(dot(frequency, xz) + phase).
  struct Term {
    Vec2 frequency;
    float amplitude;
    float phase;
  };

  // The current state of a ripple.
  struct Ring {
    Vec2 center;
    float radius;
    float wavelength;
    float amplitude;
  };

  WaveShape shape = WaveShape::kSine;
  std::vector<Term> terms;
  std::optional<Noise> noise;  // Multiplies the terms.
  float noise_scale = 0;       // In tiles per meter.
  std::vector<Ring> rings;

  // `phase_offset`, in radians, is added to the phase of every term.
  WaveField(const Waves& waves, Noise wave_noise, float seconds, float phase_offset = 0);

  // Returns the root mean square of WaveSample::crest.
  float compute_rms_crest() const;
};

// Returns an upper bound of the absolute height, over all positions and times.
float compute_max_height(const Waves& waves, Noise wave_noise);

// Returns (height, dh/dx, dh/dz) at each world (x, z) in `points`.
std::vector<Vec3> sample_waves(const WaveField& field, const std::vector<Vec2>& points);

}  // namespace squall
