#pragma once

#include <span>

#include "backend/cpu/raster/binner.h"
#include "frame_graph/frame_graph.h"

namespace squall {

// The addresses of a frame's targets while one tile is drawn. Both spans are indexed by TargetId.
struct TileTargets {
  Rect pixels;
  std::span<float* const> in_tile;  // Quads by slot.
  std::span<float* const> in_memory;
};

// The pixel half of a draw pass, for one tile: coverage, depth test, shading and blending.
void draw_tile(const FrameGraph& frame, const DrawPass& pass, std::span<const TriangleRun> runs,
               const TileTargets& targets);

}  // namespace squall
