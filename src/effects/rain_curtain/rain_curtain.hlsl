#pragma multi_compile_fog

DECLARE_TEXTURE(_RainNoise);
DECLARE_SCREEN_TEXTURE(_CameraDepthTexture);

// SquallCurtain.cs builds the mesh from _Quads, _Radius, _GroundHeight and _SkyHeight, and sets the lane count _Lanes.
// Vertex alpha is the fraction of the perimeter.

struct Varyings
{
    float4 position : SV_POSITION;
    float4 offsetAndDepth : TEXCOORD0; // xyz is relative to the camera, and w is the eye depth.
    float4 colorAndLane : TEXCOORD1;
    float2 uv : TEXCOORD2;
    UNITY_VERTEX_OUTPUT_STEREO
};

float3 ComputeRainColor(float2 outward)
{
    float3 normal = normalize(float3(outward.x, _WindStrength * dot(outward, _GlobalWind), outward.y));
    float3 light = unity_AmbientEquator.rgb + SUN_COLOR * (0.5 + 0.5 * abs(dot(normal, DIRECTION_TO_SUN)));
    float3 color = _RainColor.rgb * _GlobalRainColor.rgb * lerp(1, light, _LightAmount);
#if defined(FOG_LINEAR) || defined(FOG_EXP) || defined(FOG_EXP2)
    color = lerp(color, unity_FogColor.rgb, _FogBlend);
#endif
    return color;
}

Varyings Vertex(Attributes v)
{
    UNITY_SETUP_INSTANCE_ID(v);
    float4 world = ObjectToWorld(v.position);
    float sway = ReducedSin(world.y * _WaveDensity + _Time.y * _WaveSpeed) * Ease(v.uv.y);
    world.xz += _GlobalWind * _WindStrength * (sway - (world.y - _WorldSpaceCameraPos.y));

    Varyings o;
    UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(o);
    o.position = WorldToClip(world);
    o.offsetAndDepth = float4(world.xyz - _WorldSpaceCameraPos, ComputeEyeDepth(world));
    o.colorAndLane = float4(ComputeRainColor(v.normal.xz), v.color.a * _Lanes);
    o.uv = v.uv;
    return o;
}

// Returns the overlap, in lanes, between the streak of `lane` and a pixel of `width` lanes centered at
// `laneCoordinate`.
float ComputeLaneOverlap(float lane, float laneCoordinate, float width, float height, float threshold)
{
    int index = (int)(lane + (lane < 0 ? _Lanes : lane < _Lanes ? 0 : -_Lanes));
    int stream = 32 + 2 * (int)_Variation;
    float4 laneRandom = Hash(index, 0, GetSeed(), stream);
    float fallDistance = 10 * _FallSpeed * (0.8 + 0.4 * laneRandom.x) * _Time.y;
    float cellCoordinate = _NoiseScale * (height + fallDistance) + laneRandom.y;
    float4 streakRandom = Hash(index, (int)floor(cellCoordinate), GetSeed(), stream + 1);

    float centerOffset = laneCoordinate - lane - (0.15 + 0.7 * streakRandom.y);
    float overlap = min(centerOffset + 0.5 * width, 0.15) - max(centerOffset - 0.5 * width, -0.15);
    float streakLength = 0.35 + 0.35 * streakRandom.z;
    float streakPosition = (frac(cellCoordinate) - (1 - streakLength) * streakRandom.w) / streakLength;
    return Ease(20 * (streakRandom.x - threshold)) *
           SafeSmoothstep(0, 0.2, streakPosition) * SafeSmoothstep(1, 0.4, streakPosition) * max(overlap, 0);
}

// Box-filters the streaks over the pixel, and blends to their mean coverage as the footprint grows from 1 to 2 lanes.
float ComputeStreakCoverage(float laneCoordinate, float height, float threshold)
{
    float footprint = length(float2(ddx(laneCoordinate), ddy(laneCoordinate)));
    float width = clamp(footprint, 1e-6, 2);
    float coverage = 0;
    [unroll] for (int neighbor = -1; neighbor <= 1; neighbor++)
    {
        coverage += ComputeLaneOverlap(floor(laneCoordinate) + neighbor, laneCoordinate, width, height, threshold);
    }

    float edge = saturate((1 - threshold) / 0.05);
    float meanCoverage = 0.0945 * (0.05 * edge * edge * edge * (1 - edge / 2) + max(0, 0.95 - threshold));
    return lerp(coverage / width, meanCoverage, SafeSmoothstep(1, 2, footprint));
}

float4 MainFragment(Varyings i) : SV_Target
{
    UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(i);
    float cameraDistance = length(i.offsetAndDepth.xyz);
    float depth = i.offsetAndDepth.w;
    float threshold = 1 - _GlobalRainAmount * (1 - _Threshold);
    float alpha = _Intensity * (1 - SafeSmoothstep(_NearFade, _FarDistance, cameraDistance));
#ifdef _STREAKS_TEXTURE
    float2 scrolledUv = (i.uv + _Time.y * float2(_Slant, _FallSpeed)) * _NoiseScale;
    alpha *= SafeSmoothstep(threshold, threshold + _Softness, SAMPLE(_RainNoise, scrolledUv).r);
#else
    float sceneDistance = (LinearizeDepth(FETCH(_CameraDepthTexture, GetPixelPosition(i.position)).r) - depth) *
                          (IsOrthographic() ? 1 : cameraDistance / depth);
    alpha *= SafeSmoothstep(1, 3, cameraDistance) * saturate(sceneDistance) * SafeSmoothstep(1, 0.8, i.uv.y);
    alpha *= ComputeStreakCoverage(i.colorAndLane.w, i.offsetAndDepth.y + _WorldSpaceCameraPos.y, threshold);
#endif
    return float4(ApplyFog(i.colorAndLane.rgb, depth), alpha);
}
