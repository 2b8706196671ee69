#pragma once

#include "effects/hlsl_shaders.h"

namespace squall {

// Returns the effect's shader, include files, default textures, C# components and setup instructions.
SourceFiles export_effect(const EffectType& type, RenderPipeline pipeline);

inline std::string get_shader_file_name(const EffectType& type) {
  return to_pascal_case(type.name) + ".shader";
}

// Returns only the shader, include files and C# components. `effect` is an instance of `type`.
SourceFiles export_effect_sources(const EffectType& type, const Effect& effect, RenderPipeline pipeline);

// These return Markdown that tells how to use a material with the effect's shader in Unity.
StringList get_setup_steps(const EffectType& type, const Effect& effect, RenderPipeline pipeline);
std::string get_setup_notes(const EffectType& type);

SourceFiles export_capture_script();

}  // namespace squall
