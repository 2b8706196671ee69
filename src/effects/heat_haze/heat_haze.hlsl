#pragma shader_feature_local _RIPPLES
#include "Waves.hlsl"

DECLARE_SOURCE;
DECLARE_SCREEN_TEXTURE(_CameraDepthTexture);

float4 MainFragment(ScreenVaryings i) : SV_Target
{
    UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(i);
    float2 pixel = GetPixelPosition(i.position);
    float depth = min(LinearizeDepth(FETCH(_CameraDepthTexture, pixel).r), _Range);
    float3 worldPosition = ComputeCameraOffset(GetScreenUv(i.position), depth) + _WorldSpaceCameraPos;
    float relativeHeight = (worldPosition.y - _WaterHeight) / _Height;
    float relativeDistance =
        distance(worldPosition.xz, clamp(worldPosition.xz, _WaterExtent.xy, _WaterExtent.zw)) / _Height;
    float amount = Ease(20 * relativeHeight) * Ease(1 - relativeHeight) * Ease(1 - relativeDistance);

    // The height offsets the wave coordinates, so that a vertical wall is distorted in rising bands.
    float scrolledHeight = worldPosition.y - _RiseSpeed * _Time.y;
    float2 normalXZ = GetWaveNormal(EvaluateWaves((0.4 * worldPosition.xz + scrolledHeight) * _Frequency, _Time.y)).xz;
    return amount > 0 ? FILTER_SOURCE(pixel + normalXZ * (amount * _Strength * TARGET_SIZE.y)) : FETCH_SOURCE(pixel);
}
