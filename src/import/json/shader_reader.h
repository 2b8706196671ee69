#pragma once

#include "import/json/material_reader.h"

namespace squall {

// Loads and compiles the shader of the material or layer at `node`, and reads its values. Precedence, lowest
// first: the shader's default, "globals", the effect's value, the Unity material `imported` (may be null),
// explicit keys. `material` holds the effect, if there is one. `common_keys` may appear in `node`, and are
// read by the caller.
MaterialShader read_material_shader(const Node& node, const Material& material,
                                    const MaterialImport* imported, const StringList& common_keys,
                                    const MaterialContext& context);

// Whether `key` of the material at `node` holds a value that `imported` supplied to the effect.
bool is_imported_key(const Node& node, const std::string& key, const MaterialImport* imported);

}  // namespace squall
