#include "import/model/model_asset.h"

#include <xxhash.h>

#include <algorithm>

#include "core/text.h"
#include "import/model/file_materials.h"
#include "import/model/model_hierarchy.h"

namespace squall {
namespace {

struct UnityClass {
  int id;
  const char* name;
};

constexpr UnityClass kGameObjectClass{1, "GameObject"};
constexpr UnityClass kTransformClass{4, "Transform"};
constexpr UnityClass kMaterialClass{21, "Material"};
constexpr UnityClass kMeshRendererClass{23, "MeshRenderer"};
constexpr UnityClass kMeshFilterClass{33, "MeshFilter"};
constexpr UnityClass kMeshClass{43, "Mesh"};
constexpr UnityClass kSkinnedMeshRendererClass{137, "SkinnedMeshRenderer"};

class FileIdGenerator {
 public:
  explicit FileIdGenerator(const ModelImportSettings& settings)
      : pinned_ids_(settings.file_ids), hashes_paths_(settings.hashes_hierarchy_paths) {}

  // Returns the ID that the .meta pins for `name`, or else Unity's hash of `path` or `name`, and of the
  // number of earlier objects with that key.
  std::int64_t generate_id(UnityClass type, const std::string& name, const std::string& path) {
    if (const auto [first, last] = pinned_ids_.equal_range({type.id, name}); first != last)
      return pinned_ids_.extract(first).mapped();
    std::string key = fmt::format("Type:{}->{}", type.name, hashes_paths_ ? path : name);
    key += std::to_string(path_counts_[key]++);
    return static_cast<std::int64_t>(XXH64(key.data(), key.size(), 0));
  }

 private:
  decltype(ModelImportSettings::file_ids) pinned_ids_;
  bool hashes_paths_;
  std::map<std::string, int> path_counts_;
};

void assign_file_ids(ModelAsset& asset, const ModelImportSettings& settings) {
  FileIdGenerator generator(settings);
  StringList paths;
  for (ModelAsset::Node& node : asset.nodes) {
    const std::string name = node.parent ? node.name : "//RootNode";
    const std::string path = node.parent ? paths[*node.parent] + "/" + name : "//RootNode/root";
    const auto generate_component_id = [&](UnityClass type) {
      return generator.generate_id(type, name, path + "/" + type.name);
    };
    node.game_object_id = generator.generate_id(kGameObjectClass, name, path);
    node.transform_id = generate_component_id(kTransformClass);
    if (node.mesh) {
      const bool is_skinned = !asset.meshes[*node.mesh].submeshes.front().bones.empty();
      node.mesh_filter_id = generate_component_id(kMeshFilterClass);
      node.renderer_id = generate_component_id(is_skinned ? kSkinnedMeshRendererClass : kMeshRendererClass);
    }
    paths.push_back(path);
  }
  for (ModelAsset::MeshAsset& mesh : asset.meshes)
    mesh.file_id = generator.generate_id(kMeshClass, mesh.name, mesh.name);
  for (ModelAsset::MaterialSlot& slot : asset.materials)
    slot.file_id = generator.generate_id(kMaterialClass, slot.name, slot.name);
}

// An OBJ file may return to a material, for which Assimp starts another mesh and Unity does not.
void merge_submeshes(ModelAsset::MeshAsset& mesh) {
  std::vector<std::size_t> materials;
  std::map<std::size_t, Mesh> merged;
  for (const ModelAsset::Submesh& submesh : mesh.submeshes) {
    if (!merged.contains(submesh.material)) materials.push_back(submesh.material);
    Mesh& target = merged[submesh.material];
    const auto first = static_cast<std::uint32_t>(target.vertices.size());
    target.vertices.append_range(submesh.surface.mesh->vertices);
    for (const auto& [a, b, c] : submesh.surface.mesh->triangles)
      target.triangles.push_back({first + a, first + b, first + c});
  }
  mesh.submeshes.clear();
  for (const std::size_t material : materials) {
    const auto result = std::make_shared<const Mesh>(std::move(merged[material]));
    mesh.submeshes.push_back({{result, result->bounds()}, material});
  }
}

Asset<ModelAsset> read_model_asset(const Path& file) {
  const ModelSource source(file, ModelSource::ObjObjects::kIgnore);
  ModelAsset asset = build_model_hierarchy(source);
  asset.nodes.front().name = file.stem();
  asset.imports_materials = source.get_settings().imports_materials;
  for (std::size_t index = 0; index < source.get_scene().mNumMaterials; ++index)
    asset.materials.push_back(read_material_slot(source, index));

  std::size_t bytes = 0;
  for (ModelAsset::MeshAsset& mesh : asset.meshes) {
    if (!source.is_fbx() && !source.is_gltf()) merge_submeshes(mesh);
    for (const ModelAsset::Submesh& submesh : mesh.submeshes) bytes += submesh.surface.mesh->bytes();
  }
  assign_file_ids(asset, source.get_settings());
  return {std::make_shared<const ModelAsset>(std::move(asset)), bytes,
          join(StringList(std::from_range, source.compute_fingerprints()), ", ")};
}

}  // namespace

std::vector<Mat4> ModelAsset::compute_world_transforms() const {
  std::vector<Mat4> transforms;
  transforms.reserve(nodes.size());
  for (const Node& node : nodes)
    transforms.push_back(node.parent ? transforms[*node.parent] * node.transform : node.transform);
  return transforms;
}

Asset<ModelAsset> load_model_asset(AssetCache& assets, const Path& file) {
  return assets.get<ModelAsset>("model asset " + file.lexically_normal().string(),
                                [&] { return read_model_asset(file); });
}

}  // namespace squall
