// Moves a tile between its quad order in the cache and the rows of a whole target in memory.
#pragma once

#include "backend/cpu/raster/grid.h"
#include "frame_graph/frame_graph.h"

namespace squall {

inline int get_channel_count(Format format) { return format == Format::kDepth ? 1 : 4; }

void clear_tile(Format format, Vec4 value, float* tile);
void load_tile(const Target& target, const float* memory, const Rect& pixels, float* tile);

// At an odd width or height, the last quads have helper lanes outside the image. This copies the edge pixels
// to those lanes, so that a same-pixel read there returns what a clamped texture read does.
void extend_tile_edges(Format format, const Rect& pixels, float* tile);

// Canonicalizes NaN, because CPUs produce different payloads.
void store_tile(const Target& target, const float* tile, const Rect& pixels, float* memory);

}  // namespace squall
