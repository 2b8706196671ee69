#include "import/json/remapped_materials.h"

#include "import/json_member.h"
#include "import/model/import_settings.h"
#include "import/model/model_asset.h"
#include "import/model/model_file.h"

namespace squall {
namespace {

// Returns nothing if the slot keeps the model's own material, or has one that is not a .mat file.
std::optional<Path> find_slot_material(const ModelAsset::MaterialSlot& slot, const UnityProject& project) {
  if (slot.remap_guid.empty()) return slot.external_file;
  if (AssetReference{.guid = slot.remap_guid}.is_built_in()) return std::nullopt;
  const std::optional<Path> file = project.find(slot.remap_guid);
  if (!file)
    fail(
        R"(its .meta file remaps the material {} to GUID {}, which is not in the project; assign one in "submeshes")",
        slot.name, slot.remap_guid);
  return is_material_file(*file) ? file : std::nullopt;
}

bool has_import_settings(const Path& model_file, AssetCache& assets) {
  const auto load = [&] {
    return Asset<bool>{std::make_shared<const bool>(ModelImportSettings::load(model_file).meta_file)};
  };
  return *assets.get<bool>("has import settings " + model_file.string(), load).value;
}

}  // namespace

RemappedMaterials find_remapped_materials(const Node& object, AssetCache& assets) {
  const Json& keys = object.json();
  if (!get_member(keys, "mesh").is_string() || keys.contains("material") || keys.contains("mesh_id") ||
      get_member(keys, "enabled") == false)
    return {};
  const Node mesh = object.at("mesh");
  if (!is_model_file(mesh.string())) return {};
  RemappedMaterials remaps;
  mesh.with_error_context([&] {
    const Path model_file = mesh.file();
    if (!has_import_settings(model_file, assets)) return;
    const std::shared_ptr<const ModelAsset> model = load_model_asset(assets, model_file).value;
    const std::shared_ptr<const UnityProject> project = UnityProject::open(model_file);
    for (const ModelAsset::MaterialSlot& slot : model->materials) {
      if (!model->imports_materials || get_member(keys, "submeshes").contains(slot.name)) continue;
      if (const std::optional<Path> file = find_slot_material(slot, *project))
        remaps[slot.name] = {*file, proximate(*file, project->root()).generic_string()};
    }
  });
  return remaps;
}

void add_remapped_materials(PatchMerger& merger, AssetCache& assets) {
  if (!get_member(merger.json, "objects").is_object()) return;
  Json materials = Json::object();
  const Node objects = Node(merger.json, merger.origins).at("objects");
  for (const std::string& object_name : objects.keys()) {
    for (const auto& [slot_name, material] : find_remapped_materials(objects.at(object_name), assets)) {
      if (!merger.imports.contains({"materials", material.name}))
        materials[material.name] = {{"from", proximate(material.file).string()}};
    }
  }
  for (const auto& [name, keys] : materials.items()) merger.add_override({"materials", name}, keys, {name});
}

}  // namespace squall
