#pragma once

#include "scene/effect.h"

namespace squall {

struct RainSheet final : Effect {
  TextureBinding main_tex;
  Color color;
  float density = 0;
  float speed = 0;
  float wind_strength = 0;
  float distance = 0;

  static const SchemaOf<RainSheet>& get_schema();
  Placement get_placement() const override {
    return {queue::kTransparent + 5, make_transparent_state(kAlphaBlend)};
  }
  void draw(const DrawContext& context) const override;
};

struct RainSheetUniforms {
  const RainSheet* sheet = nullptr;
  const World* world = nullptr;
  Blend blend;
  Color color;
  float eye_depth = 0;
  float raw_depth = 0;
  float slant = 0;   // Rightward displacement per unit of downward displacement on the screen.
  float scroll = 0;  // Vertical texture offset, in tiles.
};

CpuShaderPtr make_shader(RainSheetUniforms uniforms);
HlslSetup make_hlsl_setup(const RainSheetUniforms& u);

}  // namespace squall
