using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using UnityEngine;
using UnityEngine.Rendering;

// Renders a camera at a fixed shader time, and writes the image and a scene file for
// `squall validate SCENE --capture IMAGE`.
// Disable post-processing, texture compression and anisotropic filtering first.
[RequireComponent(typeof(Camera))]
public class SquallCapture : MonoBehaviour
{
    [Serializable]
    public class Entry
    {
        public string name;
        public bool isLayer;
        public Material material;
    }

    [Tooltip("Path of the squall scene with the same objects, relative to the capture's directory.")]
    public string extends = "scene.json";
    public string file = "Captures/capture";
    public Vector2Int size = new Vector2Int(1280, 720);
    public float time = 5;
    public Entry[] materials = { };

    [ContextMenu("Capture")]
    public void Capture()
    {
        Camera captureCamera = GetComponent<Camera>();
        bool isLinear = QualitySettings.activeColorSpace == ColorSpace.Linear;
        RenderTexture target = new RenderTexture(
            size.x, size.y, 24, captureCamera.allowHDR ? RenderTextureFormat.ARGBFloat : RenderTextureFormat.ARGB32);
        Texture2D image = new Texture2D(
            size.x, size.y, captureCamera.allowHDR && isLinear ? TextureFormat.RGBAFloat : TextureFormat.RGB24, false);

        // Unity sets _Time when a camera starts to render, so a command buffer overrides it. URP ignores camera command
        // buffers.
        CommandBuffer timeOverride = new CommandBuffer();
        timeOverride.SetGlobalVector("_Time", new Vector4(time / 20, time, 2 * time, 3 * time));
        captureCamera.AddCommandBuffer(CameraEvent.BeforeForwardOpaque, timeOverride);
        float shaderTime = GraphicsSettings.currentRenderPipeline == null ? time
                           : Application.isPlaying                        ? Time.time
                                                                          : Time.realtimeSinceStartup;
        captureCamera.targetTexture = target;
        captureCamera.Render();
        captureCamera.targetTexture = null;
        captureCamera.RemoveCommandBuffer(CameraEvent.BeforeForwardOpaque, timeOverride);

        RenderTexture.active = target;
        image.ReadPixels(new Rect(0, 0, size.x, size.y), 0, 0);
        RenderTexture.active = null;
        Directory.CreateDirectory(Path.GetDirectoryName(Path.GetFullPath(file)));
        if (image.format == TextureFormat.RGB24) File.WriteAllBytes(file + ".png", image.EncodeToPNG());
        else File.WriteAllBytes(file + ".exr", image.EncodeToEXR(Texture2D.EXRFlags.OutputAsFloat));
        File.WriteAllText(file + ".json", FormatScene(captureCamera, isLinear, shaderTime));
        DestroyImmediate(image);
        DestroyImmediate(target);
    }

    string FormatScene(Camera captureCamera, bool isLinear, float shaderTime)
    {
        string image = FormatObject(
            "size", FormatArray(size.x, size.y),
            "color_space", FormatString(isLinear ? "linear" : "gamma"),
            "hdr", captureCamera.allowHDR ? "true" : "false");
        string view = FormatObject(
            "position", FormatArray(transform.position),
            "rotation", FormatArray(transform.eulerAngles),
            "fov", FormatNumber(captureCamera.fieldOfView),
            "near", FormatNumber(captureCamera.nearClipPlane),
            "far", FormatNumber(captureCamera.farClipPlane),
            "ortho_size", captureCamera.orthographic ? FormatNumber(captureCamera.orthographicSize) : "null");
        return FormatObject(
            "extends", FormatString(extends),
            "time", FormatNumber(shaderTime),
            "image", image,
            "camera", view,
            "sun", FormatSun(),
            "ambient", FormatAmbient(),
            "fog", FormatFog(),
            "materials", FormatMaterials(false),
            "layers", FormatMaterials(true));
    }

