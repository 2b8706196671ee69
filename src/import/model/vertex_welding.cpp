#include "import/model/vertex_welding.h"

#include <array>
#include <bit>
#include <span>
#include <string>
#include <unordered_map>

namespace squall {
namespace {

// Adding 0 gives -0 the bytes of 0.
void append_components(std::string& key, std::initializer_list<float> components) {
  for (const float component : components)
    key.append_range(std::bit_cast<std::array<char, 4>>(component + 0.0F));
}

void append_attributes(std::string& key, const aiMesh& mesh, std::uint32_t index) {
  const auto append_vector = [&](const aiVector3D* vectors) {
    if (vectors != nullptr) append_components(key, {vectors[index].x, vectors[index].y, vectors[index].z});
  };
  for (const aiVector3D* vectors : {mesh.mVertices, mesh.mNormals, mesh.mTangents, mesh.mBitangents})
    append_vector(vectors);
  for (const aiVector3D* uvs : mesh.mTextureCoords) append_vector(uvs);
  if (const aiColor4D* colors = mesh.mColors[0])
    append_components(key, {colors[index].r, colors[index].g, colors[index].b, colors[index].a});
}

}  // namespace

std::vector<std::uint32_t> find_first_equal_vertices(const aiMesh& mesh) {
  std::vector<std::string> keys(mesh.mNumVertices);
  for (unsigned bone = 0; bone < mesh.mNumBones; ++bone) {
    for (const aiVertexWeight& weight :
         std::span(mesh.mBones[bone]->mWeights, mesh.mBones[bone]->mNumWeights))
      append_components(keys[weight.mVertexId], {static_cast<float>(bone), weight.mWeight});
  }

  std::unordered_map<std::string, std::uint32_t> indices_by_key;
  std::vector<std::uint32_t> first_indices(mesh.mNumVertices);
  for (std::uint32_t index = 0; index < mesh.mNumVertices; ++index) {
    std::string key = std::move(keys[index]);
    append_attributes(key, mesh, index);
    first_indices[index] = indices_by_key.try_emplace(std::move(key), index).first->second;
  }
  return first_indices;
}

}  // namespace squall
