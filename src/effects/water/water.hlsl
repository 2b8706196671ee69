#pragma multi_compile_fog
#pragma shader_feature_local _RIPPLES
#pragma shader_feature_local _WAKE
#pragma shader_feature_local _FOAM_SMOOTHING
#pragma shader_feature_local _STYLIZED_REFRACTION
#pragma shader_feature_local _STYLIZED_HIGHLIGHT
#pragma shader_feature_local _ _SMALL_PICTURE _ENLARGED
#pragma multi_compile _ _MAIN_LIGHT_SHADOWS _MAIN_LIGHT_SHADOWS_CASCADE
#pragma multi_compile _ _SHADOWS_SOFT
#pragma multi_compile _ _ADDITIONAL_LIGHTS
#include "Lights.hlsl"
#include "Sky.hlsl"
#include "Waves.hlsl"

DECLARE_SCREEN_TEXTURE(_CameraDepthTexture);
DECLARE_SCREEN_TEXTURE(_CameraOpaqueTexture);
DECLARE_SCREEN_TEXTURE(_SmallPicture);
DECLARE_TEXTURE(_RampTex);
DECLARE_TEXTURE(_FoamNoiseTex);

float4 _WakePoints[64]; // Row 4 of _WaveTable: time, x, z.

struct Varyings
{
    float4 position : SV_POSITION;
    float4 offsetAndDepth : TEXCOORD0; // xyz is relative to the camera, and w is the eye depth.
    float4 wave : TEXCOORD1;
    float2 crestAndSide : TEXCOORD2;
    UNITY_VERTEX_OUTPUT_STEREO
};

// The per-pixel inputs of the shading functions.
struct Surface
{
    float3 offset;
    float eyeDepth;
    float2 xz;
    float2 uv;
    float2 scenePixel;
    Wave wave;
    float side; // 1 if the camera is above the water, and -1 if it is below.
    float3 normal;
    float3 toEye;
};

Varyings Vertex(Attributes v)
{
    UNITY_SETUP_INSTANCE_ID(v);
    float4 world = ObjectToWorld(v.position);
    bool isBelow = _WorldSpaceCameraPos.y < _WaterHeight + EvaluateWaves(_WorldSpaceCameraPos.xz, _Time.y).height;
    Wave wave = EvaluateWaves(world.xz, _Time.y);
    world.y += wave.height;

    Varyings o;
    UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(o);
    o.position = WorldToClip(world);
    o.offsetAndDepth = float4(world.xyz - _WorldSpaceCameraPos, ComputeEyeDepth(world));
    o.wave = float4(wave.height, wave.slope, wave.crest);
    o.crestAndSide = float2(wave.crestMeanSquare, isBelow ? -1 : 1);
    return o;
}

Surface GetSurface(Varyings i)
{
    Surface s;
    s.offset = i.offsetAndDepth.xyz;
    s.eyeDepth = i.offsetAndDepth.w;
    s.xz = s.offset.xz + _WorldSpaceCameraPos.xz;
    s.uv = GetScreenUv(i.position);
    s.scenePixel = GetPixelPosition(i.position) * (TEXTURE_SIZE(_CameraDepthTexture) / TARGET_SIZE);
#ifdef _NORMALS_PIXEL
    s.wave = EvaluateWaves(s.xz, _Time.y);
#else
    Wave interpolatedWave = { i.wave.x, i.wave.yz, i.wave.w, i.crestAndSide.x };
    s.wave = interpolatedWave;
#endif
#ifdef _NORMALS_FLAT
    float3 faceNormal = cross(ddx(s.offset), ddy(s.offset));
    if (faceNormal.y != 0) s.wave.slope = -faceNormal.xz / faceNormal.y;
#endif
    s.side = sign(i.crestAndSide.y);
    s.normal = GetWaveNormal(s.wave) * s.side;
    s.toEye = -GetViewRay(s.offset);
    return s;
}

float FetchSceneDepth(float2 pixel)
{
    float rawDepth = FETCH(_CameraDepthTexture, pixel).r;
#ifdef _HALFDEPTH_ON
    rawDepth = round(rawDepth * 65535) / 65535;
#endif
    return LinearizeDepth(rawDepth);
}

#define SAMPLE_RAMP(ramp, u) SAMPLE_LOD0(ramp, float2(clamp(u, 0.5 * ramp##_TexelSize.x, 1 - 0.5 * ramp##_TexelSize.x), 0.5))

