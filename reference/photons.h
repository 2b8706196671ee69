// Traces photons from the sun's disk through the water to the first diffuse surface.
#if defined(SQUALL_REFERENCE_PHOTONS_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SQUALL_REFERENCE_PHOTONS_H
#undef SQUALL_REFERENCE_PHOTONS_H
#else
#define SQUALL_REFERENCE_PHOTONS_H
#endif

#include <bit>

#include "reference/bundles.h"
#include "reference/optics.h"
#include "simd/reduce.h"

SQUALL_BEGIN_KERNEL

struct Photons {
  Hit hit;
  Float3 refracted;
  Float flux;  // Incident on the water, for a sun of intensity 1.
  Float reflectance;
  Mask are_lit;
  Vec3 incident;
  Vec3 color;
  bool is_in_bundle;  // Every hit is inside Bundle::footprint.

  HWY_INLINE Float3 get_transmitted_flux(const WaterSurface& water) const {
    return compute_transmittance(water, hit.distance) * color * (flux * (1.0F - reflectance));
  }
};

namespace detail {

// Element n is (start + n * step) mod 1. It is computed in 64-bit fixed point, so a long sequence does not
// accumulate error.
class AdditiveSequence {
 public:
  AdditiveSequence(double step, float start) : step_(to_fixed(step)), start_(to_fixed(start)) {}

  float at(std::uint64_t index) const {
    return static_cast<float>((start_ + index * step_) >> 40) * 0x1p-24F;
  }

  HWY_INLINE Float get_packet(std::uint64_t index) const {
    const auto get_high_bits = [](std::uint64_t value) { return static_cast<std::uint32_t>(value >> 32); };
    const Uint fixed =
        as_uint(get_lane_indices()) * get_high_bits(step_) + get_high_bits(start_ + index * step_);
    return to_float(as_int(fixed >> 8)) * 0x1p-24F;
  }

 private:
  static std::uint64_t to_fixed(double fraction) { return static_cast<std::uint64_t>(fraction * 0x1p63) * 2; }

  std::uint64_t step_;
  std::uint64_t start_;
};

// Directions on a Fibonacci spiral over the sun's disk, each with a wavelength from 0 (red) to 1 (blue).
struct SunSamples {
  using Values = std::array<float, Emission::kMaxDirections>;
  std::array<Values, 3> direction;
  Values wavelength;

  HWY_INLINE SunSamples(const SunDisk& sun, int count, Vec3 shift) {
    for (int first = 0; first < count; first += kLanes) {
      const Float index = to_float(get_lane_indices() + first);
      const Float area = min_unchecked((index + shift.x) / static_cast<float>(count), 1.0F);
      const Float3 beam = sample_sun_direction(sun, {area, frac(index * 0.618034F + shift.y)});
      for (int axis = 0; axis < 3; ++axis) store(beam[axis], &direction[axis][first]);
      store(frac(index * 0.4142136F + shift.z), &wavelength[first]);
    }
  }
};

// The RGB response is three triangle functions, each with mean 1, with centroids at 1/6, 1/2 and 5/6.
inline Vec3 get_wavelength_color(float wavelength) {
  const float from_green = 2 * wavelength - 1;
  return {4 * math::max(-from_green, 0.0F), 2 - 2 * math::abs(from_green), 4 * math::max(from_green, 0.0F)};
}

// Crests can shadow troughs if the sun's elevation is below the maximum slope.
inline bool can_waves_cast_shadows(const TraceScene& scene) {
  const Vec3 direction = scene.sun.direction;
  const Vec2 horizontal = glm::abs(Vec2(direction.x, direction.z)) + scene.sun.get_sine_of_radius();
  return glm::dot(horizontal, scene.max_slope) > -direction.y - scene.sun.get_sine_of_radius();
}

// A packet of points on the water surface.
struct SurfacePoints {
  Float3 position;
  Float2 slope;
  Float3 normal;
  Mask has_water;
  bool is_in_bundle;
};

// `area_per_photon` is the area of water that each photon represents.
HWY_INLINE void refract_photons(const TraceScene& scene, const SurfacePoints& entry,
                                const SunSamples& directions, int index, float area_per_photon,
                                Photons& photons) {
  const WaterSurface& water = scene.water;
  const Vec3 direction(directions.direction[0][index], directions.direction[1][index],
                       directions.direction[2][index]);
  const float wavelength = directions.wavelength[index];
  const float ior = math::max(water.ior + 1.5F * water.dispersion * (wavelength - 0.5F), 1.0F);
  const Float flux = (dot(entry.slope, Vec2(direction.x, direction.z)) - direction.y) *
                     (area_per_photon / glm::dot(direction, scene.sun.direction));
  const FresnelResult fresnel = compute_fresnel(direction, entry.normal, 1 / ior);
  photons.are_lit = entry.has_water & (flux > 0.0F);
  photons.flux = flux;
  photons.reflectance = fresnel.reflectance;
  photons.refracted = fresnel.refracted;
  photons.incident = direction;
  photons.color = water.dispersion == 0 ? Vec3(1) : get_wavelength_color(wavelength);
}

HWY_INLINE Mask is_shadowed(const TraceScene& scene, const Bundle& bundle, const SurfacePoints& entry,
                            const Photons& photons, bool includes_waves) {
  const Ray to_sun{entry.position, -photons.incident};
  const Mask hits_object =
      entry.is_in_bundle && bundle.occluders
          ? find_nearest_hit_among(*scene.geometry, *bundle.occluders, to_sun, kFar).found
          : find_nearest_hit(*scene.geometry, to_sun, photons.are_lit, kFar).found;
  return includes_waves
             ? hits_object | intersect_water(scene, to_sun, photons.are_lit, make_empty_mask(), kFar).found
             : hits_object;
}

HWY_INLINE void find_receiver_hit(const Geometry& geometry, const Bundle& bundle, const SurfacePoints& entry,
                                  Photons& photons) {
  const Ray ray{entry.position, photons.refracted};
  photons.is_in_bundle = entry.is_in_bundle && bundle.receivers;
  if (photons.is_in_bundle) {
    const Hit hit = find_nearest_hit_among(geometry, *bundle.receivers, ray, kFar);
    photons.hit = hit;
    photons.is_in_bundle =
        all((hit.found & is_inside(bundle.footprint, ray.at(hit.distance))) | !photons.are_lit);
  }
  if (!photons.is_in_bundle) photons.hit = find_nearest_hit(geometry, Ray(ray), photons.are_lit, kFar);
}

}  // namespace detail

