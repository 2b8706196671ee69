#include "import/unity/saved_values.h"

#include <nlohmann/json.hpp>

#include "config/values.h"
#include "import/unity/texture_keys.h"

namespace squall {
namespace {

Json convert_texture(const MaterialFile& material, const std::string& name, bool is_cube_map,
                     StringList& warnings) {
  const SavedProperty& saved = material.properties.at(name);
  Json json = is_cube_map ? Json::object()
                          : Json{{"scale", {saved.value.x, saved.value.y}},
                                 {"offset", {saved.value.z, saved.value.w}}};
  if (!saved.texture.is_set()) return json;
  if (saved.texture.is_built_in() && saved.texture.id == "10300" && !is_cube_map) {
    json.update({{"file", "builtin:particle"}, {"wrap", "clamp"}});
    return json;
  }
  if (saved.texture.is_built_in()) {
    warnings.push_back(
        name + " is one of Unity's built-in textures, which squall does not have; it uses the default");
    return json;
  }
  const std::optional<Path> file = material.project->find(saved.texture.guid);
  if (!file) {
    json["file"] = std::string(kMissingGuidPrefix) + saved.texture.guid;
    return json;
  }
  const TextureImport settings = TextureImport::load(*file);
  if (settings.is_render_texture) {
    // It is zero until something draws into it, which is what trails and ripples expect of their masks.
    const std::string text = material.project->read_optional_file(*file);
    const bool is_2d = !is_cube_map && (!text.contains("m_Dimension:") || text.contains("m_Dimension: 2"));
    if (is_2d) json["file"] = "builtin:black";
    warnings.push_back(fmt::format("{} is a render texture, which squall does not fill; it {}", name,
                                   is_2d ? "is transparent black" : "uses the default"));
    return json;
  }
  for (const std::string& setting : settings.ignored)
    warnings.push_back(fmt::format("{} is imported with {}, which squall does not apply", name, setting));
  json["file"] = file->generic_string();
  json.update(make_texture_keys(settings, is_cube_map));
  return json;
}

}  // namespace

const SavedProperty* find_saved_property(const MaterialFile& material, const ShaderProperty& property) {
  using enum SavedProperty::Type;
  // Indexed by ShaderProperty::Type.
  constexpr std::array kSavedTypes{kNumber, kColor, kColor, kTexture, kTexture};
  const auto found = material.properties.find(property.name);
  const bool is_saved = found != material.properties.end() &&
                        found->second.type == kSavedTypes[std::to_underlying(property.type)];
  return is_saved ? &found->second : nullptr;
}

Json convert_saved_property(const MaterialFile& material, const std::string& name, bool is_cube_map,
                            StringList& warnings) {
  const SavedProperty& saved = material.properties.at(name);
  const glm::dvec4 value = saved.value;
  if (glm::any(glm::isnan(value)))
    fail("{}:{}: {} is not a finite number", saved.file.string(), saved.line, name);
  if (saved.type == SavedProperty::Type::kTexture)
    return convert_texture(material, name, is_cube_map, warnings);
  return saved.type == SavedProperty::Type::kNumber ? Json(value.x)
                                                    : Json{value.r, value.g, value.b, value.a};
}

}  // namespace squall
