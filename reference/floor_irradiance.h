// Maps of the direct sunlight that reaches the floor with one refraction.
#pragma once

#include "reference/bundles.h"

namespace squall {

class FloorIrradiance {
 public:
  FloorIrradiance(const TraceScene& scene, const Region& region, Size texels);

  // Returns an unbiased estimate of the irradiance under a white sun of intensity 1. Adds the number of
  // emitted photons to `photon_count`.
  Image estimate(double photons, int seed, std::uint64_t& photon_count) const;

  // Returns the photon count that gives about one photon per texel.
  double get_covering_photon_count() const;

 private:
  const TraceScene& scene_;
  Region region_;
  Size texels_;
  Region source_;
  std::vector<Bundle> bundles_;
};

// Returns the unshadowed irradiance at each texel center, under flat water and a white sun of intensity 1.
// Alpha is the depth, or 0 where there is no floor or no water.
Image compute_flat_water_irradiance(const TraceScene& scene, const Region& region, Size texels);

}  // namespace squall
