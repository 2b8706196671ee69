#include "renderer/shader_usage.h"

#include <algorithm>

namespace squall {
namespace {

void compare_properties(const ShaderLab& shader, const ParameterSchema& schema, ShaderUse& use) {
  StringList effect_properties;
  for (const Parameter& parameter : schema.parameters()) {
    effect_properties.push_back(get_property_name(parameter.name));
    if (parameter.name.starts_with('_') && shader.find(parameter.name) == nullptr)
      use.only_in_effect.push_back(parameter.name);
  }
  for (const ShaderProperty& property : shader.properties) {
    if (!std::ranges::contains(effect_properties, property.name)) use.only_in_shader.push_back(property.name);
  }
}

}  // namespace

void ShaderUsage::add_scene(const Scene& scene) {
  const std::scoped_lock lock(mutex_);
  warnings_.insert_range(scene.warnings);
}

void ShaderUsage::add_warning(const std::string& warning) {
  const std::scoped_lock lock(mutex_);
  warnings_.insert(warning);
}

void ShaderUsage::add_draw(const Material& material, const ShaderLab& shader, const StringList& unset_names) {
  if (material.name.empty()) return;
  const std::scoped_lock lock(mutex_);
  ShaderUse& use = uses_[material.name];
  if (!material.shader || material.shader->source.get() != &shader) {
    if (use.shader.empty()) use.shader = "the HLSL of " + shader.get_exported_effect();
    return;
  }

  for (const std::string& warning : material.shader->warnings)
    warnings_.insert(material.name + ": " + warning);
  // An effect leaves unset the uniforms that its current settings do not use.
  for (const std::string& name : material.shader->is_exported_effect ? StringList() : unset_names) {
    unset_names_[material.name].insert(name);
    warnings_.insert(fmt::format(
        R"({}: {} reads {}, which nothing sets, so it has Unity's default; set it in "globals" or in the material)",
        material.name, shader.file.filename().string(), name));
  }
  if (use.shader == shader.file.string()) return;
  use = {shader.file.string()};
  if (material.type != nullptr && !material.shader->is_exported_effect)
    compare_properties(shader, *material.type->schema, use);
}

std::map<std::string, ShaderUse> ShaderUsage::get_uses() const {
  const std::scoped_lock lock(mutex_);
  return uses_;
}

std::set<std::string> ShaderUsage::get_unset_names(const std::string& material_name) const {
  const std::scoped_lock lock(mutex_);
  const auto found = unset_names_.find(material_name);
  return found != unset_names_.end() ? found->second : std::set<std::string>();
}

StringList ShaderUsage::get_notes() const {
  StringList notes;
  for (const auto& [name, use] : get_uses()) {
    notes.push_back(fmt::format("{}: ran {}", name, use.shader));
    if (!use.only_in_shader.empty())
      notes.push_back(fmt::format("{}: only the shader has {}", name, join(use.only_in_shader, ", ")));
    if (!use.only_in_effect.empty())
      notes.push_back(fmt::format("{}: only the effect has {}", name, join(use.only_in_effect, ", ")));
  }
  return notes;
}

StringList ShaderUsage::get_warnings() const {
  const std::scoped_lock lock(mutex_);
  return {std::from_range, warnings_};
}

}  // namespace squall
