// How the screen is divided: tiles for threads, 4x4 blocks for lanes, 2x2 quads for derivatives.
#pragma once

#include <cassert>

#include "core/limits.h"
#include "core/vector.h"

namespace squall {

constexpr int kTileBits = 6;
constexpr int kTileSide = 1 << kTileBits;
constexpr int kBlockSide = 4;
constexpr int kTileSideBlocks = kTileSide / kBlockSide;
constexpr int kTilePixels = kTileSide * kTileSide;

// Vertices snap to 1/256 of a pixel.
constexpr int kSubpixelBits = 8;
constexpr int kSubpixels = 1 << kSubpixelBits;

// Triangles are clipped this many pixels from the center of the screen. A snapped coordinate then has under
// 15 + 8 bits, so a float holds it exactly. An edge function changes by under 2^23 a pixel, so by under 2^30
// within a tile, and 32-bit lanes can step it.
constexpr int kGuardBand = 16'000;
static_assert(kGuardBand > limits::kImageSide / 2 && kGuardBand + limits::kImageSide / 2 < 1 << 15);
static_assert(2 * kGuardBand * kSubpixels < 1 << 23 && 2 * kTileSide <= 1 << 7);

// Inclusive bounds, in pixels, blocks or tiles.
struct Rect {
  int left = 0;
  int top = 0;
  int right = -1;
  int bottom = -1;

  bool empty() const { return left > right || top > bottom; }
  int width() const { return right - left + 1; }
  int height() const { return bottom - top + 1; }
};

struct TileGrid {
  Size size;

  int get_column_count() const { return divide_rounding_up(size.width, kTileSide); }
  int get_tile_count() const { return get_column_count() * divide_rounding_up(size.height, kTileSide); }

  Rect get_pixel_bounds(int tile) const {
    assert(tile >= 0 && tile < get_tile_count());
    const int left = tile % get_column_count() * kTileSide;
    const int top = tile / get_column_count() * kTileSide;
    return {left, top, glm::min(left + kTileSide, size.width) - 1,
            glm::min(top + kTileSide, size.height) - 1};
  }
};

}  // namespace squall
