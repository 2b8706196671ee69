// Converts the properties that a .mat file saves to the JSON values of a scene.
#pragma once

#include "config/json_file.h"
#include "unity/assets/material_file.h"
#include "unity/shaderlab/shaderlab.h"

namespace squall {

// Null unless `material` saves a value with the name and type of `property`.
const SavedProperty* find_saved_property(const MaterialFile& material, const ShaderProperty& property);

// A number, a list of four numbers, or a texture. A texture without an image file has only its tiling.
// What cannot be applied is described in `warnings`.
Json convert_saved_property(const MaterialFile& material, const std::string& name, bool is_cube_map,
                            StringList& warnings);

}  // namespace squall
