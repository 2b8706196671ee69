#include "suite/golden_record.h"

#include <nlohmann/json.hpp>
#include <ranges>

namespace squall {
namespace {

using InputValues = std::map<std::string, std::string>;

// Writes one value per line, so that a change is one line of a diff.
std::string format_object(const InputValues& values, bool are_json) {
  StringList lines;
  for (const auto& [path, value] : values) {
    lines.push_back("    " + to_json_text(path) + ": " + (are_json ? value : to_json_text(value)));
  }
  return lines.empty() ? "{}" : "{\n" + join(lines, ",\n") + "\n  }";
}

bool has_descendant(const InputValues& values, const std::string& path) {
  const auto next = values.lower_bound(path + ".");
  return next != values.end() && next->first.starts_with(path + ".");
}

// Returns the layer, material, object or section that contains `path` if it is absent from `values`, or else
// `path`.
std::string get_missing_ancestor(const InputValues& values, const std::string& path) {
  const bool is_named =
      path.starts_with("layers.") || path.starts_with("materials.") || path.starts_with("objects.");
  std::string part = path.substr(0, path.find('.', is_named ? path.find('.') + 1 : 0));
  return has_descendant(values, part) ? path : part;
}

InputValues get_input_values(const SceneInputs& inputs) {
  InputValues values = inputs.assets;
  // Parsing normalizes the notation of numbers.
  for (const auto& [path, json] : inputs.parameters) values[path] = to_json_text(Json::parse(json));
  return values;
}

}  // namespace

GoldenRecord GoldenRecord::parse(std::string_view text, const Path& file) {
  const Json json = parse_json(text, file.string());
  const Origins origins{{{}, Origin::from_file(file)}};
  const Node root(json, origins);
  root.check_version(kVersion);

  GoldenRecord record{root.at("suite").string(), root.at("pixels").string()};
  const Node parameters = root.at("parameters");
  for (const std::string& path : parameters.keys()) {
    record.inputs.parameters[path] = to_json_text(parameters.json()[path]);
  }
  const Node assets = root.at("assets");
  for (const std::string& path : assets.keys()) record.inputs.assets[path] = assets.at(path).string();
  if (const std::optional<Node> clipped = root.find("clipped")) {
    record.clipped = {clipped->at("hash").string(),
                      {clipped->at("r").number(), clipped->at("g").number(), clipped->at("b").number()},
                      clipped->at("mask").string()};
  }
  return record;
}

std::string GoldenRecord::to_text() const {
  StringList members{fmt::format(R"("version": {})", kVersion), R"("suite": )" + to_json_text(suite),
                     R"("pixels": )" + to_json_text(pixel_hash)};
  if (clipped) {
    members.push_back(fmt::format(R"("clipped": {{"hash": "{}", "r": {}, "g": {}, "b": {}, "mask": "{}"}})",
                                  clipped->hash, clipped->level_sums.r, clipped->level_sums.g,
                                  clipped->level_sums.b, clipped->mask_hash));
  }
  members.push_back(R"("assets": )" + format_object(inputs.assets, /*are_json=*/false));
  members.push_back(R"("parameters": )" + format_object(inputs.parameters, /*are_json=*/true));
  return "{\n  " + join(members, ",\n  ") + "\n}\n";
}

std::vector<InputChange> find_input_changes(const SceneInputs& before, const SceneInputs& after) {
  const InputValues old_values = get_input_values(before);
  const InputValues new_values = get_input_values(after);
  std::map<std::string, InputChange> changes;
  for (const auto& [path, value] : old_values) {
    if (const auto found = new_values.find(path); found == new_values.end()) {
      const std::string part = get_missing_ancestor(new_values, path);
      changes[part] = {part, part == path ? value : "(present)", ""};
    } else if (found->second != value) {
      changes[path] = {path, value, found->second};
    }
  }
  for (const auto& [path, value] : new_values) {
    if (old_values.contains(path)) continue;
    const std::string part = get_missing_ancestor(old_values, path);
    changes[part].path = part;
    changes[part].after = part == path ? value : "(present)";
  }

  return {std::from_range, changes | std::views::values};
}

}  // namespace squall
