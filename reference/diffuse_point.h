// The shading attributes at a ray's hit on a diffuse surface.
#if defined(SQUALL_REFERENCE_DIFFUSE_POINT_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SQUALL_REFERENCE_DIFFUSE_POINT_H
#undef SQUALL_REFERENCE_DIFFUSE_POINT_H
#else
#define SQUALL_REFERENCE_DIFFUSE_POINT_H
#endif

#include "image/sampler.h"
#include "reference/rays.h"
#include "simd/reduce.h"

SQUALL_BEGIN_KERNEL

struct DiffusePoint {
  Hit hit;
  Mask is_front;
  Float3 position;     // Offset from the surface toward the ray's origin.
  Float3 face_normal;  // The geometric normal, flipped toward the ray's origin.
  Float3 normal;       // The interpolated normal, flipped likewise.
  Float3 albedo;
  Float3 emission;
};

inline HWY_NOINLINE DiffusePoint make_diffuse_point(const Geometry& geometry, const Ray& ray,
                                                    const Hit& hit) {
  std::array<int, kLanes> facets;
  store(hit.facet, facets.data());
  const std::array weights{to_array(hit.weights.x), to_array(hit.weights.y)};
  std::array<Vertex, kLanes> vertices;
  std::array<const Geometry::Part*, kLanes> parts{};
  unsigned pending = to_bits(hit.found);
  for (int lane = 0; lane < kLanes; ++lane) {
    if ((pending >> lane & 1U) == 0) continue;
    vertices[lane] = geometry.interpolate_attributes(facets[lane], {weights[0][lane], weights[1][lane]});
    parts[lane] = &geometry.get_part(facets[lane]);
  }
  constexpr int kStride = sizeof(Vertex) / sizeof(float);
  const Float4 normal_and_u = load_vec4s(&vertices[0].normal.x, kStride);
  const Float2 uv = load_vec4s(&vertices[0].uv.x, kStride).xy();
  const Float3 vertex_color = load_vec4s(&vertices[0].color.x, kStride).xyz();

  const Mask is_front = dot(hit.normal, ray.direction) < 0.0F;
  const Float3 face_normal = select(is_front, hit.normal, -hit.normal);
  const Float3 smooth = normalize(normal_and_u.xyz());
  const Float alignment = dot(smooth, face_normal);
  const Float3 point = ray.at(hit.distance);
  // The offset grows with hit.distance, because so does the rounding error of `point`.
  const Float3 position = point + face_normal * (get_ray_offset(point) + 1e-6F * hit.distance);
  DiffusePoint result{hit,
                      is_front,
                      position,
                      face_normal,
                      select(alignment > 0.0F, smooth, select(alignment < 0.0F, -smooth, face_normal)),
                      0.0F,
                      0.0F};

  while (pending != 0) {
    const Geometry::Part& part = *parts[std::countr_zero(pending)];
    unsigned part_lanes = 0;
    for (int lane = 0; lane < kLanes; ++lane)
      part_lanes |= static_cast<unsigned>(parts[lane] == &part) << lane;
    pending &= ~part_lanes;
    Float3 albedo = sample_base_level(part.albedo.main_tex, uv).xyz() * part.albedo.color.rgb();
    if (part.albedo.vertex_colors) albedo *= vertex_color;
    result.albedo = select(from_bits(part_lanes), albedo, result.albedo);
    if (part.lighting == nullptr || part.lighting->emission.rgb() == Vec3(0)) continue;
    result.emission =
        select(from_bits(part_lanes),
               sample_base_level(part.lighting->emission_map, uv).xyz() * part.lighting->emission.rgb(),
               result.emission);
  }
  return result;
}

SQUALL_END_KERNEL

#endif
