#include "import/json/object_geometry.h"

#include <nlohmann/json.hpp>

#include "core/hash.h"
#include "geometry/primitives.h"
#include "import/model/model_file.h"
#include "import/prefab/project_assets.h"

namespace squall {
namespace {

constexpr float kDefaultPlaneSize = 10;

Mesh make_primitive(const ObjectGeometry& spec) {
  switch (spec.mesh.shape) {
    case Shape::kPlane: return make_plane(spec.get_cell_count());
    case Shape::kQuad: return make_quad();
    case Shape::kSphere: return make_sphere();
    case Shape::kCylinder: return make_cylinder();
    case Shape::kCapsule: return make_capsule();
    case Shape::kTerrain: return make_terrain(spec.get_cell_count(), *spec.heightmap);
    default: return make_cube();
  }
}

// A terrain keeps its heightmap alive, because its cache key contains that texture's address.
struct Primitive : Model {
  std::optional<TextureBinding> heightmap;
};

std::shared_ptr<const Model> load_primitive(const ObjectGeometry& spec, AssetCache& assets) {
  const Vec2 uv_scale = spec.uv_scale.value_or(Vec2(1));
  const Vec2 uv_offset = spec.uv_offset.value_or(Vec2(0));
  const Vec4 color = spec.vertex_color ? spec.vertex_color->rgba : Vec4(1);
  const TextureBinding heights = spec.heightmap.value_or(TextureBinding{});
  const float size_factor = spec.size.value_or(kDefaultPlaneSize) / kDefaultPlaneSize;
  std::string key =
      fmt::format("primitive {} {} {} {}", static_cast<int>(spec.mesh.shape), spec.get_cell_count(),
                  size_factor, static_cast<const void*>(heights.texture.get()));
  for (const Vec4 vector : {Vec4(uv_scale, uv_offset), Vec4(heights.scale, heights.offset), color})
    key += fmt::format(" {} {} {} {}", vector.x, vector.y, vector.z, vector.w);
  const auto make = [&] {
    const auto mesh = std::make_shared<Mesh>(make_primitive(spec));
    for (Vertex& vertex : mesh->vertices) {
      vertex.position *= size_factor;
      vertex.uv = vertex.uv * uv_scale + uv_offset;
      vertex.color = color;
    }
    const Primitive primitive{{.parts = {{{mesh, mesh->bounds()}}}, .materials = {{}}}, spec.heightmap};
    return Asset<Primitive>{std::make_shared<const Primitive>(primitive), mesh->bytes()};
  };
  return assets.get<Primitive>(key, make).value;
}

Asset<Model> load_posed_model(const ObjectGeometry& spec, AssetCache& assets) {
  const std::optional<FileId> id =
      spec.mesh_id.transform([](const MeshId& mesh_id) { return mesh_id.value; });
  const BonePose pose = spec.bones.value_or(BonePose());
  const std::string key =
      fmt::format("posed mesh {} {} {}", id.value_or(0), pose.hash, absolute(spec.mesh.file).string());
  return assets.get<Model>(key, [&] {
    const Asset<ModelAsset::MeshAsset> mesh = load_unity_mesh(assets, spec.mesh.file, id);
    const auto model = std::make_shared<const Model>(make_posed_model(*mesh.value, pose.transforms));
    std::size_t bytes = 0;
    for (const Model::Part& part : model->parts) bytes += part.surface.mesh->bytes();
    return Asset<Model>{model, bytes, mesh.fingerprint};
  });
}

}  // namespace

Mat4 read_matrix_rows(const Node& node, std::size_t column_count) {
  Mat4 matrix(1);
  const std::vector<Node> rows = node.items();
  if (rows.size() != 3) node.reject("expected 3 rows, but found {}", rows.size());
  for (int row = 0; row < 3; ++row) {
    const std::vector<Node> numbers = rows[row].items();
    if (numbers.size() != column_count)
      rows[row].reject("expected {} numbers, but found {}", column_count, numbers.size());
    for (int column = 0; const Node& number : numbers) {
      if (std::abs(number.number()) > std::numeric_limits<float>::max())
        number.reject("{} is too large", number.text());
      matrix[column++][row] = static_cast<float>(number.number());
    }
  }
  return matrix;
}

void MeshName::read(const Node& node, const ParseContext& parse_context) {
  // Resolving a primitive's name as a path would scan the scene's directory once for each object.
  if (!Path(node.string()).has_extension()) {
    shape = static_cast<Shape>(read_choice(
        node, parse_context, {"plane", "quad", "cube", "sphere", "cylinder", "capsule", "terrain"}));
  } else if (file = node.file(); !is_model_file(file) && !is_serialized_by_unity(file)) {
    node.reject("{} is not a .gltf, .glb, .obj or .fbx file, or a Unity mesh asset", node.text());
  }
}

void MeshId::read(const Node& node, const ParseContext& parse_context) {
  const std::optional<FileId> id = parse_number<FileId>(node.is_number() ? node.text() : node.string());
  if (!id) node.reject("expected a fileID, such as \"4300000\", but found {}", node.text());
  value = *id;
  parse_context.record_value(node, to_json_text(std::to_string(value)));
}

void BonePose::read(const Node& node, const ParseContext& parse_context) {
  for (const std::string& key : node.keys()) {
    const std::optional<std::size_t> index = parse_number<std::size_t>(key);
    if (!index) node.at(key).reject("a bone's key must be its index");
    transforms[*index] = read_matrix_rows(node.at(key), 4);
  }
  hash = compute_content_hash(to_json_text(node.json()));
  parse_context.record_asset(node, "pose " + hash);
}

const SchemaOf<ObjectGeometry>& ObjectGeometry::get_schema() {
  using T = ObjectGeometry;
  static const auto kSchema =
      SchemaOf<T>("setting of an object")
          .add("mesh", &T::mesh, R"("cube")",
               "`plane`, `quad`, `cube`, `sphere`, `cylinder`, `capsule`, `terrain`, a glTF, OBJ or FBX "
               "file, or a Unity mesh asset.")
          .add("mesh_id", &T::mesh_id, "null",
               "Selects one mesh of the file by its Unity fileID, without the transform of its node.")
          .add("bones", &T::bones, "null",
               "Poses the mesh of `mesh_id`: by index, each bone's transform relative to the object, as 3 "
               "rows of 4 "
               "numbers.")
          .add("subdivisions", &T::subdivisions, "null",
               "Cells along each side of a `plane` (10) or a `terrain` (128).",
               {.range = {.min = 1}, .is_constant = true})
          .add("size", &T::size, "null",
               "The side of a `plane` in meters (10). Unlike `scale`, it changes object-space positions.",
               {.range = {.min = 0}, .is_constant = true, .records_default = false})
          .add("uv_scale", &T::uv_scale, "null", "Multiplies the texture coordinates of a primitive mesh.",
               {.is_constant = true})
          .add("uv_offset", &T::uv_offset, "null", "Is added to those coordinates after `uv_scale`.",
               {.is_constant = true})
          .add("vertex_color", &T::vertex_color, "null",
               "The vertex color of a primitive mesh, instead of white.", {.is_constant = true})
          .add("heightmap", &T::heightmap, "null", "The heights of a `terrain`, from 0 to 1 before `scale`.",
               {.is_data = true});
  return kSchema;
}

void ObjectGeometry::check(const Node& node) const {
  if (mesh_id && mesh.shape != Shape::kFile) node.at("mesh_id").reject("only a mesh file has a mesh_id");
  if (bones && !mesh_id) node.at("bones").reject("bones needs mesh_id");
  if (subdivisions && !is_grid())
    node.at("subdivisions").reject("only a plane or a terrain has subdivisions");
  if (size && mesh.shape != Shape::kPlane) node.at("size").reject("only a plane has a size; use scale");
  for (const char* key : {"uv_scale", "uv_offset", "vertex_color"}) {
    if (mesh.shape == Shape::kFile && node.find(key))
      node.at(key).reject("only a primitive mesh has {}", key);
  }
  if (heightmap && mesh.shape != Shape::kTerrain)
    node.at("heightmap").reject("only a terrain has a heightmap");
  if (!heightmap && mesh.shape == Shape::kTerrain) {
    node.reject(R"(a terrain needs a "heightmap", such as "builtin:noise")");
  }
}

std::shared_ptr<const Model> ObjectGeometry::load(const Node& object, const ParseContext& parse_context,
                                                  AssetCache& unity_assets, bool with_materials) const {
  if (mesh.shape != Shape::kFile) return load_primitive(*this, parse_context.assets);
  const Node node = object.at("mesh");
  const Asset<Model> asset = node.with_error_context([&] {
    return mesh_id || !is_model_file(mesh.file)
               ? load_posed_model(*this, unity_assets)
               : load_model(parse_context.assets, mesh.file, parse_context.color_space, with_materials);
  });
  parse_context.record_asset(node, asset.fingerprint);
  return asset.value;
}

}  // namespace squall
