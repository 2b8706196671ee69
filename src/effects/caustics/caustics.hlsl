#pragma shader_feature_local _THIRD_LAYER
#pragma shader_feature_local _DISTORTION
#pragma multi_compile _ _MAIN_LIGHT_SHADOWS _MAIN_LIGHT_SHADOWS_CASCADE
#pragma multi_compile _ _SHADOWS_SOFT
#include "Lights.hlsl"

DECLARE_TEXTURE(_MainTex);
DECLARE_TEXTURE(_NormalTex);
DECLARE_TEXTURE(_NoiseTex);

// The two frames nearest to the current time, which _FlipbookBlend interpolates. SquallFlipbook.cs sets them from
// _FlipbookTexture, _FlipbookColumns, _FlipbookRows and _FlipbookDuration.
DECLARE_TEXTURE(_FlipbookCurrent);
DECLARE_TEXTURE(_FlipbookNext);

struct Varyings
{
    float4 position : SV_POSITION;
    float2 patternUv : TEXCOORD0;
    float4 worldAndFacing : TEXCOORD1;
    UNITY_VERTEX_OUTPUT_STEREO
};

Varyings Vertex(Attributes v)
{
    UNITY_SETUP_INSTANCE_ID(v);
    float4 world = ObjectToWorld(v.position);
    Varyings o;
    UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(o);
    o.position = WorldToClip(world);
#if defined(_MAPPING_UV)
    o.patternUv = v.uv * _Scale;
#elif defined(_MAPPING_PROJECTOR)
    o.patternUv = ProjectAlongSun(world.xyz, 0) * _Scale;
#else
    o.patternUv = world.xz * _Scale;
#endif
    o.worldAndFacing = float4(world.xyz, dot(NormalToWorld(v.normal), DIRECTION_TO_SUN));
    return o;
}

float2 ComputeDistortion(float2 uv)
{
    float2 noise = float2(SAMPLE(_NoiseTex, uv).r, SAMPLE(_NoiseTex, uv + 0.5).r);
    return UnpackNormalXY(SAMPLE(_NormalTex, uv)) * _Distort + (2 * noise - 1) * _NoiseDistort;
}

// Sums layers that scroll in different directions, which hides the motion of each one.
float ComputeLayeredStrength(float2 patternUv)
{
    float scroll = _Time.y * _Speed;
    float2 uv1 = patternUv + scroll * float2(1, 0.7);
    float2 uv2 = 1.8 * patternUv + (float2(0.35, 0.72) - 0.8 * scroll * float2(1, -0.6));
#ifdef _DISTORTION
    float2 distortion = ComputeDistortion(0.5 * uv1 + 0.1 * _Time.y);
    uv1 += distortion;
    uv2 += 0.6 * distortion.yx;
#endif
    float sum = SAMPLE(_MainTex, uv1).r + SAMPLE(_MainTex, uv2).g;
#ifdef _THIRD_LAYER
    float2 uv3 = 2.6 * patternUv + float2(-0.4, 0);
    float2 rotation = float2(ReducedCos(_Time.y * _RotateSpeed), ReducedSin(_Time.y * _RotateSpeed));
    float2 rotatedUv = float2(uv3.x * rotation.x - uv3.y * rotation.y, uv3.x * rotation.y + uv3.y * rotation.x);
    sum += _Layer3Weight * SAMPLE(_MainTex, rotatedUv + (0.5 + scroll * float2(0.3, 0.2))).r;
#endif
    return saturate(sum * _Intensity);
}

float4 MainFragment(Varyings i) : SV_Target
{
    UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(i);
    // The light is proportional to the square of `strength`.
#ifdef _USEFLIPBOOK_ON
    float3 baked = lerp(SAMPLE(_FlipbookCurrent, i.patternUv).rgb, SAMPLE(_FlipbookNext, i.patternUv).rgb,
                        _FlipbookBlend);
    float3 strength = _Intensity * sqrt(max(baked, 0));
#else
    float3 strength = ComputeLayeredStrength(i.patternUv);
#endif

    float attenuation = 1 - _FacingFade * SafeSmoothstep(0.2, 0, i.worldAndFacing.w);
#ifdef _USEWATERLEVEL_ON
    attenuation *= SafeSmoothstep(0, 0.1, _WaterLevel - i.worldAndFacing.y);
#endif
    attenuation *= ComputeSunVisibility(i.worldAndFacing.xyz);

#ifdef _MODE_MODULATE
    // Blend DstColor SrcColor doubles the output, so a factor above 1 also works on an 8-bit target.
    float3 factor = _Base + strength * strength * _Gain * _TintColor.rgb;
    return float4(0.5 * lerp(1, factor, attenuation), 0.5);
#else
    return float4(strength * _TintColor.rgb * attenuation, strength.g * _TintColor.a);
#endif
}
