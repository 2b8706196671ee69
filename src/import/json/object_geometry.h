// The keys of an object that select its mesh, and the loading of that mesh.
#pragma once

#include "config/parameter_schema.h"
#include "import/prefab/unity_mesh.h"

namespace squall {

// Reads 3 rows of `column_count` numbers. The rest of the matrix is that of the identity.
Mat4 read_matrix_rows(const Node& node, std::size_t column_count);

enum class Shape { kPlane, kQuad, kCube, kSphere, kCylinder, kCapsule, kTerrain, kFile };

struct MeshName {
  Shape shape = Shape::kFile;
  Path file;

  static constexpr ParameterType kType = ParameterType::kText;
  void read(const Node& node, const ParseContext& parse_context);
};

// A fileID is text in a scene, because it has more digits than many JSON tools preserve.
struct MeshId {
  FileId value = 0;

  static constexpr ParameterType kType = ParameterType::kText;
  void read(const Node& node, const ParseContext& parse_context);
};

struct BonePose {
  BoneTransforms transforms;
  std::string hash;

  static constexpr const char* kTypeName = "matrices by index";
  void read(const Node& node, const ParseContext& parse_context);
};

struct ObjectGeometry {
  MeshName mesh;
  std::optional<MeshId> mesh_id;
  std::optional<BonePose> bones;
  std::optional<int> subdivisions;
  std::optional<float> size;
  std::optional<Vec2> uv_scale;
  std::optional<Vec2> uv_offset;
  std::optional<Color> vertex_color;
  std::optional<TextureBinding> heightmap;

  static const SchemaOf<ObjectGeometry>& get_schema();
  void check(const Node& node) const;

  bool is_grid() const { return mesh.shape == Shape::kPlane || mesh.shape == Shape::kTerrain; }
  int get_cell_count() const { return subdivisions.value_or(mesh.shape == Shape::kTerrain ? 128 : 10); }
  std::size_t get_grid_triangle_count() const {
    return is_grid() ? std::size_t{2} * get_cell_count() * get_cell_count() : 0;
  }

  // `object` is the node that was read. `unity_assets` caches the meshes of a Unity project. Unless
  // `with_materials` is set, the textures of a mesh file need not exist.
  std::shared_ptr<const Model> load(const Node& object, const ParseContext& parse_context,
                                    AssetCache& unity_assets, bool with_materials) const;
};

}  // namespace squall