    // The sun is the Sun Source of the lighting settings, or else the brightest directional light.
    static string FormatSun()
    {
        Light sun = RenderSettings.sun != null && RenderSettings.sun.isActiveAndEnabled
            ? RenderSettings.sun
            : Resources.FindObjectsOfTypeAll<Light>()
                  .Where(candidate => candidate.isActiveAndEnabled && candidate.type == LightType.Directional &&
                                      candidate.gameObject.scene.isLoaded)
                  .OrderByDescending(candidate => candidate.intensity * candidate.color.grayscale)
                  .FirstOrDefault();
        if (sun == null) return FormatObject("intensity", "0");
        Color color = sun.color;
        if (sun.useColorTemperature && GraphicsSettings.lightsUseColorTemperature)
            color = (color.linear * Mathf.CorrelatedColorTemperatureToRGB(sun.colorTemperature)).gamma;

        // Without linear intensity, the built-in pipeline multiplies the color before it decodes it.
        bool isLinear = GraphicsSettings.currentRenderPipeline != null || GraphicsSettings.lightsUseLinearIntensity;
        if (!isLinear) color *= new Color(sun.intensity, sun.intensity, sun.intensity);
        return FormatObject("direction", FormatArray(sun.transform.forward),
                            "color", FormatArray(color),
                            "intensity", FormatNumber(isLinear ? sun.intensity : 1),
                            "shadows", FormatString(sun.shadows.ToString().ToLowerInvariant()),
                            "shadow_strength", FormatNumber(sun.shadowStrength));
    }

    static string FormatAmbient()
    {
        if (RenderSettings.ambientMode == AmbientMode.Flat) return FormatArray(RenderSettings.ambientLight);
        if (RenderSettings.ambientMode != AmbientMode.Trilight)
        {
            return FormatObject("source", FormatString("sky"),
                                "intensity", FormatNumber(RenderSettings.ambientIntensity));
        }
        return FormatObject("sky", FormatArray(RenderSettings.ambientSkyColor),
                            "equator", FormatArray(RenderSettings.ambientEquatorColor),
                            "ground", FormatArray(RenderSettings.ambientGroundColor));
    }

    static string FormatFog()
    {
        if (!RenderSettings.fog) return "null";
        string color = FormatArray(RenderSettings.fogColor);
        if (RenderSettings.fogMode == FogMode.Linear)
        {
            return FormatObject("mode", FormatString("linear"), "color", color,
                                "start", FormatNumber(RenderSettings.fogStartDistance),
                                "end", FormatNumber(RenderSettings.fogEndDistance));
        }
        return FormatObject("mode", FormatString(RenderSettings.fogMode == FogMode.Exponential ? "exp" : "exp2"),
                            "color", color, "density", FormatNumber(RenderSettings.fogDensity));
    }

    string FormatMaterials(bool isLayer)
    {
        return FormatObject(materials.Where(entry => entry.isLayer == isLayer)
                                .SelectMany(entry => new[] { entry.name, FormatProperties(entry.material) })
                                .ToArray());
    }

    // Formats the Range and Color properties. Float properties are omitted, because most are render state or toggles.
    static string FormatProperties(Material material)
    {
        List<string> keysAndValues = new List<string>();
        for (int index = 0; index < material.shader.GetPropertyCount(); index++)
        {
            string name = material.shader.GetPropertyName(index);
            ShaderPropertyType type = material.shader.GetPropertyType(index);
            if (type == ShaderPropertyType.Range)
                keysAndValues.AddRange(new[] { name, FormatNumber(material.GetFloat(name)) });
            if (type == ShaderPropertyType.Color)
                keysAndValues.AddRange(new[] { name, FormatArray(material.GetColor(name)) });
        }
        return FormatObject(keysAndValues.ToArray());
    }

    static string FormatNumber(float value) => value.ToString("R", CultureInfo.InvariantCulture);
    static string FormatString(string value) => "\"" + value.Replace("\\", "\\\\").Replace("\"", "\\\"") + "\"";
    static string FormatArray(params float[] values) => "[" + string.Join(", ", values.Select(FormatNumber)) + "]";
    static string FormatArray(Vector3 value) => FormatArray(value.x, value.y, value.z);
    static string FormatArray(Color value) => FormatArray(value.r, value.g, value.b, value.a);

    static string FormatObject(params string[] keysAndValues)
    {
        IEnumerable<string> members = Enumerable.Range(0, keysAndValues.Length / 2)
            .Select(index => FormatString(keysAndValues[2 * index]) + ": " + keysAndValues[2 * index + 1]);
        return "{" + string.Join(", ", members) + "}";
    }
}
