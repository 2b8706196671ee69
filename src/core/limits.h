// Limits on input size. Each is checked before the memory is allocated.
#pragma once

#include <cstddef>

namespace squall::limits {

// The rasterizer's 32-bit edge functions depend on this limit: see backend/cpu/raster/grid.h.
constexpr int kImageSide = 16'384;
constexpr std::size_t kTextFileBytes = std::size_t{64} << 20;
constexpr std::size_t kAssetFileBytes = std::size_t{8} << 30;
constexpr int kNesting = 64;
constexpr int kDirectoryLinks = 100'000;  // Symbolic links that one directory listing follows.
constexpr std::size_t kTriangles = 50'000'000;
constexpr int kParticles = 5'000'000;
constexpr int kFrames = 100'000;
constexpr std::size_t kCases = 100'000;

}  // namespace squall::limits
