#pragma multi_compile_fog
#pragma shader_feature_local _ALPHATEST_ON
#pragma shader_feature_local _SNOW_ON
#pragma shader_feature_local _EMISSION
#pragma shader_feature_local _WORLD_NORMALS
#pragma multi_compile _ _MAIN_LIGHT_SHADOWS _MAIN_LIGHT_SHADOWS_CASCADE
#pragma multi_compile _ _SHADOWS_SOFT
#pragma multi_compile _ _ADDITIONAL_LIGHTS
#include "Lights.hlsl"

DECLARE_TEXTURE(_MainTex);
DECLARE_TEXTURE(_EmissionMap);
DECLARE_TEXTURE(_SnowTex);
#include "Prepasses.hlsl"

struct Varyings
{
    float4 position : SV_POSITION;
    float2 uv : TEXCOORD0;
    float4 normalAndUp : TEXCOORD1;
    float4 worldAndDepth : TEXCOORD2;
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
    o.uv = v.uv;
    o.normalAndUp.xyz = NormalToWorld(v.normal);
    o.normalAndUp.w = saturate(o.normalAndUp.y);
    o.worldAndDepth = float4(world.xyz, ComputeEyeDepth(world));
    o.color = v.color;
    return o;
}

float4 MainFragment(Varyings i) : SV_Target
{
    UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(i);
    float4 albedo = SAMPLE(_MainTex, i.uv) * _Color;
#ifdef _VERTEXCOLORS_ON
    albedo *= i.color;
#endif
#ifdef _SNOW_ON
    float snowMask = SAMPLE(_SnowTex, 0.1 * i.worldAndDepth.xz).r;
    albedo.rgb = lerp(albedo.rgb, 1, saturate(snowMask * i.normalAndUp.w * _SnowHeavy * _GlobalSnowCover));
#endif
    float3 normal = normalize(i.normalAndUp.xyz);
    float3 directLight = SUN_COLOR * saturate(dot(normal, DIRECTION_TO_SUN)) * ComputeSunVisibility(i.worldAndDepth.xyz);
#ifdef _ADDITIONAL_LIGHTS
    directLight += SumDiffuseLight(i.worldAndDepth.xyz, normal);
#endif
    float3 color = albedo.rgb * (ComputeAmbientLight(normal) + directLight);
#ifdef _EMISSION
    color += SAMPLE(_EmissionMap, i.uv).rgb * _EmissionColor.rgb;
#endif
#ifdef _ALPHATEST_ON
    clip(albedo.a - _Cutoff);
#endif
#ifdef _WORLD_NORMALS
    return float4(normal, 1);
#else
    return float4(ApplyFog(color, i.worldAndDepth.w), albedo.a);
#endif
}
