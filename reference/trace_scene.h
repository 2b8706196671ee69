#pragma once

#include <memory>

#include "reference/geometry.h"
#include "reference/water_surface.h"

namespace squall {

struct SunDisk {
  Vec3 direction{0};  // The direction in which light from the center travels.

  // The axes of the disk. Their length is the sine of its angular radius.
  Vec3 across{0};
  Vec3 along{0};

  explicit SunDisk(const Sun& sun);

  float get_sine_of_radius() const { return glm::length(across); }
};

// The tracer's representation of a Scene, which must outlive it.
struct TraceScene {
  const World* world;
  SunDisk sun;
  std::shared_ptr<const Geometry> geometry;
  WaterSurface water;

  // Cached from `water`.
  Vec2 max_slope = water.compute_max_slope();
  float min_wavelength = water.compute_min_wavelength();

  // Throws Error if `scene` has no water, no surface beneath the water, or the sun below the horizon.
  static TraceScene from_scene(const Scene& scene);

  TraceScene with_water(WaterSurface new_water) const { return {world, sun, geometry, std::move(new_water)}; }

  // Returns the bounds of the upward-facing surfaces below the water in `region`. Throws Error if there are
  // none.
  Bounds get_floor_bounds(const Region& region) const;
};

}  // namespace squall
