#pragma once

#include <string>

#include "image/image.h"

namespace squall {

// Draws one line of `text` centered on (x, y), in DejaVu Sans. `height` is in pixels.
void draw_label(Image& image, int x, int y, const std::string& text, int height, Vec4 color);

}  // namespace squall
