#pragma once

#include <memory>
#include <string>

#include "scene/material_shader.h"

namespace squall {

// An entry of "materials" or of "layers". It has an effect, a shader or both. With both, the shader runs, and
// the effect is the reference that `validate` compares it with.
struct Material {
  std::string name;
  std::shared_ptr<const Effect> effect;
  Placement placement;  // The effect's queue and state.
  bool enabled = true;
  const EffectType* type = nullptr;  // Null without an effect, and for a mesh file's own material.
  std::optional<MaterialShader> shader;

  // Replaces the scene's world, to render this material at another time.
  std::shared_ptr<const World> world;
};

}  // namespace squall
