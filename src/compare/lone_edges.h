#pragma once

#include "compare/image_pair.h"

namespace squall {

// Statistics of the pixels whose colors differ by more than kRoundingLevels.
struct ChangedPixels {
  std::size_t count = 0;
  std::size_t lone_edges = 0;  // These pixels are excluded from the other two fields.
  float max_levels = 0;
};

// A lone edge pixel occurs where two rasterizers place an edge on opposite sides of the pixel center. It has
// at most two changed neighbors, and its color in each image is within the range of its 3x3 neighborhood in
// the other.
ChangedPixels find_changed_pixels(const ImagePair& pair, const Plane& level_differences,
                                  bool excludes_lone_edges);

}  // namespace squall
