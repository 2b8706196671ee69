using System.Collections.Generic;
using UnityEngine;

// Builds a prism of vertical quads that follows the position of the main camera, but not its rotation. The
// material has its dimensions.
[RequireComponent(typeof(MeshFilter), typeof(MeshRenderer))]
public class SquallCurtain : MonoBehaviour
{
    const int Rows = 16;
    const float LaneWidth = 0.035f;

    void Start()
    {
        Material material = GetComponent<MeshRenderer>().material;
        int quads = Mathf.Max(3, Mathf.RoundToInt(material.GetFloat("_Quads")));
        float radius = material.GetFloat("_Radius");
        float groundHeight = material.GetFloat("_GroundHeight"), skyHeight = material.GetFloat("_SkyHeight");

        List<Vector3> positions = new List<Vector3>(), normals = new List<Vector3>();
        List<Vector2> uvs = new List<Vector2>();
        List<Color> colors = new List<Color>();
        List<int> triangles = new List<int>();
        float halfSide = radius * Mathf.Tan(Mathf.PI / quads);
        for (int side = 0; side < quads; side++)
        {
            Quaternion rotation = Quaternion.Euler(0, 360f * side / quads, 0);
            for (int corner = 0; corner < 2 * (Rows + 1); corner++)
            {
                Vector2 uv = new Vector2(corner % 2, (float)(corner / 2) / Rows);
                int vertexIndex = positions.Count;
                if (uv.x == 0 && uv.y < 1)
                    triangles.AddRange(new[] { vertexIndex, vertexIndex + 2, vertexIndex + 3, vertexIndex,
                                               vertexIndex + 3, vertexIndex + 1 });
                positions.Add(rotation * new Vector3((2 * uv.x - 1) * halfSide,
                                                     Mathf.Lerp(groundHeight, skyHeight, uv.y), radius));
                normals.Add(rotation * Vector3.forward);
                uvs.Add(uv);
                colors.Add(new Color(1, 1, 1, (side + uv.x) / quads));
            }
        }

        Mesh mesh = GetComponent<MeshFilter>().mesh;
        mesh.SetVertices(positions);
        mesh.SetNormals(normals);
        mesh.SetUVs(0, uvs);
        mesh.SetColors(colors);
        mesh.SetTriangles(triangles, 0);
        material.SetFloat("_Lanes", Mathf.Round(2 * quads * halfSide * material.GetFloat("_NoiseScale") / LaneWidth));
    }

    void LateUpdate()
    {
        Vector3 cameraPosition = Camera.main.transform.position;
        transform.SetPositionAndRotation(new Vector3(cameraPosition.x, 0, cameraPosition.z), Quaternion.identity);
    }
}
