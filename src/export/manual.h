// Formats the parameter schemas as JSON, plain text and Markdown.
#pragma once

#include <string>

#include "scene/effect.h"

namespace squall {

Json format_effect_json(const EffectType& type);
std::string format_effect_text(const EffectType& type);

// Returns the text of docs/reference.md, which lists every key of a scene and of each effect.
std::string generate_reference_page();

}  // namespace squall
