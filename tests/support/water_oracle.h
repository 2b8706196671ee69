// Double-precision reference formulas for light transport through water.
#pragma once

#include <cmath>
#include <numbers>

#include "core/vector.h"

namespace squall::test {

// Returns the unpolarized transmittance, by Fresnel's sine and tangent laws. `ratio` is the refractive index
// of the transmitted medium divided by that of the incident medium.
inline double compute_fresnel_transmittance(double cos_incident, double ratio) {
  const double incident = std::max(std::acos(std::min(cos_incident, 1.0)), 1e-6);
  if (std::sin(incident) >= ratio) return 0;
  const double refracted = std::asin(std::sin(incident) / ratio);
  const double r_s = std::sin(incident - refracted) / std::sin(incident + refracted);
  const double r_p = std::tan(incident - refracted) / std::tan(incident + refracted);
  return 1 - (r_s * r_s + r_p * r_p) / 2;
}

// Returns a light direction within the sun's disc of angular `diameter` degrees. The mapping from
// (`u_radius`, `u_angle`) in [0, 1]² preserves area.
inline glm::dvec3 sample_sun_disc(const glm::dvec3& center, double diameter, double u_radius,
                                  double u_angle) {
  const glm::dvec3 right = glm::normalize(glm::cross(center, glm::dvec3(0, 0, 1)));
  const double radius = std::tan(diameter * std::numbers::pi / 360) * std::sqrt(u_radius);
  const double angle = 2 * std::numbers::pi * u_angle;
  return glm::normalize(center +
                        radius * (std::cos(angle) * right + std::sin(angle) * glm::cross(center, right)));
}

}  // namespace squall::test
