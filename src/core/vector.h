// Small scalar vectors. GLM supplies the algebra only: its trigonometry calls libm, which varies by system.
#pragma once

#include <cstddef>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/matrix.hpp>
#include <limits>

namespace squall {

using Vec2 = glm::vec2;
using Vec3 = glm::vec3;
using Vec4 = glm::vec4;
using Mat3 = glm::mat3;
using Mat4 = glm::mat4;

constexpr float kPi = 3.14159265358979F;
constexpr float kTwoPi = 2 * kPi;
constexpr float kInfinity = std::numeric_limits<float>::infinity();
constexpr float kNan = std::numeric_limits<float>::quiet_NaN();

struct Size {
  int width = 0;
  int height = 0;

  std::size_t area() const { return static_cast<std::size_t>(width) * height; }
  Vec2 extent() const { return {width, height}; }
  bool operator==(const Size&) const = default;

  // Scales the size down, preserving the aspect ratio, until neither dimension exceeds `max_side`.
  Size shrink_to_fit(float max_side) const {
    const glm::ivec2 sides =
        glm::max(glm::round(extent() * glm::min(1.0F, max_side / glm::max(extent().x, extent().y))), 1.0F);
    return {sides.x, sides.y};
  }
};

template <class Integer>
constexpr Integer divide_rounding_up(Integer count, Integer step) {
  return (count + step - 1) / step;
}

}  // namespace squall
