// HLSL's intrinsic functions. A declaration without a body is a primitive, which check_intrinsics.cpp maps to an
// Operation. The others are expanded here, so that every back end computes them by the same formula.
//
// A generic function's type is the common type of the arguments for its parameters of one of these types:
//   __any      any scalar, vector or matrix      __number_vector, __float_vector   not a matrix
//   __number   bool becomes int                  __float3                          three components
//   __float    bool and integers become float    __integer                         bool and float become uint
// __scalar is its component type. __as_bool, __as_int, __as_uint and __as_float have its shape.

// Primitives

__number abs(__number x);
__number min(__number x, __number y);
__number max(__number x, __number y);
__float saturate(__float x);
__float floor(__float x);
__float ceil(__float x);
__float trunc(__float x);
__float round(__float x);
__float frac(__float x);
__float sqrt(__float x);
__float rsqrt(__float x);
__float exp2(__float x);
__float log2(__float x);
__float pow(__float x, __float y);
__float sin(__float x);
__float cos(__float x);
__as_bool isnan(__float x);
__as_bool isinf(__float x);
__float ddx_coarse(__float x);
__float ddx_fine(__float x);
__float ddy_coarse(__float x);
__float ddy_fine(__float x);
__as_uint countbits(__integer x);
__integer reversebits(__integer x);
__integer firstbitlow(__integer x);
__integer firstbithigh(__integer x);
__as_uint f32tof16(__float x);
__as_float f16tof32(__integer x);
__as_float asfloat(__number x);
__as_int asint(__number x);
__as_uint asuint(__number x);
__scalar __reduce_add(__number x);
__scalar __reduce_or(__any x);
__scalar __reduce_and(__any x);
__any mul(__any x, __any y);
__any transpose(__any matrix_value);

// Componentwise

__number clamp(__number x, __number min_value, __number max_value) { return min(max(x, min_value), max_value); }
__number mad(__number x, __number y, __number addend) { return x * y + addend; }
__as_int sign(__number x) { return (x > 0) - (x < 0); }
__float rcp(__float x) { return 1 / x; }
__float fmod(__float x, __float y) { return x % y; }
__float lerp(__float x, __float y, __float s) { return x + s * (y - x); }
__float step(__float edge, __float x) { return x >= edge; }
__float degrees(__float x) { return x * 57.29577951; }
__float radians(__float x) { return x * 0.01745329252; }
__float exp(__float x) { return exp2(x * 1.442695041); }
__float log(__float x) { return log2(x) * 0.6931471806; }
__float log10(__float x) { return log2(x) * 0.3010299957; }
__float ldexp(__float x, __float exponent) { return x * exp2(exponent); }
__as_bool isfinite(__float x) { return !(isnan(x) || isinf(x)); }

__float smoothstep(__float min_value, __float max_value, __float x)
{
    __float t = saturate((x - min_value) / (max_value - min_value));
    return t * t * (3 - 2 * t);
}

__float modf(__float x, out __float integer_part)
{
    integer_part = trunc(x);
    return x - integer_part;
}

// Direct3D 11 returns the mantissa without its sign.
__float frexp(__float x, out __float exponent)
{
    __as_int bits = asint(x);
    exponent = x != 0 ? ((bits >> 23) & 0xFF) - 126 : 0;
    return x != 0 ? asfloat((bits & 0x7FFFFF) | 0x3F000000) : 0;
}

// Trigonometry

__float tan(__float x) { return sin(x) / cos(x); }
__float sinh(__float x) { return 0.5 * (exp(x) - exp(-x)); }
__float cosh(__float x) { return 0.5 * (exp(x) + exp(-x)); }

__float tanh(__float x)
{
    __float decay = exp(-2 * abs(x));
    return (x < 0 ? decay - 1 : 1 - decay) / (1 + decay);
}

void sincos(__float x, out __float sine, out __float cosine)
{
    sine = sin(x);
    cosine = cos(x);
}

