// Arbitrary output variables: images of a scene other than its color.
#pragma once

#include <string>

#include "scene/scene.h"

namespace squall {

struct Aov {
  enum class Kind {
    kColor,
    kDepth,     // Eye depth of the opaque scene, in meters.
    kNormal,    // World normals of the opaque scene; all zero where there is none.
    kOverdraw,  // The number of fragments written at each pixel.
    kCoverage,  // The fraction of each pixel that a layer covers.
  };

  Kind kind = Kind::kColor;
  std::string layer;

  // `name` is "depth", "normal", "overdraw" or the name of one of the scene's layers.
  static Aov from_name(const std::string& name, const Scene& scene);
};

// These change `draw` to add 1 for each fragment, or to accumulate its alpha in every channel.
void count_fragments(DrawCall& draw);
void measure_coverage(DrawCall& draw);

// Maps the values of an AOV to colors for an 8-bit file.
Image visualize_aov(const Aov& aov, const Image& values, const View& view);

}  // namespace squall
