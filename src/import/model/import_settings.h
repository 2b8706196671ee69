#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "core/files.h"

namespace squall {

// The ModelImporter settings in a model's .meta file. The defaults apply to a model without one.
struct ModelImportSettings {
  struct MaterialRemap {
    std::string guid;
    std::int64_t file_id = 0;
  };

  enum class MaterialNaming { kTextureName, kMaterialName, kModelAndMaterialName };

  std::optional<Path> meta_file;
  float scale = 1;
  bool uses_file_scale = true;
  bool bakes_axis_conversion = false;
  bool preserves_hierarchy = false;
  bool imports_visibility = true;
  bool swaps_uv_sets = false;
  bool calculates_normals = false;
  bool imports_tangents = true;
  float smoothing_angle = 0;  // In degrees, for normals that are calculated.

  bool imports_materials = true;
  bool uses_external_materials = false;  // They are found by name, in a directory called Materials.
  MaterialNaming material_naming = MaterialNaming::kTextureName;
  std::map<std::string, MaterialRemap> material_remaps;

  // The fileIDs that the .meta pins, by Unity's class ID and object name. Other objects have hashed IDs.
  std::multimap<std::pair<int, std::string>, std::int64_t> file_ids;
  bool hashes_hierarchy_paths = true;  // With fileIdsGeneration 1, or none, only names are hashed.

  static ModelImportSettings load(const Path& model_file);
};

}  // namespace squall
