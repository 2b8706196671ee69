#pragma once

#include <nlohmann/json.hpp>

#include "config/json_file.h"

namespace squall {

// Returns the member `key` of `json`, or null if there is none or `json` is not an object.
inline const Json& get_member(const Json& json, std::string_view key) {
  static const Json kNull;
  return json.contains(key) ? json[key] : kNull;
}

}  // namespace squall
