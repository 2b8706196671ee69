// What Unity's compiler provides before any include.
#ifndef SQUALL_PRELUDE
#define SQUALL_PRELUDE

#define UNITY_VERSION 202230
#define SHADER_TARGET 50
#define SHADER_API_D3D11 1
#define SHADER_API_DESKTOP 1
#define UNITY_PBS_USE_BRDF1 1
#define UNITY_REVERSED_Z 1
#define UNITY_NEAR_CLIP_VALUE 1.0
#define UNITY_PASS_FORWARDBASE 1
#define DIRECTIONAL 1

#define fixed half
#define fixed2 half2
#define fixed3 half3
#define fixed4 half4
#define fixed2x2 half2x2
#define fixed3x3 half3x3
#define fixed4x4 half4x4

#define sampler2D_float sampler2D
#define sampler2D_half sampler2D
#define sampler3D_float sampler3D
#define sampler3D_half sampler3D
#define samplerCUBE_float samplerCUBE
#define samplerCUBE_half samplerCUBE
#define Texture2D_float Texture2D
#define Texture2D_half Texture2D

#define UNITY_DECLARE_TEX2D(name) Texture2D name; SamplerState sampler##name
#define UNITY_DECLARE_TEX2D_NOSAMPLER(name) Texture2D name
#define UNITY_DECLARE_TEXCUBE(name) TextureCube name; SamplerState sampler##name
#define UNITY_DECLARE_TEX2DARRAY(name) Texture2DArray name; SamplerState sampler##name
#define UNITY_SAMPLE_TEX2D(name, uv) name.Sample(sampler##name, uv)
#define UNITY_SAMPLE_TEX2D_LOD(name, uv, lod) name.SampleLevel(sampler##name, uv, lod)
#define UNITY_SAMPLE_TEX2D_SAMPLER(name, other, uv) name.Sample(sampler##other, uv)
#define UNITY_SAMPLE_TEX2DARRAY(name, uv) name.Sample(sampler##name, uv)
#define UNITY_SAMPLE_TEXCUBE(name, direction) name.Sample(sampler##name, direction)
#define UNITY_SAMPLE_TEXCUBE_LOD(name, direction, lod) name.SampleLevel(sampler##name, direction, lod)
#define UNITY_DECLARE_DEPTH_TEXTURE(name) sampler2D name
#define UNITY_DECLARE_SCREENSPACE_TEXTURE(name) sampler2D name;
#define UNITY_SAMPLE_SCREENSPACE_TEXTURE(name, uv) tex2D(name, uv)
#define UNITY_SAMPLE_DEPTH(value) (value).r
#define UNITY_SAMPLE_1CHANNEL(name, uv) tex2D(name, uv).a
#define UNITY_PROJ_COORD(uv) uv

// Uniforms are filled by name, wherever they stand.
#define CBUFFER_START(name)
#define CBUFFER_END
#define UNITY_BRANCH
#define UNITY_FLATTEN
#define UNITY_UNROLL
#define UNITY_LOOP
#define UNITY_INITIALIZE_OUTPUT(type, name) name = (type)0;
#define UNITY_VPOS_TYPE float4
#define UNITY_POSITION(name) float4 name : SV_POSITION

// There is one instance and one eye.
#define UNITY_VERTEX_INPUT_INSTANCE_ID
#define UNITY_VERTEX_OUTPUT_STEREO
#define UNITY_SETUP_INSTANCE_ID(input)
#define UNITY_TRANSFER_INSTANCE_ID(input, output)
#define UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(output)
#define UNITY_TRANSFER_VERTEX_OUTPUT_STEREO(input, output)
#define UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(input)
#define UNITY_INSTANCING_BUFFER_START(name)
#define UNITY_INSTANCING_BUFFER_END(name)
#define UNITY_INSTANCING_CBUFFER_START(name)
#define UNITY_INSTANCING_CBUFFER_END
#define UNITY_DEFINE_INSTANCED_PROP(type, name) type name;
#define UNITY_ACCESS_INSTANCED_PROP(buffer, name) name

#endif
