// Replaces the shaders of opaque objects in the normals textures of a camera.
Shader "Hidden/Internal-DepthNormalsTexture"
{
    Properties
    {
        _MainTex ("Base", 2D) = "white" {}
        _Color ("Color", Color) = (1, 1, 1, 1)
        _Cutoff ("Alpha cutoff", Float) = 0.5
    }

    CGINCLUDE
    #pragma vertex TransformVertex
    #pragma shader_feature_local _ALPHATEST_ON
    #include "UnityCG.cginc"

    sampler2D _MainTex;
    float4 _MainTex_ST, _Color;
    float _Cutoff;

    struct Varyings
    {
        float4 position : SV_POSITION;
        float4 normalAndDepth : TEXCOORD0; // The world normal, and the eye depth over the far plane.
        float2 uv : TEXCOORD1;
    };

    Varyings TransformVertex(float3 position : POSITION, float3 normal : NORMAL, float2 uv : TEXCOORD0)
    {
        Varyings o;
        o.position = UnityObjectToClipPos(position);
        o.normalAndDepth = float4(UnityObjectToWorldNormal(normal), -UnityObjectToViewPos(position).z * _ProjectionParams.w);
        o.uv = TRANSFORM_TEX(uv, _MainTex);
        return o;
    }

    float3 GetAlphaTestedNormal(Varyings i)
    {
    #ifdef _ALPHATEST_ON
        clip(tex2D(_MainTex, i.uv).a * _Color.a - _Cutoff);
    #endif
        return normalize(i.normalAndDepth.xyz);
    }
    ENDCG

    SubShader
    {
        Pass
        {
            Name "DepthNormals"
            CGPROGRAM
            #pragma fragment EncodeFragment
            float4 EncodeFragment(Varyings i) : SV_Target
            {
                return EncodeDepthNormal(i.normalAndDepth.w, mul((float3x3)UNITY_MATRIX_V, GetAlphaTestedNormal(i)));
            }
            ENDCG
        }

        Pass
        {
            Name "ViewNormals"
            CGPROGRAM
            #pragma fragment NormalFragment
            float4 NormalFragment(Varyings i) : SV_Target { return float4(mul((float3x3)UNITY_MATRIX_V, GetAlphaTestedNormal(i)), 0); }
            ENDCG
        }

        Pass
        {
            Name "WorldNormals"
            CGPROGRAM
            #pragma fragment NormalFragment
            float4 NormalFragment(Varyings i) : SV_Target { return float4(GetAlphaTestedNormal(i), 1); }
            ENDCG
        }
    }
}