#ifdef _USEPACKEDTEXTURE_ON
float4 SampleRamp(float fresnel)
{
    return lerp(SAMPLE_RAMP(_RampTex, 0), SAMPLE_RAMP(_RampTex, 1), SAMPLE_RAMP(_PackedTexture, fresnel).r);
}
float SampleFoamNoise(float2 uv) { return SAMPLE(_PackedTexture, uv).b; }
#else
float4 SampleRamp(float fresnel) { return SAMPLE_RAMP(_RampTex, fresnel); }
float SampleFoamNoise(float2 uv) { return SAMPLE(_FoamNoiseTex, uv).r; }
#endif

// Refraction

// Samples the opaque scene at `pixel`. Falls back to the undistorted position if any bilinear tap is in front of the
// water or on the camera's side of it.
float3 SampleRefractedScene(Surface s, float2 pixel)
{
    float2 firstTap = floor(pixel - 0.5);
    float minDepth = min(min(FetchSceneDepth(firstTap), FetchSceneDepth(firstTap + float2(1, 0))),
                         min(FetchSceneDepth(firstTap + float2(0, 1)), FetchSceneDepth(firstTap + 1)));
    float2 size = TEXTURE_SIZE(_CameraDepthTexture);
    float relativeHeight = ComputeCameraOffset(PixelToUv(pixel, size), minDepth).y - s.offset.y;
    bool isBehindWater = minDepth > s.eyeDepth && relativeHeight * s.side < 0;
    float2 uv = PixelToUv(isBehindWater ? pixel : floor(s.scenePixel) + 0.5, size);
    return SAMPLE_SCREEN(_CameraOpaqueTexture, GetOpaqueTextureUv(uv)).rgb;
}

float3 ComputeRefraction(Surface s)
{
    float2 size = TEXTURE_SIZE(_CameraDepthTexture);
    float2 shift = s.normal.xz * (_RefractionStrength * float2(size.x, -size.y));
    float2 pixel = s.scenePixel + shift;
#ifdef _STYLIZED_REFRACTION
    if (_RefractionPixelate > 0)
    {
        pixel = (floor(pixel / (size.y / _RefractionPixelate)) + 0.5) * (size.y / _RefractionPixelate);
    }
    float3 color = SampleRefractedScene(s, pixel);
    float2 tapOffset = float2(size.y / 540, 0);
    float2 gradient = float2(ComputeLuminance(SampleRefractedScene(s, pixel + tapOffset.xy)),
                             ComputeLuminance(SampleRefractedScene(s, pixel + tapOffset.yx))) - ComputeLuminance(color);
    color.r = SampleRefractedScene(s, pixel + shift * _RefractionSplit).r;
    color.b = SampleRefractedScene(s, pixel - shift * _RefractionSplit).b;
    color = pow(max(color * saturate(1 - _RefractionEdges * length(gradient)), 1e-20), _RefractionContrast);
    float luminance = max(ComputeLuminance(color), 1e-6);
    if (_RefractionPosterize > 0)
    {
        color *= Square(round(sqrt(luminance) * _RefractionPosterize) / _RefractionPosterize) / luminance;
    }
#else
    float3 color = SampleRefractedScene(s, pixel);
#endif
    return lerp(color, _RefractionColor.rgb, _RefractionColor.a);
}

// Reflection and specular

float3 ComputeReflection(Surface s)
{
    float3 color = SampleSky(reflect(-s.toEye, s.normal));
    return lerp(lerp(color, ComputeLuminance(color), _ReflectionDesaturate), _ReflectionTint.rgb, _ReflectionTint.a);
}

// Draws one four-pointed star per cell of a screen-space grid. Each flashes once per cycle, at a random position.
float ComputeSparkle(Surface s)
{
    float2 gridPosition = s.uv * (22 / TARGET_SIZE.y * TARGET_SIZE);
    int2 cell = (int2)gridPosition;
    float cycles = 0.6 * _Time.y + Hash(cell.x, cell.y, GetSeed(), 112).x;
    float4 random = Hash(cell.x, cell.y, (int)floor(cycles) + GetSeed(), 113);
    float size = 0.36 * SafeSmoothstep(0.2, 0, abs(frac(cycles) - 0.5)) * (0.4 + 0.6 * random.z);
    float2 sqrtOffset = sqrt(abs(frac(gridPosition) - (0.36 + 0.28 * random.xy)));
    return size < 1e-3 ? 0 : SafeSmoothstep(sqrt(size), 0.75 * sqrt(size), sqrtOffset.x + sqrtOffset.y);
}

