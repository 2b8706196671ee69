#include "import/model/triangulation.h"

#include <algorithm>
#include <numeric>

namespace squall {
namespace {

// The diagonal of a concave quad must start at its reflex corner, where it points away from the edges'
// bisector.
std::vector<TriangleIndices> triangulate_quad(std::span<const glm::dvec3> corners) {
  std::uint32_t first = 0;
  for (std::uint32_t index = 0; index < 4; ++index) {
    const auto get_direction = [&](std::uint32_t offset) {
      return glm::normalize(corners[(index + offset) % 4] - corners[index]);
    };
    if (glm::dot(get_direction(1) + get_direction(3), get_direction(2)) < 0) {
      first = index;
      break;
    }
  }
  return {{first, (first + 1) % 4, (first + 2) % 4}, {first, (first + 2) % 4, (first + 3) % 4}};
}

class EarClipper {
 public:
  explicit EarClipper(std::span<const glm::dvec3> corners) : corners_(corners), remaining_(corners.size()) {
    std::ranges::iota(remaining_, 0U);
    for (std::size_t index = 2; index < corners.size(); ++index)
      normal_ += glm::cross(corners[index - 1] - corners[0], corners[index] - corners[0]);
  }

  std::vector<TriangleIndices> triangulate() && {
    std::vector<TriangleIndices> triangles;
    std::size_t tip = 0;
    for (std::size_t rejected_count = 0; remaining_.size() > 3 && rejected_count < remaining_.size();) {
      const std::size_t count = remaining_.size();
      tip %= count;
      const TriangleIndices triangle{remaining_[(tip + count - 1) % count], remaining_[tip],
                                     remaining_[(tip + 1) % count]};
      if (is_ear(triangle)) {
        triangles.push_back(triangle);
        remaining_.erase(remaining_.begin() + static_cast<std::ptrdiff_t>(tip));
        rejected_count = 0;
      } else {
        ++tip;
        ++rejected_count;
      }
    }
    // More than one triangle remains only if the polygon is degenerate or intersects itself.
    for (std::size_t index = 2; index < remaining_.size(); ++index)
      triangles.push_back({remaining_[0], remaining_[index - 1], remaining_[index]});
    return triangles;
  }

 private:
  // Positive if the three corners have the polygon's winding.
  double compute_orientation(std::uint32_t a, std::uint32_t b, std::uint32_t c) const {
    return glm::dot(normal_, glm::cross(corners_[b] - corners_[a], corners_[c] - corners_[a]));
  }

  bool is_ear(const TriangleIndices& triangle) const {
    const auto [a, b, c] = triangle;
    const auto is_inside = [&](std::uint32_t index) {
      // Positions are compared, because a polygon with a hole passes through some of them twice.
      const glm::dvec3& position = corners_[index];
      return position != corners_[a] && position != corners_[b] && position != corners_[c] &&
             compute_orientation(c, a, index) >= 0 && compute_orientation(a, b, index) >= 0 &&
             compute_orientation(b, c, index) >= 0;
    };
    return compute_orientation(a, b, c) > 0 && std::ranges::none_of(remaining_, is_inside);
  }

  std::span<const glm::dvec3> corners_;
  std::vector<std::uint32_t> remaining_;
  glm::dvec3 normal_{0};
};

}  // namespace

std::vector<TriangleIndices> triangulate_polygon(std::span<const glm::dvec3> corners) {
  return corners.size() == 4 ? triangulate_quad(corners) : EarClipper(corners).triangulate();
}

}  // namespace squall
