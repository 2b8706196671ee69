#include "unity/assets/material_file.h"

#include <algorithm>
#include <array>
#include <ranges>

#include "core/error.h"
#include "core/limits.h"
#include "core/text.h"

namespace squall {
namespace {

using enum SavedProperty::Type;

constexpr std::array kChannels{"r", "g", "b", "a"};

Yaml read_material_document(const Path& file) {
  Yaml material = Yaml::read(file)["Material"];
  if (!material.exists()) fail("{}: not a Unity material: it contains no Material object", file.string());
  if (!material["m_SavedProperties"].exists())
    fail("{}: m_SavedProperties is missing; the file may be truncated", file.string());
  return material;
}

// Returns the entries of a section such as m_Floats by name, in any of Unity's serialization formats.
std::map<std::string, const Yaml*> get_section_entries(const Yaml& section) {
  std::map<std::string, const Yaml*> entries;
  for (const Yaml& entry : section.children) {
    if (const Yaml& name = entry["first"]; name.exists()) {
      entries[name.children.empty() ? name.text : name["name"].text] = &entry["second"];
    } else if (!entry.key.empty()) {
      entries[entry.key] = &entry;
    } else if (!entry.children.empty()) {
      entries[entry.children[0].key] = entry.children.data();
    }
  }
  return entries;
}

// Unity saves Infinity in every particle material. Scene values are finite, so it becomes the largest float.
// Any other text becomes NaN, which is an error only if the property is used.
double to_number(const Yaml& value) {
  if (value.text == "Infinity") return std::numeric_limits<float>::max();
  if (value.text == "-Infinity") return std::numeric_limits<float>::lowest();
  return value.number().value_or(NAN);
}

SavedProperty read_property(SavedProperty::Type type, const Yaml& node, const Path& file) {
  SavedProperty property{.type = type, .file = file, .line = node.line};
  if (type == kNumber) property.value = glm::dvec4(to_number(node));
  if (type == kColor)
    property.value = {to_number(node["r"]), to_number(node["g"]), to_number(node["b"]), to_number(node["a"])};
  if (type == kTexture) {
    const Yaml& scale = node["m_Scale"];
    const Yaml& offset = node["m_Offset"];
    property.value = {
        scale.exists() ? glm::dvec2(to_number(scale["x"]), to_number(scale["y"])) : glm::dvec2(1),
        offset.exists() ? glm::dvec2(to_number(offset["x"]), to_number(offset["y"])) : glm::dvec2(0)};
    property.texture = node["m_Texture"].get_reference();
  }
  return property;
}

std::set<std::string> read_keywords(const Yaml& material) {
  std::set<std::string> keywords;
  for (const char* key : {"m_ShaderKeywords", "m_ValidKeywords"}) {
    for (const std::string& keyword : split_tokens(material[key].text)) keywords.insert(keyword);
    for (const Yaml& item : material[key].children) keywords.insert(item.text);
  }
  return keywords;
}

void apply_material_document(MaterialFile& material, const Yaml& document, const Path& file) {
  for (const auto& [section, type] : {std::pair("m_TexEnvs", kTexture), std::pair("m_Ints", kNumber),
                                      std::pair("m_Floats", kNumber), std::pair("m_Colors", kColor)}) {
    for (const auto& [name, node] : get_section_entries(document["m_SavedProperties"][section]))
      material.properties[name] = read_property(type, *node, file);
  }
  // A variant stores its whole keyword list, so an empty list disables the parent's keywords.
  if (document["m_ShaderKeywords"].exists() || document["m_ValidKeywords"].exists())
    material.keywords = read_keywords(document);
  if (const Yaml& passes = document["disabledShaderPasses"]; passes.exists())
    material.disabled_passes = {std::from_range, passes.children | std::views::transform(&Yaml::text)};
  for (const Yaml& tag : document["stringTagMap"].children) material.tags[tag.key] = tag.text;
  if (const AssetReference shader = document["m_Shader"].get_reference(); shader.is_set())
    material.shader = shader;
  if (const int queue = parse_number<int>(document["m_CustomRenderQueue"].text).value_or(-1); queue >= 0)
    material.queue = queue;
}

// Replaces `length` bytes at a source location with `text`.
struct Edit {
  int line = 0;
  int column = 0;
  std::size_t length = 0;
  std::string text;

