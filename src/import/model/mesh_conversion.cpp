#include "import/model/mesh_conversion.h"

#include <algorithm>

#include "geometry/transform.h"
#include "import/model/triangulation.h"
#include "import/model/vertex_welding.h"
#include "simd/scalar.h"

namespace squall {
namespace {

Vec3 to_vec3(const aiVector3D& vector) { return {vector.x, vector.y, vector.z}; }

// The set that becomes TEXCOORD`index`, or null.
const aiVector3D* find_uv_set(const aiMesh& source, int index, const ModelImportSettings& settings) {
  const bool is_swapped = settings.swaps_uv_sets && index < 2 && source.HasTextureCoords(1);
  return source.mTextureCoords[is_swapped ? 1 - index : index];
}

std::vector<Vertex> convert_vertices(const aiMesh& source, std::span<const std::uint32_t> source_indices,
                                     const Mat4& transform, const ModelImportSettings& settings) {
  const Mat3 normal_matrix = make_normal_matrix(transform);
  const aiVector3D* uvs = find_uv_set(source, 0, settings);
  std::vector<Vertex> vertices;
  vertices.reserve(source_indices.size());
  for (const std::uint32_t index : source_indices) {
    Vertex& vertex = vertices.emplace_back();
    vertex.position = transform * Vec4(to_vec3(source.mVertices[index]), 1);
    if (source.HasNormals()) vertex.normal = normal_matrix * to_vec3(source.mNormals[index]);
    if (uvs != nullptr) vertex.uv = to_vec3(uvs[index]);
    if (source.HasVertexColors(0)) {
      const aiColor4D& color = source.mColors[0][index];
      vertex.color = {color.r, color.g, color.b, color.a};
    }
  }
  return vertices;
}

// `vertex_indices` maps each vertex of `source` to the index that the triangles use.
std::vector<TriangleIndices> convert_faces(const aiMesh& source,
                                           std::span<const std::uint32_t> vertex_indices,
                                           bool reverses_winding) {
  std::vector<TriangleIndices> triangles;
  std::vector<glm::dvec3> corners;
  for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
    const auto add_triangle = [&](const TriangleIndices& triangle) {
      const auto get_index = [&](int corner) { return vertex_indices[face.mIndices[triangle[corner]]]; };
      triangles.push_back(
          {get_index(0), get_index(reverses_winding ? 2 : 1), get_index(reverses_winding ? 1 : 2)});
    };
    if (face.mNumIndices == 3) {
      add_triangle({0, 1, 2});
    } else if (face.mNumIndices > 3) {
      corners.clear();
      for (const unsigned index : std::span(face.mIndices, face.mNumIndices))
        corners.emplace_back(to_vec3(source.mVertices[index]));
      std::ranges::for_each(triangulate_polygon(corners), add_triangle);
    }
  }
  return triangles;
}

// Gives each triangle its own vertices, with the face's normal.
ConvertedMesh make_flat_shaded(const ConvertedMesh& smooth) {
  const Mesh& mesh = smooth.mesh;
  ConvertedMesh flat;
  for (const auto& [a, b, c] : mesh.triangles) {
    const Vec3 origin = mesh.vertices[a].position;
    const Vec3 area = glm::cross(mesh.vertices[b].position - origin, mesh.vertices[c].position - origin);
    if (area == Vec3(0)) continue;
    const auto first = static_cast<std::uint32_t>(flat.mesh.vertices.size());
    for (const std::uint32_t corner : {a, b, c}) {
      flat.mesh.vertices.emplace_back(mesh.vertices[corner]).normal = normalize_safely(area);
      flat.source_indices.push_back(smooth.source_indices[corner]);
    }
    flat.mesh.triangles.push_back({first, first + 1, first + 2});
  }
  return flat;
}

// Averages each normal of a flat-shaded mesh with those at the same position that are within `max_degrees`.
void smooth_normals(Mesh& mesh, float max_degrees) {
  std::map<std::array<float, 3>, std::vector<Vec3>> normals_by_position;
  const auto get_normals = [&](Vec3 position) -> auto& {
    return normals_by_position[{position.x, position.y, position.z}];
  };
  for (const Vertex& vertex : mesh.vertices) get_normals(vertex.position).push_back(vertex.normal);
  const float min_cosine = math::direction_from_degrees(max_degrees).x;
  for (Vertex& vertex : mesh.vertices) {
    Vec3 sum(0);
    for (const Vec3& normal : get_normals(vertex.position)) {
      if (glm::dot(normal, vertex.normal) >= min_cosine) sum += normal;
    }
    if (sum != Vec3(0)) vertex.normal = normalize_safely(sum);
  }
}

void add_optional_attributes(const aiMesh& source, const Mat3& transform, const ModelImportSettings& settings,
                             ConvertedMesh& result) {
  Mesh& mesh = result.mesh;
  for (int set = 1; set < kTexcoordSetCount; ++set) {
    const aiVector3D* uvs = find_uv_set(source, set, settings);
    if (uvs == nullptr) continue;
    for (const std::uint32_t index : result.source_indices)
      mesh.texcoords[set].emplace_back(uvs[index].x, uvs[index].y, 0, 1);
  }
  if (!settings.imports_tangents || !source.HasTangentsAndBitangents()) return;
  for (const std::uint32_t index : result.source_indices) {
    const Vec3 tangent = transform * to_vec3(source.mTangents[index]);
    const Vec3 bitangent = transform * to_vec3(source.mBitangents[index]);
    const Vec3 normal = mesh.vertices[mesh.tangents.size()].normal;
    mesh.tangents.emplace_back(tangent == Vec3(0) ? Vec3(1, 0, 0) : normalize_safely(tangent),
                               glm::dot(glm::cross(normal, tangent), bitangent) < 0 ? -1 : 1);
  }
}

}  // namespace

ConvertedMesh convert_mesh(const aiMesh& source, const Mat4& transform, const ModelSource& model) {
  const ModelImportSettings& settings = model.get_settings();
  // glTF is indexed already. For the other formats, Assimp gives each corner of each face its own vertex.
  const std::vector<std::uint32_t> first_indices =
      model.is_gltf() ? std::vector<std::uint32_t>() : find_first_equal_vertices(source);
  ConvertedMesh result;
  std::vector<std::uint32_t> vertex_indices(source.mNumVertices);
  for (std::uint32_t index = 0; index < source.mNumVertices; ++index) {
    if (first_indices.empty() || first_indices[index] == index) {
      vertex_indices[index] = static_cast<std::uint32_t>(result.source_indices.size());
      result.source_indices.push_back(index);
    } else {
      vertex_indices[index] = vertex_indices[first_indices[index]];
    }
  }
  result.mesh.vertices = convert_vertices(source, result.source_indices, transform, settings);
  result.mesh.triangles = convert_faces(source, vertex_indices, is_mirrored(transform));

  // A zero-length normal would shade as NaN.
  const auto has_normal = [](const Vertex& vertex) { return glm::dot(vertex.normal, vertex.normal) > 0; };
  if (settings.calculates_normals || !std::ranges::all_of(result.mesh.vertices, has_normal)) {
    result = make_flat_shaded(result);
    if (settings.smoothing_angle > 0) smooth_normals(result.mesh, settings.smoothing_angle);
  }
  add_optional_attributes(source, transform, settings, result);
  return result;
}

}  // namespace squall
