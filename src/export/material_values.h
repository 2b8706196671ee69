// Computes what a Unity material must store to draw an effect with the effect's exported shader.
#pragma once

#include "import/json/material_reader.h"

namespace squall {

// The texture property that holds the arrays of Waves.hlsl.
constexpr const char* kWaveTableProperty = "_WaveTable";

struct MaterialValues {
  Properties properties;  // Colors are as in Unity's inspector. It may have names that the shader lacks.
  std::string settings;   // The value of kEffectSettingsTag, or an empty string.
};

// `material` has an effect, was read from `node` with `context`, and `shader` is the shader of that effect.
MaterialValues compute_material_values(const Material& material, const Node& node, const ShaderLab& shader,
                                       const MaterialContext& context);

}  // namespace squall
