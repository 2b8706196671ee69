#include "reference/floor_irradiance.h"

#include <algorithm>
#include <cmath>

#include "reference/fixed_point_accumulator.h"

#define SQUALL_KERNEL "reference/floor_irradiance.cpp"
#include "simd/each_target.h"
// Per-target headers follow.
#include "reference/photons.h"
#include "simd/points.h"

SQUALL_BEGIN_KERNEL

// Accumulates the texels under one bundle in a thread-local buffer, which flush() adds to the shared
// accumulator.
class TileBuffer {
 public:
  TileBuffer(const Region& region, Size texels, int channels, const BoundingSphere& footprint,
             std::uint64_t photons, FixedPointAccumulator& accumulator)
      : corner_(region.min.x, region.max.y),
        texels_per_meter_(Vec2(1, -1) * texels.extent() / region.extent()),
        texels_(texels),
        channels_(channels),
        accumulator_(accumulator) {
    const Vec2 center = (Vec2(footprint.center.x, footprint.center.z) - corner_) * texels_per_meter_;
    const Vec2 radius = footprint.radius * glm::abs(texels_per_meter_) + 1.0F;
    first_ = glm::clamp(center - radius, Vec2(0), texels.extent());
    sides_ = glm::ivec2(glm::clamp(center + radius, Vec2(0), texels.extent())) - first_;
    if (area() > 4 * photons) sides_ = {0, 0};
    sums_.resize((area() + kLanes) * channels);
  }

  HWY_INLINE void add(Mask mask, const Float2& xz, const Float3& flux) {
    const Float2 texel = floor((xz - corner_) * texels_per_meter_);
    const Float2 local = texel - Vec2(first_);
    const Mask is_in_tile = mask & is_within(local, sides_);
    // Each inactive lane adds to its own padding element, which avoids a branch.
    std::array<int, kLanes> indices;
    store(select(is_in_tile, to_int_unchecked(local.y) * sides_.x + to_int_unchecked(local.x),
                 get_lane_indices() + static_cast<int>(area())),
          indices.data());
    for (int channel = 0; channel < channels_; ++channel) {
      const std::array<float, kLanes> amounts = to_array(flux[channel]);
      double* sums = &sums_[channel * (area() + kLanes)];
      HWY_UNROLL(16)
      for (int lane = 0; lane < kLanes; ++lane) sums[indices[lane]] += amounts[lane];
    }
    const Mask outliers = mask & (!is_in_tile) & is_within(texel, {texels_.width, texels_.height});
    if (any(outliers)) add_outliers(outliers, texel, flux);
  }

  void flush() {
    const double* sum = sums_.data();
    for (int channel = 0; channel < channels_; ++channel, sum += kLanes) {
      for (int y = 0; y < sides_.y; ++y) {
        for (int x = 0; x < sides_.x; ++x, ++sum) {
          if (*sum > 0) deposit(first_ + glm::ivec2(x, y), channel, *sum);
        }
      }
    }
  }

 private:
  static HWY_INLINE Mask is_within(const Float2& texel, Vec2 sides) {
    return (min_unchecked(texel.x, texel.y) >= 0.0F) & (texel.x < sides.x) & (texel.y < sides.y);
  }

  HWY_NOINLINE void add_outliers(Mask outliers, Float2 texel, Float3 flux) {
    const unsigned lanes = to_bits(outliers);
    const std::array coordinates{to_array(texel.x), to_array(texel.y)};
    for (int channel = 0; channel < channels_; ++channel) {
      const std::array<float, kLanes> amounts = to_array(flux[channel]);
      for (int lane = 0; lane < kLanes; ++lane) {
        if ((lanes >> lane & 1U) != 0)
          deposit({coordinates[0][lane], coordinates[1][lane]}, channel, amounts[lane]);
      }
    }
  }

  void deposit(glm::ivec2 texel, int channel, double flux) {
    accumulator_.add((static_cast<std::size_t>(texel.y) * texels_.width + texel.x) * channels_ + channel,
                     flux * texels_per_meter_.x * -texels_per_meter_.y);
  }

  std::size_t area() const { return Size{sides_.x, sides_.y}.area(); }

  Vec2 corner_;
  Vec2 texels_per_meter_;
  Size texels_;
  int channels_;
  FixedPointAccumulator& accumulator_;
  glm::ivec2 first_{0};
  glm::ivec2 sides_{0};
  std::vector<double> sums_;
};

HWY_FLATTEN void trace_bundle_to_floor(const TraceScene& scene, const Bundle& bundle,
                                       const Emission& emission, const Region& region, Size texels,
                                       FixedPointAccumulator& accumulator) {
  TileBuffer buffer(region, texels, scene.water.is_gray() ? 1 : 3, bundle.footprint,
                    emission.get_photon_count(), accumulator);
  emit_photons(scene, bundle, emission,
               [&](const Ray& ray, const Float3& /*normal*/, const Photons& photons) SQUALL_INLINE_LAMBDA {
                 const Hit& hit = photons.hit;
                 const Float3 point = ray.at(hit.distance);
                 Mask mask = photons.are_lit & hit.found & (hit.normal.y > 0.0F) &
                             (dot(hit.normal, ray.direction) < 0.0F);

                 const bool is_listed = photons.is_in_bundle && bundle.covers;
                 if (!is_listed || !bundle.covers->empty()) {
                   const Ray upward{point + hit.normal * get_ray_offset(point), Vec3(0, 1, 0)};
                   const Float to_level = scene.water.level - upward.origin.y;
                   mask &=
                       !(is_listed
                             ? find_nearest_hit_among(*scene.geometry, *bundle.covers, upward, to_level).found
                             : find_nearest_hit(*scene.geometry, upward, mask, to_level, kFromAbove).found);
                 }
                 // hit.normal.y converts flux per projected area to flux per surface area.
                 buffer.add(mask, point.xz(), photons.get_transmitted_flux(scene.water) * hit.normal.y);
               });
  buffer.flush();
}

