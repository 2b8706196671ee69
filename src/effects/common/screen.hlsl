// The renderer's own full-screen passes: sky, backdrop, resampling, screen-space shadows and AOVs.
#pragma multi_compile _ _USESTYLIZEDREFLECTIONCUBEMAP_ON
#pragma multi_compile _ _MAIN_LIGHT_SHADOWS _MAIN_LIGHT_SHADOWS_CASCADE
#pragma multi_compile _ _SHADOWS_SOFT
#include "Lights.hlsl"
#include "Sky.hlsl"

DECLARE_TEXTURE(_Backdrop);
DECLARE_SCREEN_TEXTURE(_Source);
float4 _Backdrop_ST;
float _Factor, _TapOffset;

float4 SkyFragment(ScreenVaryings i) : SV_Target
{
    UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(i);
    return float4(SampleSky(GetViewRay(ComputeCameraOffset(GetScreenUv(i.position), 1))), 1);
}

float4 BackdropFragment(ScreenVaryings i) : SV_Target
{
    UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(i);
    return SAMPLE(_Backdrop, GetScreenUv(i.position));
}

float4 ResolveFragment(ScreenVaryings i) : SV_Target
{
    UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(i);
    float2 blockOrigin = floor(GetPixelPosition(i.position)) * _Factor;
    float4 sum = 0;
    for (int y = 0; y < (int)_Factor; y++)
    {
        for (int x = 0; x < (int)_Factor; x++) sum += FETCH(_Source, blockOrigin + float2(x, y));
    }
    return sum / Square(_Factor);
}

float4 ResizeFragment(ScreenVaryings i) : SV_Target
{
    UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(i);
    float2 center = GetPixelPosition(i.position) * (TEXTURE_SIZE(_Source) / TARGET_SIZE);
    float2 offset = float2(_TapOffset, -_TapOffset);
    return 0.25 * (FILTER(_Source, center + offset.yy) + FILTER(_Source, center + offset.xy) +
                   FILTER(_Source, center + offset.yx) + FILTER(_Source, center + offset.xx));
}

float4 ShadowsFragment(ScreenVaryings i) : SV_Target
{
    UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(i);
    float depth = LinearizeDepth(FETCH(_Source, GetPixelPosition(i.position)).r);
    return ComputeSunVisibility(ComputeCameraOffset(GetScreenUv(i.position), depth) + _WorldSpaceCameraPos);
}

float4 DepthFragment(ScreenVaryings i) : SV_Target
{
    UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(i);
    float depth = LinearizeDepth(FETCH(_Source, GetPixelPosition(i.position)).r);
    return float4(depth, depth, depth, 1);
}

float4 NormalFragment(ScreenVaryings i) : SV_Target
{
    UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(i);
    float3 normal = FETCH(_Source, GetPixelPosition(i.position)).xyz;
    return float4(normal, dot(normal, normal) == 0 ? 0 : 1);
}
