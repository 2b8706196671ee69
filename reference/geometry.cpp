#include "reference/geometry.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>
#include <set>

#include "geometry/transform.h"
#include "image/lookup.h"
#include "reference/embree.h"
#include "simd/isa.h"

namespace squall {
namespace {

// Returns an Embree device that is limited to the instruction set that --isa selects.
RTCDevice get_device() {
  static std::mutex mutex;
  static std::map<std::string, RTCDevice> devices;
  const std::string isa = get_selected_isa();
  const std::scoped_lock lock(mutex);
  RTCDevice& device = devices[isa];
  if (device == nullptr)
    device = rtcNewDevice(isa == "sse4" ? "max_isa=sse4.2" : isa == "avx2" ? "max_isa=avx2" : "");
  if (device == nullptr)
    fail("cannot create the Embree device: error code {}", static_cast<int>(rtcGetDeviceError(nullptr)));
  return device;
}

// Returns nullopt for a degenerate triangle.
std::optional<Facet> make_facet(const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c) {
  const glm::dvec3 normal = glm::cross(b - a, c - a);
  const double squared = glm::dot(normal, normal);
  if (!(squared > 1e-30 && squared < 1e60)) return std::nullopt;
  const auto zero_at_a = [&](const glm::dvec3& gradient) { return Vec4(gradient, -glm::dot(gradient, a)); };
  return Facet{zero_at_a(normal / std::sqrt(squared)), zero_at_a(glm::cross(c - a, normal) / squared),
               zero_at_a(glm::cross(normal, b - a) / squared)};
}

// Calls `visit` for each facet whose bounds intersect `sphere`. Stops and returns false as soon as `visit`
// returns false.
bool visit_facets_near(RTCScene bvh, const BoundingSphere& sphere, const std::function<bool(int)>& visit) {
  struct Search {
    const std::function<bool(int)>& visit;
    bool is_complete = true;
  } search{visit};
  const auto on_facet = [](RTCPointQueryFunctionArguments* arguments) {
    auto& state = *static_cast<Search*>(arguments->userPtr);
    state.is_complete = state.is_complete && state.visit(static_cast<int>(arguments->primID));
    if (!state.is_complete) arguments->query->radius = 0;
    return !state.is_complete;
  };
  RTCPointQuery query{sphere.center.x, sphere.center.y, sphere.center.z, 0, sphere.radius};
  RTCPointQueryContext context;
  rtcInitPointQueryContext(&context);
  rtcPointQuery(bvh, &query, &context, on_facet, &search);
  return search.is_complete;
}

}  // namespace

Geometry::Geometry(std::vector<Part> parts) : parts_(std::move(parts)) {
  for (std::size_t index = 0; index < parts_.size(); ++index) add_part(index);
  build_bvh();
}

void Geometry::add_part(std::size_t index) {
  const Surface& surface = parts_[index].surface;
  const auto first = static_cast<std::uint32_t>(positions_.size());
  first_vertices_.push_back(first);
  normal_matrices_.push_back(make_normal_matrix(surface.transform));
  for (const Vertex& vertex : surface.mesh->vertices) {
    positions_.push_back(surface.transform * Vec4(vertex.position, 1));
  }
  const bool is_flipped = is_mirrored(surface.transform);
  for (const TriangleIndices& local : surface.mesh->triangles) {
    const TriangleIndices triangle{first + local[0], first + local[1], first + local[2]};
    auto facet = make_facet(positions_[triangle[0]], positions_[triangle[1]], positions_[triangle[2]]);
    if (!facet) continue;
    if (parts_[index].is_two_sided ? facet->plane.y < 0 : is_flipped) facet->plane = -facet->plane;
    for (const std::uint32_t corner : triangle) bounds_.add(positions_[corner]);
    triangles_.push_back(triangle);
    facets_.push_back(*facet);
    part_indices_.push_back(static_cast<std::uint32_t>(index));
  }
}

void Geometry::build_bvh() {
  RTCDevice device = get_device();
  bvh_.reset(rtcNewScene(device), rtcReleaseScene);
  rtcSetSceneFlags(bvh_.get(), RTC_SCENE_FLAG_ROBUST);
  if (!triangles_.empty()) {
    triangles_.reserve(triangles_.size() + 1);  // Embree reads sixteen bytes at a time.
    RTCGeometry mesh = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    rtcSetSharedGeometryBuffer(mesh, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, positions_.data(), 0,
                               sizeof(Vec4), positions_.size());
    rtcSetSharedGeometryBuffer(mesh, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, triangles_.data(), 0,
                               sizeof(TriangleIndices), triangles_.size());
    rtcCommitGeometry(mesh);
    rtcAttachGeometry(bvh_.get(), mesh);
    rtcReleaseGeometry(mesh);
  }
  run_isolated([&] { rtcCommitScene(bvh_.get()); });
  if (const RTCError error = rtcGetDeviceError(device); error != RTC_ERROR_NONE) {
    fail("Embree cannot build a BVH of {}: error code {}", pluralize(triangles_.size(), "triangle"),
         static_cast<int>(error));
  }
}

std::array<Vec3, 3> Geometry::get_vertices(int facet) const {
  const TriangleIndices& triangle = triangles_[facet];
  return {positions_[triangle[0]], positions_[triangle[1]], positions_[triangle[2]]};
}

Bounds Geometry::get_facet_bounds(int facet) const {
  Bounds box;
  for (const Vec3& corner : get_vertices(facet)) box.add(corner);
  return box;
}

Vertex Geometry::interpolate_attributes(int facet, Vec2 weights) const {
  const std::uint32_t part_index = part_indices_[facet];
  const Vec3 barycentrics(1 - weights.x - weights.y, weights);
  Vertex sum{.color = Vec4(0)};
  for (int corner = 0; corner < 3; ++corner) {
    const Vertex& vertex =
        parts_[part_index].surface.mesh->vertices[triangles_[facet][corner] - first_vertices_[part_index]];
    sum.normal += barycentrics[corner] * vertex.normal;
    sum.uv += barycentrics[corner] * vertex.uv;
    sum.color += barycentrics[corner] * vertex.color;
  }
  sum.normal = normal_matrices_[part_index] * sum.normal;
  return sum;
}

bool Geometry::is_hit_ignored(int facet, Vec2 weights, RayQuery query) const {
  if (query.hits_only_upward_faces && facets_[facet].plane.y <= 0) return true;
  const Albedo& albedo = get_part(facet).albedo;
  if (albedo.cutoff <= 0) return false;
  const Vertex point = interpolate_attributes(facet, weights);
  const float alpha = sample_texture_points(albedo.main_tex, {point.uv})[0].a * albedo.color.rgba.a;
  return alpha * (albedo.vertex_colors ? point.color.a : 1) < albedo.cutoff;
}

void Geometry::cast_rays(RayPacket& rays, RayQuery query) const {
  RTCRayHit16 packet{};
  const std::array origin{packet.ray.org_x + 0, packet.ray.org_y + 0, packet.ray.org_z + 0};
  const std::array direction{packet.ray.dir_x + 0, packet.ray.dir_y + 0, packet.ray.dir_z + 0};
  for (int axis = 0; axis < 3; ++axis) {
    std::ranges::copy(rays.origin[axis], origin[axis]);
    std::ranges::copy(rays.direction[axis], direction[axis]);
  }
  rays.facet.fill(RayPacket::kNoHit);

  for (unsigned pending = rays.active; pending != 0;) {
    alignas(64) std::array<int, RayPacket::kSize> valid;
    for (int ray = 0; ray < RayPacket::kSize; ++ray) {
      valid[ray] = -static_cast<int>(pending >> ray & 1U);
      packet.ray.tfar[ray] = rays.max_distance[ray];
      packet.ray.mask[ray] = ~0U;
      packet.hit.geomID[ray] = RTC_INVALID_GEOMETRY_ID;
    }
    embree::intersect(valid.data(), bvh_.get(), packet, query.is_coherent);
    pending = 0;
    for (int ray = 0; ray < RayPacket::kSize; ++ray) {
      if (valid[ray] == 0 || packet.hit.geomID[ray] == RTC_INVALID_GEOMETRY_ID) continue;
      const auto facet = static_cast<int>(packet.hit.primID[ray]);
      if (is_hit_ignored(facet, {packet.hit.u[ray], packet.hit.v[ray]}, query)) {
        packet.ray.tnear[ray] = std::max(packet.ray.tfar[ray], packet.ray.tnear[ray]) * 1.00001F + 1e-6F;
        pending |= 1U << ray;
      } else {
        rays.facet[ray] = facet;
      }
    }
  }
}

// A separating-axis test on the facet's normal, the hull's axis, and the cross product of that axis with each
// edge.
bool Geometry::may_intersect_hull(int facet, const BoundingSphere& from, const BoundingSphere& to) const {
  const std::array<Vec3, 3> points = get_vertices(facet);
  const auto separates = [&](Vec3 axis) {
    const auto along = [&](Vec3 point) { return glm::dot(point - from.center, axis); };
    const float scale = glm::length(axis);
    const auto [min, max] = std::minmax({along(points[0]), along(points[1]), along(points[2])});
    return min > std::max(from.radius * scale, along(to.center) + to.radius * scale) ||
           max < std::min(-from.radius * scale, along(to.center) - to.radius * scale);
  };
  const Vec3 axis = to.center - from.center;
  const Vec3 to_centroid = (points[0] + points[1] + points[2]) / 3.0F - from.center;
  return !(separates(facets_[facet].plane) || separates(axis) ||
           separates(glm::cross(axis, glm::cross(to_centroid, axis))) ||
           separates(glm::cross(points[1] - points[0], axis)) ||
           separates(glm::cross(points[2] - points[1], axis)) ||
           separates(glm::cross(points[0] - points[2], axis)));
}

// Embree's point query takes only a sphere, so a segment of the hull with too many candidates is bisected.
std::optional<std::vector<int>> Geometry::find_facets_in_hull(const BoundingSphere& from,
                                                              const BoundingSphere& to, std::size_t max_count,
                                                              const std::function<bool(int)>& filter) const {
  constexpr std::size_t kMaxCandidates = 48;
  std::set<int> found;
  bool is_listable = true;
  std::vector<std::pair<BoundingSphere, BoundingSphere>> segments{{from, to}};
  while (is_listable && !segments.empty()) {
    const BoundingSphere start = segments.back().first;
    const BoundingSphere end = segments.back().second;
    segments.pop_back();
    const BoundingSphere middle{0.5F * (start.center + end.center), 0.5F * (start.radius + end.radius)};
    const float half = 0.5F * glm::distance(start.center, end.center);
    const float radius = std::max(start.radius, end.radius);
    const BoundingSphere search{middle.center, half + radius};

    // Embree may report extra facets, depending on its BVH. The distance test keeps them out of the result.
    std::vector<int> candidates;
    const bool is_complete =
        visit_facets_near(bvh_.get(), {search.center, 1.01F * search.radius}, [&](int facet) {
          if (get_facet_bounds(facet).distance_to({search.center, search.center}) <= search.radius)
            candidates.push_back(facet);
          return candidates.size() <= (half > radius ? kMaxCandidates : 16 * kMaxCandidates);
        });
    if (!is_complete) {
      is_listable = half > radius;
      segments.insert(segments.end(), {{start, middle}, {middle, end}});
      continue;
    }
    for (const int facet : candidates) {
      if (!filter(facet) || !may_intersect_hull(facet, from, to)) continue;
      found.insert(facet);
      is_listable = is_listable && found.size() <= max_count && get_part(facet).albedo.cutoff <= 0;
    }
  }
  if (!is_listable) return std::nullopt;
  return std::vector<int>(found.begin(), found.end());
}

}  // namespace squall
