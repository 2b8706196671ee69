// The geometry half of a draw pass: shade vertices, clip, cull, and list each tile's triangles in draw order.
#pragma once

#include <cassert>
#include <cstdint>
#include <span>
#include <vector>

#include "backend/cpu/raster/grid.h"
#include "backend/cpu/raster/vertex_snapping.h"
#include "core/buffer.h"
#include "frame_graph/frame_graph.h"

namespace squall {

// Consecutive triangles of one draw that may touch one tile.
struct TriangleRun {
  int draw = 0;
  const Triangle* triangles = nullptr;
  std::span<const std::uint32_t> indices;
};

// The pixels whose centers lie in a triangle's bounding box, within `window`.
[[gnu::always_inline]] inline Rect compute_pixel_bounds(const Triangle& triangle, const Rect& window) {
  const Vec2 a = *triangle.vertices[0];
  const Vec2 b = *triangle.vertices[1];
  const Vec2 c = *triangle.vertices[2];
  const glm::ivec2 min_pixel = glm::ceil(glm::min(a, glm::min(b, c)) - 0.5F);
  const glm::ivec2 max_pixel = glm::floor(glm::max(a, glm::max(b, c)) - 0.5F);
  return {glm::max(min_pixel.x, window.left), glm::max(min_pixel.y, window.top),
          glm::min(max_pixel.x, window.right), glm::min(max_pixel.y, window.bottom)};
}

inline TargetView make_target_view(const FrameGraph& frame, TargetId id, const float* values) {
  const Target& target = frame.targets[id];
  return {values, target.size, frame.perturbation.texels, target.format == Format::kDepth};
}

class BinnedPass {
 public:
  // `target_memory` is indexed by TargetId.
  BinnedPass(const FrameGraph& frame, const DrawPass& pass, std::span<float* const> target_memory,
             VertexSnapping snapping = {});
  BinnedPass(const BinnedPass&) = delete;
  BinnedPass& operator=(const BinnedPass&) = delete;
  ~BinnedPass();

  std::span<const TriangleRun> get_runs(int tile) const {
    assert(tile >= 0 && tile + 1 < std::ssize(tile_starts_));
    return {runs_.data() + tile_starts_[tile], runs_.data() + tile_starts_[tile + 1]};
  }

 private:
  struct BinnedDraw;

  void collect_runs(int tile_count);

  std::vector<BinnedDraw> draws_;
  std::vector<std::size_t> tile_starts_;
  std::vector<TriangleRun> runs_;
};

}  // namespace squall
