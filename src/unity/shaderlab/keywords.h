#pragma once

#include <set>

#include "unity/shaderlab/shaderlab.h"

namespace squall {

using KeywordSet = std::set<std::string>;

// The enabled keywords. A keyword that a pass declares as local ignores the global ones.
struct KeywordState {
  KeywordSet material;
  KeywordSet global;
};

// Enables and disables keywords as Unity's inspector does when a [Toggle], [ToggleOff] or [KeywordEnum]
// property is set to `value`. Other properties have no effect.
void update_keywords(const ShaderProperty& property, float value, KeywordSet& keywords);

}  // namespace squall
