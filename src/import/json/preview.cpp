#include "import/json/preview.h"

#include <algorithm>

#include "core/platform.h"
#include "import/json/scene_reader.h"
#include "import/unity/material_import.h"
#include "scene/scene.h"
#include "unity/shader_graph/shader_graph.h"
#include "unity/shaderlab/pass_state.h"
#include "unity/shaderlab/variant.h"

namespace squall {
namespace {

// In the order of get_preview_names().
enum class PreviewKind { kWater, kCaustics, kObject, kScreen, kSky };

// The overrides that choose a preview instead of changing a value in it.
struct PreviewOptions {
  const EffectType* effect = nullptr;
  std::optional<PreviewKind> kind;
  Aliases aliases;
};

PreviewOptions extract_options(std::vector<Override>& overrides, const Catalog& catalog) {
  constexpr std::string_view kAliasPrefix = "aliases.";
  PreviewOptions options;
  std::erase_if(overrides, [&](const Override& change) {
    const bool is_alias = change.path.starts_with(kAliasPrefix);
    if (change.is_shader_assignment || (!is_alias && change.path != "effect" && change.path != "preview"))
      return false;
    const Json value = parse_json(change.value, change.origin.name);
    const Origins origins{{{}, change.origin}};
    const Node node(value, origins);
    if (is_alias) options.aliases[change.path.substr(kAliasPrefix.size())] = node.string();
    if (change.path == "effect") options.effect = &catalog.types[node.choice(catalog.names())];
    if (change.path == "preview") options.kind = static_cast<PreviewKind>(node.choice(get_preview_names()));
    return true;
  });
  return options;
}

// The effect whose preview scene serves for `kind`.
const EffectType& get_scene_effect(PreviewKind kind, const Catalog& catalog) {
  constexpr std::array kEffects{"water", "caustics", "lit", "lens_drops", "lit"};
  return *catalog.find_by_name(kEffects[std::to_underlying(kind)]);
}

// The preview scene of `type`, with the material `name` in place of that effect's.
Json make_preview_scene(const EffectType& type, const std::string& name) {
  Json scene = parse_json(type.unity_hints.preview, type.name);
  if (!scene.contains("objects")) return scene;
  for (Json& object : scene["objects"]) {
    if (!object.contains("material")) continue;
    for (Json& material : object["material"]) {
      if (material == "$subject") material = name;
    }
  }
  return scene;
}

// The general preview with the sky's material replaced, and the camera raised toward it.
Json make_sky_scene(const Catalog& catalog, const std::string& name) {
  Json scene = make_preview_scene(get_scene_effect(PreviewKind::kSky, catalog), name);
  scene["sky"] = {{"material", name}};
  scene["camera"] = {{"position", {0, 1.1, -2.4}}, {"rotation", {-20, 0, 0}}, {"fov", 70}};
  scene.erase("fog");
  scene["objects"].erase("subject");
  return scene;
}

bool is_tessellated(const UnityMaterial& material) {
  return material.shader && std::ranges::any_of(material.shader->passes, [](const ShaderPass& pass) {
           return std::ranges::contains(parse_pragmas(pass.code), "hull",
                                        [](const StringList& pragma) { return pragma[0]; });
         });
}

bool is_projector_shader(const UnityMaterial& material) {
  return material.shader && std::ranges::any_of(material.shader->passes, [](const ShaderPass& pass) {
           return find_identifier(pass.code, "unity_Projector") != std::string::npos;
         });
}

bool has_tag(const UnityMaterial& material, const char* name, const char* value) {
  return material.shader && material.shader->tags.contains(name) &&
         to_lowercase(material.shader->tags.at(name)) == value;
}

// Water shaders often displace vertices in object space, or mix it with world space, so the two are equal
// here. Authors stretch one UV tile over 10 to 100 m; the tile from 0 to 1 is the middle 40 m.
void adapt_scene_to_shader(Json& scene, const EffectType& scene_effect, const UnityMaterial& material) {
  if (scene_effect.name == "water") {
    scene["objects"]["island"]["mesh"] = "assets/seamount.glb";
    // Tessellation multiplies the triangles by up to 6,144, so it starts from a coarse plane.
    scene["objects"]["water"].update({{"position", {0, 0, 0}},
                                      {"scale", 1},
                                      {"size", 200},
                                      {"subdivisions", is_tessellated(material) ? 40 : 240},
                                      {"uv_scale", {5, 5}},
                                      {"uv_offset", {-2, -2}}});
  } else if (scene_effect.name == "caustics" && is_projector_shader(material)) {
    // An orthographic Projector that points down and covers the floor, a quarter of the way to its far plane.
    scene["globals"] = {{"unity_Projector", {0.1, 0, 0, 0.5, 0, 0, 0.1, 0.5, 0, 0, 0, 0.25, 0, 0, 0, 1}},
                        {"unity_ProjectorClip", {0, 0, 0, 0.25, 0, 0, 0, 0.25, 0, 0, 0, 0, 0, 0, 0, 1}}};
  } else if (scene.contains("/objects/subject"_json_pointer) && has_tag(material, "previewtype", "plane")) {
    scene["objects"]["subject"]["mesh"] = "quad";
  }
}

// Returns the preview that the tags of the material's shader call for, if any.
std::optional<PreviewKind> find_tagged_preview(const UnityMaterial& material) {
  // On an object, a skybox shader is drawn first and writes no depth, so the rest of the scene covers it.
  if (has_tag(material, "previewtype", "skybox") || has_tag(material, "queue", "background"))
    return PreviewKind::kSky;
  if (has_tag(material, "shadergraphtargetid", "universalfullscreensubtarget")) return PreviewKind::kScreen;
  return std::nullopt;
}

bool is_opaque_graph(const UnityMaterial& material) {
  return material.shader && is_shader_graph_file(material.shader->file) &&
         material.saved.queue.value_or(material.shader->queue()) <= queue::kGeometry;
}

// A wave shader displaces vertices by meters, which would move the object preview's sphere out of view.
bool is_wave_shader(const UnityMaterial& material) {
  const std::string names = to_lowercase(material.shader_name + " " + material.saved.file.stem().string());
  return material.shader_file && (names.contains("wave") || names.contains("gerstner"));
}

// Whether the shader follows Unity's template for an image effect, in either pipeline.
bool is_image_effect(const UnityMaterial& material) {
  if (!material.shader_file || !material.shader) return false;
  const ShaderLab& shader = *material.shader;
  return std::ranges::all_of(shader.passes, [&](const ShaderPass& pass) {
    return pass.code.contains("Utilities/Blit.hlsl") ||
           (shader.find("_MainTex") != nullptr &&
            get_pass_state(shader, pass, {}) == make_overlay_state(kOpaque));
  });
}

// Returns the preview for a material whose shader does not suit the one that its names suggest, `type`'s.
std::optional<PreviewKind> correct_preview(const UnityMaterial& material, const EffectType* type) {
  // An opaque graph with a name such as Rain is a wet surface, not a layer's particles or overlay.
  if (type != nullptr && type->kind == EffectKind::kLayer)
    return is_opaque_graph(material) ? std::optional(PreviewKind::kObject) : std::nullopt;
  if (is_projector_shader(material)) return PreviewKind::kCaustics;
  if (is_image_effect(material)) return PreviewKind::kScreen;
  const bool is_generic = type == nullptr || type->unity_hints.is_standard_substitute;
  if (is_generic && is_wave_shader(material)) return PreviewKind::kWater;
  return std::nullopt;
}

// The keys of the material or layer that shows `material`.
Json make_subject(const UnityMaterial& material, const PreviewOptions& options, const EffectType* type,
                  bool is_layer) {
  const std::string file = material.saved.file.filename().string();
  if (is_material_file(file)) {
    Json subject{{"from", file}, {"aliases", options.aliases}};
    if (options.effect != nullptr) subject["effect"] = options.effect->name;
    if (options.kind == PreviewKind::kScreen) subject["geometry"] = nullptr;
    return subject;
  }
  Json subject{{"shader", file}};
  if (type != nullptr && (options.effect != nullptr || material.is_export_of(*type))) {
    subject["effect"] = type->name;
  } else if (is_layer && !options.kind) {
    subject["geometry"] = type->name;
  }
  return subject;
}

}  // namespace

Path get_examples_directory() { return get_executable_path().replace_filename("scenes"); }

bool is_previewable_file(const Path& file) {
  const std::string extension = get_lowercase_extension(file);
  return is_material_file(file) || extension == ".shader" || extension == ".shadergraph";
}

const StringList& get_preview_names() {
  static const StringList kNames{"water", "caustics", "object", "screen", "sky"};
  return kNames;
}

std::vector<SceneFile> read_preview(const Path& file, std::vector<Override>& overrides,
                                    const Catalog& catalog) {
  PreviewOptions options = extract_options(overrides, catalog);
  const UnityMaterial material =
      is_material_file(file) ? UnityMaterial::read(file, options.aliases) : UnityMaterial::from_shader(file);
  if (!options.kind && options.effect == nullptr) options.kind = find_tagged_preview(material);
  const EffectType* type = options.effect != nullptr ? options.effect : material.recognize(catalog);
  if (!options.kind && options.effect == nullptr) options.kind = correct_preview(material, type);
  const EffectType& scene_effect =
      options.kind || type == nullptr ? get_scene_effect(options.kind.value_or(PreviewKind::kObject), catalog)
                                      : *type;

  // The caustics preview has a material named water of its own.
  const bool is_name_taken =
      type != nullptr && type->name == "water" && options.kind == PreviewKind::kCaustics;
  const std::string name = type != nullptr && !is_name_taken ? type->name : "material";
  const bool is_layer = scene_effect.kind == EffectKind::kLayer;
  const std::string section = is_layer ? "layers" : "materials";
  const StringList scene_keys = get_scene_keys();
  for (Override& change : overrides) {
    // "keywords" is a key of both the scene and the material. In a preview it is the material's.
    const std::string key = change.path.substr(0, change.path.find_first_of(".["));
    if (!change.is_shader_assignment && (key == "keywords" || !std::ranges::contains(scene_keys, key)))
      change.path = join({section, name, change.path}, ".");
  }

  Json scene = options.kind == PreviewKind::kSky ? make_sky_scene(catalog, name)
                                                 : make_preview_scene(scene_effect, name);
  if (options.effect == nullptr && material.has_runnable_shader() && !material.is_export_of(scene_effect))
    adapt_scene_to_shader(scene, scene_effect, material);
  if (!is_material_file(file) && material.saved.project->color_space() == ColorSpace::kGamma)
    scene["image"]["color_space"] = "gamma";
  Json patch;
  patch[section][name] = make_subject(material, options, type, is_layer);
  return {{scene, {file.string(), get_examples_directory()}}, {patch, Origin::from_file(file)}};
}

KeyPath find_subject_path(const SceneFile& patch) {
  return {patch.json.begin().key(), patch.json.begin()->begin().key()};
}

std::vector<Override> clear_preview(const Document& document) {
  const std::string subject = to_json_text(document.get_preview_subject()[1]);
  const bool is_layer = document.get_preview_subject()[0] == "layers";
  std::vector<Override> overrides{{"fog", "null", {}}};
  const Node objects = document.root().at_or("objects", get_empty_object());
  for (const std::string& name : objects.keys()) {
    const bool uses_subject =
        to_json_text(objects.at(name).json().value("material", Json())).contains(subject);
    if (!uses_subject && !(is_layer && name == "sea"))
      overrides.push_back({"objects." + name + ".enabled", "false", {}});
  }
  return overrides;
}

}  // namespace squall
