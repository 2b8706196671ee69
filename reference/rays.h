// Intersection of ray packets with the diffuse surfaces.
#if defined(SQUALL_REFERENCE_RAYS_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SQUALL_REFERENCE_RAYS_H
#undef SQUALL_REFERENCE_RAYS_H
#else
#define SQUALL_REFERENCE_RAYS_H
#endif

#include "reference/geometry.h"
#include "simd/math.h"

SQUALL_BEGIN_KERNEL

static_assert(kLanes == RayPacket::kSize);

constexpr float kFar = 1e18F;

struct Ray {
  Float3 origin;
  Float3 direction;  // Normalized.

  HWY_INLINE Float3 at(Float distance) const { return origin + direction * distance; }
};

struct Hit {
  Mask found;
  Float distance;
  Int facet;
  Float3 normal;  // The geometric normal. It is not flipped toward the ray.
  Float2 weights;
};

HWY_INLINE Mask make_empty_mask() { return from_bits(0); }
HWY_INLINE Mask make_full_mask() { return from_bits((1U << kLanes) - 1); }
HWY_INLINE Float evaluate_affine(const Float4& coefficients, const Float3& point) {
  return dot(coefficients.xyz(), point) + coefficients.w;
}

HWY_INLINE Mask is_inside(const BoundingSphere& sphere, const Float3& point) {
  const Float3 offset = point - sphere.center;
  return dot(offset, offset) <= sphere.radius * sphere.radius;
}

// Returns the offset from a surface that prevents self-intersection at `point`.
HWY_INLINE Float get_ray_offset(const Float3& point) {
  return 2e-5F + 2e-6F * (abs(point.x) + abs(point.y) + abs(point.z));
}

HWY_INLINE Hit select(Mask mask, const Hit& if_true, const Hit& if_false) {
  return {(mask & if_true.found) | (if_false.found & !mask),
          select(mask, if_true.distance, if_false.distance), select(mask, if_true.facet, if_false.facet),
          select(mask, if_true.normal, if_false.normal), select(mask, if_true.weights, if_false.weights)};
}

HWY_INLINE Hit intersect_facet(const Ray& ray, Int facet, const Float4& plane, const Float4& u,
                               const Float4& v) {
  constexpr float kOverlap = 1e-5F;  // Makes shared edges watertight.
  const Float distance = -evaluate_affine(plane, ray.origin) / dot(plane.xyz(), ray.direction);
  const Float3 point = ray.at(distance);
  const Float2 weights(evaluate_affine(u, point), evaluate_affine(v, point));
  const Mask found = (min_unchecked(weights.x, weights.y) >= -kOverlap) &
                     (weights.x + weights.y <= 1 + kOverlap) & (distance >= 0.0F);
  return {found, distance, facet, plane.xyz(), weights};
}

inline HWY_NOINLINE Hit find_nearest_hit(const Geometry& geometry, const Ray& ray, const Mask& active,
                                         const Float& max_distance, RayQuery query = {}) {
  RayPacket packet;
  packet.active = to_bits(active & (max_distance > 0.0F) & (dot(ray.direction, ray.direction) < 2.0F) &
                          (dot(ray.origin, ray.origin) < kFar));
  for (int axis = 0; axis < 3; ++axis) {
    store(ray.origin[axis], packet.origin[axis].data());
    store(ray.direction[axis], packet.direction[axis].data());
  }
  store(max_distance, packet.max_distance.data());
  geometry.cast_rays(packet, query);

  const Mask found = load(packet.facet.data()) > RayPacket::kNoHit;
  const Int facet = select(found, load(packet.facet.data()), 0);
  const Vec4Indices records(facet * 3);
  const Facet& first = geometry.facets()[0];
  const Hit hit = intersect_facet(ray, facet, records.load(&first.plane.x), records.load(&first.u.x),
                                  records.load(&first.v.x));
  return {found, select(found, clamp(hit.distance, 0.0F, max_distance), max_distance), facet, hit.normal,
          saturate(hit.weights)};
}

// Tests only `facets`, which is faster than Embree for a short list.
HWY_INLINE Hit find_nearest_hit_among(const Geometry& geometry, const std::vector<int>& facets,
                                      const Ray& ray, Float max_distance) {
  Hit best{make_empty_mask(), max_distance, 0, 0.0F, 0.0F};
  for (const int index : facets) {
    const Facet& facet = geometry.facets()[index];
    const Hit hit = intersect_facet(ray, index, facet.plane, facet.u, facet.v);
    best = select(hit.found & (hit.distance < best.distance), hit, best);
  }
  return best;
}

// With kFromAbove, this ray hits the topmost upward-facing surface below `level`.
HWY_INLINE Ray make_downward_ray(const Float2& xz, float level) {
  return {{xz.x, level, xz.y}, Vec3(0, -1, 0)};
}
constexpr RayQuery kFromAbove{.hits_only_upward_faces = true};

SQUALL_END_KERNEL

#endif
