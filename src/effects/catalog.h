#pragma once

#include "scene/effect.h"

namespace squall {

// Returns the effects listed in effects/CMakeLists.txt.
const Catalog& get_effect_catalog();

}  // namespace squall
