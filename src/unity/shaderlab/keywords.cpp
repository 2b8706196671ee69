#include "unity/shaderlab/keywords.h"

#include <algorithm>
#include <cstring>

namespace squall {
namespace {

// "KeywordEnum(Flat, Rough Sea)" as KeywordEnum, Flat, Rough_Sea.
StringList split_attribute(std::string attribute) {
  std::ranges::replace(attribute, '(', ',');
  std::erase(attribute, ')');
  StringList tokens;
  for (const std::string& token : split(attribute, ',')) tokens.push_back(join(split_tokens(token), "_"));
  std::erase(tokens, "");
  return tokens;
}

}  // namespace

void update_keywords(const ShaderProperty& property, float value, KeywordSet& keywords) {
  const auto set_keyword = [&](const std::string& keyword, bool is_enabled) {
    keywords.erase(keyword);
    if (is_enabled) keywords.insert(keyword);
  };
  for (const std::string& attribute : property.attributes) {
    const StringList tokens = split_attribute(attribute);
    if (tokens.empty()) continue;
    const std::string drawer =
        tokens[0].substr(tokens[0].starts_with("Material") ? std::strlen("Material") : 0);
    const std::string prefix = to_uppercase(property.name) + "_";
    if (drawer == "Toggle") set_keyword(tokens.size() > 1 ? tokens[1] : prefix + "ON", value != 0);
    if (drawer == "ToggleOff") set_keyword(tokens.size() > 1 ? tokens[1] : prefix + "OFF", value == 0);
    for (std::size_t index = 1; drawer == "KeywordEnum" && index < tokens.size(); ++index)
      set_keyword(prefix + to_uppercase(tokens[index]), std::trunc(value) == static_cast<float>(index - 1));
  }
}

}  // namespace squall
