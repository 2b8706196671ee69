// Generates the ShaderLab shader of an effect from its HLSL body, its parameter schema and its render state.
#pragma once

#include "scene/effect.h"
#include "unity/shaderlab/shaderlab.h"

namespace squall {

// Returns the embedded HLSL, C# and Markdown files of all effects, by file name.
const SourceFiles& get_effect_files();

// Returns the source of a .shader file. A null `type` selects the renderer's own full-screen passes.
std::string generate_effect_shader(const EffectType* type, RenderPipeline pipeline);

// Returns the parsed shader of the effect `name`, or of "screen". The result is cached. Thread-safe.
const ShaderLab& get_effect_shader(const std::string& name, RenderPipeline pipeline);

// Returns the names of the files in get_effect_files() that `source` includes directly.
StringList find_effect_includes(const std::string& source);

}  // namespace squall
