using UnityEngine;

// Applies a full-screen material to a camera's image in the built-in pipeline.
[ExecuteAlways, RequireComponent(typeof(Camera))]
public class SquallImageEffect : MonoBehaviour
{
    public Material material;

    void OnRenderImage(RenderTexture source, RenderTexture destination)
    {
        if (material == null)
        {
            Graphics.Blit(source, destination);
        }
        else if (material.FindPass("Grade") < 0)
        {
            Graphics.Blit(source, destination, material, 0);
        }
        else
        {
            // The descriptor of the source has one slice for each eye in stereo rendering.
            RenderTextureDescriptor descriptor = source.descriptor;
            descriptor.colorFormat = RenderTextureFormat.ARGBHalf;
            descriptor.depthBufferBits = 0;
            descriptor.msaaSamples = 1;
            RenderTexture graded = RenderTexture.GetTemporary(descriptor);
            Graphics.Blit(source, graded, material, material.FindPass("Grade"));
            material.SetTexture("_Graded", graded);
            Graphics.Blit(source, destination, material, material.FindPass("Blur"));
            RenderTexture.ReleaseTemporary(graded);
        }
    }
}
