// The FLIP metric: the perceived difference at each pixel, from 0 to 1, when alternating between two images.
// See Andersson, Nilsson, Akenine-Möller, Oskarsson, Åström and Fairchild, 2020; for HDR, Andersson, Nilsson,
// Shirley and Akenine-Möller, 2021.
#pragma once

#include "compare/flip_settings.h"
#include "compare/image_pair.h"

namespace squall {

// Returns the error map, using HDR-FLIP if either image has float samples. `differences` must be nonzero
// wherever the colors differ. Tiles with no difference within the filter radius are skipped, as their error
// is 0.
Plane compute_flip(const ImagePair& pair, const Plane& differences, const FlipSettings& settings);

}  // namespace squall
