// Bakes traced caustics on an unshadowed, level floor into a tiling texture or a looping flipbook.
#pragma once

#include "image/bitmap.h"
#include "import/json/document.h"
#include "reference/caustics/looped_waves.h"
#include "scene/scene.h"

namespace squall {

struct BakeRequest {
  int texels = 256;  // The width and height of a frame.
  int frame_count = 1;
  std::optional<float> tile;
  std::optional<float> loop;
  std::optional<float> depth;  // By default, the median depth of the floor.
  double error = 0.01;
  bool shows_progress = false;
};

struct Bake {
  LoopedWaves waves;
  float depth = 0;
  Size grid;    // Columns and rows of frames.
  Image sheet;  // The frames' gain, in row-major order. In a frame, u is along x and v is along z.

  // The mean difference across the frame edges, and from the last frame to the first, divided by the adjacent
  // differences. Both are near 1 without a seam.
  double seam_in_space = 0;
  std::optional<double> seam_in_time;

  static Bake from_scene(const Scene& scene, const BakeRequest& request);

  // A float bitmap stores the gain. An 8-bit one stores gain / get_peak_gain(), sRGB-encoded.
  float get_peak_gain() const;
  Bitmap to_bitmap(bool as_floats) const;

  // Returns the overrides that make the caustics effect of `material` sample the bake from `file`.
  std::vector<Override> make_overrides(const std::string& material, const Path& file) const;
};

}  // namespace squall
