#include "reference/bundles.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#define SQUALL_KERNEL "reference/bundles.cpp"
#include "simd/each_target.h"
// Per-target headers follow.
#include "reference/optics.h"
#include "simd/reduce.h"

SQUALL_BEGIN_KERNEL

// Returns a 4x4 grid of points over [0, 1]², one for each lane.
HWY_INLINE Float2 make_probe_grid() {
  return Float2(to_float(get_lane_indices() & 3), to_float(get_lane_indices() >> 2)) * (1.0F / 3);
}

HWY_INLINE Bounds compute_lane_bounds(const Float3& points, Mask mask) {
  Bounds box;
  for (int axis = 0; axis < 3; ++axis) {
    box.low[axis] = -find_lane_max(select(mask, -points[axis], -kInfinity));
    box.high[axis] = find_lane_max(select(mask, points[axis], -kInfinity));
  }
  return box;
}

// Traces one packet through `patch`. Returns the bounds of its entry points and of its hit points.
std::pair<Bounds, Bounds> probe_patch(const TraceScene& scene, const Region& patch) {
  // The grid is inset, because a wall may lie on the edge of the patch.
  const Float2 xz = (make_probe_grid() * 0.98F + Vec2(0.007F, 0.013F)) * patch.extent() + patch.min;
  const WaveSample wave = evaluate_waves(scene.water.field, xz);
  const Ray ray{{xz.x, wave.height + scene.water.level, xz.y},
                compute_fresnel(scene.sun.direction, wave.normal(), 1 / scene.water.ior).refracted};
  const Hit hit = find_nearest_hit(*scene.geometry, ray, make_full_mask(), kFar);
  return {compute_lane_bounds(ray.origin, make_full_mask()),
          compute_lane_bounds(ray.at(hit.distance), hit.found)};
}

// Returns the range of dx/dy and dz/dy of refracted sunlight, over all possible slopes of the water.
Region compute_refracted_slope_range(const TraceScene& scene) {
  const Float2 slope = (2.0F * make_probe_grid() - 1.0F) * scene.max_slope;
  const Float3 normal = WaveSample{0.0F, slope, 0.0F}.normal();
  const Float3 direction = compute_fresnel(scene.sun.direction, normal, 1 / scene.water.ior).refracted;
  return Region::from_bounds(
      compute_lane_bounds(direction * (1.0F / max_unchecked(-direction.y, 0.02F)), make_full_mask()));
}

SQUALL_END_KERNEL

