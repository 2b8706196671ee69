using UnityEngine;

// Plays the flipbook of a caustics material, which `squall caustics bake` wrote. Each frame is copied to a separate
// texture, so that it can repeat.
public class SquallFlipbook : MonoBehaviour
{
    public Material material;

    RenderTexture[] frames;
    Texture savedCurrent, savedNext;
    float savedBlend;

    void OnEnable()
    {
        savedCurrent = material.GetTexture("_FlipbookCurrent");
        savedNext = material.GetTexture("_FlipbookNext");
        savedBlend = material.GetFloat("_FlipbookBlend");

        Texture sheet = material.GetTexture("_FlipbookTexture");
        int columns = (int)material.GetFloat("_FlipbookColumns"), rows = (int)material.GetFloat("_FlipbookRows");
        frames = new RenderTexture[columns * rows];
        Vector2 frameScale = new Vector2(1f / columns, 1f / rows);
        for (int index = 0; index < frames.Length; index++)
        {
            frames[index] =
                new RenderTexture(sheet.width / columns, sheet.height / rows, 0,
                                  RenderTextureFormat.ARGBHalf) { wrapMode = sheet.wrapMode,
                                                                  filterMode = sheet.filterMode, useMipMap = true };
            Graphics.Blit(sheet, frames[index], frameScale,
                          frameScale * new Vector2(index % columns, rows - 1 - index / columns));
        }
    }

    // The material is an asset, so it must not keep references to the destroyed frames.
    void OnDisable()
    {
        SetFrames(savedCurrent, savedNext, savedBlend);
        foreach (RenderTexture frame in frames) Destroy(frame);
    }

    void Update()
    {
        float cycles = Time.timeSinceLevelLoad / material.GetFloat("_FlipbookDuration");
        float position = Mathf.Repeat(cycles, 1) * frames.Length;
        SetFrames(frames[(int)position % frames.Length], frames[((int)position + 1) % frames.Length], position % 1);
    }

    void SetFrames(Texture current, Texture next, float blend)
    {
        material.SetTexture("_FlipbookCurrent", current);
        material.SetTexture("_FlipbookNext", next);
        material.SetFloat("_FlipbookBlend", blend);
    }
}
