#include "backend/cpu/raster/tile_transfer.h"

#include <hwy/cache_control.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <cstring>

#define SQUALL_KERNEL "backend/cpu/raster/tile_transfer.cpp"
#include "simd/each_target.h"
// Per-target headers follow.
#include "backend/cpu/raster/output_merger.h"

SQUALL_BEGIN_KERNEL
namespace {

// One row of blocks as plain rows of pixels. It is a staging buffer between a tile and memory, so the edges
// of the target need no special case.
template <int kChannels>
struct Strip {
  static constexpr std::ptrdiff_t kRowFloats = std::ptrdiff_t{kTileSide} * kChannels;
  static constexpr std::ptrdiff_t kQuadFloats = std::ptrdiff_t{kBlockLanes} * kChannels;
  alignas(64) std::array<float, kBlockSide * kRowFloats> values;

  HWY_INLINE float* get_pixel(int block, int quad, int lane) {
    return &values[(quad / 2 * 2 + lane / 2) * kRowFloats +
                   (block * kBlockSide + quad % 2 * 2 + lane % 2) * kChannels];
  }

  HWY_INLINE void read_quads(const float* quads) {
    for (int block = 0; block < kTileSideBlocks; ++block, quads += kBlocks * kQuadFloats) {
      if constexpr (kChannels == 1) {
        for (int pair = 0; pair < kLanes; pair += 2) {
          std::copy_n(quads + pair, 2, get_pixel(block, pair / 4, pair % 4));
        }
      } else {
        Float4 planes;
        HWY_UNROLL(4)
        for (int c = 0; c < 4; ++c) {
          const Float plane = load_blocks(quads + std::ptrdiff_t{c} * kBlockLanes, kQuadFloats);
          planes[c] = select(is_nan(plane), kNan, plane);
        }
        const Float4 rows = transpose(planes);
        HWY_UNROLL(4)
        for (int lane = 0; lane < kBlockLanes; ++lane) {
          store_blocks(rows[lane], {get_pixel(block, 0, lane), get_pixel(block, 1, lane),
                                    get_pixel(block, 2, lane), get_pixel(block, 3, lane)});
        }
      }
    }
  }

  HWY_INLINE void write_quads(float* quads) {
    for (int block = 0; block < kTileSideBlocks; ++block, quads += kBlocks * kQuadFloats) {
      if constexpr (kChannels == 1) {
        for (int pair = 0; pair < kLanes; pair += 2) {
          std::copy_n(get_pixel(block, pair / 4, pair % 4), 2, quads + pair);
        }
      } else {
        Float4 rows;
        HWY_UNROLL(4)
        for (int lane = 0; lane < kBlockLanes; ++lane) {
          rows[lane] = load_blocks({get_pixel(block, 0, lane), get_pixel(block, 1, lane),
                                    get_pixel(block, 2, lane), get_pixel(block, 3, lane)});
        }
        const Float4 planes = transpose(rows);
        HWY_UNROLL(4)
        for (int c = 0; c < 4; ++c) {
          store_blocks(planes[c], quads + std::ptrdiff_t{c} * kBlockLanes, kQuadFloats);
        }
      }
    }
  }
};

template <int kChannels>
void load_strips(const float* memory, std::ptrdiff_t width, const Rect& pixels, float* tile) {
  Strip<kChannels> strip{};
  for (int top = 0; top < kTileSide; top += kBlockSide) {
    // Rows are too short and too far apart for the hardware prefetcher.
    for (int row = top + 2 * kBlockSide; row < std::min(top + 3 * kBlockSide, pixels.height()); ++row) {
      for (int first = 0; first < pixels.width() * kChannels; first += kLanes)
        __builtin_prefetch(memory + ((pixels.top + row) * width + pixels.left) * kChannels + first);
    }
    for (int row = 0; row < std::min(kBlockSide, pixels.height() - top); ++row) {
      std::copy_n(memory + ((pixels.top + top + row) * width + pixels.left) * kChannels,
                  pixels.width() * kChannels, &strip.values[row * strip.kRowFloats]);
    }
    strip.write_quads(tile + top * strip.kRowFloats);
  }
}

// A wide target does not fit in the cache, so it is written with non-temporal stores.
HWY_INLINE void store_row(const float* from, std::ptrdiff_t count, bool is_wide, float* to) {
  if (!is_wide || count % kLanes != 0 || reinterpret_cast<std::uintptr_t>(to) % sizeof(Float) != 0) {
    std::copy_n(from, count, to);
    return;
  }
  for (std::ptrdiff_t first = 0; first < count; first += kPartLanes)
    hn::Stream(hn::Load(kTag<float>, from + first), kTag<float>, to + first);
}

template <int kChannels>
void store_strips(const float* tile, std::ptrdiff_t width, const Rect& pixels, float* memory) {
  constexpr std::ptrdiff_t kWideFloats = 4096;
  Strip<kChannels> strip;
  for (int top = 0; top < pixels.height(); top += kBlockSide) {
    strip.read_quads(tile + top * strip.kRowFloats);
    for (int row = 0; row < std::min(kBlockSide, pixels.height() - top); ++row) {
      store_row(&strip.values[row * strip.kRowFloats], pixels.width() * kChannels,
                width * kChannels > kWideFloats,
                memory + ((pixels.top + top + row) * width + pixels.left) * kChannels);
    }
  }
  hwy::FlushStream();
}

}  // namespace

