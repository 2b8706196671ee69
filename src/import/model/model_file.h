#pragma once

#include "config/asset_cache.h"
#include "scene/model.h"

namespace squall {

bool is_model_file(const Path& file);

// Loads glTF, OBJ or FBX, and converts it to left-handed as Unity does: X is negated and the winding
// reversed. Unless `with_materials` is set, the file's textures need not exist.
Asset<Model> load_model(AssetCache& assets, const Path& file, ColorSpace space, bool with_materials);

}  // namespace squall
