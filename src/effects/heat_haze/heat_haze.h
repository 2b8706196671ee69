#pragma once

#include "effects/water/water.h"

namespace squall {

struct HeatHaze final : Effect {
  float strength = 0;
  float height = 0;
  float frequency = 0;
  float rise_speed = 0;
  float range = 0;

  static const SchemaOf<HeatHaze>& get_schema();
  Placement get_placement() const override { return {queue::kOverlay + 100, make_overlay_state(kOpaque)}; }
  void draw(const DrawContext& context) const override;
  bool reads_color_target() const override { return true; }
};

struct HeatHazeUniforms {
  enum Input { kSource, kSourcePixel, kSceneDepth };

  const HeatHaze* haze = nullptr;
  const World* world = nullptr;
  WaterBody body;
  WaveField field;
  bool outputs_coverage = false;
};

CpuShaderPtr make_shader(HeatHazeUniforms uniforms);
HlslSetup make_hlsl_setup(const HeatHazeUniforms& u);

}  // namespace squall
