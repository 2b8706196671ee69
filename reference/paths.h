// Path tracing from the camera or from the floor. Paths rarely hit a small sun through a water surface, so
// they sample that light from a LightMap. All values are pi times radiance, as in the rasterizer.
#pragma once

#include "reference/light_map.h"
#include "reference/trace_scene.h"

namespace squall {

struct PathSettings {
  int samples = 1;  // Per pixel.
  int bounces = 0;
  int seed = 0;
};

struct CameraLight {
  Image direct;    // Sunlight and emission at the first diffuse hit, and the sky.
  Image indirect;  // Ambient light and bounces.
  Image glints;    // The sun's disk, reflected or refracted by the water.
};

CameraLight trace_camera_paths(const TraceScene& scene, const LightMap& map, Size size,
                               const PathSettings& settings);

// Returns the irradiance from ambient and indirect light on the floor of `region`.
Image trace_floor_paths(const TraceScene& scene, const LightMap& map, const Region& region, Size texels,
                        const PathSettings& settings);

}  // namespace squall