void clear_tile_lanes(Format format, Vec4 value, float* tile) {
  Float fill = value.x;
  if (format != Format::kDepth) {
    std::array<float, kLanes> quad;
    for (int lane = 0; lane < kLanes; ++lane) quad[lane] = value[lane / kBlockLanes];
    fill = quantize(format, load(quad.data()));
  }
  for (int first = 0; first < kTilePixels * get_channel_count(format); first += kLanes)
    store(fill, tile + first);
}

void load_tile_lanes(const Target& target, const float* memory, const Rect& pixels, float* tile) {
  assert(memory != nullptr && pixels.right < target.size.width && pixels.bottom < target.size.height);
  (target.format == Format::kDepth ? load_strips<1> : load_strips<4>)(memory, target.size.width, pixels,
                                                                      tile);
}

void store_tile_lanes(const Target& target, const float* tile, const Rect& pixels, float* memory) {
  assert(memory != nullptr && pixels.right < target.size.width && pixels.bottom < target.size.height);
  (target.format == Format::kDepth ? store_strips<1> : store_strips<4>)(tile, target.size.width, pixels,
                                                                        memory);
}

SQUALL_END_KERNEL

#if HWY_ONCE
namespace squall {

HWY_EXPORT(clear_tile_lanes);
HWY_EXPORT(load_tile_lanes);
HWY_EXPORT(store_tile_lanes);

void clear_tile(Format format, Vec4 value, float* tile) {
  HWY_DYNAMIC_DISPATCH(clear_tile_lanes)(format, value, tile);
}

void load_tile(const Target& target, const float* memory, const Rect& pixels, float* tile) {
  HWY_DYNAMIC_DISPATCH(load_tile_lanes)(target, memory, pixels, tile);
}

void extend_tile_edges(Format format, const Rect& pixels, float* tile) {
  const auto get_offset = [&](int x, int y, int channel) {
    const int block = y / kBlockSide * kTileSideBlocks + x / kBlockSide;
    const int slot = 4 * block + y / 2 % 2 * 2 + x / 2 % 2;
    return 4 * (slot * get_channel_count(format) + channel) + y % 2 * 2 + x % 2;
  };
  const int width = pixels.width();
  const int height = pixels.height();
  for (int channel = 0; channel < get_channel_count(format); ++channel) {
    for (int y = 0; width % 2 != 0 && y < height; ++y)
      tile[get_offset(width, y, channel)] = tile[get_offset(width - 1, y, channel)];
    for (int x = 0; height % 2 != 0 && x < width + width % 2; ++x)
      tile[get_offset(x, height, channel)] = tile[get_offset(x, height - 1, channel)];
  }
}

void store_tile(const Target& target, const float* tile, const Rect& pixels, float* memory) {
  HWY_DYNAMIC_DISPATCH(store_tile_lanes)(target, tile, pixels, memory);
}

}  // namespace squall
#endif