  static Edit from_scalar(const Yaml& scalar, double value) {
    return {scalar.line, scalar.column, scalar.text.size(), fmt::format("{}", static_cast<float>(value))};
  }
};

std::string apply_edits(std::string text, std::vector<Edit> edits) {
  std::vector<std::size_t> line_starts{text.starts_with("\xEF\xBB\xBF") ? 3U : 0U};
  for (std::size_t offset = 0; offset < text.size(); ++offset) {
    if (text[offset] == '\n' || (text[offset] == '\r' && text[offset + 1] != '\n'))
      line_starts.push_back(offset + 1);
  }
  std::ranges::sort(edits, [](const Edit& a, const Edit& b) {
    return std::pair(a.line, a.column) > std::pair(b.line, b.column);
  });
  for (const Edit& edit : edits)
    text.replace(line_starts[edit.line - 1] + edit.column, edit.length, edit.text);
  return text;
}

std::string format_list_item(const std::string& name, const std::vector<double>& value) {
  StringList channels;
  for (std::size_t channel = 0; channel < value.size(); ++channel)
    channels.push_back(fmt::format("{}: {}", kChannels.at(channel), static_cast<float>(value[channel])));
  return fmt::format("- {}: {}", name,
                     value.size() == 1 ? channels[0].substr(3) : "{" + join(channels, ", ") + "}");
}

// `indent` is a line ending followed by the indentation of `section`.
Edit make_insertion(const Yaml& section, const StringList& items, const std::string& indent) {
  if (section.children.empty())
    return {section.line, section.column - 1, std::string_view(" []").size(), indent + join(items, indent)};
  return {section.line, section.column, 0, join(items, indent) + indent};
}

}  // namespace

MaterialFile MaterialFile::read(const Path& file) {
  return from_document(read_material_document(file), file);
}

MaterialFile MaterialFile::from_document(const Yaml& document, const Path& file) {
  MaterialFile material{file, UnityProject::open(file)};
  std::vector<std::pair<Path, Yaml>> chain{{file, document}};
  for (AssetReference parent; (parent = chain.back().second["m_Parent"].get_reference()).is_set();) {
    const std::string location =
        fmt::format("{}:{}", chain.back().first.string(), chain.back().second["m_Parent"].line);
    const std::optional<Path> found = material.project->find(parent.guid);
    if (!found) {
      fail("{}: this variant's parent is missing: no .meta file under {} has the GUID {}", location,
           material.project->root().string(), escape_control_characters(parent.guid));
    }
    Yaml parent_document = read_material_document(*found);
    if (std::ranges::any_of(chain, [&](const auto& link) { return equivalent(link.first, *found); })) {
      fail("{}: the variants' parents form a cycle through {}; clear one parent", location,
           found->filename().string());
    }
    chain.emplace_back(proximate(*found), std::move(parent_document));
  }
  for (const auto& [path, link_document] : chain | std::views::reverse)
    apply_material_document(material, link_document, path);
  return material;
}

void rewrite_material(const Path& file, const std::map<std::string, std::vector<double>>& values) {
  if (!is_material_file(file))
    fail("{}: cannot edit a material that has no .mat file of its own; nothing was written", file.string());
  const std::string text = read_file(file, limits::kTextFileBytes);
  const Yaml saved = read_material_document(file)["m_SavedProperties"];
  if (text.contains('\0')) fail("{}: cannot edit a UTF-16 file; save it as UTF-8", file.string());
  std::vector<Edit> edits;
  std::map<std::string, StringList> additions;
  for (const auto& [name, value] : values) {
    const char* section = value.size() == 1 ? "m_Floats" : "m_Colors";
    const std::map<std::string, const Yaml*> entries = get_section_entries(saved[section]);
    if (!entries.contains(name)) additions[section].push_back(format_list_item(name, value));
    for (std::size_t channel = 0; entries.contains(name) && channel < value.size(); ++channel) {
      const Yaml& scalar = value.size() == 1 ? *entries.at(name) : (*entries.at(name))[kChannels.at(channel)];
      if (!scalar.number())
        fail("{}: {} is not a number in the file; nothing was written", file.string(), name);
      edits.push_back(Edit::from_scalar(scalar, value[channel]));
    }
  }

  const std::size_t end = text.find_first_of("\r\n");
  const std::string line_end = text.substr(end, text.compare(end, 2, "\r\n") == 0 ? 2 : 1);
  for (const auto& [section, items] : additions) {
    if (saved["serializedVersion"].text != "3" || !saved[section].exists())
      fail(
          "{}: cannot add {} in this serialization format; save the material again in Unity. Nothing was "
          "written",
          file.string(), items[0].substr(2));
    const Yaml& list = saved[section];
    edits.push_back(make_insertion(
        list, items, line_end + std::string(list.children.empty() ? saved.column : list.column, ' ')));
  }
  rewrite_input_file(file, apply_edits(text, edits));
}

}  // namespace squall
