// The procedural textures that "builtin:NAME" selects. They contain linear data, not sRGB color.
#pragma once

#include <string_view>

#include "core/text.h"
#include "image/image.h"

namespace squall {

StringList get_builtin_texture_names();
Image generate_builtin_texture(std::string_view name);

}  // namespace squall
