#pragma once

#include <string>

namespace squall {

// Generates the JSON Schema of scene files from the parameter schemas, for completion and validation in
// editors.
std::string generate_json_schema();

}  // namespace squall
