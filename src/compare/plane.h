#pragma once

#include "core/buffer.h"
#include "core/vector.h"

namespace squall {

// A single-channel float image, initialized to 0. Each row is padded with zeros, so that SIMD loads can
// extend past its last pixel.
class Plane {
 public:
  static constexpr int kRowPadding = 32;

  explicit Plane(Size size);

  Size size() const { return size_; }
  float* row(int y) { return &values_[static_cast<std::size_t>(y) * (size_.width + kRowPadding)]; }
  const float* row(int y) const {
    return &values_[static_cast<std::size_t>(y) * (size_.width + kRowPadding)];
  }

 private:
  Size size_;
  Buffer<float> values_;
};

// Statistics of a plane, whose values must not be negative.
struct PlaneSummary {
  double sum = 0;
  float max = 0;
  float patch_max = 0;  // The maximum mean of any 4x4 patch.
};

PlaneSummary summarize(const Plane& plane);

}  // namespace squall