#if HWY_ONCE
namespace squall {

HWY_EXPORT(probe_patch);
HWY_EXPORT(compute_refracted_slope_range);

namespace {

// Returns the half angle of the cone of light that one surface point refracts, in radians.
float get_divergence(const TraceScene& scene) {
  return scene.sun.get_sine_of_radius() / scene.water.ior + scene.water.dispersion;
}

BoundingSphere make_bounding_sphere(const Bounds& box, float margin) {
  return {box.center(), 0.55F * glm::distance(box.low, box.high) + margin};
}

// Fills the facet lists of `bundle`. Returns false if one exceeds `max_count`.
bool list_facets(const TraceScene& scene, Bundle& bundle, std::size_t max_count) {
  const Geometry& geometry = *scene.geometry;
  const BoundingSphere& entry = bundle.entry;
  const BoundingSphere& footprint = bundle.footprint;

  const float scene_distance = glm::distance(entry.center, geometry.bounds().center()) +
                               glm::distance(geometry.bounds().low, geometry.bounds().high);
  const BoundingSphere sky{entry.center - scene.sun.direction * scene_distance,
                           entry.radius + scene.sun.get_sine_of_radius() * scene_distance};
  const float trough = scene.water.level - scene.water.displacement;
  bundle.occluders = geometry.find_facets_in_hull(
      entry, sky, max_count, [&](int facet) { return geometry.get_facet_bounds(facet).high.y >= trough; });
  if (footprint.radius == 0) return bundle.occluders.has_value();

  const float crest = scene.water.level + scene.water.displacement;
  bundle.receivers = geometry.find_facets_in_hull(entry, footprint, max_count, [&](int facet) {
    return geometry.get_facet_bounds(facet).low.y <= crest;
  });
  if (!bundle.receivers) return false;

  float min_height = kInfinity;
  for (const int facet : *bundle.receivers)
    min_height = std::min(min_height, geometry.get_facet_bounds(facet).low.y);
  const BoundingSphere above{{footprint.center.x, scene.water.level, footprint.center.z}, footprint.radius};
  bundle.covers = geometry.find_facets_in_hull(footprint, above, max_count, [&](int facet) {
    const Bounds box = geometry.get_facet_bounds(facet);
    return geometry.facets()[facet].plane.y > 0 && box.high.y > min_height && box.low.y < scene.water.level;
  });
  return bundle.occluders && bundle.covers;
}

void plan_patch(const TraceScene& scene, const Region& patch, float min_side_fraction,
                std::vector<Bundle>& bundles) {
  constexpr std::size_t kTargetListSize = 6;
  constexpr std::size_t kMaxListSize = 24;  // Embree is faster for longer lists.
  const auto [entry, footprint] = HWY_DYNAMIC_DISPATCH(probe_patch)(scene, patch);
  Bundle bundle{patch, make_bounding_sphere(entry, 1e-4F)};
  if (footprint.low.y <= footprint.high.y) {
    bundle.path_length = glm::distance(entry.center(), footprint.center());
    bundle.footprint =
        make_bounding_sphere(footprint, 1.5F * get_divergence(scene) * bundle.path_length + 1e-4F);
  }
  const bool is_smallest = min_side_fraction > 0.5F;
  if (list_facets(scene, bundle, is_smallest ? kMaxListSize : kTargetListSize) || is_smallest) {
    return bundles.push_back(std::move(bundle));
  }
  for (int quarter = 0; quarter < 4; ++quarter) {
    plan_patch(scene, patch.get_cell({quarter % 2, quarter / 2}, {2, 2}), 2 * min_side_fraction, bundles);
  }
}

}  // namespace

std::vector<Bundle> plan_bundles(const TraceScene& scene, const std::vector<Region>& patches,
                                 float min_side_fraction) {
  std::vector<std::vector<Bundle>> planned(patches.size());
  parallel_for(patches.size(), [&](std::size_t index) {
    plan_patch(scene, patches[index], min_side_fraction, planned[index]);
  });
  return {std::from_range, planned | std::views::join | std::views::as_rvalue};
}

Region find_source_region(const TraceScene& scene, const Bounds& box) {
  const WaterSurface& water = scene.water;
  const Region probed = HWY_DYNAMIC_DISPATCH(compute_refracted_slope_range)(scene);
  // The derivative of a slope with respect to its angle is 1 + slope².
  const Vec2 max_slope = glm::max(glm::abs(probed.min), glm::abs(probed.max));
  const Vec2 margin =
      0.05F * probed.extent() + 1.5F * get_divergence(scene) * (1 + glm::dot(max_slope, max_slope));
  const Region slopes{probed.min - margin, probed.max + margin};

  const float min_depth = std::max(water.level - water.displacement - box.high.y, 0.0F);
  const float max_depth = water.level + water.displacement - box.low.y;
  const Region target = Region::from_bounds(box);
  return Region{target.min - glm::max(slopes.max * min_depth, slopes.max * max_depth),
                target.max - glm::min(slopes.min * min_depth, slopes.min * max_depth)}
      .intersect(water.extent);
}

// Each surface point costs a wave evaluation. A larger blur needs fewer points, so it gets more directions
// for each.
Emission Emission::from_photon_count(double photons, double photons_per_cell, float blur) {
  const double max_count = std::clamp<double>(photons / RayPacket::kSize, 1, kMaxDirections);
  const auto directions =
      static_cast<int>(std::clamp(0.7 * blur * std::sqrt(photons_per_cell), 1.0, max_count));
  return {static_cast<std::uint64_t>(std::ceil(std::max(photons, 1.0) / (RayPacket::kSize * directions))),
          directions};
}

float compute_blur_width(const TraceScene& scene, const Bundle& bundle) {
  return 2 * get_divergence(scene) * bundle.path_length;
}

}  // namespace squall
#endif
