// Transforms vertices from clip space to screen space.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "backend/cpu/raster/grid.h"
#include "backend/cpu/raster/vertex_snapping.h"

namespace squall {

// A position is inside where its dot product with a plane is not negative.
constexpr int kClipPlaneCount = 6;
using ClipPlanes = std::array<Vec4, kClipPlaneCount>;

struct Viewport {
  Size size;
  bool clips_depth = true;
  VertexSnapping snapping;  // Its subpixel_bits is at most kSubpixelBits.

  float get_subpixel_count() const { return static_cast<float>(1 << snapping.subpixel_bits); }
};

// Near, far, and the four sides of the guard band. The sides alone already exclude w < 0.
inline ClipPlanes get_clip_planes(const Viewport& viewport) {
  const Vec2 guard = 2.0F * kGuardBand / viewport.size.extent();
  return {{viewport.clips_depth ? Vec4(0, 0, -1, 1) : Vec4(0),
           viewport.clips_depth ? Vec4(0, 0, 1, 0) : Vec4(0),
           {1, 0, 0, guard.x},
           {-1, 0, 0, guard.x},
           {0, 1, 0, guard.y},
           {0, -1, 0, guard.y}}};
}

// A bit for each plane that a vertex is outside.
using Outcode = std::int32_t;
constexpr Outcode kUndrawable = 1 << kClipPlaneCount;

constexpr int kProjectionBatchSize = 16;

// Writes (snapped x, snapped y, depth, 1/w) to screen[n * stride], and the outcodes. All three arrays are
// padded to a multiple of kProjectionBatchSize.
void project_vertices(std::span<const Vec4> clip_positions, const Viewport& viewport, Vec4* screen,
                      int stride, Outcode* outcodes);

}  // namespace squall
