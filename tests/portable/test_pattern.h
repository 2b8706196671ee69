#pragma once

#include "shader/cpu_shader.h"

namespace squall {

struct TestPatternUniforms {
  TextureBinding texture;
  bool is_overlay = false;
};

CpuShaderPtr make_shader(TestPatternUniforms uniforms);
inline HlslSetup make_hlsl_setup(const TestPatternUniforms& /*uniforms*/) { return {}; }

}  // namespace squall
