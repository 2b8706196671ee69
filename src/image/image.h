#pragma once

#include <utility>

#include "core/buffer.h"
#include "core/parallel.h"
#include "core/vector.h"

namespace squall {

// Float RGBA pixels. Row 0 is the top.
class Image {
 public:
  Image() = default;
  explicit Image(Size size) : size_(size), pixels_(size.area()) {}
  Image(Size size, Buffer<Vec4> pixels) : size_(size), pixels_(std::move(pixels)) {}

  // Sets each pixel to get_color(x, y), in parallel.
  template <class Function>
  static Image generate(Size size, const Function& get_color) {
    Image image(size);
    parallel_for(size.height, [&](int y) {
      for (int x = 0; x < size.width; ++x) image.at(x, y) = get_color(x, y);
    });
    return image;
  }

  Size size() const { return size_; }
  Vec4& at(int x, int y) { return pixels_[static_cast<std::size_t>(y) * size_.width + x]; }
  const Vec4& at(int x, int y) const { return pixels_[static_cast<std::size_t>(y) * size_.width + x]; }
  std::span<const Vec4> pixels() const { return pixels_.span(); }

 private:
  Size size_;
  Buffer<Vec4> pixels_;
};

}  // namespace squall
