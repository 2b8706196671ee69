#include "image/color.h"

#include <algorithm>
#include <array>
#include <vector>

#include "simd/scalar.h"

namespace squall {

Vec4 decode_color(Vec4 inspector_color, ColorSpace space) {
  if (space == ColorSpace::kGamma) return inspector_color;
  const auto decode = [](float c) { return c > 1 ? math::pow(c, 2.2F) : math::srgb_to_linear(c); };
  return {decode(inspector_color.r), decode(inspector_color.g), decode(inspector_color.b), inspector_color.a};
}

const Vec4* SrgbSteps::get_table() {
  static const std::vector<Vec4> kSteps = [] {
    const auto get_level = [](std::uint32_t bits) {
      return math::to_level(math::linear_to_srgb(math::as_float(bits)));
    };
    const auto get_linear_value = [](int level) {
      return math::srgb_to_linear(static_cast<float>(level) / 255.0F);
    };
    std::vector<Vec4> intervals;
    for (std::uint32_t first = math::as_uint(kMinValue); first <= math::as_uint(1.0F);
         first += 1U << kDroppedBits) {
      const int level = get_level(first);
      std::uint32_t last_of_level = first;
      for (std::uint32_t stride = 1U << (kDroppedBits - 1); stride > 0; stride /= 2)
        last_of_level += get_level(last_of_level + stride) == level ? stride : 0;
      intervals.emplace_back(math::as_float(last_of_level + 1), get_linear_value(level),
                             get_linear_value(level + 1), level);
    }
    return intervals;
  }();
  return kSteps.data();
}

Vec4 get_heat_color(float amount) {
  static const std::array<Vec3, 6> kStops{{{0, 0, 0},
                                           {0.22F, 0.08F, 0.45F},
                                           {0.56F, 0.15F, 0.5F},
                                           {0.87F, 0.29F, 0.38F},
                                           {0.99F, 0.62F, 0.35F},
                                           {1, 0.98F, 0.75F}}};
  const float position = math::saturate(amount) * (kStops.size() - 1);
  const std::size_t below = std::min(static_cast<std::size_t>(position), kStops.size() - 2);
  return {glm::mix(kStops[below], kStops[below + 1], position - static_cast<float>(below)), 1};
}

}  // namespace squall
