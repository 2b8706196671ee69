#include "import/model/model_hierarchy.h"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>

#include "core/error.h"
#include "core/limits.h"
#include "geometry/transform.h"
#include "import/model/mesh_conversion.h"

namespace squall {
namespace {

// Assimp gives each factor of an FBX node's transform its own node, named NODE + kHelperTag + FACTOR.
constexpr std::string_view kHelperTag = "_$AssimpFbx$_";

glm::dmat4 to_matrix(const aiMatrix4x4& m) {
  return {{m.a1, m.b1, m.c1, 0}, {m.a2, m.b2, m.c2, 0}, {m.a3, m.b3, m.c3, 0}, {m.a4, m.b4, m.c4, 1}};
}

// Assimp 5 stores some numbers as float, and Assimp 6 as double.
double get_metadata(const aiMetadata* metadata, const std::string& key, double fallback) {
  if (metadata == nullptr) return fallback;
  if (std::int32_t value = 0; metadata->Get(key, value)) return value;
  if (float value = 0; metadata->Get(key, value)) return value;
  if (bool value = false; metadata->Get(key, value)) return value ? 1 : 0;
  metadata->Get(key, fallback);
  return fallback;
}

// From the axes that an FBX file declares to +X right, +Y up and +Z toward the viewer.
glm::dmat4 get_axis_conversion(const ModelSource& source) {
  glm::dmat3 conversion(0);
  const aiMetadata* metadata = source.get_scene().mMetaData;
  int row = 0;
  for (const std::string key : {"CoordAxis", "UpAxis", "FrontAxis"}) {
    const auto column = static_cast<int>(std::clamp(get_metadata(metadata, key, row), 0.0, 2.0));
    conversion[column][row++] = get_metadata(metadata, key + "Sign", 1) < 0 ? -1 : 1;
  }
  return source.is_fbx() && glm::determinant(conversion) != 0 ? glm::dmat4(conversion) : glm::dmat4(1);
}

// An FBX unit is UnitScaleFactor centimeters.
double get_meters_per_unit(const ModelSource& source) {
  const ModelImportSettings& settings = source.get_settings();
  if (!source.is_fbx() || !settings.uses_file_scale) return settings.scale;
  return settings.scale * get_metadata(source.get_scene().mMetaData, "UnitScaleFactor", 1) / 100;
}

void decompose_transform(ModelAsset::Node& node) {
  glm::dmat3 axes(node.transform);
  for (int axis = 0; axis < 3; ++axis) {
    const double scale = glm::length(axes[axis]) * (is_mirrored(node.transform) ? -1 : 1);
    axes[axis] = scale != 0 ? axes[axis] / scale : glm::dmat3(1)[axis];
    node.scale[axis] = static_cast<float>(scale);
  }
  const glm::dquat rotation = glm::normalize(glm::quat_cast(axes));
  node.rotation = {rotation.x, rotation.y, rotation.z, rotation.w};
  node.position = node.transform[3];
}

class HierarchyBuilder {
 public:
  explicit HierarchyBuilder(const ModelSource& source) : source_(source), settings_(source.get_settings()) {}

  ModelAsset build() && {
    // Unity negates X and rotates the top-level nodes, or else converts every node and vertex and negates Z.
    const glm::dmat4 axis_conversion = get_axis_conversion(source_);
    const bool is_baked = settings_.bakes_axis_conversion;
    const double scale = get_meters_per_unit(source_);
    glm::dmat3 mirror(scale);
    mirror[is_baked ? 2 : 0] *= -1;
    to_unity_ = is_baked ? glm::dmat4(mirror) * axis_conversion : glm::dmat4(mirror);
    from_unity_ = glm::inverse(to_unity_);

    const aiNode& root = *source_.get_scene().mRootNode;
    if (source_.is_fbx()) {
      // The root's transform is not the file's: Assimp 6 stores its own conversion there, and Assimp 5 none.
      const bool keeps_root = root.mNumChildren != 1 || settings_.preserves_hierarchy;
      if (keeps_root) asset_.nodes.emplace_back();
      add_children(root, keeps_root ? std::optional<std::size_t>(0) : std::nullopt,
                   {is_baked ? glm::dmat4(1) : axis_conversion});
    } else {
      add_node(root, std::nullopt, {});
    }
    if (asset_.nodes.empty()) asset_.nodes.emplace_back();
    resolve_bones();
    return std::move(asset_);
  }

 private:
  // The helper nodes since the last real node, as transforms relative to that node's origin in Unity.
  struct HelperChain {
    glm::dmat4 product{1};
    std::optional<glm::dvec4> pivot;
    std::optional<glm::dmat4> without_geometry;  // The product before the factors that only move the mesh.
  };

  Mat4 convert_transform(const glm::dmat4& transform) const { return to_unity_ * transform * from_unity_; }

  void add_children(const aiNode& node, std::optional<std::size_t> parent, const HelperChain& chain) {
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) add_node(*child, parent, chain);
  }

