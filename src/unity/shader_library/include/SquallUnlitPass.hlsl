// The program that Unity's Unlit shaders share. Each defines Shade(uv).
#include "UnityCG.cginc"

sampler2D _MainTex;
float4 _MainTex_ST;

struct Varyings
{
    float4 position : SV_POSITION;
    float2 uv : TEXCOORD0;
    UNITY_FOG_COORDS(1)
};

float4 Shade(float2 uv);

Varyings Vertex(float4 position : POSITION, float2 uv : TEXCOORD0)
{
    Varyings output;
    output.position = UnityObjectToClipPos(position);
    output.uv = uv * _MainTex_ST.xy + _MainTex_ST.zw;
    UNITY_TRANSFER_FOG(output, output.position);
    return output;
}

float4 Fragment(Varyings input) : SV_Target
{
    float4 color = Shade(input.uv);
    UNITY_APPLY_FOG(input.fogCoord, color);
    return color;
}
