#include "reference/surface_material.h"

#include <algorithm>
#include <set>

#include "effects/water/water.h"
#include "unity/shaderlab/pass_state.h"

namespace squall {
namespace {

const Albedo* find_effect_albedo(const Material& material) {
  if (const auto* lit = get_effect_as<Lit>(material)) return &lit->albedo;
  if (const auto* unlit = get_effect_as<Unlit>(material)) return &unlit->albedo;
  return nullptr;
}

// Returns the render state of the first opaque pass of `material`, or nullopt if it has none.
std::optional<RenderState> find_opaque_state(const Material& material) {
  if (material.effect && find_effect_albedo(material) == nullptr) return std::nullopt;
  if (!material.shader || material.shader->is_exported_effect) {
    const RenderState& state = material.placement.state;
    return state.replaces_color() ? std::optional(state) : std::nullopt;
  }

  // An unblended pass in a transparent queue composites a copy of the screen.
  const MaterialShader& shader = *material.shader;
  if (shader.queue > queue::kLastOpaque) return std::nullopt;
  constexpr ColorMask kWriteRgb = 0b0111;
  for (const ShaderPass* pass : shader.passes) {
    if (pass->grab) continue;
    const RenderState state =
        shader.apply_state_overrides(get_pass_state(*shader.source, *pass, shader.properties));
    if (state.blend.color == kOpaque.color && (state.color_mask & kWriteRgb) == kWriteRgb) return state;
  }
  return std::nullopt;
}

// Returns the property of `type` that has `attribute`, or else the first of `names`. Null if there is none.
const ShaderProperty* find_main_property(const ShaderLab& shader, ShaderProperty::Type type,
                                         std::string_view attribute, const StringList& names) {
  for (const ShaderProperty& property : shader.properties) {
    if (property.type == type && property.has_attribute(attribute)) return &property;
  }
  for (const std::string& name : names) {
    if (const ShaderProperty* property = shader.find(name); property != nullptr && property->type == type)
      return property;
  }
  return nullptr;
}

template <class Value>
const Value* find_value(const MaterialShader& shader, const std::string& name) {
  const auto found = shader.properties.values.find(name);
  return found == shader.properties.values.end() ? nullptr : std::get_if<Value>(&found->second);
}

// The diffuse approximation of an opaque shader, from the properties that Unity treats as its main ones.
struct ShaderAlbedo {
  Albedo albedo{make_solid_texture(Vec4(1))};
  StringList property_names;  // The properties that `albedo` is made from.

  ShaderAlbedo(const MaterialShader& shader, ColorSpace color_space) {
    using enum ShaderProperty::Type;
    const ShaderLab& source = *shader.source;
    if (const auto* color = find_main_property(source, kColor, "MainColor", {"_BaseColor", "_Color"})) {
      const auto* value = find_value<Properties::Numbers>(shader, color->name);
      albedo.color = {glm::clamp(value != nullptr ? value->front() : color->decode(color->value, color_space),
                                 0.0F, 1.0F)};
      property_names.push_back(color->name);
    }
    if (const auto* texture = find_main_property(source, kTexture, "MainTexture", {"_BaseMap", "_MainTex"})) {
      const auto* binding = find_value<TextureBinding>(shader, texture->name);
      if (binding != nullptr && binding->texture) {
        albedo.main_tex = *binding;
        property_names.push_back(texture->name);
      }
    }
    const bool is_alpha_tested =
        shader.queue >= queue::kAlphaTest || shader.properties.keywords.contains("_ALPHATEST_ON");
    if (const ShaderProperty* cutoff = source.find("_Cutoff"); cutoff != nullptr && is_alpha_tested) {
      albedo.cutoff = shader.properties.number(cutoff->name).value_or(cutoff->value.x);
      property_names.push_back(cutoff->name);
    }
  }
};

std::string describe_substitute(const Material& material, bool is_surface, ColorSpace color_space) {
  if (get_effect_as<Water>(material) != nullptr) return "uses the waves and optics of the water effect";
  if (!is_surface) return "omits the material, which is not the first opaque one on its object";
  if (material.effect) return "uses a diffuse surface with the values of the material's effect";
  const StringList names = ShaderAlbedo(*material.shader, color_space).property_names;
  return names.empty() ? "uses a white diffuse surface"
                       : "uses a diffuse surface with its " + join(names, ", ");
}

}  // namespace

const Material* find_surface_material(const Object::Part& part) {
  const auto found = std::ranges::find_if(
      part.materials, [](const Material& material) { return find_opaque_state(material).has_value(); });
  return found == part.materials.end() ? nullptr : &*found;
}

std::optional<Geometry::Part> make_diffuse_part(const Object::Part& part, ColorSpace color_space) {
  const Material* material = find_surface_material(part);
  if (material == nullptr) return std::nullopt;
  const auto* lit = get_effect_as<Lit>(*material);
  return Geometry::Part{.surface = part.surface,
                        .albedo = material->effect ? *find_effect_albedo(*material)
                                                   : ShaderAlbedo(*material->shader, color_space).albedo,
                        .lighting = lit != nullptr ? &lit->lighting : nullptr,
                        .is_two_sided = find_opaque_state(*material)->cull != Cull::kBack};
}

std::string get_shader_file_name(const Material& material) {
  return material.shader->source->file.filename().string();
}

StringList describe_shader_substitutions(const Scene& scene, const StringList& excluded_names) {
  std::set<std::string> notes;
  const auto add_note = [&](const Material& material, const std::string& substitute) {
    if (std::ranges::contains(excluded_names, material.name)) return;
    notes.insert(fmt::format("{}: the tracer cannot run {}, so it {}", material.name,
                             get_shader_file_name(material), substitute));
  };
  for (const Object& object : scene.objects) {
    for (const Object::Part& part : object.parts) {
      const Material* surface_material = find_surface_material(part);
      for (const Material& material : part.materials) {
        if (material.shader)
          add_note(material,
                   describe_substitute(material, &material == surface_material, scene.image.color_space));
      }
    }
  }
  for (const Material& layer : scene.layers) {
    if (layer.shader && layer.enabled) add_note(layer, "omits the layer");
  }
  if (scene.skybox && scene.skybox->enabled) add_note(*scene.skybox, "uses the default sky gradient");
  return {std::from_range, notes};
}

}  // namespace squall
