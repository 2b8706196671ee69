// Image and bounding-box measurements that several rules use.
#pragma once

#include <algorithm>

#include "geometry/mesh.h"
#include "image/image.h"

namespace squall {

// The maximum absolute difference over the RGB channels.
inline float compute_color_distance(Vec4 a, Vec4 b) {
  return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)});
}

// The fraction of the pixel indices of `image` that satisfy `predicate`, which is called once for each, in
// order.
template <class Predicate>
double compute_pixel_fraction(const Image& image, const Predicate& predicate) {
  std::size_t count = 0;
  for (std::size_t index = 0; index < image.pixels().size(); ++index) count += predicate(index) ? 1 : 0;
  return static_cast<double>(count) / static_cast<double>(image.pixels().size());
}

inline double compute_changed_fraction(const Image& a, const Image& b) {
  return compute_pixel_fraction(a, [&](std::size_t index) {
    return compute_color_distance(a.pixels()[index], b.pixels()[index]) != 0;
  });
}

// The area of the intersection of `a` and `b` in the XZ plane, in square meters.
inline float compute_overlap_area(const Bounds& a, const Bounds& b) {
  const Vec3 extent = glm::max(glm::min(a.high, b.high) - glm::max(a.low, b.low), 0.0F);
  return extent.x * extent.z;
}

}  // namespace squall
