// Traces the sunlight that the water refracts or reflects into a LightMap, which the path tracer samples.
#pragma once

#include "reference/bundles.h"
#include "reference/light_map.h"

namespace squall {

class LightPass {
 public:
  // Scales up the result of `get_cell_size` if the light map would exceed its memory limit.
  LightPass(const TraceScene& scene, const CellSizeFunction& get_cell_size);

  // Returns an unbiased estimate for a white sun of intensity 1. Adds the number of emitted photons to
  // `photon_count`.
  LightMap estimate(double photons_per_cell, int seed, std::uint64_t& photon_count) const;

 private:
  float get_cell_size_below(const Region& patch) const;
  void add_patches(const Region& patch, std::vector<Region>& patches) const;

  const TraceScene& scene_;
  CellSizeFunction get_cell_size_;
  std::optional<LightMapLayout> layout_;
  std::vector<Bundle> bundles_;
};

}  // namespace squall
