#include "export/material_asset.h"

#include "export/texture_asset.h"
#include "unity/assets/material_file.h"

namespace squall {
namespace {

// The texture is null if the property is unset, or has the shader's default.
TextureBinding get_saved_texture(const std::string& property_name, const Properties& values) {
  const auto found = values.values.find(property_name);
  if (found == values.values.end()) return {};
  if (const auto* cube_map = std::get_if<CubeMapBinding>(&found->second))
    return {.texture = cube_map->texture, .mip_bias = cube_map->mip_bias};
  TextureBinding binding = std::get<TextureBinding>(found->second);
  const bool is_optional = values.number(get_presence_toggle_name(property_name)).has_value();
  if (!is_optional && binding.texture->constant() == Vec4(1)) binding.texture = nullptr;
  return binding;
}

// An effect is in the shadow map and the camera textures only if it writes depth in an opaque queue.
bool is_opaque(const Placement& placement) {
  return placement.queue <= queue::kLastOpaque && placement.state.zwrite;
}

std::string format_tags(const Material& material, const MaterialValues& values, const ShaderLab& shader) {
  std::string tags;
  if (shader.tags.contains("rendertype")) {
    const bool is_cutout = values.properties.keywords.contains("_ALPHATEST_ON");
    tags += fmt::format("\n    RenderType: {}", !is_opaque(material.placement) ? "Transparent"
                                                : is_cutout                    ? "TransparentCutout"
                                                                               : "Opaque");
  }
  if (!values.settings.empty())
    tags += fmt::format("\n    {}: {}", kEffectSettingsTag, quote_yaml(values.settings));
  return tags.empty() ? " {}" : tags;
}

std::string format_disabled_passes(const Material& material, const ShaderLab& shader) {
  if (is_opaque(material.placement) || shader.auxiliary_passes.empty()) return " []";
  std::string list;
  for (const ShaderPass& pass : shader.auxiliary_passes) list += "\n  - " + pass.name;
  return list;
}

}  // namespace

// Every version of Unity since 2017 reads serializedVersion 6.
std::string MaterialWriter::add_material(const Material& material, const MaterialValues& values,
                                         const ShaderLab& shader, const std::string& shader_guid) {
  const std::string path = assets_.reserve_name(directory_, material.name);
  const std::string text =
      fmt::format(R"({}--- !u!21 &2100000
Material:
  serializedVersion: 6
  m_ObjectHideFlags: 0
  m_Name: {}
  m_Shader: {{fileID: 4800000, guid: {}, type: 3}}
  m_ShaderKeywords: {}
  m_LightmapFlags: 4
  m_EnableInstancingVariants: 0
  m_DoubleSidedGI: 0
  m_CustomRenderQueue: {}
  stringTagMap:{}
  disabledShaderPasses:{}
  m_SavedProperties:
    serializedVersion: 3
{})",
                  kUnityYamlHeader, quote_yaml(Path(path).filename().string()), shader_guid,
                  join({std::from_range, values.properties.keywords}, " "), material.placement.queue,
                  format_tags(material, values, shader), format_disabled_passes(material, shader),
                  format_saved_properties(material.name, values.properties, shader));
  assets_.add_asset(path + ".mat", text);
  return path + ".mat";
}

std::string MaterialWriter::format_saved_properties(const std::string& material_name,
                                                    const Properties& values, const ShaderLab& shader) {
  using enum ShaderProperty::Type;
  std::string textures, floats, colors;
  for (const ShaderProperty& property : shader.properties) {
    if (property.type == kTexture || property.type == kCubeMap) {
      textures += format_texture(material_name, property.name, get_saved_texture(property.name, values));
    } else if (property.type == kNumber) {
      floats += fmt::format("\n    - {}: {}", property.name,
                            values.number(property.name).value_or(property.value.x));
    } else {
      const auto found = values.values.find(property.name);
      const Vec4 value =
          found != values.values.end() ? std::get<Properties::Numbers>(found->second)[0] : property.value;
      colors += fmt::format("\n    - {}: {{r: {}, g: {}, b: {}, a: {}}}", property.name, value.r, value.g,
                            value.b, value.a);
    }
  }
  return fmt::format("    m_TexEnvs:{}\n    m_Floats:{}\n    m_Colors:{}\n",
                     textures.empty() ? " []" : textures, floats, colors.empty() ? " []" : colors);
}

std::string MaterialWriter::format_texture(const std::string& material_name, const std::string& property_name,
                                           const TextureBinding& binding) {
  const auto [entry, is_new] =
      texture_references_.try_emplace({binding.texture, binding.mip_bias}, "{fileID: 0}");
  if (is_new && binding.texture) {
    const std::string path = assets_.reserve_name(directory_, material_name + property_name);
    const bool is_table = property_name == kWaveTableProperty;
    TextureAsset asset = is_table ? encode_lookup_table(*binding.texture, Path(path).filename().string())
                                  : encode_texture_asset(*binding.texture, binding.mip_bias);
    // Type 2 is a serialized asset, and type 3 an imported one.
    entry->second =
        fmt::format("{{fileID: {}, guid: {}, type: {}}}",
                    binding.texture->get_shape() == TextureShape::kCube ? 8900000 : 2800000,
                    assets_.add_asset(path + asset.extension, std::move(asset.contents), asset.importer),
                    is_table ? 2 : 3);
  }
  return fmt::format(
      "\n    - {}:\n        m_Texture: {}\n        m_Scale: {{x: {}, y: {}}}\n        m_Offset: {{x: {}, y: "
      "{}}}",
      property_name, entry->second, binding.scale.x, binding.scale.y, binding.offset.x, binding.offset.y);
}

}  // namespace squall
