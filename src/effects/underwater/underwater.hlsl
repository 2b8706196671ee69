#pragma shader_feature_local _RIPPLES
#pragma multi_compile _ _MAIN_LIGHT_SHADOWS _MAIN_LIGHT_SHADOWS_CASCADE
#pragma multi_compile _ _SHADOWS_SOFT
#include "Lights.hlsl"
#include "Waves.hlsl"

DECLARE_SOURCE;
DECLARE_SCREEN_TEXTURE(_CameraDepthTexture);
DECLARE_SCREEN_TEXTURE(_CameraNormalsTexture);
DECLARE_SCREEN_TEXTURE(_Graded);
DECLARE_TEXTURE(_CausticsTex);

float3 GetNearPlanePosition(float2 uv) { return ComputeCameraOffset(uv, _ProjectionParams.y) + _WorldSpaceCameraPos; }

bool IsSubmerged(float3 nearPosition)
{
    return nearPosition.y < _WaterHeight + EvaluateWaves(nearPosition.xz, _Time.y).height &&
           all(nearPosition.xz > _WaterExtent.xy) && all(nearPosition.xz < _WaterExtent.zw);
}

// The wave slope at the sun ray's entry point offsets the pattern, in proportion to the depth (up to 4 m).
float ComputeCaustics(float3 worldPosition, float3 normal)
{
    float2 entry = ProjectAlongSun(worldPosition, _WaterHeight);
    float2 refractionOffset = EvaluateWaves(entry, _Time.y).slope * (0.25 * min(_WaterHeight - worldPosition.y, 4));
    float2 uv = (entry + refractionOffset) * _CausticsScale;
    float pattern = SAMPLE(_CausticsTex, uv).r +
                    SAMPLE(_CausticsTex, float2(uv.y, -uv.x) * 1.37 - refractionOffset * _CausticsScale).r;
    return _CausticsIntensity * Square(pattern) * saturate(dot(normal, DIRECTION_TO_SUN)) *
           ComputeSunVisibility(worldPosition);
}

// Applies caustics, tint and fog. The output alpha is the fog opacity, which scales the blur radius.
float4 GradeFragment(ScreenVaryings i) : SV_Target
{
    UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(i);
    float2 pixel = GetPixelPosition(i.position);
    float3 color = FETCH_SOURCE(pixel).rgb;
    float3 nearPosition = GetNearPlanePosition(GetScreenUv(i.position));

    // The path through the water ends at the scene or at the surface, whichever is nearer.
    float depth = LinearizeDepth(FETCH(_CameraDepthTexture, pixel).r);
    float3 offset = ComputeCameraOffset(GetScreenUv(i.position), depth);
    float3 ray = GetViewRay(offset);
    float3 worldPosition = offset + _WorldSpaceCameraPos;
    float sceneDistance = distance(worldPosition, nearPosition);
    float surfaceDistance = ray.y > 0 ? max(_WaterHeight - nearPosition.y, 0) / ray.y : 1e20;
    float fogOpacity = 1 - exp(-_FogDensity * min(sceneDistance, surfaceDistance));

    float caustics = ComputeCaustics(worldPosition, FETCH(_CameraNormalsTexture, pixel).xyz);
    float3 lit = color * (1 + (sceneDistance < surfaceDistance ? caustics : 0));
    float3 tinted = lerp(lit, ComputeLuminance(lit), _Desaturate) * _Tint.rgb;
    return IsSubmerged(nearPosition) ? float4(lerp(tinted, _FogColor.rgb * exp2(2 * ray.y), fogOpacity), fogOpacity)
                                     : float4(color, 0);
}

// Blurs and distorts the output of the Grade pass. Taps are weighted by luminance, which turns highlights into bokeh
// discs. Taps with less fog than the center are attenuated, so that the foreground does not bleed into the background.
float4 BlurFragment(ScreenVaryings i) : SV_Target
{
    UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(i);
    const float2 goldenAngle = float2(-0.7373689, 0.6754903);
    float2 phase = GetScreenUv(i.position) * 11 + _Time.y * _WobbleSpeed;
    float2 center = GetPixelPosition(i.position) +
                    float2(ReducedSin(phase.y), ReducedCos(phase.x)) * (_Wobble * TARGET_SIZE.y);
    float fogOpacity = FILTER(_Graded, center).a;
    float2 tapOffset = float2(Square(fogOpacity) * _Blur * TARGET_SIZE.y, 0);
    float4 sum = 0;
    [unroll] for (int tap = 0; tap < 12; tap++)
    {
        float4 color = FILTER(_Graded, center + tapOffset * sqrt((tap + 0.5) / 12));
        sum += float4(color.rgb, 1) * (0.3 + Square(ComputeLuminance(color.rgb))) *
               clamp(1 - 4 * (fogOpacity - color.a), 0.02, 1);
        tapOffset = float2(tapOffset.x * goldenAngle.x - tapOffset.y * goldenAngle.y,
                           tapOffset.x * goldenAngle.y + tapOffset.y * goldenAngle.x);
    }
    float4 source = FETCH_SOURCE(GetPixelPosition(i.position));
    return IsSubmerged(GetNearPlanePosition(GetScreenUv(i.position))) ? float4(sum.rgb / sum.a, source.a) : source;
}
