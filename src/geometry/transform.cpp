#include "geometry/transform.h"

#include "simd/scalar.h"

namespace squall {

Mat3 make_euler_rotation(Vec3 degrees) {
  const Vec2 x = math::direction_from_degrees(degrees.x);
  const Vec2 y = math::direction_from_degrees(degrees.y);
  const Vec2 z = math::direction_from_degrees(degrees.z);
  const Mat3 pitch({1, 0, 0}, {0, x.x, x.y}, {0, -x.y, x.x});
  const Mat3 yaw({y.x, 0, -y.y}, {0, 1, 0}, {y.y, 0, y.x});
  const Mat3 roll({z.x, z.y, 0}, {-z.y, z.x, 0}, {0, 0, 1});
  return yaw * pitch * roll;
}

Mat3 make_look_rotation(Vec3 forward) {
  const bool is_vertical = forward.x == 0 && forward.z == 0;
  const Vec3 right = is_vertical ? Vec3(1, 0, 0) : normalize_safely({forward.z, 0, -forward.x});
  return {right, glm::cross(normalize_safely(forward), right), normalize_safely(forward)};
}

Mat4 compose_transform(Vec3 position, const Mat3& rotation, Vec3 scale) {
  return {Vec4(rotation[0] * scale.x, 0), Vec4(rotation[1] * scale.y, 0), Vec4(rotation[2] * scale.z, 0),
          Vec4(position, 1)};
}

Mat3 make_normal_matrix(const Mat4& transform) {
  const glm::dmat3 m(transform);
  const glm::dmat3 cofactors(glm::cross(m[1], m[2]), glm::cross(m[2], m[0]), glm::cross(m[0], m[1]));
  const double size = glm::length(cofactors[0]) + glm::length(cofactors[1]) + glm::length(cofactors[2]);
  return size > 0 ? Mat3(cofactors * ((is_mirrored(transform) ? -3 : 3) / size)) : Mat3(1);
}

bool is_mirrored(const Mat4& transform) { return glm::determinant(glm::dmat3(transform)) < 0; }

}  // namespace squall
