using UnityEngine;

// Sets the global uniforms of squall's shaders.
[ExecuteAlways]
public class SquallWeather : MonoBehaviour
{
    [Range(0, 1)] public float rain = 1;
    public Color rainColor = Color.white;
    [Range(0, 1)] public float snowCover;
    public Vector2 wind = Vector2.right;
    public int seed;

    [Header("Sky reflected by water")]
    public Color zenith = new Color(0.3f, 0.5f, 0.85f);
    public Color horizon = new Color(0.75f, 0.85f, 0.95f);
    public Color ground = Color.gray;

    void Update()
    {
        Shader.SetGlobalFloat("_GlobalRainAmount", rain);
        Shader.SetGlobalFloat("_GlobalSnowCover", snowCover);
        Shader.SetGlobalVector("_GlobalWind", wind);
        Shader.SetGlobalVector("_GlobalSeed", new Vector2(seed & 0xFFFF, seed >> 16));
        SetColor("_GlobalRainColor", rainColor);
        SetColor("_GlobalSkyZenith", zenith);
        SetColor("_GlobalSkyHorizon", horizon);
        SetColor("_GlobalSkyGround", ground);
        if (Camera.main != null) Camera.main.depthTextureMode |= DepthTextureMode.Depth;
    }

    static void SetColor(string name, Color color)
    {
        Shader.SetGlobalVector(name, QualitySettings.activeColorSpace == ColorSpace.Linear ? color.linear : color);
    }
}
