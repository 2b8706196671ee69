#pragma once

#include <array>
#include <optional>

#include "image/image_file.h"

namespace squall {

// Returns two bitmaps of equal size that hold the pixels outside the display windows of `reference` and
// `test`, and 0 elsewhere. Returns nullopt if neither file has such pixels.
std::optional<std::array<Bitmap, 2>> extract_overscan(const ImageFile& reference, const ImageFile& test);

}  // namespace squall
