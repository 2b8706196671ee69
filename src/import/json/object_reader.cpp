#include "import/json/object_reader.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>
#include <utility>

#include "core/limits.h"
#include "geometry/transform.h"
#include "import/json/object_geometry.h"
#include "import/json/remapped_materials.h"
#include "import/particles/particle_system.h"
#include "scene/buoyancy.h"

namespace squall {
namespace {

struct MaterialNames {
  std::vector<Node> names;

  static constexpr const char* kTypeName = "text, or list of text";
  void read(const Node& node, const ParseContext& parse_context) {
    names = node.is_list() ? node.items() : std::vector{node};
    if (names.empty()) node.reject("the list is empty; name a material or remove the key");
    parse_context.record_value(node, to_json_text(node.json()));
  }
};

struct Scale {
  Vec3 factors{1};

  static constexpr const char* kTypeName = "vector3, or float";
  void read(const Node& node, const ParseContext& parse_context) {
    if (!node.is_number()) return read_value(factors, node, parse_context, {});
    read_value(factors.x, node, parse_context, {});
    factors = Vec3(factors.x);
  }
};

// The materials of single parts of a mesh, by the name of a part's node or material.
struct SubmeshMaterials {
  std::map<std::string, MaterialNames> by_name;

  static constexpr const char* kTypeName = "materials by name";
  void read(const Node& node, const ParseContext& parse_context) {
    for (const std::string& name : node.keys()) {
      const Node value = node.at(name);
      MaterialNames& materials = by_name[name];
      if (value.json() != Json::array()) materials.read(value, parse_context);
      parse_context.record_value(value, to_json_text(value.json()));
    }
  }

  // Returns null if no name matches `part`. The name of its material is the more specific one.
  const MaterialNames* find(const Model& model, const Model::Part& part) const {
    for (const std::string& name : {model.materials[part.material].name, part.node_name}) {
      if (const auto found = by_name.find(name); found != by_name.end()) return &found->second;
    }
    return nullptr;
  }

  static void check_names(const Model& model, const Node& node) {
    std::set<std::string> known;
    for (const Model::Part& part : model.parts)
      known.insert({model.materials[part.material].name, part.node_name});
    known.erase("");
    if (known.empty()) node.reject("only a mesh file has submeshes");
    node.check_unknown_keys({std::from_range, known}, "node or material of the mesh");
  }
};

struct LocalMatrix {
  Mat4 matrix{1};

  static constexpr const char* kTypeName = "3 lists of 3 numbers";
  void read(const Node& node, const ParseContext& parse_context) {
    matrix = read_matrix_rows(node, 3);
    parse_context.record_value(node, to_json_text(node.json()));
  }
};

struct ShadowMode {
  ShadowCasting value = ShadowCasting::kOn;

  static constexpr const char* kTypeName = "bool, or enum";
  void read(const Node& node, const ParseContext& parse_context) {
    if (node.is_string())
      return read_value(value, node, parse_context, {.choices = {"off", "on", "two_sided", "only"}});
    value = node.boolean() ? ShadowCasting::kOn : ShadowCasting::kOff;
    parse_context.record_value(node, node.text());
  }
};

struct ObjectSpec {
  ObjectGeometry geometry;
  std::optional<ParticleSystem> particles;
  std::optional<MaterialNames> material;
  std::optional<SubmeshMaterials> submeshes;
  Vec3 position{0};
  Vec3 rotation{0};
  Scale scale;
  std::optional<LocalMatrix> local_matrix;
  ShadowMode cast_shadows;
  bool receive_shadows = true;
  int layer = 0;
  int sorting_order = 0;
  std::optional<std::string> floats_on;
  Buoyancy buoyancy;
  bool enabled = true;

  static const SchemaOf<ObjectSpec>& get_schema() {
    using T = ObjectSpec;
    static const auto kSchema =
        SchemaOf<T>("setting of an object")
            .include(&T::geometry)
            .add("particles", &T::particles, "null", "A particle system that replaces the mesh.")
            .add("material", &T::material, "null",
                 "Material names. By default a mesh file uses its own materials, and a primitive is white "
                 "`lit`.")
            .add("submeshes", &T::submeshes, "null",
                 "Material names for single parts of a mesh file, by the name of a node or a material in the "
                 "file, or with `mesh_id` by index. `[]` hides a part.")
            .add("position", &T::position, "[0, 0, 0]", "World position, in meters.")
            .add("rotation", &T::rotation, "[0, 0, 0]", "Euler degrees, applied about Z, then X, then Y.")
            .add("scale", &T::scale, "[1, 1, 1]", "Scale along the object's local axes.")
            .add("local_matrix", &T::local_matrix, "null",
                 "A matrix, by rows, that is applied before `scale`. It can shear the mesh.")
            .add("cast_shadows", &T::cast_shadows, "true",
                 "`true`, `false`, `two_sided`, or `only` for an object that the camera does not see.",
                 {.records_default = false})
            .add("receive_shadows", &T::receive_shadows, "true", "Whether the sun's shadows fall on it.",
                 {.records_default = false})
            .add("layer", &T::layer, "0", "Unity's layer, which the `culling_mask` of a light tests.",
                 {.range = {0, 31}, .is_constant = true, .records_default = false})
            .add("sorting_order", &T::sorting_order, "0",
                 "Among transparent objects, a lower value is drawn first.",
                 {.is_constant = true, .records_default = false})
            .add("floats_on", &T::floats_on, "null",
                 "The name of an object with a water material. This object is released at time 0 and floats "
                 "on it.")
            .include(&T::buoyancy)
            .add("enabled", &T::enabled, "true", "`false` disables it.");
    return kSchema;
  }

