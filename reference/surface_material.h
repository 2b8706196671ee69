// How the tracer represents a scene's materials. It cannot run a shader, so it approximates an opaque one
// with a diffuse surface and omits any other. describe_shader_substitutions() reports each such case.
#pragma once

#include "reference/geometry.h"
#include "scene/scene.h"

namespace squall {

template <class EffectClass>
const EffectClass* get_effect_as(const Material& material) {
  return dynamic_cast<const EffectClass*>(material.effect.get());
}

// Returns the first opaque material of `part`, or null. Water and caustics effects are never opaque.
const Material* find_surface_material(const Object::Part& part);

// Returns nullopt if `part` has no opaque material. The result refers to `part`.
std::optional<Geometry::Part> make_diffuse_part(const Object::Part& part, ColorSpace color_space);

// Returns the file name of material.shader, which must be set.
std::string get_shader_file_name(const Material& material);

// Returns one note for each shader in `scene` that says what the tracer uses instead, except for the
// materials in `excluded_names`.
StringList describe_shader_substitutions(const Scene& scene, const StringList& excluded_names = {});

}  // namespace squall
