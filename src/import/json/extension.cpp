#include "import/json/extension.h"

#include <nlohmann/json.hpp>

namespace squall {
namespace {

std::string make_relative_path(const Path& directory, const Path& file) {
  return proximate(absolute(file), absolute(directory / ".")).generic_string();
}

// The JSON of `node` with its file paths made relative to `directory`.
Json rebase_paths(const Path& directory, const Node& node) {
  Json json = node.json();
  std::error_code ignored_error;
  if (node.is_string() && Path(node.string()).has_extension() &&
      is_regular_file(node.file(), ignored_error)) {
    return make_relative_path(directory, node.file());
  }
  for (const std::string& key : node.is_object() ? node.keys() : StringList())
    json[key] = rebase_paths(directory, node.at(key));
  for (std::size_t index = 0; const Node& item : node.is_list() ? node.items() : std::vector<Node>())
    json[index++] = rebase_paths(directory, item);
  return json;
}

// The JSON merge patch that turns `before` into `after`.
Json compute_merge_patch(const Json& before, const Node& after, const Path& directory) {
  // A different effect or fog mode replaces the whole object.
  const auto is_new = [&](const char* key) {
    return before.value(key, Json()) != after.json().value(key, Json());
  };
  if (is_new("effect") || (after.label() == "fog" && is_new("mode"))) return rebase_paths(directory, after);

  Json patch = Json::object();
  for (const auto& item : before.items()) {
    if (!after.find(item.key())) patch[item.key()] = nullptr;
  }
  for (const std::string& key : after.keys()) {
    const Node value = after.at(key);
    const Json old = before.value(key, Json());
    if (old == value.json() || key == "preset") continue;
    patch[key] = old.is_object() && value.is_object() ? compute_merge_patch(old, value, directory)
                                                      : rebase_paths(directory, value);
  }
  return patch;
}

}  // namespace

void check_extension_target(const Document& document, const Path& file) {
  if (get_lowercase_extension(file) != ".json") fail("{}: a scene's name ends in .json", file.string());
  for (const Path& source : document.files()) {
    if (exists(file) && equivalent(source, file)) {
      fail("{}: the new scene extends this file, so it cannot replace it; choose another name",
           file.string());
    }
  }
}

void write_extension(const Document& document, const Path& file) {
  check_extension_target(document, file);
  const Path directory = absolute(file).parent_path();
  const Document original(document.files().back(), {}, document.catalog());
  Json scene = compute_merge_patch(original.root().json(), document.root(), directory);
  scene["version"] = kSceneVersion;
  scene["extends"] = make_relative_path(directory, document.files().back());
  write_file(file, to_json_text(scene, 2) + "\n");
}

}  // namespace squall
