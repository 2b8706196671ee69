// Functions and macros that give the effects one interface to the built-in pipeline and URP. The shader first
// includes UnityCG.cginc or URP's Core.hlsl, and declares the material's properties.
#ifndef SQUALL_INCLUDED
#define SQUALL_INCLUDED

#ifdef SQUALL_URP
#define DIRECTION_TO_SUN _MainLightPosition.xyz
#define SUN_COLOR _MainLightColor.rgb
#define TARGET_SIZE _ScaledScreenParams.xy // _ScreenParams does not include the render scale.
#define WORLD_TO_OBJECT UNITY_MATRIX_I_M
#else
float4 _LightColor0;
#define DIRECTION_TO_SUN _WorldSpaceLightPos0.xyz
#define SUN_COLOR _LightColor0.rgb
#define TARGET_SIZE _ScreenParams.xy
#define WORLD_TO_OBJECT unity_WorldToObject
#endif

// Global uniforms, set by SquallWeather.cs.
float _GlobalRainAmount;
float4 _GlobalRainColor;
float _GlobalSnowCover;
float2 _GlobalWind;
float2 _GlobalSeed; // The low and high 16 bits of the seed, each exactly representable as a float.

static const float TAU = 6.28318531;

struct Attributes
{
    float3 position : POSITION;
    float3 normal : NORMAL;
    float2 uv : TEXCOORD0;
    float4 color : COLOR;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

// Textures

#define DECLARE_TEXTURE(name) Texture2D name; SamplerState sampler##name
#define SAMPLE(name, uv) name.Sample(sampler##name, (uv) * name##_ST.xy + name##_ST.zw)
#define SAMPLE_LOD0(name, uv) name.SampleLevel(sampler##name, (uv) * name##_ST.xy + name##_ST.zw, 0)

float2 UnpackNormalXY(float4 texel) { return 2 * float2(texel.r * texel.a, texel.g) - 1; }

// Math

// Sine and cosine with range reduction: GPUs guarantee the accuracy of sin and cos only in [-pi, pi].
float ReducedSin(float angle) { return sin(angle - TAU * round(angle / TAU)); }
float ReducedCos(float angle) { return cos(angle - TAU * round(angle / TAU)); }

float Square(float x) { return x * x; }
float Ease(float x) { return Square(saturate(x)) * (3 - 2 * saturate(x)); }

// Equivalent to smoothstep, but also defined for edge0 >= edge1.
float SafeSmoothstep(float edge0, float edge1, float x)
{
    return edge0 == edge1 ? (x > edge0 ? 1.0 : 0.0) : Ease((x - edge0) / (edge1 - edge0));
}

float ComputeLuminance(float3 color) { return dot(color, float3(0.2126, 0.7152, 0.0722)); }

int GetSeed() { return (int)_GlobalSeed.x | ((int)_GlobalSeed.y << 16); }

// Returns four values in [0, 1) from the integer hash pcg4d (Jarzynski and Olano), which is exact on every GPU.
float4 Hash(int a, int b, int c, int d)
{
    uint4 v = asuint(int4(a, b, c, d)) * 1664525u + 1013904223u;
    v.x += v.y * v.w; v.y += v.z * v.x; v.z += v.x * v.y; v.w += v.y * v.z;
    v ^= v >> 16u;
    v.x += v.y * v.w; v.y += v.z * v.x; v.z += v.x * v.y; v.w += v.y * v.z;
    return float4(v >> 8u) / 16777216.0;
}

// Camera

bool IsOrthographic() { return unity_OrthoParams.w != 0; }
float4 ObjectToWorld(float3 position) { return mul(UNITY_MATRIX_M, float4(position, 1)); }
float3 NormalToWorld(float3 normal) { return normalize(mul(normal, (float3x3)WORLD_TO_OBJECT)); }
float4 WorldToClip(float4 position) { return mul(UNITY_MATRIX_VP, position); }
float ComputeEyeDepth(float4 position) { return -mul(UNITY_MATRIX_V, position).z; }

// Transforms a vector from the camera's space, in which +Z is forward, to world space.
float3 CameraToWorld(float3 direction)
{
#if defined(SQUALL_URP) && defined(USING_STEREO_MATRICES)
    direction.z = -direction.z; // In this case unity_CameraToWorld is the inverse view matrix.
#endif
    return mul((float3x3)unity_CameraToWorld, direction);
}

// Converts a depth buffer value to eye depth.
float LinearizeDepth(float rawDepth)
{
    float perspective = 1 / (_ZBufferParams.z * rawDepth + _ZBufferParams.w);
#if UNITY_REVERSED_Z
    rawDepth = 1 - rawDepth;
#endif
    return IsOrthographic() ? lerp(_ProjectionParams.y, _ProjectionParams.z, rawDepth) : perspective;
}

// Returns the world-space vector from the camera to the point at screen `uv` and eye depth `depth`.
float3 ComputeCameraOffset(float2 uv, float depth)
{
    float2 lensShift = unity_CameraProjection._m02_m12; // The frustum of a stereo eye is asymmetric.
    float2 viewXY = (2 * uv - 1 + lensShift) / unity_CameraProjection._m00_m11;
    return CameraToWorld(float3(viewXY * (IsOrthographic() ? 1 : depth), depth));
}

float3 GetViewRay(float3 offset)
{
    return IsOrthographic() ? CameraToWorld(float3(0, 0, 1)) : normalize(offset);
}

// Screen space. The origin of pixel positions is the top left, and that of uv the bottom left.

SamplerState squall_linear_clamp_sampler;

float2 GetPixelPosition(float4 position)
{
#if UNITY_UV_STARTS_AT_TOP
    if (_ProjectionParams.x > 0) return position.xy;
#endif
    return float2(position.x, TARGET_SIZE.y - position.y);
}

float2 PixelToUv(float2 pixel, float2 size) { return float2(pixel.x, size.y - pixel.y) / size; }
float2 GetScreenUv(float4 position) { return PixelToUv(GetPixelPosition(position), TARGET_SIZE); }

// Converts a screen uv for _CameraOpaqueTexture. In the built-in pipeline that is a GrabPass, which copies the back
// buffer without flipping it.
float2 GetOpaqueTextureUv(float2 uv)
{
#if UNITY_UV_STARTS_AT_TOP && !defined(SQUALL_URP)
    if (_ProjectionParams.x > 0) uv.y = 1 - uv.y;
#endif
    return uv;
}

int2 GetTexelCoordinates(float2 pixel, float2 size)
{
    int2 texel = (int2)clamp(pixel, 0, size - 1);
    return int2(texel.x, (int)size.y - 1 - texel.y);
}

// In single-pass stereo rendering, a screen texture is an array with one slice for each eye.
#if defined(UNITY_STEREO_INSTANCING_ENABLED) || defined(UNITY_STEREO_MULTIVIEW_ENABLED)
#define DECLARE_SCREEN_TEXTURE(name) Texture2DArray name; float4 name##_TexelSize
#define LOAD_SCREEN(name, texel) name.Load(int4(texel, unity_StereoEyeIndex, 0))
#define SAMPLE_SCREEN(name, uv) name.SampleLevel(squall_linear_clamp_sampler, float3(uv, unity_StereoEyeIndex), 0)
#else
#define DECLARE_SCREEN_TEXTURE(name) Texture2D name; float4 name##_TexelSize
#define LOAD_SCREEN(name, texel) name.Load(int3(texel, 0))
#define SAMPLE_SCREEN(name, uv) name.SampleLevel(squall_linear_clamp_sampler, uv, 0)
#endif
#define TEXTURE_SIZE(name) name##_TexelSize.zw
#define FETCH(name, pixel) LOAD_SCREEN(name, GetTexelCoordinates(pixel, TEXTURE_SIZE(name)))
#define FILTER(name, pixel) SAMPLE_SCREEN(name, PixelToUv(pixel, TEXTURE_SIZE(name)))

struct ScreenVaryings
{
    float4 position : SV_POSITION;
    UNITY_VERTEX_OUTPUT_STEREO
};

ScreenVaryings MakeScreenVaryings(float4 position)
{
    ScreenVaryings o;
    UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(o);
    o.position = position;
    return o;
}

#ifdef SQUALL_URP
#define DECLARE_SOURCE DECLARE_SCREEN_TEXTURE(_BlitTexture)
#define SOURCE_SIZE TEXTURE_SIZE(_BlitTexture)
#define FETCH_SOURCE(pixel) FETCH(_BlitTexture, pixel)
#define FILTER_SOURCE(pixel) FILTER(_BlitTexture, pixel)

struct ScreenAttributes
{
    uint vertexId : SV_VertexID;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

ScreenVaryings ScreenVertex(ScreenAttributes v)
{
    UNITY_SETUP_INSTANCE_ID(v);
    return MakeScreenVaryings(GetFullScreenTriangleVertexPosition(v.vertexId, UNITY_RAW_FAR_CLIP_VALUE));
}
#else
#define DECLARE_SOURCE DECLARE_SCREEN_TEXTURE(_MainTex)
#define SOURCE_SIZE TEXTURE_SIZE(_MainTex)
#define FETCH_SOURCE(pixel) FETCH(_MainTex, pixel)
#define FILTER_SOURCE(pixel) FILTER(_MainTex, pixel)

ScreenVaryings ScreenVertex(Attributes v)
{
    UNITY_SETUP_INSTANCE_ID(v);
    return MakeScreenVaryings(UnityObjectToClipPos(v.position));
}
#endif

// Makes a quad with uv in [0, 1] cover the screen, regardless of its transform.
ScreenVaryings CoverScreen(float2 uv, float depth)
{
    return MakeScreenVaryings(float4((2 * uv - 1) * float2(1, _ProjectionParams.x), depth, 1));
}

// Lighting and fog

float3 ComputeAmbientLight(float3 normal)
{
    float3 equator = unity_AmbientEquator.rgb;
    return equator + (unity_AmbientSky.rgb - equator) * saturate(normal.y) +
           (unity_AmbientGround.rgb - equator) * saturate(-normal.y);
}

// Returns the xz at which the sun ray through `position` intersects the plane y = planeHeight.
float2 ProjectAlongSun(float3 position, float planeHeight)
{
    return position.xz + DIRECTION_TO_SUN.xz / max(DIRECTION_TO_SUN.y, 0.05) * (planeHeight - position.y);
}

// Additive blending fades to black, because the destination already contains the fog color.
float3 ApplyFog(float3 color, float eyeDepth)
{
    float fogDistance = (eyeDepth - _ProjectionParams.y) * _ProjectionParams.z /
                        (_ProjectionParams.z - _ProjectionParams.y);
#if defined(FOG_LINEAR)
    float visibility = fogDistance * unity_FogParams.z + unity_FogParams.w;
#elif defined(FOG_EXP)
    float visibility = exp2(-fogDistance * unity_FogParams.y);
#elif defined(FOG_EXP2)
    float visibility = exp2(-Square(fogDistance * unity_FogParams.x));
#else
    float visibility = 1;
#endif
    bool isAdditive = _DstBlend == 1 && _BlendOp <= 2;
    return lerp(isAdditive ? float3(0, 0, 0) : unity_FogColor.rgb, color, saturate(visibility));
}

#endif
