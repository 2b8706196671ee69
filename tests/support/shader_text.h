#pragma once

#include <fmt/core.h>

#include <string>

namespace squall::test {

// A one-pass ShaderLab file. Its `properties` are on line 2, the pass starts on line 3, `declarations` are on
// line 7, and the fragment shader returns `color` on line 9.
struct ShaderText {
  std::string name = "Test/Plain";
  std::string properties;
  std::string state;
  std::string declarations;
  std::string color = "1";

  std::string format() const {
    return fmt::format(R"(Shader "{}" {{
  Properties {{ {} }}
  SubShader {{ Pass {{ {}
    CGPROGRAM
    #pragma vertex Vertex
    #pragma fragment Fragment
    {}
    float4 Vertex(float4 position : POSITION) : SV_POSITION {{ return UnityObjectToClipPos(position.xyz); }}
    float4 Fragment() : SV_Target {{ return {}; }}
    ENDCG
  }} }}
}}
)",
                       name, properties, state, declarations, color);
  }
};

}  // namespace squall::test
