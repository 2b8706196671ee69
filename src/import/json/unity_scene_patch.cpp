#include "import/json/unity_scene_patch.h"

#include <algorithm>
#include <set>

#include "import/json/shader_asset.h"
#include "import/json_member.h"
#include "import/unity/material_import.h"
#include "unity/shaderlab/subshader_selection.h"

namespace squall {
namespace {

bool is_enabled(const Json& entry) { return entry.is_object() && get_member(entry, "enabled") != false; }

void collect_strings(const Json& value, std::set<std::string>& strings) {
  if (value.is_string()) strings.insert(value.get<std::string>());
  if (!value.is_structured()) return;
  for (const Json& item : value) collect_strings(item, strings);
}

// The names of the enabled objects that use each material.
std::map<std::string, StringList> find_material_users(const Json& scene) {
  std::map<std::string, StringList> users;
  for (const auto& object : get_member(scene, "objects").items()) {
    if (!is_enabled(object.value())) continue;
    std::set<std::string> names;
    for (const char* key : {"material", "submeshes"}) collect_strings(get_member(object.value(), key), names);
    for (const std::string& name : names) users[name].push_back(object.key());
  }
  if (const Json& skybox = get_member(get_member(scene, "sky"), "material"); skybox.is_string())
    users[skybox.get<std::string>()].emplace_back("(skybox)");
  return users;
}

// Returns the renderers that remain undrawable after all patches.
std::vector<SkippedObject> resolve_renderers(const UnityScene& scene, Json& json) {
  std::vector<SkippedObject> skipped;
  for (const SkippedObject& renderer : scene.skipped_renderers) {
    const Json& object = get_member(get_member(json, "objects"), renderer.object);
    const bool has_geometry = object.contains("mesh") || object.contains("particles");
    if (has_geometry && is_enabled(object)) continue;
    if (object.is_object()) json["objects"][renderer.object]["enabled"] = false;
    skipped.push_back({renderer.object, renderer.reason, /*is_renderer=*/true});
  }
  return skipped;
}

// Returns "" unless the shader is valid and draws nothing, such as one for a renderer feature.
std::string describe_undrawable_shader(const Path& file, const Json& scene, AssetCache& assets) {
  const Json& name = get_member(get_member(scene, "rendering"), "pipeline");
  std::optional<RenderPipeline> pipeline;
  if (name.is_string())
    pipeline =
        to_lowercase(name.get<std::string>()) == "urp" ? RenderPipeline::kUrp : RenderPipeline::kBuiltin;
  try {
    load_shader(assets, proximate(file), pipeline);
  } catch (const NoDrawablePass& error) {
    return error.what();
  }
  return "";
}

// Returns "" if the material `name` can be drawn.
std::string describe_unavailable_material(const UnityScene& scene, const std::string& name,
                                          const PatchMerger& merger, AssetCache& assets) {
  const KeyPath path{"materials", name};
  const Json& keys = merger.json["materials"][name];
  if (keys.contains("shader")) return "";
  if (!merger.imports.contains(path))
    return keys.contains("effect") ? "" : scene.materials.at(name).unavailable_reason;

  const MaterialImport& material = *merger.imports.at(path);
  const std::string reason =
      material.runs_own_shader && material.source->shader_file
          ? describe_undrawable_shader(*material.source->shader_file, merger.json, assets)
          : merger.describe_missing_shader(path);
  return reason.empty() ? "" : fmt::format("its material {} cannot be drawn: {}", name, reason);
}

}  // namespace

bool is_camera_selection(const Override& change) {
  return change.path == "camera" && change.value.starts_with('"');
}

SceneFile read_unity_scene(const Path& file, const std::vector<SceneFile>& patches,
                           const std::vector<Override>& overrides, AssetCache& assets) {
  UnitySceneOptions options;
  std::vector<Json> object_patches;
  for (const SceneFile& patch : patches) {
    object_patches.push_back(get_member(patch.json, "objects"));
    options.is_camera_patched |= patch.json.contains("camera");
  }
  for (const Override& change : overrides) {
    if (change.path == "objects") object_patches.push_back(parse_json(change.value, change.origin.name));
    if (is_camera_selection(change)) {
      options.camera = parse_json(change.value, change.origin.name).get<std::string>();
    } else {
      options.is_camera_patched |= change.path.starts_with("camera");
    }
  }
  options.is_object_patched = [&](const std::string& name) {
    return std::ranges::any_of(object_patches, [&](const Json& objects) { return objects.contains(name); }) ||
           std::ranges::any_of(overrides, [&](const Override& change) {
             return (change.path + ".").starts_with("objects." + name + ".");
           });
  };
  return {Json::object(), Origin::from_file(file),
          std::make_shared<const UnityScene>(import_unity_scene(file, options, assets))};
}

std::vector<SkippedObject> resolve_skipped_objects(const UnityScene& scene, PatchMerger& merger,
                                                   AssetCache& assets) {
  Json& json = merger.json;
  std::vector<SkippedObject> skipped = resolve_renderers(scene, json);
  std::map<std::string, StringList> users = find_material_users(json);
  for (const auto& [name, source] : scene.materials) {
    const Json& keys = get_member(get_member(json, "materials"), name);
    if (!keys.is_object()) continue;
    const bool is_used = !users[name].empty();
    const std::string reason =
        is_used && is_enabled(keys) ? describe_unavailable_material(scene, name, merger, assets) : "";
    if (is_enabled(keys) && reason.empty() && (is_used || keys.contains("shader"))) continue;

    for (const std::string& object : reason.empty() ? StringList() : users[name])
      skipped.push_back({object, reason, /*is_renderer=*/true});
    merger.imports.erase({"materials", name});
    json["materials"].erase(name);
    if (is_used) json["materials"][name] = {{"enabled", false}};
    if (get_member(get_member(json, "sky"), "material") == name) json["sky"].erase("material");
  }
  skipped.append_range(scene.skipped_components);
  std::ranges::stable_sort(skipped, {}, &SkippedObject::object);
  return skipped;
}

}  // namespace squall
