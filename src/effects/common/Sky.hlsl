// The sky of the scene: a cube map, or a gradient whose colors are set by SquallWeather.cs.
#ifndef SQUALL_SKY_INCLUDED
#define SQUALL_SKY_INCLUDED

float4 _GlobalSkyZenith, _GlobalSkyHorizon, _GlobalSkyGround;
TextureCube _StylizedReflectionCubemap;
SamplerState sampler_StylizedReflectionCubemap;

float3 SampleSky(float3 direction)
{
#ifdef _USESTYLIZEDREFLECTIONCUBEMAP_ON
    return _StylizedReflectionCubemap.Sample(sampler_StylizedReflectionCubemap, direction).rgb;
#else
    float3 upperColor = lerp(_GlobalSkyHorizon.rgb, _GlobalSkyZenith.rgb,
                             1 - Square(Square(1 - saturate(direction.y))));
    return lerp(upperColor, _GlobalSkyGround.rgb, SafeSmoothstep(0, -0.1, direction.y));
#endif
}

#endif
