// Times the compilation of a lit URP shader, from its ShaderLab pass to SPIR-V.
#include <benchmark/benchmark.h>

#include "unity/shaderlab/variant.h"

namespace squall::test {
namespace {

constexpr const char* kLitShader = R"(Shader "Lit" { SubShader { Pass { HLSLPROGRAM
#pragma vertex vert
#pragma fragment frag
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl"
TEXTURE2D(_BaseMap); SAMPLER(sampler_BaseMap);
float4 _BaseMap_ST;
half _Smoothness;
struct Varyings { float4 positionCS : SV_POSITION; float2 uv : TEXCOORD0; float3 positionWS : TEXCOORD1; float3 normalWS : TEXCOORD2; };
Varyings vert(float3 position : POSITION, float3 normal : NORMAL, float2 uv : TEXCOORD0) {
  Varyings output = {TransformObjectToHClip(position), TRANSFORM_TEX(uv, _BaseMap), TransformObjectToWorld(position), TransformObjectToWorldNormal(normal)};
  return output;
}
half4 frag(Varyings input) : SV_Target {
  InputData data = (InputData)0;
  data.normalWS = normalize(input.normalWS);
  data.viewDirectionWS = GetWorldSpaceNormalizeViewDir(input.positionWS);
  SurfaceData surface = (SurfaceData)0;
  surface.albedo = SAMPLE_TEXTURE2D(_BaseMap, sampler_BaseMap, input.uv).rgb;
  surface.smoothness = _Smoothness;
  return UniversalFragmentPBR(data, surface);
}
ENDHLSL } } })";

void compile_lit_shader(benchmark::State& state) {
  const ShaderLab shader = ShaderLab::parse(kLitShader, "Lit.shader");
  while (state.KeepRunning())
    benchmark::DoNotOptimize(hlsl::compile(make_compile_request(shader, shader.passes[0], {})));
}
BENCHMARK(compile_lit_shader)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace squall::test
