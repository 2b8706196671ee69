// A Unity material as the source of a scene's material or layer.
#pragma once

#include <nlohmann/json.hpp>

#include "import/unity/unity_material.h"

namespace squall {

struct MaterialImport {
  struct Value {
    Json json;
    Path file;  // The file that stores it, which is a parent for a value that a variant inherits.
    int line = 0;
    std::string property;  // Its property name in the material. Empty for a derived value.
  };

  Path file;
  std::shared_ptr<const UnityMaterial> source;
  const EffectType* type = nullptr;  // The effect that takes its values, if any.
  bool runs_own_shader = false;

  // With an effect, its keys. Otherwise the shader's properties, with only their source locations.
  std::map<std::string, Value> values;
  StringList unused;          // The properties and keywords that the effect does not read.
  StringList unset_textures;  // Keys that have the shader's default texture.
  StringList notes;

  static MaterialImport create(std::shared_ptr<const UnityMaterial> source, const EffectType* type,
                               bool runs_own_shader);

  // Writes the numbers and colors in `changes`, by key, to the .mat file. Returns messages that list the keys
  // that were and were not written.
  StringList write_back(const Json& changes) const;
};

}  // namespace squall
