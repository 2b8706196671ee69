#include "config/node.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

namespace squall {

Node::Node(const Json& value, const Origins& origins, KeyPath path)
    : value_(&value), origins_(&origins), path_(std::move(path)) {}

bool Node::is_null() const { return value_->is_null(); }
bool Node::is_object() const { return value_->is_object(); }
bool Node::is_list() const { return value_->is_array(); }
bool Node::is_string() const { return value_->is_string(); }
bool Node::is_number() const { return value_->is_number(); }

bool Node::boolean() const {
  expect(value_->is_boolean(), "true or false");
  return value_->get<bool>();
}

double Node::number() const {
  expect(is_number(), "a number");
  return value_->get<double>();
}

std::string Node::string() const {
  expect(is_string(), "text in quotes");
  return value_->get<std::string>();
}

Path Node::file() const {
  const std::string literal = string();
  if (std::ranges::any_of(literal, [](unsigned char c) { return c < ' '; })) {
    reject(R"({} contains a control character; write / or \\ for each backslash in a path)", text());
  }
  expect(!literal.empty(), "a path");
  return resolve_path(origin().directory, literal);
}

int Node::choice(const StringList& choices) const {
  expect(is_string(), "one of " + join(choices, ", "));
  const std::string literal = to_lowercase(string());
  const auto found =
      std::ranges::find_if(choices, [&](const std::string& name) { return to_lowercase(name) == literal; });
  if (found == choices.end()) reject("{} is unknown; {}", text(), suggest_name(literal, choices));
  return static_cast<int>(found - choices.begin());
}

std::vector<Node> Node::items() const {
  expect(is_list(), "a list in [ ]");
  std::vector<Node> result;
  for (const Json& item : *value_) result.push_back(make_child(fmt::format("[{}]", result.size()), item));
  return result;
}

StringList Node::keys() const {
  expect(is_object(), "an object in { }");
  StringList result;
  for (const auto& entry : value_->items()) result.push_back(entry.key());
  return result;
}

std::optional<Node> Node::find(const std::string& key) const {
  expect(is_object(), "an object in { }");
  const auto found = value_->find(key);
  if (found == value_->end() || found->is_null()) return std::nullopt;
  return make_child(key, *found);
}

Node Node::at(const std::string& key) const {
  std::optional<Node> found = find(key);
  if (!found) reject("\"{}\" is missing", key);
  return *std::move(found);
}

Node Node::at_or(const std::string& key, const Json& fallback) const {
  std::optional<Node> found = find(key);
  return found ? *std::move(found) : make_child(key, fallback);
}

void Node::check_unknown_keys(const StringList& known, std::string_view key_description) const {
  for (const std::string& key : keys()) {
    if (!std::ranges::contains(known, key)) {
      make_child(key, (*value_)[key]).reject("unknown {}; {}", key_description, suggest_name(key, known));
    }
  }
}

void Node::check_version(int newest) const {
  const std::optional<Node> version = find("version");
  if (!version) return;
  const double number = version->number();
  version->expect(number >= 1 && number == std::floor(number), "an integer of at least 1");
  if (number > newest) {
    version->reject("{} is newer than version {}, which this squall reads; upgrade squall", number, newest);
  }
}

std::string Node::label() const {
  std::string result;
  for (const std::string& key : path_) result += (result.empty() || key.starts_with('[') ? "" : ".") + key;
  return result;
}

const Origin& Node::origin() const {
  for (KeyPath path = path_;; path.pop_back()) {
    if (const auto found = origins_->find(path); found != origins_->end()) return found->second;
  }
}

std::string Node::text() const {
  constexpr std::size_t kMaxLength = 80;
  const std::string json_text = to_json_text(*value_);
  return json_text.size() > kMaxLength ? json_text.substr(0, kMaxLength) + "..." : json_text;
}

Node Node::make_child(std::string key, const Json& value) const {
  KeyPath path = path_;
  path.push_back(std::move(key));
  return {value, *origins_, std::move(path)};
}

std::string Node::get_location() const {
  return path_.empty() ? origin().name : origin().name + ": " + label();
}

void Node::expect(bool condition, std::string_view expected) const {
  if (!condition) reject("expected {}, but found {}", expected, text());
}

}  // namespace squall
