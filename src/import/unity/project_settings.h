#pragma once

#include "config/node.h"
#include "unity/assets/project.h"

namespace squall {

// Maps a project's property names to an effect's keys.
using Aliases = std::map<std::string, std::string>;
Aliases read_aliases(const Node& node);

// The optional file ProjectSettings/squall.json.
struct ProjectSettings {
  Path file;
  Aliases aliases;
  std::map<std::string, std::string> effects;  // Maps shader names to effect names.
  StringList waivers;

  static ProjectSettings load(const UnityProject& project);
};

}  // namespace squall
