#include "compare/heat_map.h"

#include <vector>

#include "image/label.h"
#include "simd/scalar.h"

namespace squall {

Vec4 get_error_color(float error) { return get_heat_color(math::sqrt(error)); }

Image draw_heat_map(const Bitmap& reference, const Bitmap& test, const Comparison& comparison,
                    const MaskImage* mask) {
  const ImagePair pair{reference, test, mask != nullptr ? &mask->ignored : nullptr};
  const Size size = pair.size();
  Image image(size);
  parallel_for(size.height, [&](int y) {
    std::vector<Vec4> reference_row(size.width);
    std::vector<Vec4> test_row(size.width);
    pair.read_rgba(reference, 0, y, reference_row);
    pair.read_rgba(test, 0, y, test_row);
    for (int x = 0; x < size.width; ++x) {
      float error = std::max(comparison.flip ? comparison.flip->row(y)[x] : 0,
                             std::abs(reference_row[x].a - test_row[x].a));
      if (std::isnan(glm::dot(reference_row[x], Vec4(0)) + glm::dot(test_row[x], Vec4(0)))) error = 1;

      const float luminance = math::saturate(math::luminance(reference_row[x]));
      const float background =
          0.3F * (reference.type() == SampleType::kFloat ? math::sqrt(luminance) : luminance);
      const Vec4 hatching(Vec3((x + y) % 8 < 2 ? 0.25F : 0.1F), 1);
      // Small nonzero errors are raised to this value, so that they remain visible.
      constexpr float kMinDisplayedError = 0.01F;
      const Vec4 color = error > 1e-6F ? get_error_color(std::max(error, kMinDisplayedError)) : Vec4(0);
      image.at(x, y) = pair.is_ignored(x, y)
                           ? hatching
                           : glm::max(color, Vec4(Vec3(background * math::saturate(1 - 20 * error)), 1));
    }
  });
  return image;
}

Image add_legend(const Image& heat_map) {
  constexpr int kMinWidth = 280;
  const Size map_size = heat_map.size();
  const int width = std::max(map_size.width, kMinWidth);
  const int line_height = std::max(12, width / 70);
  const int bar_left = 4 * line_height;
  const int bar_width = width - 6 * line_height;
  const auto get_bar_fraction = [&](int x) {
    return static_cast<float>(x - bar_left) / static_cast<float>(bar_width);
  };

  Image image = Image::generate({width, map_size.height + 7 * line_height / 2}, [&](int x, int y) {
    if (x < map_size.width && y < map_size.height) return heat_map.at(x, y);
    const bool is_on_bar = get_bar_fraction(x) >= 0 && get_bar_fraction(x) <= 1 &&
                           y >= map_size.height + line_height / 2 &&
                           y < map_size.height + 3 * line_height / 2;
    return is_on_bar ? get_error_color(math::square(get_bar_fraction(x))) : Vec4(0.14F, 0.14F, 0.16F, 1);
  });
  const Vec4 text_color(0.9F, 0.9F, 0.9F, 1);
  draw_label(image, bar_left / 2, map_size.height + line_height, "FLIP", line_height, text_color);
  for (const float tick : {0.0F, 0.05F, 0.2F, 0.5F, 1.0F}) {
    const int x = bar_left + math::to_int(math::sqrt(tick) * static_cast<float>(bar_width));
    draw_label(image, x, map_size.height + 5 * line_height / 2, fmt::format("{}", tick), line_height,
               text_color);
  }
  return image;
}

}  // namespace squall
