#include "import/unity/material_import.h"

#include <algorithm>

#include "import/json/material_reader.h"
#include "import/unity/saved_values.h"
#include "scene/material.h"
#include "unity/shaderlab/pass_state.h"

namespace squall {
namespace {

using Type = SavedProperty::Type;

std::optional<Type> get_saved_type(const Parameter& parameter) {
  const ParameterType type = parameter.type;
  if (type == ParameterType::kFloat || type == ParameterType::kInt || type == ParameterType::kEnum ||
      type == ParameterType::kBool)
    return Type::kNumber;
  if (type == ParameterType::kColor || type == ParameterType::kVector2 || type == ParameterType::kVector3)
    return Type::kColor;
  if (type == ParameterType::kTexture || type == ParameterType::kRamp || type == ParameterType::kCubeMap)
    return Type::kTexture;
  return std::nullopt;
}

// The property names that Unity's own shaders use for `key`, in order of preference.
StringList get_conventional_names(const std::string& key) {
  if (key == "_MainTex") return {"_BaseMap", key};
  if (key == "_Color") return {"_BaseColor", key, "_TintColor"};
  return {get_property_name(key)};
}

// Unity's lit and particle shaders do not describe an effect's surface, so an effect reads all saved values
// of such a material, and takes its render state from the conventional properties.
UnityMaterial get_effect_source(UnityMaterial material) {
  const bool is_unlit = material.shader_name.contains("Unlit") && !material.shader_name.contains("Particles");
  if (!material.shader_file && !is_unlit) {
    material.shader.reset();
    material.properties = material.saved.properties;
  }
  return material;
}

class Importer {
 public:
  explicit Importer(MaterialImport result)
      : material_(get_effect_source(*result.source)),
        type_(*result.type),
        is_exported_(material_.is_export_of(type_)),
        result_{std::move(result)} {}

  MaterialImport run() && {
    const Json common_form = Json::parse(is_exported_ ? "{}" : type_.unity_hints.common_form);
    for (const auto& item : common_form.items()) set(item.key(), item.value());
    if (is_exported_) import_settings_tag();
    for (const Parameter& parameter : type_.schema->parameters()) {
      if (is_exported_ && parameter.type == ParameterType::kObject) {
        import_record(parameter);
      } else if (parameter.name.starts_with("USE_")) {
        import_toggle(parameter.name);
      } else if (const std::optional<std::string> name = find_source_property(parameter)) {
        import_property(parameter, *name);
      }
    }
    import_placement();
    add_notes(common_form);
    return std::move(result_);
  }

 private:
  void set(const std::string& key, Json json) { result_.values[key] = {std::move(json), result_.file}; }
  bool has_keyword(const std::string& keyword) const { return material_.saved.keywords.contains(keyword); }

  std::optional<double> find_number(const std::string& name) const {
    const auto found = material_.properties.find(name);
    if (found == material_.properties.end() || found->second.type != Type::kNumber) return std::nullopt;
    return found->second.value.x;
  }

  // A setting such as `speed` maps to a property only in an exported shader. Another shader's _Speed has
  // other units.
  std::optional<std::string> find_source_property(const Parameter& parameter) const {
    StringList candidates;
    for (const auto& [source_name, effect_key] : material_.settings.aliases) {
      if (effect_key == parameter.name) candidates.push_back(source_name);
    }
    for (const std::string& name : is_exported_ || parameter.name.starts_with('_')
                                       ? get_conventional_names(parameter.name)
                                       : StringList()) {
      if (material_.get_alias(name) == name) candidates.push_back(name);
    }
    for (const std::string& name : candidates) {
      const auto found = material_.properties.find(name);
      if (found != material_.properties.end() && found->second.type == get_saved_type(parameter)) return name;
    }
    return std::nullopt;
  }

  // Unity's own shaders save these properties even when their keyword is disabled.
  bool is_keyword_disabled(const Parameter& parameter) {
    if (is_exported_) return find_number(get_presence_toggle_name(parameter.name)) == 0;
    const bool is_standard = find_number("_Mode") || find_number("_Surface");
    const char* keyword = parameter.name == "_Cutoff" ? "_ALPHATEST_ON"
                          : parameter.name == "_EmissionColor" || parameter.name == "_EmissionMap"
                              ? "_EMISSION"
                              : nullptr;
    if (!is_standard || keyword == nullptr) return false;
    used_.insert(keyword);
    return !has_keyword(keyword);
  }

