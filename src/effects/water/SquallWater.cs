using System;
using System.Linq;
using UnityEngine;

// Sets the bounds of the surface on the water's material and on `followers`. A material whose Use Wave Table toggle is
// disabled also receives the waves, ripples and wake.
[ExecuteAlways, RequireComponent(typeof(Renderer))]
public class SquallWater : MonoBehaviour
{
    [Serializable]
    public class Wave
    {
        public float amplitude = 0.05f;
        public float wavelength = 2;
        public Vector2 direction = Vector2.right;
        public float phase;

        public float Wavenumber => 2 * Mathf.PI / wavelength;
        public Vector2 Frequency => Wavenumber * direction.normalized;
        public float AngularFrequency => Mathf.Sqrt(9.81f * Wavenumber + 7.28e-5f * Mathf.Pow(Wavenumber, 3));
    }

    [Serializable]
    public class Ripple
    {
        public Vector2 position;
        public float radius = 3, start, strength = 0.03f, wavelength = 0.4f, speed = 0.8f, period;
    }

    public Wave[] waves = { };
    public Ripple[] ripples = { };
    [Tooltip("Each point is (time, x, z).")] public Vector3[] wake = { };
    public Material[] followers = { };

    MaterialPropertyBlock block;

    void Update()
    {
        Renderer surface = GetComponent<Renderer>();
        Bounds bounds = surface.bounds;
        foreach (Material material in followers.Append(surface.sharedMaterial).Where(candidate => candidate != null))
        {
            material.SetFloat("_WaterHeight", bounds.center.y);
            material.SetVector("_WaterExtent", new Vector4(bounds.min.x, bounds.min.z, bounds.max.x, bounds.max.z));
            if (!HasWaveTable(material)) SetArrays(material.SetFloat, material.SetFloatArray, material.SetVectorArray);
        }

        // The SRP Batcher ignores the arrays of a material. A property block excludes the renderer from it.
        bool needsBlock = surface.sharedMaterial != null && !HasWaveTable(surface.sharedMaterial);
        if (block == null) block = new MaterialPropertyBlock();
        if (needsBlock) SetArrays(block.SetFloat, block.SetFloatArray, block.SetVectorArray);
        surface.SetPropertyBlock(needsBlock ? block : null);
    }

    static bool HasWaveTable(Material material) => material.IsKeywordEnabled("_USEWAVETABLE_ON");

    void SetArrays(Action<string, float> setFloat, Action<string, float[]> setFloats,
                   Action<string, Vector4[]> setVectors)
    {
        setFloat("_WaveCount", Mathf.Min(waves.Length, 64));
        setFloat("_RippleCount", Mathf.Min(ripples.Length, 16));
        setFloat("_WakeCount", Mathf.Min(wake.Length, 64));
        setVectors("_WaveList",
                   ToPaddedArray(waves, 64, w => new Vector4(w.Frequency.x, w.Frequency.y, w.amplitude, w.phase)));
        setFloats("_WaveRates", ToPaddedArray(waves, 64, w => w.AngularFrequency));
        setVectors("_RippleList",
                   ToPaddedArray(ripples, 16, r => new Vector4(r.position.x, r.position.y, r.radius, r.start)));
        setVectors("_RippleShapes",
                   ToPaddedArray(ripples, 16, r => new Vector4(r.strength, r.wavelength, r.speed, r.period)));
        setVectors("_WakePoints", ToPaddedArray(wake, 64, point => (Vector4)point));
    }

    // Unity fixes the length of a material's array when it is first set, so the array is always padded to `length`.
    static TOut[] ToPaddedArray<TIn, TOut>(TIn[] items, int length, Func<TIn, TOut> convert)
    {
        TOut[] values = items.Select(convert).ToArray();
        Array.Resize(ref values, length);
        return values;
    }
}
