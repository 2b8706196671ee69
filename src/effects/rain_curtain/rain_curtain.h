#pragma once

#include "scene/effect.h"

namespace squall {

struct RainCurtain final : Effect {
  enum class Streaks { kLanes, kTexture };
  enum class Layout { kPrism, kGrid };

  int quads = 0;
  float radius = 0;
  int variation = 0;
  float far_distance = 0;
  float near_fade = 0;
  float threshold = 0;
  float intensity = 0;
  float noise_scale = 0;
  float fall_speed = 0;
  float wind_strength = 0;
  float ground_height = 0;
  float sky_height = 0;
  float wave_density = 0;
  float wave_speed = 0;
  Color rain_color;
  float fog_blend = 0;
  float light_amount = 0;
  Streaks streaks = Streaks::kLanes;
  TextureBinding rain_noise;
  float slant = 0;
  float softness = 0;
  Layout layout = Layout::kPrism;
  float cull_distance = 0;

  static const SchemaOf<RainCurtain>& get_schema();
  void check(const Node& node) const;
  Placement get_placement() const override;
  void draw(const DrawContext& context) const override;
};

// Positions are relative to the camera, and uv spans [0, 1] on each quad. The vertex color is the rain color,
// with the fraction of the perimeter in alpha.
struct CurtainMesh {
  Mesh mesh;
  float perimeter = 0;
};

CurtainMesh make_curtain_mesh(const RainCurtain& curtain, const World& world);

// Input 0 is the scene depth.
struct RainCurtainUniforms {
  const RainCurtain* curtain = nullptr;
  const World* world = nullptr;
  Blend blend;
  Mat4 offset_to_clip{1};
  int lanes = 1;
  float threshold = 0;  // Approaches 1 as weather.rain approaches 0.
  float mean_coverage = 0;
};

CpuShaderPtr make_shader(RainCurtainUniforms uniforms);
HlslSetup make_hlsl_setup(const RainCurtainUniforms& u);

}  // namespace squall