  void import_property(const Parameter& parameter, const std::string& name) {
    if (is_keyword_disabled(parameter)) return;
    const SavedProperty& saved = material_.properties.at(name);
    const glm::dvec4 value = saved.value;
    if (glm::any(glm::isnan(value)))
      fail("{}:{}: {} is not a finite number", saved.file.string(), saved.line, name);

    Json json = value.x;
    if (parameter.type == ParameterType::kBool) json = value.x != 0;
    if (parameter.type == ParameterType::kInt) json = std::round(value.x);
    if (parameter.type == ParameterType::kEnum && value.x >= 0 &&
        value.x < static_cast<double>(parameter.constraints.choices.size()))
      json = parameter.constraints.choices[static_cast<std::size_t>(value.x)];
    if (parameter.type == ParameterType::kColor) json = {value.r, value.g, value.b, value.a};
    if (parameter.type == ParameterType::kVector2) json = {value.x, value.y};
    if (parameter.type == ParameterType::kVector3) json = {value.x, value.y, value.z};
    if (saved.type == Type::kTexture) json = convert_texture_value(parameter, name, saved);
    used_.insert(name);
    if (!json.is_null()) result_.values[parameter.name] = {std::move(json), saved.file, saved.line, name};
  }

  void import_settings_tag() {
    const auto tag = material_.saved.tags.find(kEffectSettingsTag);
    if (tag == material_.saved.tags.end()) return;
    const std::string location = fmt::format("{}: the tag {}", result_.file.string(), kEffectSettingsTag);
    const Json json = parse_json(tag->second, location);
    const Origins origins{{{}, {location}}};
    Node(json, origins).check_unknown_keys(type_.schema->names(), "setting of " + type_.name);
    for (const Parameter& parameter : type_.schema->parameters()) {
      if (json.contains(parameter.name) && !is_keyword_disabled(parameter))
        set(parameter.name, json[parameter.name]);
    }
  }

  // An exported shader has one property for each member, such as _FlipbookRows for flipbook.rows.
  void import_record(const Parameter& record) {
    if (record.members == nullptr || is_keyword_disabled(record)) return;
    Json json;
    for (const Parameter& member : record.members->parameters()) {
      const std::string name = get_property_name(record.name + "_" + member.name);
      if (!material_.saved.properties.contains(name)) return;
      json[member.name] = convert_saved_property(material_.saved, name, /*is_cube_map=*/false, diagnostics_);
      if (member.type == ParameterType::kTexture && !json[member.name].contains("file")) return;
    }
    set(record.name, std::move(json));
  }

  Json convert_texture_value(const Parameter& parameter, const std::string& name,
                             const SavedProperty& saved) {
    if (!saved.texture.is_set())
      return parameter.default_value->is_null() ? Json() : get_unset_texture(parameter, name);
    Json json = convert_saved_property(material_.saved, name, parameter.type == ParameterType::kCubeMap,
                                       diagnostics_);
    return json.contains("file") ? json : Json();
  }

  Json get_unset_texture(const Parameter& parameter, const std::string& name) {
    result_.unset_textures.push_back(parameter.name);
    const std::string default_name = material_.shader ? to_lowercase(material_.shader->find(name)->texture)
                                     : parameter.name.contains("Normal") ? "bump"
                                                                         : "white";
    return "builtin:" + (default_name == "white" || default_name == "black" || default_name == "bump"
                             ? default_name
                             : "gray");
  }

  // Precedence: an enabled keyword, a keyword that the shader tests, a float of that name. Otherwise the
  // default applies.
  void import_toggle(const std::string& key) {
    StringList names{key};
    for (const auto& [source_name, effect_key] : material_.settings.aliases) {
      if (effect_key == key) names.push_back(source_name);
    }
    used_.insert_range(names);
    if (std::ranges::any_of(names, [&](const auto& name) { return has_keyword(name); }))
      return set(key, true);
    for (const std::string& name : names) {
      if (tests_keyword(name)) return set(key, false);
      if (find_number(name)) return set(key, find_number(name) != 0);
    }
    const StringList keys = type_.schema->names();
    if (!material_.shader &&
        std::ranges::any_of(keys, [&](const auto& key_name) { return has_keyword(key_name); }))
      set(key, false);
  }

  bool tests_keyword(const std::string& keyword) const {
    return material_.shader && std::ranges::any_of(material_.shader->passes, [&](const ShaderPass& pass) {
             return find_identifier(pass.code, keyword) != std::string::npos;
           });
  }

  // The pass that supplies the render state. Without the shader, it is built from the conventional state
  // properties.
  ShaderPass find_state_pass() const {
    if (material_.shader) {
      const std::vector<ShaderPass>& passes = material_.shader->passes;
      const auto blends = [](const ShaderPass& pass) { return pass.state.contains("blend"); };
      const auto found = std::ranges::find_if(passes, blends);
      return found == passes.end() ? passes.back() : *found;
    }
    ShaderPass pass;
    const bool has_stale_standard_state =
        (find_number("_Mode") || find_number("_Surface")) && !type_.unity_hints.is_standard_substitute;
    for (const auto& [command, names] :
         std::map<std::string, StringList>{{"blend", {"_SrcBlend", "_DstBlend"}},
                                           {"cull", {"_Cull"}},
                                           {"zwrite", {"_ZWrite"}},
                                           {"ztest", {"_ZTest"}}}) {
      for (const std::string& name : names) {
        if (!has_stale_standard_state && find_number(names.front()) && find_number(names.back()))
          pass.state[command].push_back(
              {.kind = Token::Kind::kBracketed, .text = name, .line = material_.properties.at(name).line});
      }
    }
    return pass;
  }