  void add_node(const aiNode& node, std::optional<std::size_t> parent, HelperChain chain) {
    const std::string_view name = node.mName.C_Str();
    const glm::dmat4 previous = chain.product;
    chain.product *= to_matrix(node.mTransformation);
    if (const std::size_t tag = name.find(kHelperTag); tag != std::string_view::npos) {
      const std::string_view factor = name.substr(tag + kHelperTag.size());
      if (factor == "Translation" || factor == "RotationOffset" || factor == "RotationPivot")
        chain.pivot = chain.product[3];
      if (factor.starts_with("Geometric") && !factor.ends_with("Inverse") && !chain.without_geometry)
        chain.without_geometry = previous;
      return add_children(node, parent, chain);
    }

    // Unity has no pivots: it puts the node's origin at the rotation pivot, and moves the vertices to match.
    glm::dmat4 local = chain.without_geometry.value_or(chain.product);
    local[3] = chain.pivot.value_or(local[3]);
    const glm::dmat4 offset = local == chain.product || glm::determinant(local) == 0
                                  ? glm::dmat4(1)
                                  : glm::inverse(local) * chain.product;

    const std::size_t index = asset_.nodes.size();
    ModelAsset::Node& result = asset_.nodes.emplace_back(
        name == "defaultobject" ? "default" : std::string(name), parent, convert_transform(local));
    decompose_transform(result);
    result.is_visible = !settings_.imports_visibility || get_metadata(node.mMetaData, "Visibility", 1) != 0;
    result.mesh = find_or_add_mesh(node, result.name, offset);
    node_indices_.emplace(name, index);
    node_offsets_.emplace(name, offset);
    add_children(node, index, {offset});
  }

  std::optional<std::size_t> find_or_add_mesh(const aiNode& node, const std::string& name,
                                              const glm::dmat4& offset) {
    const std::vector<unsigned> source_indices(node.mMeshes, node.mMeshes + node.mNumMeshes);
    for (const auto& [known_offset, index] : meshes_[source_indices]) {
      if (known_offset == offset) return index;
    }
    ModelAsset::MeshAsset mesh{name};
    for (const unsigned index : source_indices)
      add_submesh(*source_.get_scene().mMeshes[index], offset, mesh);
    if (mesh.submeshes.empty()) return std::nullopt;
    meshes_[source_indices].emplace_back(offset, asset_.meshes.size());
    asset_.meshes.push_back(std::move(mesh));
    return asset_.meshes.size() - 1;
  }

  void add_submesh(const aiMesh& source, const glm::dmat4& offset, ModelAsset::MeshAsset& mesh) {
    for (const aiFace& face : std::span(source.mFaces, source.mNumFaces))
      triangle_count_ += std::max(face.mNumIndices, 3U) - 2;
    if (triangle_count_ > limits::kTriangles)
      fail("{}: too many triangles; the limit is {}", source_.get_file().string(), limits::kTriangles);
    ConvertedMesh converted = convert_mesh(source, to_unity_ * offset, source_);
    if (converted.mesh.triangles.empty()) return;
    const Bounds bounds = converted.mesh.bounds();
    if (source.HasBones())
      skins_.push_back({&source, asset_.meshes.size(), mesh.submeshes.size(), offset,
                        std::move(converted.source_indices)});
    mesh.submeshes.push_back(
        {{std::make_shared<const Mesh>(std::move(converted.mesh)), bounds}, source.mMaterialIndex});
  }

  // A bone may follow its mesh in the hierarchy, so this runs after all nodes are known.
  void resolve_bones() {
    for (const Skin& skin : skins_) {
      std::vector<std::vector<std::uint32_t>> copies(skin.source->mNumVertices);
      for (std::uint32_t index = 0; index < skin.source_indices.size(); ++index)
        copies[skin.source_indices[index]].push_back(index);
      for (const aiBone* source : std::span(skin.source->mBones, skin.source->mNumBones)) {
        const std::string name = source->mName.C_Str();
        if (!node_indices_.contains(name)) continue;
        ModelAsset::Bone& bone = asset_.meshes[skin.mesh].submeshes[skin.submesh].bones.emplace_back(
            node_indices_[name], convert_transform(node_offsets_[name] * to_matrix(source->mOffsetMatrix) *
                                                   glm::inverse(skin.offset)));
        for (const aiVertexWeight& weight : std::span(source->mWeights, source->mNumWeights)) {
          for (const std::uint32_t vertex : copies[weight.mVertexId])
            bone.weights.push_back({vertex, weight.mWeight});
        }
      }
    }
  }

  struct Skin {
    const aiMesh* source;
    std::size_t mesh;
    std::size_t submesh;
    glm::dmat4 offset;
    std::vector<std::uint32_t> source_indices;
  };

  const ModelSource& source_;
  const ModelImportSettings& settings_;
  glm::dmat4 to_unity_{1};
  glm::dmat4 from_unity_{1};
  ModelAsset asset_;
  std::map<std::vector<unsigned>, std::vector<std::pair<glm::dmat4, std::size_t>>> meshes_;
  std::map<std::string, std::size_t> node_indices_;
  std::map<std::string, glm::dmat4> node_offsets_;
  std::vector<Skin> skins_;
  std::size_t triangle_count_ = 0;
};

}  // namespace

ModelAsset build_model_hierarchy(const ModelSource& source) { return HierarchyBuilder(source).build(); }

}  // namespace squall
