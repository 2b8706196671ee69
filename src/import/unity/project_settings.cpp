#include "import/unity/project_settings.h"

#include <nlohmann/json.hpp>

#include "config/parameter_schema.h"

namespace squall {

Aliases read_aliases(const Node& node) {
  Aliases aliases;
  for (const std::string& name : node.keys()) aliases[name] = node.at(name).string();
  return aliases;
}

ProjectSettings ProjectSettings::load(const UnityProject& project) {
  ProjectSettings settings{project.root() / "ProjectSettings/squall.json"};
  if (!exists(settings.file)) return settings;
  const Json json = read_json_file(settings.file);
  const Origins origins{{{}, Origin::from_file(settings.file)}};
  const Node root(json, origins);
  root.check_version(1);
  root.check_unknown_keys({"version", "aliases", "effects", "waive"}, "setting of a project");
  settings.aliases = read_aliases(root.at_or("aliases", get_empty_object()));
  settings.effects = read_aliases(root.at_or("effects", get_empty_object()));
  if (const auto list = root.find("waive")) {
    for (const Node& item : list->items()) settings.waivers.push_back(item.string());
  }
  return settings;
}

}  // namespace squall
