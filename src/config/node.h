#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "config/json_file.h"
#include "core/error.h"
#include "core/text.h"

namespace squall {

// The source of a value: its name in error messages, and the base directory of its relative paths.
struct Origin {
  std::string name;
  Path directory;

  static Origin from_file(const Path& file) { return {file.string(), file.parent_path()}; }
};

// The keys from the root to a value, with "[n]" for a list index.
using KeyPath = StringList;

// A value has the origin of the longest prefix of its path. The empty path is always present.
using Origins = std::map<KeyPath, Origin>;

// A JSON value with its key path and origin, so that a type or range error reports its source location.
class Node {
 public:
  Node(const Json& value, const Origins& origins, KeyPath path = {});

  const Json& json() const { return *value_; }
  bool is_null() const;
  bool is_object() const;
  bool is_list() const;
  bool is_string() const;
  bool is_number() const;

  bool boolean() const;
  double number() const;
  std::string string() const;
  Path file() const;

  // The index of this string in `choices`, ignoring case.
  int choice(const StringList& choices) const;

  std::vector<Node> items() const;
  StringList keys() const;
  std::optional<Node> find(const std::string& key) const;
  Node at(const std::string& key) const;
  Node at_or(const std::string& key, const Json& fallback) const;

  // Throws "unknown `key_description`; did you mean ...?" for a key that is not in `known`.
  void check_unknown_keys(const StringList& known, std::string_view key_description) const;

  // Throws if "version" is above `newest`.
  void check_version(int newest) const;

  const KeyPath& path() const { return path_; }

  // The path with dots, such as "layers.drops._GridCount".
  std::string label() const;
  const Origin& origin() const;

  // The value as JSON text, truncated for an error message.
  std::string text() const;

  template <class... Args>
  [[noreturn]] void reject(fmt::format_string<Args...> cause, Args&&... args) const {
    fail("{}: {}", get_location(), fmt::format(cause, std::forward<Args>(args)...));
  }

  // Runs `action`, and prefixes its error messages with this node's source location.
  template <class Action>
  auto with_error_context(const Action& action) const {
    try {
      return action();
    } catch (const Error& error) {
      reject("{}", error.what());
    }
  }

 private:
  Node make_child(std::string key, const Json& value) const;
  std::string get_location() const;
  void expect(bool condition, std::string_view expected) const;

  const Json* value_;
  const Origins* origins_;
  KeyPath path_;
};

}  // namespace squall
