#pragma once

#include "core/paths.h"
#include "image/bitmap.h"

namespace squall {

// Returns `color`, the decoded PSD `file`, with the file's first alpha channel if it has no transparency.
// Unity imports that channel, and OpenImageIO skips it.
Bitmap add_psd_alpha_channel(Bitmap color, const Path& file);

}  // namespace squall
