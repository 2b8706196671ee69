#pragma once

#include "scene/effect.h"

namespace squall {

// Models a floating object as a damped spring.
struct Buoyancy {
  float height = 0;
  float damping = 0;
  float period = 0;

  static const SchemaOf<Buoyancy>& get_schema();
};

// The rest height and the waves of a water surface.
struct WaterLevel {
  const Effect* waves = nullptr;  // Null for a flat surface.
  float level = 0;
};

// The position of the object's origin at a time, before buoyancy.
using Trajectory = std::function<Vec3(double time)>;

struct FloatingPose {
  float y = 0;
  Mat3 tilt{1};
};

// The object is released at time 0. Its pose is the convolution of the water's height with the spring's
// impulse response, so frames are independent. `half_extent` is along x and z.
FloatingPose compute_floating_pose(const WaterLevel& water, const Buoyancy& buoyancy,
                                   const Trajectory& trajectory, Vec2 half_extent, double time);

}  // namespace squall