float3 ComputeSpecular(Surface s)
{
    float cosAngle = saturate(dot(reflect(-DIRECTION_TO_SUN, s.normal), s.toEye));
    float amount = SafeSmoothstep(_SpecularMin, _SpecularMax, cosAngle) * _SpecularIntensity;
#ifdef _STYLIZED_HIGHLIGHT
    amount *= 1 - _SpecularNoise * SafeSmoothstep(0.53, 0.47, SampleFoamNoise(s.xz * (2 * _FoamScale)));
    amount += _Sparkle * ComputeSparkle(s) * SafeSmoothstep(0.5, 0.95, cosAngle);
#endif
    return _SpecularColor.rgb * amount;
}

// Lighting

struct WaterLighting
{
    float sunVisibility;
    float3 diffuse; // Multiplies the ramp and the foam, whose colors are those in sunlight.
    float3 highlight; // Of the additional lights.
};

WaterLighting ComputeWaterLighting(Surface s)
{
    float3 position = s.offset + _WorldSpaceCameraPos;
    float3 sunlight = SUN_COLOR * saturate(DIRECTION_TO_SUN.y);
    WaterLighting lighting;
    lighting.sunVisibility = ComputeSunVisibility(position);
    lighting.diffuse = 1 - (1 - lighting.sunVisibility) * (sunlight / max(unity_AmbientSky.rgb + sunlight, 1e-6));
    lighting.highlight = 0;
#ifdef _ADDITIONAL_LIGHTS
    for (int slot = 0; slot < GetLightCount(); slot++)
    {
        float3 direction;
        float3 color = ComputeIncidentLight(slot, position, direction);
        float cosAngle = saturate(dot(reflect(-direction, s.normal), s.toEye));
        lighting.diffuse += color * saturate(dot(s.normal, direction));
        lighting.highlight += color * SafeSmoothstep(_SpecularMin, _SpecularMax, cosAngle);
    }
    lighting.highlight *= _SpecularColor.rgb * _SpecularIntensity;
#endif
    return lighting;
}

// Draws contour lines of constant screen width, which fade out where they would alias.
float ComputeContourCoverage(float height)
{
    float level = height / _OutlineSpacing;
    float footprint = max(length(float2(ddx(level), ddy(level))), 1e-20);
    return saturate(1.3 - abs(frac(level) - 0.5) / footprint) * SafeSmoothstep(0.3, 0.1, footprint);
}

// Foam

// Returns the foam thickness of the wake, which is greatest along its two edges.
float ComputeWakeThickness(float2 xz, float time)
{
    float minDistance = 1e20; // Distance to the path, in units of the local wake width.
    float closestAge = 1;
    for (int index = 1; index < (int)_WakeCount; index++)
    {
        float3 from = READ_ARRAY(_WakePoints, 4, index - 1).xyz;
        float3 to = READ_ARRAY(_WakePoints, 4, index).xyz;
        if (from.x >= time || to.x <= time - _WakeLifetime) continue;
        to = lerp(from, to, saturate((time - from.x) / (to.x - from.x)));
        float2 path = to.yz - from.yz;
        float3 closest = lerp(from, to, saturate(dot(xz - from.yz, path) / max(dot(path, path), 1e-20)));
        float age = (time - closest.x) / _WakeLifetime;
        float relativeDistance = distance(xz, closest.yz) / (_WakeWidth * (0.5 + 1.5 * age));
        if (relativeDistance < minDistance) closestAge = age;
        minDistance = min(relativeDistance, minDistance);
    }
    return saturate(1 - Square(closestAge)) * SafeSmoothstep(1.1, 0.8, minDistance) *
           lerp(0.55 - 0.3 * closestAge, 0.85, SafeSmoothstep(0.3, 0.8, minDistance));
}

float EvaluateFoam(float2 xz, float depth, Wave wave, float time)
{
#ifdef _FOAMSTYLE_OUTLINE
    float widthScale = 1 + _FoamBreathe * ReducedSin(2 * time);
#else
    float widthScale = 1;
#endif
    float thickness = 1 - SafeSmoothstep(_FoamMinDepth * widthScale, _FoamMaxDepth * widthScale, depth + _DepthBias);
    if (_CrestFoam != 0 && wave.crestMeanSquare > 0)
    {
        thickness = max(thickness,
                        0.6 * saturate(wave.crest * rsqrt(wave.crestMeanSquare) - 1.7 * (1 - _CrestFoam) + 0.5));
    }
#ifdef _WAKE
    thickness = max(thickness, ComputeWakeThickness(xz, time));
#endif
    float noise = SampleFoamNoise(xz * _FoamScale + time * _FoamSpeed);
#if defined(_FOAMSTYLE_SOFT)
    return thickness * noise;
#elif defined(_FOAMSTYLE_OUTLINE)
    float dimming = _FoamFlicker * Hash((int)floor(12 * time), 0, GetSeed(), 114).x;
    return (1 - dimming) *
           SafeSmoothstep(-0.02, 0.02, thickness - clamp(0.5 + 2 * _FoamWobble * (noise - 0.5), 0.05, 0.95));
#else
    return SafeSmoothstep(-0.05, 0.05, thickness - noise);
#endif
}

