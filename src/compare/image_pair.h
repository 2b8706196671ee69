#pragma once

#include <span>

#include "compare/plane.h"
#include "image/bitmap.h"

namespace squall {

// Two images of equal size, and an optional mask.
struct ImagePair {
  const Bitmap& reference;
  const Bitmap& test;
  const Plane* ignored = nullptr;  // Nonzero for each pixel that the mask excludes.

  Size size() const { return reference.size(); }
  bool has_floats() const {
    return reference.type() == SampleType::kFloat || test.type() == SampleType::kFloat;
  }
  bool is_ignored(int x, int y) const { return ignored != nullptr && ignored->row(y)[x] != 0; }

  // Reads a row of `side`. Ignored pixels read as 0 in both images, so they affect no measurement.
  void read_rgba(const Bitmap& side, int x, int y, std::span<Vec4> row, bool from_srgb = false) const {
    side.read_rgba(x, y, row, from_srgb);
    for (int i = 0; ignored != nullptr && i < std::ssize(row); ++i) {
      if (is_ignored(x + i, y)) row[i] = Vec4(0);
    }
  }

  // Like read_rgba(), but decodes integer samples from sRGB.
  void read_linear(const Bitmap& side, int x, int y, std::span<Vec4> row) const {
    read_rgba(side, x, y, row, side.type() != SampleType::kFloat);
  }
};

}  // namespace squall
