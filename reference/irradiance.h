// Irradiance on the first diffuse surface below the water, seen from straight above.
#pragma once

#include "reference/trace_scene.h"

namespace squall {

struct TraceRequest {
  static constexpr std::size_t kMaxTexels = std::size_t{4096} * 4096;
  static constexpr int kMaxBounces = 256;

  Region region;
  Size texels;
  int bounces = 0;  // 0 gives refracted sunlight only. A larger count adds ambient and indirect light.
  double error = 0.01;
  double seconds = 600;
  double photons = 1e15;
  bool shows_progress = false;
};

struct IrradianceMap {
  enum class StopReason { kError, kSeconds, kPhotons };

  Image irradiance;
  Image standard_error;
  double mean = 0;
  double error = 0;  // The estimated RMS error of a texel, divided by `mean`.
  std::uint64_t photons = 0;
  double seconds = 0;
  StopReason stop_reason = StopReason::kError;
};

// The result is deterministic for any thread count, unless request.seconds expires.
IrradianceMap trace_irradiance(const TraceScene& scene, const TraceRequest& request);

// Estimates the RMS difference between the irradiance at a point and its texel's average, divided by
// map.mean.
double estimate_texel_bias(const IrradianceMap& map);

}  // namespace squall