  void check(const Node& node) const {
    geometry.check(node);
    if (particles && node.find("mesh")) node.reject("mesh and particles are both set; remove one");
  }

  Mat4 get_transform() const {
    const Mat4 transform = compose_transform(position, make_euler_rotation(rotation), scale.factors);
    return local_matrix ? transform * local_matrix->matrix : transform;
  }

  // Returns null if `part` keeps the material of the mesh file.
  const MaterialNames* find_material_names(const Model& model, const Model::Part& part) const {
    const MaterialNames* names = submeshes ? submeshes->find(model, part) : nullptr;
    return names == nullptr && material ? &*material : names;
  }
};

struct ObjectContext {
  const Document& document;
  const Materials& materials;
  const World& world;
  const ParseContext& parse_context;
};

class TriangleBudget {
 public:
  void add_triangles(std::size_t triangles, const Node& object) {
    total_ += triangles;
    if (total_ <= limits::kTriangles) return;
    object.find("subdivisions")
        .value_or(object)
        .reject("the scene has {} triangles with this object; the limit is {}", total_, limits::kTriangles);
  }

 private:
  std::size_t total_ = 0;
};

std::vector<Material> find_materials(const MaterialNames& material_names, const Materials& materials) {
  std::vector<Material> found;
  for (const Node& name : material_names.names) {
    const auto entry = materials.find(name.string());
    if (entry == materials.end()) {
      StringList known;
      for (const auto& material : materials) known.push_back(material.first);
      name.reject("{} is not a defined material; {}", name.text(), suggest_name(name.string(), known));
    }
    found.push_back(entry->second);
  }
  return found;
}

Material import_file_material(const FileMaterial& file_material, const ObjectContext& context) {
  const std::shared_ptr<const Effect> effect =
      context.document.catalog().import_material(file_material, context.parse_context);
  Placement placement = effect->get_placement();
  if (file_material.is_transparent) placement = {queue::kTransparent, make_transparent_state(kAlphaBlend)};
  placement.state.cull = file_material.is_two_sided ? Cull::kOff : Cull::kBack;
  return {.effect = effect, .placement = placement};
}

// The textures of a mesh file are loaded only if one of its parts keeps its own material.
std::shared_ptr<const Model> load_object_model(const ObjectSpec& spec, const Node& node,
                                               const RemappedMaterials& remaps,
                                               const ObjectContext& context) {
  if (spec.particles) {
    Model model{.parts = {{make_particle_surface(*spec.particles, spec.get_transform(), context.world)}},
                .materials = {{}}};
    return std::make_shared<const Model>(std::move(model));
  }
  const auto load = [&](bool with_materials) {
    return spec.geometry.load(node, context.parse_context, context.document.get_unity_assets(),
                              with_materials);
  };
  std::shared_ptr<const Model> model = load(!spec.material && !spec.submeshes && remaps.empty());
  if (!spec.submeshes && remaps.empty()) return model;
  if (spec.submeshes) SubmeshMaterials::check_names(*model, node.at("submeshes"));
  const auto is_assigned = [&](const Model::Part& part) {
    return spec.find_material_names(*model, part) != nullptr ||
           remaps.contains(model->materials[part.material].name);
  };
  return std::ranges::all_of(model->parts, is_assigned) ? model : load(true);
}

void transform_object(Object& object, const Mat4& transform) {
  for (Object::Part& part : object.parts) part.surface.transform = transform * part.surface.transform;
}

Object build_object(const std::string& name, const ObjectSpec& spec, const Node& node,
                    const ObjectContext& context) {
  const RemappedMaterials remaps = find_remapped_materials(node, context.document.get_unity_assets());
  const std::shared_ptr<const Model> model = load_object_model(spec, node, remaps, context);
  // An unknown name is an error even if no part uses it.
  if (spec.material && (spec.submeshes || spec.particles)) find_materials(*spec.material, context.materials);

  Object object{name, {}, spec.cast_shadows.value, spec.receive_shadows, spec.layer, spec.sorting_order};
  std::map<std::size_t, Material> file_materials;
  for (const Model::Part& part : model->parts) {
    const MaterialNames* names = spec.find_material_names(*model, part);
    if (names == nullptr && !file_materials.contains(part.material)) {
      const FileMaterial& file_material = model->materials[part.material];
      const auto remap = remaps.find(file_material.name);
      file_materials[part.material] = remap != remaps.end() ? context.materials.at(remap->second.name)
                                                            : import_file_material(file_material, context);
    }
    // Sharing ownership of the model stops the cache from evicting it.
    const std::shared_ptr<const Mesh> mesh(model, part.surface.mesh.get());
    if (mesh->triangles.empty()) continue;
    object.parts.push_back({{mesh, part.surface.bounds, part.surface.transform},
                            names != nullptr ? find_materials(*names, context.materials)
                                             : std::vector{file_materials[part.material]}});
    std::erase_if(object.parts.back().materials, [](const Material& material) { return !material.enabled; });
  }
  if (!spec.particles) transform_object(object, spec.get_transform());
  return object;
}

// Returns nullopt if the named object is disabled.
std::optional<WaterLevel> find_water(const Node& name, const Node& section,
                                     const std::vector<Object>& objects) {
  if (!section.find(name.string())) {
    name.reject("{} is not a defined object; {}", name.text(), suggest_name(name.string(), section.keys()));
  }
  const auto object = std::ranges::find(objects, name.string(), &Object::name);
  if (object == objects.end()) return std::nullopt;
  for (const Object::Part& part : object->parts) {
    for (const Material& material : part.materials) {
      // The waves of a shader without an effect are unknown, so the object floats at the mesh's height.
      if (!material.effect || !material.effect->compute_wave_heights({Vec2(0)}, 0).empty())
        return {{material.effect.get(), part.surface.get_world_bounds().center().y}};
    }
  }
  name.reject("{} has no water material", name.text());
}

// `object` must already be at spec.position.
void apply_buoyancy(Object& object, const ObjectSpec& spec, const WaterLevel& water, const Node& node,
                    const ParseContext& parse_context) {
  Bounds bounds;
  for (const Object::Part& part : object.parts) {
    for (const Vec3& corner : part.surface.get_world_bounds().get_corners()) bounds.add(corner);
  }
  const Trajectory trajectory = [&](double time) {
    Vec3 position = spec.position;
    if (const auto position_node = node.find("position"))
      read_value(position, *position_node, {parse_context.assets, time}, {});
    return position;
  };
  const Vec3 half_extent = 0.4F * (bounds.high - bounds.low);
  const FloatingPose pose = compute_floating_pose(water, spec.buoyancy, trajectory,
                                                  {half_extent.x, half_extent.z}, parse_context.time);
  transform_object(object, compose_transform({spec.position.x, pose.y, spec.position.z}, pose.tilt, Vec3(1)) *
                               make_translation(-spec.position));
}

}  // namespace

const ParameterSchema& get_object_schema() { return ObjectSpec::get_schema(); }

StringList find_object_warnings(const Document& document, const Scene& scene) {
  StringList warnings = document.get_warnings();
  const Node section = document.root().at_or("objects", get_empty_object());
  const auto is_empty_particle_system = [&](const Object& object) {
    return object.parts.empty() && section.at(object.name).find("particles");
  };
  if (scene.world.time == 0 && std::ranges::any_of(scene.objects, is_empty_particle_system))
    warnings.emplace_back(
        "a particle system has no particles at time 0; render a later time, such as --time 5");
  return warnings;
}

std::vector<Object> read_objects(const Document& document, const Materials& materials, const World& world,
                                 const ParseContext& parse_context) {
  const Node node = document.root().at_or("objects", get_empty_object());
  for (const auto& [file, file_fingerprint] : document.get_source_fingerprints()) {
    if (parse_context.inputs != nullptr) parse_context.inputs->assets[file] = file_fingerprint;
  }
  // Grid triangles are counted before any mesh is allocated.
  TriangleBudget budget;
  std::map<std::string, ObjectSpec> specs;
  for (const std::string& name : node.keys()) {
    ObjectSpec spec;
    ObjectSpec::get_schema().read(spec, node.at(name), parse_context);
    if (!spec.enabled) continue;
    budget.add_triangles(spec.geometry.get_grid_triangle_count(), node.at(name));
    specs.emplace(name, std::move(spec));
  }

  std::vector<Object> objects;
  for (const auto& [name, spec] : specs) {
    Object& object = objects.emplace_back(
        build_object(name, spec, node.at(name), {document, materials, world, parse_context}));
    std::size_t triangles = 0;
    for (const Object::Part& part : object.parts) {
      triangles += part.surface.mesh->triangles.size() * std::max<std::size_t>(1, part.materials.size());
    }
    budget.add_triangles(triangles - spec.geometry.get_grid_triangle_count(), node.at(name));
  }

  for (Object& object : objects) {
    const ObjectSpec& spec = specs.at(object.name);
    const auto water =
        spec.floats_on ? find_water(node.at(object.name).at("floats_on"), node, objects) : std::nullopt;
    if (water) apply_buoyancy(object, spec, *water, node.at(object.name), parse_context);
  }
  return objects;
}

}  // namespace squall