// Calls receive(refracted_ray, surface_normal, photons) for each packet. Positions and directions are
// low-discrepancy sequences with random offsets, so each emission.seed gives an independent, unbiased
// estimate.
template <class Receive>
HWY_INLINE void emit_photons(const TraceScene& scene, const Bundle& bundle, const Emission& emission,
                             const Receive& receive) {
  using detail::AdditiveSequence;
  const auto random = [&](int stream) {
    return math::hash(std::bit_cast<int>(bundle.patch.min.x), std::bit_cast<int>(bundle.patch.min.y),
                      2 * emission.seed + stream, scene.world->seed);
  };
  const Vec4 position_offset = random(0);
  const Vec4 direction_offset = random(1);
  const AdditiveSequence along_x(0.7548776662466927, position_offset.x);
  const AdditiveSequence along_z(0.5698402909980532, position_offset.y);
  const std::array shifts{AdditiveSequence(0.4142135623730950, direction_offset.x),
                          AdditiveSequence(0.7320508075688772, direction_offset.y),
                          AdditiveSequence(0.3166247903553998, direction_offset.z)};
  const auto area_per_photon =
      static_cast<float>(bundle.patch.area() / static_cast<double>(emission.get_photon_count()));
  const bool waves_cast_shadows = detail::can_waves_cast_shadows(scene);

  // Each stage is one long dependency chain of divisions and square roots. Batching packets lets the CPU
  // overlap the chains.
  constexpr int kBatch = 8;
  std::array<Photons, kBatch> batch;
  for (std::uint64_t packet = 0; packet < emission.packet_count; ++packet) {
    const Float2 xz = Float2(along_x.get_packet(packet * kLanes), along_z.get_packet(packet * kLanes)) *
                          bundle.patch.extent() +
                      bundle.patch.min;
    const WaveSample wave = evaluate_waves(scene.water.field, xz);
    const Float3 position(xz.x, wave.height + scene.water.level, xz.y);
    const detail::SurfacePoints entry{position, wave.slope, wave.normal(), has_water_at(scene.water, xz),
                                      all(is_inside(bundle.entry, position))};
    const bool may_be_shadowed =
        waves_cast_shadows || !entry.is_in_bundle || !bundle.occluders || !bundle.occluders->empty();
    const detail::SunSamples directions(scene.sun, emission.direction_count,
                                        {shifts[0].at(packet), shifts[1].at(packet), shifts[2].at(packet)});

    for (int first = 0; first < emission.direction_count; first += kBatch) {
      const int count = std::min(kBatch, emission.direction_count - first);
      for (int k = 0; k < count; ++k)
        detail::refract_photons(scene, entry, directions, first + k, area_per_photon, batch[k]);
      for (int k = 0; k < count && may_be_shadowed; ++k)
        batch[k].are_lit &= !detail::is_shadowed(scene, bundle, entry, batch[k], waves_cast_shadows);
      for (int k = 0; k < count; ++k) {
        if (any(batch[k].are_lit)) detail::find_receiver_hit(*scene.geometry, bundle, entry, batch[k]);
      }
      for (int k = 0; k < count; ++k) {
        if (any(batch[k].are_lit)) receive(Ray{position, batch[k].refracted}, entry.normal, batch[k]);
      }
    }
  }
}

SQUALL_END_KERNEL

#endif
