// The named values and the keywords that a ShaderLab shader receives.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "image/color.h"
#include "image/texture.h"

namespace squall {

struct Properties {
  // One scalar or vector, the four columns of a matrix, or the elements of an array.
  using Numbers = std::vector<Vec4>;
  using Value = std::variant<Numbers, TextureBinding, CubeMapBinding>;

  std::map<std::string, Value> values;
  std::set<std::string> keywords;

  void set(const std::string& name, Value value) { values.insert_or_assign(name, std::move(value)); }
  void set(const std::string& name, Vec4 value) { set(name, Numbers{value}); }
  void set(const std::string& name, Vec3 value) { set(name, Vec4(value, 0)); }
  void set(const std::string& name, Vec2 value) { set(name, Vec4(value, 0, 0)); }
  void set(const std::string& name, Color value) { set(name, value.rgba); }
  void set(const std::string& name, double value) { set(name, Vec4(value, 0, 0, 0)); }
  void set(const std::string& name, const Mat4& value) {
    set(name, Numbers{value[0], value[1], value[2], value[3]});
  }

  void enable(const std::string& keyword, bool is_on) {
    if (is_on) keywords.insert(keyword);
  }

  void update(const Properties& other) {
    for (const auto& [name, value] : other.values) set(name, value);
    keywords.insert(other.keywords.begin(), other.keywords.end());
  }

  std::optional<float> number(const std::string& name) const {
    const auto found = values.find(name);
    const auto* numbers = found == values.end() ? nullptr : std::get_if<Numbers>(&found->second);
    return numbers == nullptr || numbers->empty() ? std::nullopt : std::optional(numbers->front().x);
  }
};

}  // namespace squall
