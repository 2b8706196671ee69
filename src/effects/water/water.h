#pragma once

#include <optional>
#include <vector>

#include "effects/water/ramp.h"
#include "effects/water/waves.h"
#include "scene/effect.h"

namespace squall {

struct Refraction {
  bool enabled = true;
  float amount = 0;
  float strength = 0;
  float contrast = 0;
  float color_split = 0;
  float pixelate = 0;
  float posterize = 0;
  float edges = 0;
  Color flat_color;

  static const SchemaOf<Refraction>& get_schema();
};

struct Reflection {
  std::optional<CubeMapBinding> cubemap;
  float amount = 0;
  float desaturate = 0;
  Color tint;

  static const SchemaOf<Reflection>& get_schema();
};

struct Highlight {
  bool enabled = true;
  float min = 0;
  float max = 0;
  float intensity = 0;
  Color color;
  float noise = 0;
  float sparkle = 0;

  static const SchemaOf<Highlight>& get_schema();
};

struct Foam {
  enum class Style { kCrisp, kSoft, kOutline };

  bool enabled = true;
  Style style = Style::kCrisp;
  float min_depth = 0;
  float max_depth = 0;
  float depth_bias = 0;
  TextureBinding noise_tex;
  float scale = 0;
  float speed = 0;
  Color color;
  float breathe = 0;
  float flicker = 0;
  float wobble = 0;
  float crest = 0;
  std::vector<Vec3> wake;  // Each point is (time, x, z).
  float wake_width = 0;
  float wake_lifetime = 0;
  float smoothing = 0;

  static const SchemaOf<Foam>& get_schema();
};

struct Water final : Effect {
  enum class Normals { kPixel, kVertex, kFlat };
  enum class DepthMode { kWrite, kPrepass, kOff };

  Waves waves;
  Normals normals = Normals::kPixel;
  Ramp ramp;
  float transparency = 0;
  Refraction refraction;
  Reflection reflection;
  Highlight highlight;
  float emission = 0;
  float outline = 0;
  float outline_spacing = 0;
  Color outline_color;
  Foam foam;
  DepthMode depth_mode = DepthMode::kWrite;
  std::optional<float> lod_distance;
  float resolution_scale = 0;
  bool half_depth = false;
  std::optional<TextureBinding> packed_texture;
  float ior = 0;
  float dispersion = 0;
  Vec3 absorption{0};

  static const SchemaOf<Water>& get_schema();
  void check(const Node& node) const;
  Placement get_placement() const override;
  void draw(const DrawContext& context) const override;
  float get_max_displacement() const override { return compute_max_height(waves, get_wave_noise()); }
  std::vector<float> compute_wave_heights(const std::vector<Vec2>& points, double time) const override;

  WaveField get_wave_field(float seconds, float phase_offset = 0) const {
    return {waves, get_wave_noise(), seconds, phase_offset};
  }
  Noise get_wave_noise() const {
    return packed_texture ? Noise{&*packed_texture, 1} : Noise{&waves.noise_tex, 0};
  }
  Noise get_foam_noise() const {
    return packed_texture ? Noise{&*packed_texture, 2} : Noise{&foam.noise_tex, 0};
  }
};

std::vector<Preset> get_water_presets();

// Binds the uniforms of Waves.hlsl.
void bind_wave_properties(const Water& water, const Bounds& bounds, Properties& properties);

// A water material with the world bounds of its surface.
struct WaterBody {
  const Water* water = nullptr;
  Bounds bounds;

  float level() const { return bounds.center().y; }
  WaveField get_field(const World& world) const {
    return water->get_wave_field(world.seconds(), world.perturbation.sine);
  }

  // Returns the body nearest to the camera, if the scene has any water.
  static std::optional<WaterBody> find(const Scene& scene);
};

}  // namespace squall
