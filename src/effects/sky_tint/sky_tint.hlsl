// With Blend One SrcAlpha, the result is _Color.rgb + _Color.a * destination.

ScreenVaryings Vertex(Attributes v)
{
    UNITY_SETUP_INSTANCE_ID(v);
    return CoverScreen(v.uv, 0.5);
}

float4 MainFragment() : SV_Target { return _Color; }
