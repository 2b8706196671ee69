// The Unity materials that a model's .meta file assigns to an object's mesh file in a JSON scene.
#pragma once

#include "import/json/patch_merger.h"

namespace squall {

struct RemappedMaterial {
  Path file;
  std::string name;  // Its key in "materials": the path of `file` in its project.
};

// By the name of a material in the model.
using RemappedMaterials = std::map<std::string, RemappedMaterial>;

// Returns the remaps of the mesh file of `object` that its own keys do not override.
RemappedMaterials find_remapped_materials(const Node& object, AssetCache& assets);

// Defines the remapped materials of each enabled object, unless they are defined already.
void add_remapped_materials(PatchMerger& merger, AssetCache& assets);

}  // namespace squall