// Direct3D has no inverse functions. Its compiler expands them to the polynomials 4.4.45 and 4.4.47 of
// Abramowitz and Stegun's Handbook of Mathematical Functions, whose errors are below 7e-5 and 2e-5.
__float acos(__float x)
{
    __float a = abs(x);
    __float angle = sqrt(1 - a) * (((-0.0187293 * a + 0.0742610) * a - 0.2121144) * a + 1.5707288);
    return x < 0 ? 3.141592654 - angle : angle;
}

__float asin(__float x) { return 1.570796327 - acos(x); }

__float atan2(__float y, __float x)
{
    __float ratio = min(abs(x), abs(y)) / max(abs(x), abs(y));
    __float square = ratio * ratio;
    __float octant_angle =
        ratio * ((((0.0208351 * square - 0.0851330) * square + 0.1801410) * square - 0.3302995) * square + 0.9998660);
    __float quadrant_angle = abs(y) > abs(x) ? 1.570796327 - octant_angle : octant_angle;
    __float angle = x < 0 ? 3.141592654 - quadrant_angle : quadrant_angle;
    return y < 0 ? -angle : angle;
}

__float atan(__float x) { return atan2(x, 1); }

// Reductions and geometry

bool any(__any x) { return __reduce_or((__as_bool)x); }
bool all(__any x) { return __reduce_and((__as_bool)x); }
__scalar dot(__number_vector x, __number_vector y) { return __reduce_add(x * y); }
__scalar length(__float_vector x) { return sqrt(dot(x, x)); }
__scalar distance(__float_vector x, __float_vector y) { return length(x - y); }
__float_vector normalize(__float_vector x) { return x * rsqrt(dot(x, x)); }
__float3 cross(__float3 x, __float3 y) { return x.yzx * y.zxy - x.zxy * y.yzx; }
__float_vector reflect(__float_vector incident, __float_vector normal) { return incident - 2 * dot(incident, normal) * normal; }

__float_vector refract(__float_vector incident, __float_vector normal, __scalar eta)
{
    __scalar cosine = dot(incident, normal);
    __scalar k = 1 - eta * eta * (1 - cosine * cosine);
    return k < 0 ? 0 : eta * incident - (eta * cosine + sqrt(max(k, 0))) * normal;
}

__float_vector faceforward(__float_vector normal, __float_vector incident, __float_vector geometric_normal)
{
    return dot(incident, geometric_normal) < 0 ? normal : -normal;
}

float determinant(float m) { return m; }
float determinant(float2x2 m) { return m._11 * m._22 - m._12 * m._21; }
float determinant(float3x3 m) { return dot(m[0], cross(m[1], m[2])); }

float determinant(float4x4 m)
{
    return m._11 * determinant(float3x3(m[1].yzw, m[2].yzw, m[3].yzw))
         - m._12 * determinant(float3x3(m[1].xzw, m[2].xzw, m[3].xzw))
         + m._13 * determinant(float3x3(m[1].xyw, m[2].xyw, m[3].xyw))
         - m._14 * determinant(float3x3(m[1].xyz, m[2].xyz, m[3].xyz));
}

float4 dst(float4 x, float4 y) { return float4(1, x.y * y.y, x.z, y.w); }
int4 D3DCOLORtoUBYTE4(float4 color) { return color.zyxw * 255.001953; }

float4 lit(float n_dot_l, float n_dot_h, float exponent)
{
    return float4(1, max(n_dot_l, 0), n_dot_l < 0 || n_dot_h < 0 ? 0 : pow(n_dot_h, exponent), 1);
}

// Fragments. A pixel has one sample, so an attribute has one value in it.

__float ddx(__float x) { return ddx_coarse(x); }
__float ddy(__float x) { return ddy_coarse(x); }
__float fwidth(__float x) { return abs(ddx(x)) + abs(ddy(x)); }
void clip(__float x) { if (any(x < 0)) discard; }
__any EvaluateAttributeAtSample(__any value, uint sample_index) { return value; }
__any EvaluateAttributeCentroid(__any value) { return value; }
__any EvaluateAttributeAtCentroid(__any value) { return value; }
__float EvaluateAttributeSnapped(__float value, int2 offset) { return value + (offset.x * ddx_fine(value) + offset.y * ddy_fine(value)) / 16; }
uint GetRenderTargetSampleCount() { return 1; }
float2 GetRenderTargetSamplePosition(int sample_index) { return 0; }

