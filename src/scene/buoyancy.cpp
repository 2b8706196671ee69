#include "scene/buoyancy.h"

#include "geometry/transform.h"
#include "simd/scalar.h"

namespace squall {
namespace {

constexpr int kSamplesPerPeriod = 24;

// The impulse response is truncated once it has decayed by e to this power.
constexpr float kDecayExponent = 8;

// The water's mean height and its slopes along x and z, over the object's extent.
Vec3 sample_water(const Effect* waves, Vec3 position, Vec2 half_extent, double time) {
  if (waves == nullptr) return Vec3(0);
  const Vec2 center(position.x, position.z);
  const Vec2 along_x(half_extent.x, 0);
  const Vec2 along_z(0, half_extent.y);
  const std::vector<float> h = waves->compute_wave_heights(
      {center, center - along_x, center + along_x, center - along_z, center + along_z}, time);
  return {(2 * h[0] + h[1] + h[2] + h[3] + h[4]) / 6, (h[2] - h[1]) / (2 * half_extent.x),
          (h[4] - h[3]) / (2 * half_extent.y)};
}

}  // namespace

const SchemaOf<Buoyancy>& Buoyancy::get_schema() {
  using T = Buoyancy;
  static const auto kSchema =
      SchemaOf<T>("setting")
          .add("float_height", &T::height, "0",
               "Rest height of a floating object's origin above the water, in meters.")
          .add("float_damping", &T::damping, "0.5",
               "Damping ratio of a floating object. A lower value oscillates longer.", {.range = {0.05, 1}})
          .add("float_period", &T::period, "1", "Oscillation period of a floating object, in seconds.",
               {.range = {0.01, 100}});
  return kSchema;
}

FloatingPose compute_floating_pose(const WaterLevel& water, const Buoyancy& buoyancy,
                                   const Trajectory& trajectory, Vec2 half_extent, double time) {
  const float decay = buoyancy.damping * kTwoPi / buoyancy.period;
  // The lower bound keeps the formulas valid at critical damping.
  const float angular_frequency =
      math::max(math::sqrt(1 - math::square(buoyancy.damping)), 1e-3F) * kTwoPi / buoyancy.period;

  const float step = buoyancy.period / kSamplesPerPeriod;
  Vec3 sum(0);
  float total = 0;
  for (int sample = 1; sample <= math::to_int(kDecayExponent / decay / step); ++sample) {
    const float delay = step * static_cast<float>(sample);
    const float impulse_response = math::exp(-decay * delay) * math::sin(angular_frequency * delay);
    sum += impulse_response *
           sample_water(water.waves, trajectory(time - delay), glm::max(half_extent, 0.01F), time - delay);
    total += impulse_response;
  }
  const Vec3 response = sum / total;

  const auto elapsed = static_cast<float>(std::max(time, 0.0));
  const float transient =
      math::exp(-decay * elapsed) * (math::cos(angular_frequency * elapsed) +
                                     decay / angular_frequency * math::sin(angular_frequency * elapsed));
  const Vec3 up = normalize_safely({-response.y * (1 - transient), 1, -response.z * (1 - transient)});
  const Vec3 right = normalize_safely({up.y, -up.x, 0});
  return {math::lerp(water.level + response.x + buoyancy.height, trajectory(0).y, transient),
          {right, up, glm::cross(right, up)}};
}

}  // namespace squall
