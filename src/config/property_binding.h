// Converts each parameter type to a ShaderLab property. A setting such as foam_style becomes _FoamStyle.
#pragma once

#include "config/properties.h"
#include "config/values.h"

namespace squall {

inline std::string get_property_name(const std::string& key) {
  return key.starts_with('_') || key == to_uppercase(key) ? key : "_" + to_pascal_case(key);
}

// The name of the toggle property that is 1 if the optional parameter `key` is set.
inline std::string get_presence_toggle_name(const std::string& key) {
  return "_Use" + get_property_name(key).substr(1);
}

template <class T>
void bind_properties(const T& value, const std::string& key, Properties& properties) {
  if constexpr (std::is_enum_v<T> || std::is_same_v<T, bool>) {
    properties.set(get_property_name(key), static_cast<int>(value));
  } else if constexpr (requires { value.texture.texture; }) {
    properties.set(get_property_name(key), value.texture);
  } else if constexpr (requires { properties.set(key, value); }) {
    properties.set(get_property_name(key), value);
  }
}

template <class T>
void bind_properties(const std::optional<T>& value, const std::string& key, Properties& properties) {
  properties.set(get_presence_toggle_name(key), value ? 1 : 0);
  if (value) bind_properties(*value, key, properties);
}

}  // namespace squall