  void import_placement() {
    static AssetCache assets;  // Generating the default textures takes longer than the import.
    const std::shared_ptr<const Effect> effect = type_.create_default(assets);
    if (material_.saved.queue) set("queue", *material_.saved.queue);
    // A script draws an image effect, so its shader's queue and state do not apply.
    if (effect->reads_color_target()) return;
    if (!material_.saved.queue && material_.shader && material_.shader->tags.contains("queue"))
      set("queue", material_.shader->queue());

    const ShaderPass pass = find_state_pass();
    Properties values;
    for (const auto& [command, tokens] : pass.state) {
      for (const Token& token : tokens) {
        if (token.kind != Token::Kind::kBracketed || !find_number(token.text)) continue;
        values.set(token.text, *find_number(token.text));
        used_.insert(token.text);
      }
    }
    // If the pass has a Blend command, its other state defaults to ShaderLab's, not to the effect's.
    const RenderState effect_state = effect->get_placement().state;
    ShaderPass without_stencil = pass;
    std::erase_if(without_stencil.state,
                  [](const auto& command) { return command.first.starts_with("stencil"); });
    const Json pass_state = state_to_json(
        get_pass_state(material_.shader.value_or(ShaderLab{result_.file}), without_stencil, values,
                       material_.shader && pass.state.contains("blend") ? RenderState() : effect_state));
    const Json default_state = state_to_json(effect_state);
    for (const auto& item : pass_state.items()) {
      if (item.value() != default_state[item.key()]) set(item.key(), item.value());
    }
  }

  void add_notes(const Json& common_form) {
    // Every property of an exported shader is read, by name or through its keywords or render state.
    for (const auto& [name, property] : material_.saved.properties) {
      if (!used_.contains(name) && !(is_exported_ && material_.properties.contains(name)))
        result_.unused.push_back(name);
    }
    for (const std::string& keyword : material_.saved.keywords) {
      if (!used_.contains(keyword) && !is_exported_keyword(keyword)) result_.unused.push_back(keyword);
    }

    StringList form;
    for (const auto& item : common_form.items())
      form.push_back(item.key() + ": " + to_json_text(result_.values.at(item.key()).json));
    const std::string shader =
        material_.shader_name.empty() ? "its own shader" : "its shader " + material_.shader_name;
    diagnostics_.insert(
        diagnostics_.begin(),
        result_.runs_own_shader
            ? fmt::format("its shader is an export of squall's {}, which supplies its mesh and uniforms",
                          type_.name)
            : fmt::format("its values are drawn by squall's {}{}; {} did not run", type_.name,
                          form.empty() ? "" : " in its common form (" + join(form, ", ") + ")", shader));
    if (!result_.unused.empty()) diagnostics_.push_back("unused: " + join(result_.unused, ", "));
    if (!result_.unset_textures.empty())
      diagnostics_.push_back("unset, so the default texture is used: " + join(result_.unset_textures, ", "));
    for (const std::string& diagnostic : diagnostics_)
      result_.notes.push_back(result_.file.filename().string() + ": " + diagnostic);
  }

  bool is_exported_keyword(const std::string& keyword) const {
    return is_exported_ && tests_keyword(keyword);
  }

  UnityMaterial material_;
  const EffectType& type_;
  bool is_exported_;
  MaterialImport result_;
  std::set<std::string> used_;
  StringList diagnostics_;
};

}  // namespace

MaterialImport MaterialImport::create(std::shared_ptr<const UnityMaterial> source, const EffectType* type,
                                      bool runs_own_shader) {
  MaterialImport result{source->saved.file, std::move(source), type, runs_own_shader};
  if (type != nullptr) {
    result = Importer(std::move(result)).run();
  } else {
    for (const auto& [name, property] : result.source->properties)
      result.values[name] = {.file = property.file, .line = property.line, .property = name};
  }
  if (!result.source->saved.project->color_space() && result.source->saved.project->has_settings()) {
    result.notes.push_back(
        result.file.filename().string() +
        ": the project's color space is not saved as text; for a gamma project, set image.color_space");
  }
  return result;
}

StringList MaterialImport::write_back(const Json& changes) const {
  std::map<std::string, std::vector<double>> saved;
  StringList written;
  StringList skipped;
  for (const auto& item : changes.items()) {
    const auto found = values.find(item.key());
    const bool has_property = found != values.end() && !found->second.property.empty();
    (has_property ? written : skipped).push_back(has_property ? found->second.property : item.key());
    if (has_property)
      saved[written.back()] = item.value().is_array() ? item.value().get<std::vector<double>>()
                                                      : std::vector{item.value().get<double>()};
  }
  if (!saved.empty()) rewrite_material(file, saved);
  StringList lines{
      fmt::format("wrote {} to {}", written.empty() ? "nothing" : join(written, ", "), file.string())};
  if (!skipped.empty())
    lines.push_back("not written, as the material has no such property: " + join(skipped, ", "));
  return lines;
}

}  // namespace squall
