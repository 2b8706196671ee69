#pragma multi_compile_fog

DECLARE_TEXTURE(_MainTex);

float GetSheetDepth() { return min(max(_Distance, 1.01 * _ProjectionParams.y), _ProjectionParams.z); }

ScreenVaryings Vertex(Attributes v)
{
    UNITY_SETUP_INSTANCE_ID(v);
    float reversedDepth = (_ProjectionParams.z - GetSheetDepth()) / (_ProjectionParams.z - _ProjectionParams.y);
    float rawDepth = IsOrthographic() ? reversedDepth : reversedDepth * _ProjectionParams.y / GetSheetDepth();
#if UNITY_REVERSED_Z
    return CoverScreen(v.uv, rawDepth);
#else
    return CoverScreen(v.uv, 1 - 2 * rawDepth);
#endif
}

float4 MainFragment(ScreenVaryings i) : SV_Target
{
    UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(i);
    float2 centeredUv = (GetScreenUv(i.position) - 0.5) * float2(TARGET_SIZE.x / TARGET_SIZE.y, 1);
    float3 right = CameraToWorld(float3(1, 0, 0));
    float slant = _WindStrength * dot(_GlobalWind, right.xz);
    float2 uv = float2(centeredUv.x + slant * centeredUv.y, centeredUv.y) * _Density +
                float2(0, _Time.y * _Speed * _Density);
    float4 texel = SAMPLE(_MainTex, uv);
    float alpha = saturate(texel.r * texel.a * _Color.a * _GlobalRainAmount);
    return float4(ApplyFog(_Color.rgb * _GlobalRainColor.rgb, GetSheetDepth()), alpha);
}
