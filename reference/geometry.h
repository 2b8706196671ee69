// A scene's diffuse surfaces as one list of world-space triangles. Embree only identifies the triangle that a
// ray hits. The hit point is recomputed from the Facet, so Embree's rounding does not affect the result.
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "effects/common/surface.h"

struct RTCSceneTy;

namespace squall {

// A triangle as three affine functions of a point: the signed distance from its plane, and the barycentric
// weights of its second and third vertices. The plane's normal faces the front, or up if the triangle is
// two-sided.
struct Facet {
  Vec4 plane;
  Vec4 u;
  Vec4 v;
};

struct BoundingSphere {
  Vec3 center{0};
  float radius = 0;
};

// A packet of rays, and the index of the facet that each one hits.
struct RayPacket {
  static constexpr int kSize = 16;
  static constexpr int kNoHit = -1;

  unsigned active = 0;  // Bit n is set if ray n is cast.
  std::array<std::array<float, kSize>, 3> origin;
  std::array<std::array<float, kSize>, 3> direction;
  std::array<float, kSize> max_distance;
  std::array<int, kSize> facet;
};

struct RayQuery {
  bool is_coherent = true;
  bool hits_only_upward_faces = false;
};

class Geometry {
 public:
  struct Part {
    Surface surface;
    Albedo albedo;
    const Lighting* lighting = nullptr;  // Null for a surface without emission.
    bool is_two_sided = false;
  };

  // Each part's `lighting` must outlive this object.
  explicit Geometry(std::vector<Part> parts);

  const std::vector<Facet>& facets() const { return facets_; }
  const Bounds& bounds() const { return bounds_; }
  const Part& get_part(int facet) const { return parts_[part_indices_[facet]]; }
  std::array<Vec3, 3> get_vertices(int facet) const;
  Bounds get_facet_bounds(int facet) const;

  // Interpolates the vertex attributes at the barycentric `weights`. The normal is in world space and is not
  // normalized.
  Vertex interpolate_attributes(int facet, Vec2 weights) const;

  // Sets rays.facet. Texels that fail the alpha test are not hit.
  void cast_rays(RayPacket& rays, RayQuery query) const;

  // Returns the sorted indices of the facets that pass `filter` and may intersect the convex hull of `from`
  // and `to`. Returns nullopt if there are more than `max_count`, or if one is alpha-tested.
  std::optional<std::vector<int>> find_facets_in_hull(const BoundingSphere& from, const BoundingSphere& to,
                                                      std::size_t max_count,
                                                      const std::function<bool(int)>& filter) const;

 private:
  void add_part(std::size_t index);
  void build_bvh();
  bool is_hit_ignored(int facet, Vec2 weights, RayQuery query) const;
  bool may_intersect_hull(int facet, const BoundingSphere& from, const BoundingSphere& to) const;

  std::vector<Part> parts_;
  std::vector<Mat3> normal_matrices_;
  std::vector<std::uint32_t> first_vertices_;
  std::vector<Vec4> positions_;
  std::vector<TriangleIndices> triangles_;
  std::vector<Facet> facets_;
  std::vector<std::uint32_t> part_indices_;
  Bounds bounds_;
  std::shared_ptr<RTCSceneTy> bvh_;
};

}  // namespace squall
