// The ShadowCaster, DepthOnly and DepthNormals passes of a surface that has _MainTex, _Color and _Cutoff.
#ifndef SQUALL_PREPASSES_INCLUDED
#define SQUALL_PREPASSES_INCLUDED

struct PrepassVaryings
{
    float4 position : SV_POSITION;
    float3 uvAndAlpha : TEXCOORD0;
    float3 normal : TEXCOORD1;
    UNITY_VERTEX_OUTPUT_STEREO
};

PrepassVaryings TransformForCamera(Attributes v)
{
    UNITY_SETUP_INSTANCE_ID(v);
    PrepassVaryings o;
    UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(o);
    o.position = WorldToClip(ObjectToWorld(v.position));
    o.uvAndAlpha = float3(v.uv, _Color.a);
#ifdef _VERTEXCOLORS_ON
    o.uvAndAlpha.z *= v.color.a;
#endif
    o.normal = NormalToWorld(v.normal);
    return o;
}

#ifdef SQUALL_URP
float4 _ShadowBias;
float3 _LightDirection;
#endif

PrepassVaryings TransformForShadow(Attributes v)
{
    UNITY_SETUP_INSTANCE_ID(v);
    PrepassVaryings o = TransformForCamera(v);
#ifdef SQUALL_URP
    float4 world = ObjectToWorld(v.position);
    world.xyz += _LightDirection * _ShadowBias.x + o.normal * (_ShadowBias.y * (1 - saturate(dot(o.normal, _LightDirection))));
    o.position = WorldToClip(world);
    // A caster between the light and the near plane still casts a shadow.
#if UNITY_REVERSED_Z
    o.position.z = min(o.position.z, o.position.w * UNITY_NEAR_CLIP_VALUE);
#else
    o.position.z = max(o.position.z, o.position.w * UNITY_NEAR_CLIP_VALUE);
#endif
#else
    o.position = UnityApplyLinearShadowBias(UnityClipSpaceShadowCasterPos(float4(v.position, 1), v.normal));
#endif
    return o;
}

float4 WriteNormal(PrepassVaryings i) : SV_Target
{
#ifdef _ALPHATEST_ON
    clip(SAMPLE(_MainTex, i.uvAndAlpha.xy).a * i.uvAndAlpha.z - _Cutoff);
#endif
    return float4(normalize(i.normal), 0);
}

#endif