std::vector<Vec4> compute_flat_water_light(const TraceScene& scene, const std::vector<Vec2>& points) {
  return map_points(points, [&](const Float2& xz) SQUALL_INLINE_LAMBDA {
    const Hit hit = find_nearest_hit(*scene.geometry, make_downward_ray(xz, scene.water.level),
                                     has_water_at(scene.water, xz), kFar, kFromAbove);
    const FresnelResult fresnel = compute_fresnel(scene.sun.direction, Vec3(0, 1, 0), 1 / scene.water.ior);
    const Float per_depth = -1.0F / fresnel.refracted.y;
    const Float facing = saturate(-dot(fresnel.refracted, hit.normal));
    const Float3 light = compute_transmittance(scene.water, hit.distance * per_depth) *
                         (-scene.sun.direction.y * (1.0F - fresnel.reflectance) * per_depth * facing);
    return select(hit.found, Float4(light, hit.distance), 0.0F);
  });
}

SQUALL_END_KERNEL

#if HWY_ONCE
namespace squall {

HWY_EXPORT(trace_bundle_to_floor);
HWY_EXPORT(compute_flat_water_light);

FloorIrradiance::FloorIrradiance(const TraceScene& scene, const Region& region, Size texels)
    : scene_(scene), region_(region), texels_(texels) {
  const Bounds floor = scene.get_floor_bounds(region);
  source_ = find_source_region(scene, region.to_bounds(floor.low.y, floor.high.y));
  if (source_.is_empty()) return;

  // Patches are small enough for load balancing and for the cache, and large enough to amortize their facet
  // lists.
  const float texel = std::sqrt(region.area() / static_cast<float>(texels.area()));
  const float source_side = std::sqrt(source_.area());
  const float side = std::clamp(32 * texel, source_side / 128, source_side / 16);
  const glm::ivec2 count = glm::clamp(source_.extent() / side, 1.0F, 1024.0F);
  std::vector<Region> patches;
  patches.reserve(count.x * count.y);
  for (int index = 0; index < count.x * count.y; ++index)
    patches.push_back(source_.get_cell({index % count.x, index / count.x}, count));
  bundles_ = plan_bundles(scene, patches, 0.25F);
}

double FloorIrradiance::get_covering_photon_count() const {
  return bundles_.empty() ? 1 : static_cast<double>(texels_.area()) * source_.area() / region_.area();
}

Image FloorIrradiance::estimate(double photons, int seed, std::uint64_t& photon_count) const {
  const double per_texel = photons / get_covering_photon_count();
  const float texel = std::sqrt(region_.area() / static_cast<float>(texels_.area()));
  std::vector<Emission> emissions;
  for (const Bundle& bundle : bundles_) {
    // A bundle whose footprint is outside the region is sampled at a lower rate, which keeps the estimate
    // unbiased.
    const BoundingSphere& footprint = bundle.footprint;
    const float distance =
        region_.to_bounds(-kInfinity, kInfinity).distance_to({footprint.center, footprint.center});
    const double fraction = bundle.patch.area() / source_.area() /
                            (footprint.radius > 0 && distance > 1.2F * footprint.radius ? 32.0F : 1.0F);
    Emission& emission = emissions.emplace_back(Emission::from_photon_count(
        photons * fraction, per_texel, compute_blur_width(scene_, bundle) / texel));
    emission.seed = seed;
    photon_count += emission.get_photon_count();
  }

  const std::size_t channels = scene_.water.is_gray() ? 1 : 3;
  FixedPointAccumulator accumulator(texels_.area() * channels);
  parallel_for(static_cast<int>(bundles_.size()), [&](int index) {
    HWY_DYNAMIC_DISPATCH(trace_bundle_to_floor)
    (scene_, bundles_[index], emissions[index], region_, texels_, accumulator);
  });
  return Image::generate(texels_, [&](int x, int y) {
    const std::size_t first = (static_cast<std::size_t>(y) * texels_.width + x) * channels;
    return Vec4(accumulator[first], accumulator[first + channels / 2], accumulator[first + channels - 1], 0);
  });
}

Image compute_flat_water_irradiance(const TraceScene& scene, const Region& region, Size texels) {
  Image light(texels);
  parallel_for(texels.height, [&](int y) {
    std::vector<Vec2> points(texels.width);
    for (int x = 0; x < texels.width; ++x)
      points[x] = region.get_cell({x, texels.height - 1 - y}, texels.extent()).center();
    const std::vector<Vec4> row = HWY_DYNAMIC_DISPATCH(compute_flat_water_light)(scene, points);
    std::ranges::copy(row, &light.at(0, y));
  });
  return light;
}

}  // namespace squall
#endif
