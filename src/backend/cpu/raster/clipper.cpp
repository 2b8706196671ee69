#include "backend/cpu/raster/clipper.h"

#include <algorithm>
#include <cmath>

namespace squall {
namespace {

// Double precision keeps the intersection with the near plane accurate for a triangle that is kilometers
// wide.
struct ClipVertex {
  glm::dvec4 position;
  glm::dvec3 weights;  // Barycentric weights of the three original vertices.
};

// Each plane adds at most one vertex to a convex polygon. The capacity leaves twice that, for rounding
// errors.
struct ClipPolygon {
  std::array<ClipVertex, kProjectionBatchSize> vertices;
  int count = 0;

  void add(const ClipVertex& vertex) {
    if (count < kProjectionBatchSize) vertices[count++] = vertex;
  }
};

// Interpolates from `inside` to `outside`, so that two triangles clip their shared edge at exactly the same
// point.
ClipVertex intersect_edge(const ClipVertex& inside, const ClipVertex& outside, const glm::dvec4& plane) {
  const double inside_distance = glm::dot(inside.position, plane);
  const double t = inside_distance / (inside_distance - glm::dot(outside.position, plane));
  return {inside.position + t * (outside.position - inside.position),
          inside.weights + t * (outside.weights - inside.weights)};
}

ClipPolygon clip_against_plane(const ClipPolygon& clip_polygon, const glm::dvec4& plane) {
  ClipPolygon clipped;
  for (int i = 0; i < clip_polygon.count; ++i) {
    const ClipVertex& from = clip_polygon.vertices[i];
    const ClipVertex& to = clip_polygon.vertices[(i + 1) % clip_polygon.count];
    const bool from_inside = glm::dot(from.position, plane) >= 0;
    const bool to_inside = glm::dot(to.position, plane) >= 0;
    if (from_inside) clipped.add(from);
    if (from_inside != to_inside) {
      clipped.add(from_inside ? intersect_edge(from, to, plane) : intersect_edge(to, from, plane));
    }
  }
  return clipped;
}

// If coordinates exceed double precision, a clipped vertex can still be outside the guard band.
bool is_within_guard_band(const Vec4& screen, Size target) {
  const Vec2 from_center = glm::abs(Vec2(screen) - 0.5F * target.extent());
  constexpr float kRoundingMargin = 64;
  return screen.w > 0 && from_center.x < kGuardBand + kRoundingMargin &&
         from_center.y < kGuardBand + kRoundingMargin;
}

void interpolate_varyings(const Triangle& triangle, const glm::dvec3& weights, int first_flat, Vec4* vertex) {
  for (int varying = 1; varying < first_flat; ++varying) {
    glm::dvec4 sum(0);
    for (int v = 0; v < 3; ++v) sum += weights[v] * glm::dvec4(triangle.vertices[v][varying]);
    vertex[varying] = sum;
  }
}

// Moves a clip-space position so that its projection is on the subpixel grid, even if w is negative.
glm::dvec4 snap_clip_position(const glm::dvec4& position, const Viewport& viewport) {
  if (position.w == 0) return position;
  const glm::dvec2 half_subpixels(0.5F * viewport.size.extent() * viewport.get_subpixel_count());
  const glm::dvec2 subpixels = glm::dvec2(position) / position.w * half_subpixels;
  const glm::dvec2 snapped(std::rint(subpixels.x), std::rint(subpixels.y));
  return {snapped / half_subpixels * position.w, position.z, position.w};
}

}  // namespace

ScreenPolygon clip_triangle(const std::array<Vec4, 3>& clip_positions, const Triangle& triangle,
                            const ShaderTraits& traits, const Viewport& viewport) {
  ClipPolygon clip_polygon;
  for (int i = 0; i < 3; ++i) clip_polygon.add({clip_positions[i], glm::dmat3(1)[i]});
  for (const Vec4& plane : get_clip_planes(viewport)) clip_polygon = clip_against_plane(clip_polygon, plane);
  if (clip_polygon.count < 3) return {};

  const int stride = 1 + traits.varying_count;
  const int first_flat = stride - traits.flat_varying_count;
  ScreenPolygon polygon{Buffer<Vec4>(static_cast<std::size_t>(kProjectionBatchSize) * stride),
                        clip_polygon.count};
  std::array<Vec4, kProjectionBatchSize> positions{};
  for (int i = 0; i < clip_polygon.count; ++i) {
    const ClipVertex& vertex = clip_polygon.vertices[i];
    positions[i] = vertex.position;
    std::copy_n(triangle.vertices[0] + first_flat, traits.flat_varying_count,
                polygon.screen_vertices.data() + i * stride + first_flat);
    interpolate_varyings(triangle, vertex.weights, first_flat, polygon.screen_vertices.data() + i * stride);
  }

  std::array<Outcode, kProjectionBatchSize> outcodes;
  project_vertices(positions, viewport, polygon.screen_vertices.data(), stride, outcodes.data());
  for (int i = 0; i < clip_polygon.count; ++i) {
    if (!is_within_guard_band(polygon.screen_vertices[static_cast<std::size_t>(i) * stride], viewport.size))
      return {};
  }
  return polygon;
}

ScreenPolygon copy_to_polygon(const Triangle& triangle, const ShaderTraits& traits) {
  const int stride = 1 + traits.varying_count;
  ScreenPolygon polygon{Buffer<Vec4>(3UZ * stride), 3};
  for (int v = 0; v < 3; ++v)
    std::copy_n(triangle.vertices[v], stride, polygon.screen_vertices.data() + v * stride);
  return polygon;
}

void resample_vertices(const std::array<Vec4, 3>& clip_positions, const Triangle& triangle,
                       const ShaderTraits& traits, const Viewport& viewport, ScreenPolygon& polygon) {
  const bool snaps = viewport.snapping.interpolation == InterpolationPositions::kSnappedBeforeClipping;
  glm::dmat3 weights_to_clip;
  glm::dvec3 clip_depths;
  for (int v = 0; v < 3; ++v) {
    const glm::dvec4 position =
        snaps ? snap_clip_position(clip_positions[v], viewport) : glm::dvec4(clip_positions[v]);
    weights_to_clip[v] = {position.x, position.y, position.w};
    clip_depths[v] = position.z;
  }
  const glm::dmat3 clip_to_weights = glm::inverse(weights_to_clip);
  const glm::dvec2 half(0.5F * viewport.size.extent());
  const int stride = 1 + traits.varying_count;
  for (int i = 0; i < polygon.vertex_count; ++i) {
    Vec4* vertex = polygon.screen_vertices.data() + i * stride;
    const glm::dvec3 weights_over_w =
        clip_to_weights * glm::dvec3(vertex->x / half.x - 1, 1 - vertex->y / half.y, 1);
    const double inverse_w = weights_over_w.x + weights_over_w.y + weights_over_w.z;
    // An edge-on triangle has no plane, and a vertex beyond its horizon has no positive w.
    if (!std::isfinite(inverse_w) || inverse_w <= 0) continue;
    vertex->z = static_cast<float>(glm::dot(weights_over_w, clip_depths));
    vertex->w = static_cast<float>(inverse_w);
    interpolate_varyings(triangle, weights_over_w / inverse_w, stride - traits.flat_varying_count, vertex);
  }
}

}  // namespace squall