// Direct3D 9's samplers, which name a texture and its sampler at once

Texture1D __get_texture(sampler1D s);
Texture2D __get_texture(sampler2D s);
Texture3D __get_texture(sampler3D s);
TextureCube __get_texture(samplerCUBE s);

float4 tex1D(sampler1D s, float t) { return __get_texture(s).Sample(s, t); }
float4 tex1Dbias(sampler1D s, float4 t) { return __get_texture(s).SampleBias(s, t.x, t.w); }
float4 tex1Dlod(sampler1D s, float4 t) { return __get_texture(s).SampleLevel(s, t.x, t.w); }
float4 tex1Dgrad(sampler1D s, float t, float dx, float dy) { return __get_texture(s).SampleGrad(s, t, dx, dy); }
float4 tex1D(sampler1D s, float t, float dx, float dy) { return tex1Dgrad(s, t, dx, dy); }
float4 tex1Dproj(sampler1D s, float4 t) { return tex1D(s, t.x / t.w); }

float4 tex2D(sampler2D s, float2 t) { return __get_texture(s).Sample(s, t); }
float4 tex2Dbias(sampler2D s, float4 t) { return __get_texture(s).SampleBias(s, t.xy, t.w); }
float4 tex2Dlod(sampler2D s, float4 t) { return __get_texture(s).SampleLevel(s, t.xy, t.w); }
float4 tex2Dgrad(sampler2D s, float2 t, float2 dx, float2 dy) { return __get_texture(s).SampleGrad(s, t, dx, dy); }
float4 tex2D(sampler2D s, float2 t, float2 dx, float2 dy) { return tex2Dgrad(s, t, dx, dy); }
float4 tex2Dproj(sampler2D s, float4 t) { return tex2D(s, t.xy / t.w); }

float4 tex3D(sampler3D s, float3 t) { return __get_texture(s).Sample(s, t); }
float4 tex3Dbias(sampler3D s, float4 t) { return __get_texture(s).SampleBias(s, t.xyz, t.w); }
float4 tex3Dlod(sampler3D s, float4 t) { return __get_texture(s).SampleLevel(s, t.xyz, t.w); }
float4 tex3Dgrad(sampler3D s, float3 t, float3 dx, float3 dy) { return __get_texture(s).SampleGrad(s, t, dx, dy); }
float4 tex3D(sampler3D s, float3 t, float3 dx, float3 dy) { return tex3Dgrad(s, t, dx, dy); }
float4 tex3Dproj(sampler3D s, float4 t) { return tex3D(s, t.xyz / t.w); }

float4 texCUBE(samplerCUBE s, float3 t) { return __get_texture(s).Sample(s, t); }
float4 texCUBEbias(samplerCUBE s, float4 t) { return __get_texture(s).SampleBias(s, t.xyz, t.w); }
float4 texCUBElod(samplerCUBE s, float4 t) { return __get_texture(s).SampleLevel(s, t.xyz, t.w); }
float4 texCUBEgrad(samplerCUBE s, float3 t, float3 dx, float3 dy) { return __get_texture(s).SampleGrad(s, t, dx, dy); }
float4 texCUBE(samplerCUBE s, float3 t, float3 dx, float3 dy) { return texCUBEgrad(s, t, dx, dy); }
float4 texCUBEproj(samplerCUBE s, float4 t) { return texCUBE(s, t.xyz / t.w); }

// The methods of ByteAddressBuffer

uint __Load(ByteAddressBuffer b, uint address) { return b[address / 4]; }
uint2 __Load2(ByteAddressBuffer b, uint address) { return uint2(b.Load(address), b.Load(address + 4)); }
uint3 __Load3(ByteAddressBuffer b, uint address) { return uint3(b.Load2(address), b.Load(address + 8)); }
uint4 __Load4(ByteAddressBuffer b, uint address) { return uint4(b.Load3(address), b.Load(address + 12)); }
