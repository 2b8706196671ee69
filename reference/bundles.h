// Sunlight through one patch of water can hit only a few facets. A Bundle lists them, so that most photons
// need no Embree query. A photon that leaves the bundle's bounds falls back to Embree, so the lists do not
// affect the result.
#pragma once

#include <optional>
#include <vector>

#include "reference/trace_scene.h"

namespace squall {

struct Bundle {
  using Facets = std::optional<std::vector<int>>;  // Nullopt if there are too many to list.

  Region patch;
  BoundingSphere entry;      // Bounds the water surface of the patch.
  BoundingSphere footprint;  // Bounds the expected hit points.
  Facets occluders;          // The facets between the sun and `entry`.
  Facets receivers;          // The facets between `entry` and `footprint`.
  Facets covers;             // The facets that may hide `footprint` from above.
  float path_length = 0;     // The distance from `entry` to `footprint`.
};

// Subdivides each patch until its facet lists are short, or its side is `min_side_fraction` of the original.
std::vector<Bundle> plan_bundles(const TraceScene& scene, const std::vector<Region>& patches,
                                 float min_side_fraction);

// Returns the region of the water through which sunlight can reach `box` with one refraction.
Region find_source_region(const TraceScene& scene, const Bounds& box);

// The sampling pattern of one bundle: `packet_count` packets of surface points, each lit from
// `direction_count` points on the sun's disk.
struct Emission {
  std::uint64_t packet_count = 1;
  int direction_count = 1;
  int seed = 0;

  static constexpr int kMaxDirections = 64;

  std::uint64_t get_photon_count() const { return packet_count * RayPacket::kSize * direction_count; }

  // Emits approximately `photons`. `blur` is the width of the sun's image on the receiver, in cells.
  static Emission from_photon_count(double photons, double photons_per_cell, float blur);
};

// Returns the blur that the sun's disk and dispersion cause at the bundle's footprint, in meters.
float compute_blur_width(const TraceScene& scene, const Bundle& bundle);

}  // namespace squall
