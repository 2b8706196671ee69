#pragma once

#include "image/bitmap.h"
#include "image/color.h"

namespace squall {

// Converts to 8-bit RGB, with sRGB encoding if `space` is linear.
Bitmap to_display_bitmap(const Image& image, ColorSpace space);

// Copies the values without conversion.
Bitmap to_float_bitmap(const Image& image, bool with_alpha = true);

}  // namespace squall
