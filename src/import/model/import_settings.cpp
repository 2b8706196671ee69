#include "import/model/import_settings.h"

#include <algorithm>

#include "core/error.h"
#include "core/text.h"
#include "unity/assets/yaml.h"

namespace squall {
namespace {

std::int64_t parse_file_id(const std::string& text) { return parse_number<std::int64_t>(text).value_or(0); }

void read_file_ids(const Yaml& importer, ModelImportSettings& settings) {
  settings.hashes_hierarchy_paths = importer["meshes"]["fileIdsGeneration"].number().value_or(1) >= 2;
  // Before Unity 2019, a fileID was its class ID times 100,000 plus a serial number.
  for (const Yaml& entry : importer["fileIDToRecycleName"].children) {
    const std::int64_t file_id = parse_file_id(entry.key);
    settings.file_ids.insert({{static_cast<int>(file_id / 100'000), entry.text}, file_id});
  }
  for (const Yaml& entry : importer["internalIDToNameTable"].children) {
    for (const Yaml& id : entry["first"].children)
      settings.file_ids.insert(
          {{parse_number<int>(id.key).value_or(0), entry["second"].text}, parse_file_id(id.text)});
  }
}

void read_material_settings(const Yaml& importer, ModelImportSettings& settings) {
  const Yaml& materials = importer["materials"];
  settings.imports_materials =
      materials["importMaterials"].text != "0" && materials["materialImportMode"].text != "0";
  settings.uses_external_materials = materials["materialLocation"].text != "1";
  settings.material_naming = static_cast<ModelImportSettings::MaterialNaming>(
      std::clamp(parse_number<int>(materials["materialName"].text).value_or(0), 0, 2));
  for (const Yaml& entry : importer["externalObjects"].children) {
    const Yaml& target = entry["second"];
    if (entry["first"]["type"].text == "UnityEngine:Material" && target["guid"].exists())
      settings.material_remaps[entry["first"]["name"].text] = {target["guid"].text,
                                                               parse_file_id(target["fileID"].text)};
  }
}

}  // namespace

ModelImportSettings ModelImportSettings::load(const Path& model_file) {
  ModelImportSettings settings{.meta_file = find_ignoring_case(Path(model_file) += ".meta")};
  if (!settings.meta_file) return settings;
  const Yaml document = Yaml::read(*settings.meta_file);
  const Yaml& importer = document["ModelImporter"];
  if (!importer.exists()) return {};  // Unity imports glTF through a package, with other settings.

  const Yaml& meshes = importer["meshes"];
  const Yaml& scale = meshes["globalScale"];
  settings.scale = static_cast<float>(scale.exists() ? scale.number().value_or(0) : 1);
  if (!std::isnormal(settings.scale))
    fail("{}:{}: globalScale is \"{}\"; expected a nonzero number", settings.meta_file->string(), scale.line,
         scale.text);
  // Unity 4 had no file scale, and saved 0.01 as globalScale instead.
  settings.uses_file_scale = meshes["useFileScale"].exists()
                                 ? meshes["useFileScale"].text == "1"
                                 : importer["serializedVersion"].number().value_or(18) >= 18;
  settings.bakes_axis_conversion = meshes["bakeAxisConversion"].text == "1";
  settings.preserves_hierarchy = meshes["preserveHierarchy"].text == "1";
  settings.imports_visibility = meshes["importVisibility"].text == "1";
  settings.swaps_uv_sets = meshes["swapUVChannels"].text == "1";

  const Yaml& tangent_space = importer["tangentSpace"];
  settings.calculates_normals = tangent_space["normalImportMode"].text == "1";
  settings.imports_tangents = tangent_space["tangentImportMode"].text == "0";
  settings.smoothing_angle = static_cast<float>(tangent_space["normalSmoothAngle"].number().value_or(60));

  read_material_settings(importer, settings);
  read_file_ids(importer, settings);
  return settings;
}

}  // namespace squall
