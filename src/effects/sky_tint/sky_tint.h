#pragma once

#include "effects/sky_tint/lightning.h"
#include "scene/effect.h"

namespace squall {

struct SkyTint final : Effect {
  Color color;
  std::optional<Lightning> lightning;

  static const SchemaOf<SkyTint>& get_schema();
  Placement get_placement() const override {
    return {queue::kOverlay, make_overlay_state({{BlendFactor::kOne, BlendFactor::kSrcAlpha}})};
  }
  void draw(const DrawContext& context) const override;
};

struct SkyTintUniforms {
  Vec4 color{0};
};

CpuShaderPtr make_shader(SkyTintUniforms uniforms);
HlslSetup make_hlsl_setup(const SkyTintUniforms& u);

}  // namespace squall
