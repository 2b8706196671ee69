#pragma multi_compile_fog
#pragma shader_feature_local _ALPHATEST_ON

DECLARE_TEXTURE(_MainTex);
#include "Prepasses.hlsl"

struct Varyings
{
    float4 position : SV_POSITION;
    float3 uvAndDepth : TEXCOORD0;
    float4 color : COLOR;
    UNITY_VERTEX_OUTPUT_STEREO
};

Varyings Vertex(Attributes v)
{
    UNITY_SETUP_INSTANCE_ID(v);
    float4 world = ObjectToWorld(v.position);
    Varyings o;
    UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(o);
    o.position = WorldToClip(world);
    o.uvAndDepth = float3(v.uv, ComputeEyeDepth(world));
#if defined(_VERTEXCOLORS_ON) || defined(SQUALL_PARTICLES)
    o.color = _Color * v.color;
#else
    o.color = _Color;
#endif
    return o;
}

float4 MainFragment(Varyings i) : SV_Target
{
    UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(i);
    float4 albedo = SAMPLE(_MainTex, i.uvAndDepth.xy) * i.color;
#ifdef _ALPHATEST_ON
    clip(albedo.a - _Cutoff);
#endif
    return float4(ApplyFog(albedo.rgb, i.uvAndDepth.z), albedo.a);
}
