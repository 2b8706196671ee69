#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

#include "core/files.h"

namespace squall {

using Json = nlohmann::json;

// Accepts comments and a byte order mark, and rejects duplicate keys and deep nesting. `name` prefixes
// errors.
Json parse_json(std::string_view text, const std::string& name);
Json read_json_file(const Path& file);

// The line number of the deepest of the nested `keys` that `file` contains, or 1.
int find_json_key_line(const Path& file, const std::vector<std::string>& keys);

// Invalid UTF-8, such as in some file names, becomes replacement characters.
std::string to_json_text(const Json& value, int indent = -1);

}  // namespace squall
