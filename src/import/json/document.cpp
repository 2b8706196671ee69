#include "import/json/document.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "core/limits.h"
#include "import/json/patch_merger.h"
#include "import/json/preview.h"
#include "import/json/remapped_materials.h"
#include "import/json/unity_scene_patch.h"
#include "import/model/model_file.h"
#include "import/unity/material_import.h"

namespace squall {
namespace {

// A JSON scene may have any extension, so only those of Unity's other assets are rejected.
Json read_scene_json(const Path& file) {
  const std::string extension = get_lowercase_extension(file);
  if (extension == ".compute") fail("{}: compute shaders are not supported", file.string());
  if (is_model_file(file) ||
      std::ranges::contains(
          std::array{".asset", ".cginc", ".cs", ".hlsl", ".meta", ".shadersubgraph", ".vfx"}, extension))
    fail(
        "{}: a {} file cannot be drawn alone; name a .json, .unity, .prefab, .mat, .shader or .shadergraph "
        "file",
        file.string(), extension);
  return read_json_file(file);
}

// Reads `top_file` and the files that it extends, base first.
std::vector<SceneFile> read_extends_chain(const Path& top_file, std::vector<Override>& overrides,
                                          const Catalog& catalog, AssetCache& unity_assets) {
  std::vector<SceneFile> chain;
  const auto read = [&](const Path& file, std::vector<Override>& own) {
    if (is_previewable_file(file)) return read_preview(file, own, catalog);
    if (is_unity_scene_file(file)) return std::vector{read_unity_scene(file, chain, overrides, unity_assets)};
    return std::vector<SceneFile>{{read_scene_json(file), Origin::from_file(file)}};
  };
  chain = read(top_file, overrides);
  for (std::vector<Path> visited{top_file};;) {
    const Origins origins{{{}, chain.front().origin}};
    const Node root(chain.front().json, origins);
    root.check_version(kSceneVersion);
    const std::optional<Node> extends = root.find("extends");
    if (!extends) return chain;

    const Path parent = extends->file();
    std::vector<Override> no_overrides;
    const std::vector<SceneFile> files =
        extends->with_error_context([&] { return read(parent, no_overrides); });
    if (std::ranges::any_of(visited, [&](const Path& seen) { return equivalent(seen, parent); })) {
      extends->reject("{} makes a cycle, as it extends this file; remove one \"extends\"", extends->text());
    }
    if (std::ssize(visited) == limits::kNesting) {
      extends->reject("too many files extend each other; the limit is {}", limits::kNesting);
    }
    visited.push_back(parent);
    chain.insert_range(chain.begin(), files);
  }
}

// The length of the longest key of `object` that starts `path`, or else of the first segment of `path`.
std::size_t match_key(const Json* object, const std::string& path) {
  for (std::size_t length = path.size(); object != nullptr && length > 0; --length) {
    const bool is_segment_end = length == path.size() || path[length] == '.' || path[length] == '[';
    if (is_segment_end && object->contains(path.substr(0, length))) return length;
  }
  return std::min(path.find_first_of(".[", path.starts_with('[') ? 1 : 0), path.size());
}

// Splits "objects.lamp.001.position[1]" according to the scene's existing keys, since names may contain dots
// and brackets.
KeyPath resolve_keys(const Json& scene, const Override& change) {
  const auto reject_path = [&] {
    fail("{}: \"{}\" is not a path such as layers.drops._GridCount", change.origin.name, change.path);
  };
  if (std::ranges::count_if(change.path, [](char c) { return c == '.' || c == '['; }) >= limits::kNesting)
    reject_path();

  KeyPath path;
  const Json* value = &scene;
  for (std::string rest = change.path;;) {
    const std::size_t length = match_key(value, rest);
    std::string key = rest.substr(0, length);
    const bool exists = value != nullptr && value->contains(key);
    if (!exists && key.starts_with('[') && key.ends_with(']')) key = key.substr(1, key.size() - 2);
    if (key.empty()) reject_path();

    if (value != nullptr && value->is_array()) {
      const auto index = parse_number<std::size_t>(key);
      if (!index || *index >= value->size()) {
        fail("{}: {}: {} is a list of {}, indexed from 0", change.origin.name, change.path, join(path, "."),
             value->size());
      }
      key = fmt::format("[{}]", *index);
      value = &(*value)[*index];
    } else {
      value = exists ? &(*value)[key] : nullptr;
    }
    path.push_back(std::move(key));
    if (length == rest.size()) return path;
    rest.erase(0, rest[length] == '.' ? length + 1 : length);
  }
}

// The "shader" key of the one material or layer that --shader names.
KeyPath resolve_shader_key(const Json& scene, const Override& change) {
  std::vector<KeyPath> matches;
  StringList names;
  for (const std::string section : {"materials", "layers"}) {
    const Json entries = scene.value(section, Json::object());
    for (const auto& entry : entries.items()) {
      names.push_back(entry.key());
      if (change.path == entry.key() || change.path == join({section, entry.key()}, "."))
        matches.push_back({section, entry.key(), "shader"});
    }
  }
  if (matches.empty())
    fail("--shader {}: the scene has no material or layer of that name; {}", change.path,
         suggest_name(change.path, names));
  if (matches.size() > 1)
    fail("--shader {0}: both a material and a layer have that name; write materials.{0} or layers.{0}",
         change.path);
  return matches[0];
}

// Only "effect", "mesh", "from", "shader" or a whole object may create an entry. Otherwise an unknown name is
// a typo.
void check_entry_name(const Json& scene, const KeyPath& path, const Override& change, bool has_unity_scene) {
  if (path.size() < 3) return;
  const bool is_unity_light = has_unity_scene && path[0] == "lights" && path[2] != "type";
  if (path[0] != "objects" && !is_material_path({path[0], path[1]}) && !is_unity_light) return;
  const Json& section = scene.contains(path[0]) ? scene[path[0]] : get_empty_object();
  if (!section.is_object() || section.contains(path[1]) || path[2] == "effect" || path[2] == "mesh" ||
      path[2] == "from" || path[2] == "shader")
    return;
  StringList known;
  for (const auto& entry : section.items()) known.push_back(entry.key());
  fail("{}: {}: {} is not defined in {}{}; {}", change.origin.name, change.path, path[1], path[0],
       is_unity_light ? " (the main directional light is sun)" : "", suggest_name(path[1], known));
}

// The sort key of overrides: those that select an effect, mesh or preset apply before those that set its
// values.
int get_override_rank(const Override& change) {
  if (change.is_shader_assignment) return 5;
  if (change.path.ends_with(".effect") || change.path.ends_with(".mesh") || change.path.ends_with(".type") ||
      change.path == "fog.mode") {
    return 1;
  }
  if (change.path.ends_with(".preset")) return 2;
  if (change.path.ends_with(".from")) return 3;
  return change.value.starts_with('{') && split(change.path, '.').size() <= 2 ? 0 : 4;
}

}  // namespace

Override Override::parse(const std::string& assignment, Origin origin) {
  const std::size_t equals = assignment.find('=');
  if (equals == std::string::npos) fail("{} {}: expected PATH=VALUE", origin.name, assignment);
  const std::string value = assignment.substr(equals + 1);
  return {assignment.substr(0, equals), Json::accept(value) ? value : to_json_text(value), std::move(origin)};
}

Override Override::parse_shader(const std::string& assignment) {
  const std::size_t equals = assignment.find('=');
  if (equals == std::string::npos)
    fail("--shader {}: expected NAME=FILE, where NAME is a material or a layer", assignment);
  return {assignment.substr(0, equals), to_json_text(assignment.substr(equals + 1)), {"--shader"}, true};
}

Document::Document(const Path& file, const std::vector<Override>& overrides, const Catalog& catalog,
                   std::shared_ptr<AssetCache> unity_assets)
    : overrides_(overrides), catalog_(&catalog), unity_assets_(std::move(unity_assets)) {
  std::vector<Override> ordered = overrides;
  std::vector<SceneFile> chain = read_extends_chain(file, ordered, catalog, *unity_assets_);
  unity_scene_ = chain.front().unity_scene;
  if (unity_scene_) std::erase_if(ordered, is_camera_selection);
  for (const SceneFile& scene_file : chain) files_.emplace_back(scene_file.origin.name);
  files_.erase(std::ranges::unique(files_).begin(), files_.end());
  if (is_preview()) preview_subject_ = find_subject_path(chain.back());
  const auto merge_files = [&] {
    PatchMerger merger(catalog, Origin::from_file(file));
    if (unity_scene_) merger.add_unity_scene(*unity_scene_, chain.front().origin);
    for (const SceneFile& scene_file : chain) merger.add_file(scene_file.json, scene_file.origin);
    return merger;
  };
  std::ranges::stable_sort(ordered, {}, get_override_rank);

  // A preset override replaces the file's preset, so the file's explicit keys keep precedence over it.
  PatchMerger merger = merge_files();
  const Json& before = merger.json;
  const auto edits_file = [&](const KeyPath& path) {
    return path.size() == 3 && path[2] == "preset" && is_material_path({path[0], path[1]}) &&
           before.contains(path[0]) && before[path[0]].contains(path[1]) &&
           before[path[0]][path[1]].is_object() && std::ranges::none_of(ordered, [&](const Override& other) {
             return other.path == join({path[0], path[1], "effect"}, ".");
           });
  };
  const std::size_t edits = std::erase_if(ordered, [&](const Override& change) {
    if (!change.path.ends_with(".preset")) return false;
    const KeyPath path = resolve_keys(before, change);
    if (edits_file(path)) {
      chain.back().json[path[0]][path[1]]["preset"] = parse_json(change.value, change.origin.name);
    }
    return edits_file(path);
  });

  if (edits > 0) merger = merge_files();
  for (const Override& change : ordered) {
    KeyPath path = change.is_shader_assignment ? resolve_shader_key(merger.json, change)
                                               : resolve_keys(merger.json, change);
    if (is_camera_selection(change))
      fail("{}: {} names a camera, which only a Unity scene or prefab has", file.string(),
           change.origin.name);
    check_entry_name(merger.json, path, change, has_unity_scene());
    if (path.size() > 3 && merger.imports.contains({path[0], path[1]})) {
      merger.copy_saved_value({path[0], path[1]}, path[2]);
      path = resolve_keys(merger.json, change);
    }
    if (path[0] == "extends") fail("{}: extends can only be given in the file", change.origin.name);
    merger.add_override(path, parse_json(change.value, change.origin.name), change.origin);
  }
  if (unity_scene_) skipped_objects_ = resolve_skipped_objects(*unity_scene_, merger, *unity_assets_);
  add_remapped_materials(merger, *unity_assets_);
  merger.finish();
  imports_ = std::move(merger.imports);
  json_ = std::make_shared<const Json>(std::move(merger.json));
  origins_ = std::move(merger.origins);
}

bool Document::is_preview() const { return is_previewable_file(files_.back()); }

StringList Document::notes() const {
  StringList notes;
  for (const auto& [path, material] : imports_) {
    const bool has_other_shader = root().at(path[0]).at(path[1]).find("shader").has_value();
    if (!has_other_shader) notes.append_range(material->notes);
  }
  return notes;
}

StringList Document::get_warnings() const {
  if (!unity_scene_) return {};
  StringList warnings = unity_scene_->warnings;
  for (const auto& [name, material] : unity_scene_->materials) {
    if (imports_.contains({"materials", name})) warnings.append_range(material.warnings);
  }
  return warnings;
}

std::map<std::string, std::string> Document::get_source_fingerprints() const {
  return unity_scene_ ? unity_scene_->fingerprints : std::map<std::string, std::string>();
}

Document Document::with(const std::vector<Override>& more) const {
  std::vector<Override> overrides = overrides_;
  overrides.append_range(more);
  return {files_.back(), overrides, *catalog_, unity_assets_};
}

}  // namespace squall
