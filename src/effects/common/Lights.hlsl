// The sun's shadows and the additional lights, from URP's uniforms. squall sets them in both pipelines.
#ifndef SQUALL_LIGHTS_INCLUDED
#define SQUALL_LIGHTS_INCLUDED

#if defined(_MAIN_LIGHT_SHADOWS) || defined(_MAIN_LIGHT_SHADOWS_CASCADE)
Texture2D _MainLightShadowmapTexture;
float4 _MainLightShadowmapTexture_TexelSize;
float4x4 _MainLightWorldToShadow[5];
float4 _CascadeShadowSplitSpheres0, _CascadeShadowSplitSpheres1, _CascadeShadowSplitSpheres2, _CascadeShadowSplitSpheres3;
float4 _CascadeShadowSplitSphereRadii;
float4 _MainLightShadowParams; // x is the strength. zw are scale and bias from the squared distance to the fade.

// Returns the index of the first cascade whose sphere contains `position`, or 4.
int SelectCascade(float3 position)
{
    int cascade = 0;
#ifdef _MAIN_LIGHT_SHADOWS_CASCADE
    float4 spheres[4] = { _CascadeShadowSplitSpheres0, _CascadeShadowSplitSpheres1, _CascadeShadowSplitSpheres2,
                          _CascadeShadowSplitSpheres3 };
    cascade = 4;
    [unroll] for (int index = 3; index >= 0; index--)
    {
        float3 offset = position - spheres[index].xyz;
        if (dot(offset, offset) < _CascadeShadowSplitSphereRadii[index]) cascade = index;
    }
#endif
    return cascade;
}

// Returns the fraction of sunlight that reaches `position`. The filter is a tent with a radius of one or two texels.
float ComputeSunVisibility(float3 position)
{
#ifdef _SHADOWS_SOFT
    const int radius = 2;
#else
    const int radius = 1;
#endif
    float3 coordinates = mul(_MainLightWorldToShadow[SelectCascade(position)], float4(position, 1)).xyz;
    float2 pixel = float2(coordinates.x, 1 - coordinates.y) * TEXTURE_SIZE(_MainLightShadowmapTexture);
    float occlusion = 0;
    [unroll] for (int tap = 0; tap < 4 * radius * radius; tap++)
    {
        float2 center = floor(pixel - 0.5) + 0.5 + float2(tap % (2 * radius) + 1 - radius, tap / (2 * radius) + 1 - radius);
        float2 weights = radius - abs(center - pixel);
        int2 texel = GetTexelCoordinates(center, TEXTURE_SIZE(_MainLightShadowmapTexture));
        float casterDepth = _MainLightShadowmapTexture.Load(int3(texel, 0)).r;
#if UNITY_REVERSED_Z
        if (coordinates.z < casterDepth) occlusion += weights.x * weights.y;
#else
        if (coordinates.z > casterDepth) occlusion += weights.x * weights.y;
#endif
    }
    float3 fromCamera = position - _WorldSpaceCameraPos;
    float fade = saturate(dot(fromCamera, fromCamera) * _MainLightShadowParams.z + _MainLightShadowParams.w);
    float shadow = _MainLightShadowParams.x * (1 - fade) * saturate(occlusion / Square(radius * radius));
    return coordinates.z > 0 && coordinates.z < 1 ? 1 - shadow : 1;
}
#else
float ComputeSunVisibility(float3 position) { return 1; }
#endif

#ifdef _ADDITIONAL_LIGHTS
#ifndef SQUALL_URP
float4 _AdditionalLightsPosition[32], _AdditionalLightsColor[32], _AdditionalLightsAttenuation[32];
float4 _AdditionalLightsSpotDir[32], _AdditionalLightsCount, unity_LightData, unity_LightIndices[2];
#endif

int GetLightCount() { return (int)min(_AdditionalLightsCount.x, unity_LightData.y); }

// Returns the color of one of the object's lights at `position`, and the direction toward it. The attenuation is
// URP's: the inverse square law, which fades to zero at the light's range and at its cone.
float3 ComputeIncidentLight(int slot, float3 position, out float3 direction)
{
    int index = slot < 8 ? (int)unity_LightIndices[(slot >> 2) & 1][slot & 3] : slot;
    float4 attenuation = _AdditionalLightsAttenuation[index];
    float3 offset = _AdditionalLightsPosition[index].xyz - position * _AdditionalLightsPosition[index].w;
    float squaredDistance = max(dot(offset, offset), 1.0 / 16384);
    direction = offset / sqrt(squaredDistance);
    float rangeFade = saturate(1 - Square(squaredDistance * attenuation.x));
    float coneFade = saturate(dot(direction, _AdditionalLightsSpotDir[index].xyz) * attenuation.z + attenuation.w);
    return _AdditionalLightsColor[index].rgb * (Square(rangeFade * coneFade) / squaredDistance);
}

float3 SumDiffuseLight(float3 position, float3 normal)
{
    float3 sum = 0;
    for (int slot = 0; slot < GetLightCount(); slot++)
    {
        float3 direction;
        float3 color = ComputeIncidentLight(slot, position, direction);
        sum += color * saturate(dot(normal, direction));
    }
    return sum;
}
#endif

#endif
