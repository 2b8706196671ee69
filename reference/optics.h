// Refraction, absorption and intersection of ray packets at the water surface.
#if defined(SQUALL_REFERENCE_OPTICS_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SQUALL_REFERENCE_OPTICS_H
#undef SQUALL_REFERENCE_OPTICS_H
#else
#define SQUALL_REFERENCE_OPTICS_H
#endif

#include "effects/water/height.h"
#include "reference/rays.h"
#include "reference/trace_scene.h"

SQUALL_BEGIN_KERNEL

struct FresnelResult {
  Float3 refracted;
  Float reflectance;  // For unpolarized light. It is 1 beyond the critical angle.
};

// `normal` must face the ray. `ior_ratio` is the index of refraction on the incident side divided by that on
// the other side.
HWY_INLINE FresnelResult compute_fresnel(const Float3& direction, const Float3& normal, Float ior_ratio) {
  const Float incident = max_unchecked(-dot(direction, normal), 1e-6F);
  const Float transmitted =
      sqrt(max_unchecked(1.0F - ior_ratio * ior_ratio * (1.0F - incident * incident), 0.0F));
  const Float2 near_side = ior_ratio * Float2(incident, transmitted);
  const Float2 sum = near_side + Float2(transmitted, incident);
  const Float2 amplitudes = (near_side - Float2(transmitted, incident)) * Float2(sum.y, sum.x);
  return {direction * ior_ratio + normal * (near_side.x - transmitted),
          0.5F * dot(amplitudes, amplitudes) / square(sum.x * sum.y)};
}

HWY_INLINE Float3 compute_transmittance(const WaterSurface& water, Float distance) {
  if (water.absorption == Vec3(0)) return 1.0F;
  return {exp(-water.absorption.r * distance), exp(-water.absorption.g * distance),
          exp(-water.absorption.b * distance)};
}

HWY_INLINE Mask has_water_at(const WaterSurface& water, const Float2& xz) {
  Mask inside = make_empty_mask();
  for (const WaterSurface::Parallelogram& outline : water.outlines) {
    const Float3 point(xz.x, xz.y, 1.0F);
    inside |=
        max_unchecked(abs(dot(point, outline.along) - 0.5F), abs(dot(point, outline.across) - 0.5F)) <= 0.5F;
  }
  return inside;
}

// Tests against the height field, which extends beyond the outlines of the water.
HWY_INLINE Mask is_below_waves(const WaterSurface& water, const Float3& point) {
  const Float height = point.y - water.level;
  if (all(abs(height) > water.displacement)) return height < 0.0F;
  return height < evaluate_waves(water.field, point.xz()).height;
}

// Maps `random`, uniform in [0, 1), to the direction of light from a point on the sun's disk.
HWY_INLINE Float3 sample_sun_direction(const SunDisk& sun, const Float2& random) {
  const Float radius = sqrt(random.x);
  const Float angle = kTwoPi * random.y - kPi;
  return Float3(sun.direction) * sqrt(1.0F - random.x * math::square(sun.get_sine_of_radius())) +
         Float3(sun.across) * (radius * cos(angle)) + Float3(sun.along) * (radius * sin(angle));
}

struct WaterHit {
  Mask found;
  Mask is_from_below;
  Float distance;
  Float3 normal;  // Points up.
};

// Marches along the ray to bracket the intersection, then refines it with Newton's method.
inline HWY_NOINLINE WaterHit intersect_water(const TraceScene& scene, const Ray& ray, const Mask& active,
                                             const Mask& starts_below, const Float& max_distance) {
  constexpr int kMaxSteps = 48;
  const WaterSurface& water = scene.water;
  const float margin = water.displacement + 1e-4F * (1 + std::abs(water.level));
  const Bounds box = water.extent.to_bounds(water.level - margin, water.level + margin);
  Float before = 0.0F;
  Float end = max_distance;
  for (int axis = 0; axis < 3; ++axis) {
    const Float per_meter = 1.0F / select(abs(ray.direction[axis]) < 1e-12F, 1e-12F, ray.direction[axis]);
    const Float2 sides = (Float2(box.low[axis], box.high[axis]) - ray.origin[axis]) * per_meter;
    before = max_unchecked(before, min_unchecked(sides.x, sides.y));
    end = min_unchecked(end, max_unchecked(sides.x, sides.y));
  }
  Mask searching = active & (before < end);
  WaterHit water_hit{make_empty_mask(), starts_below, 0.0F, Vec3(0, 1, 0)};
  if (!any(searching)) return water_hit;

  const Mask enters = before > 0.0F;
  water_hit.is_from_below = (enters & is_below_waves(water, ray.at(before))) | (starts_below & !enters);
  const Float side = select(water_hit.is_from_below, -1.0F, 1.0F);
  const Float step =
      max_unchecked(scene.min_wavelength / 6 / max_unchecked(length(ray.direction.xz()), 1e-6F),
                    (end - before) * (1.0F / kMaxSteps));
  Float after = before;
  for (int steps = 0; steps <= kMaxSteps && any(searching); ++steps) {
    before = select(searching, after, before);
    after = select(searching, min_unchecked(after + step, end), after);
    water_hit.found |= searching & (select(is_below_waves(water, ray.at(after)), -1.0F, 1.0F) * side < 0.0F);
    searching &= (!water_hit.found) & (after < end);
  }
  if (!any(water_hit.found)) return water_hit;

  water_hit.distance = 0.5F * (before + after);
  for (int iteration = 0; iteration < 4; ++iteration) {
    const Float3 point = ray.at(water_hit.distance);
    const WaveSample wave = evaluate_waves(water.field, point.xz());
    const Float above = point.y - water.level - wave.height;
    before = select(above * side > 0.0F, water_hit.distance, before);
    after = select(above * side > 0.0F, after, water_hit.distance);
    const Float guess = water_hit.distance - above / (ray.direction.y - dot(wave.slope, ray.direction.xz()));
    water_hit.distance = select((guess >= before) & (guess <= after), guess, 0.5F * (before + after));
    water_hit.normal = wave.normal();
  }
  water_hit.found &= has_water_at(water, ray.at(water_hit.distance).xz());
  return water_hit;
}

SQUALL_END_KERNEL

#endif