float ComputeFoamCoverage(Surface s)
{
    float sceneDepth = FetchSceneDepth(s.scenePixel);
#ifdef _FOAMSTYLE_SOFT
    float depth = sceneDepth - s.eyeDepth;
#else
    float depth = abs(s.offset.y - ComputeCameraOffset(s.uv, sceneDepth).y);
#endif
    float coverage = EvaluateFoam(s.xz, depth, s.wave, _Time.y);
#ifdef _FOAM_SMOOTHING
    [unroll] for (int sampleIndex = 1; sampleIndex < 4; sampleIndex++)
    {
        float time = _Time.y - _FoamSmoothing * sampleIndex / 3;
        Wave earlierWave = EvaluateWaves(s.xz, time);
        coverage += EvaluateFoam(s.xz, depth + (earlierWave.height - s.wave.height), earlierWave, time);
    }
    coverage /= 4;
#endif
    return coverage;
}

float4 ShadeSurface(Surface s)
{
    float fresnel = 1 - saturate(dot(s.normal, s.toEye));
    float4 ramp = SampleRamp(fresnel);
#ifdef _USELODDISTANCE_ON
    float detail = SafeSmoothstep(_LodDistance, 0.8 * _LodDistance, length(s.offset));
#else
    float detail = 1;
#endif
    WaterLighting lighting = ComputeWaterLighting(s);
    float3 color = ramp.rgb * lighting.diffuse;
#ifdef USE_REFRACTION
    color = lerp(color, ComputeRefraction(s), _RefractionAmount * detail);
#endif
    color = lerp(color, ComputeReflection(s), _ReflectionAmount * fresnel);
#ifdef USE_SPECULAR
    color += (ComputeSpecular(s) * lighting.sunVisibility + lighting.highlight) * detail;
#endif
    color += ramp.rgb * _Emission;
    color = lerp(color, _OutlineColor.rgb, _Outline * ComputeContourCoverage(s.wave.height));
#ifdef USE_FOAM
    color = lerp(color, _FoamColor.rgb * lighting.diffuse, ComputeFoamCoverage(s) * _FoamColor.a * detail);
#endif
    return float4(ApplyFog(color, s.eyeDepth), ramp.a * _WaterTransparency);
}

// Upsamples the low-resolution water. Each tap is weighted by the similarity of its scene depth to that of `pixel`.
float4 UpsampleBilateral(float2 pixel, float4 fallback)
{
    float2 scale = TARGET_SIZE / TEXTURE_SIZE(_SmallPicture);
    float2 sourcePosition = pixel / scale - 0.5;
    float depth = FetchSceneDepth(pixel);
    float4 sum = 0;
    float weightSum = 0;
    [unroll] for (int tap = 0; tap < 4; tap++)
    {
        float2 tapOffset = float2(tap & 1, tap >> 1);
        float2 tapCenter = floor(sourcePosition) + tapOffset + 0.5;
        float4 color = FETCH(_SmallPicture, tapCenter);
        float2 bilinearWeights = lerp(1 - frac(sourcePosition), frac(sourcePosition), tapOffset);
        float depthWeight = saturate(1 - abs(FetchSceneDepth(tapCenter * scale) - depth) / (0.05 * abs(depth)));
        float weight = color.a > 0 ? bilinearWeights.x * bilinearWeights.y * depthWeight : 0;
        sum += color * weight;
        weightSum += weight;
    }
    return weightSum > 0.05 ? sum / weightSum - float4(0, 0, 0, 1) : fallback;
}

float4 MainFragment(Varyings i) : SV_Target
{
    UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(i);
    float4 color = ShadeSurface(GetSurface(i));
#if defined(_SMALL_PICTURE)
    color.a = saturate(color.a) + 1; // The bias distinguishes water from uncovered pixels, whose alpha is 0.
#elif defined(_ENLARGED)
    color = UpsampleBilateral(GetPixelPosition(i.position), color);
#endif
    return color;
}
