// The per-pixel gpu tolerance: 2 levels, widened only where the CPU's own result changes under the errors
// that Direct3D 11 allows a GPU, or that the device reports if those are larger.
#pragma once

#include <functional>

#include "backend/cpu/raster/vertex_snapping.h"
#include "backend/vulkan/device.h"
#include "compare/difference.h"
#include "config/values.h"

namespace squall {

// Converts to unclamped, unrounded 8-bit display levels. Alpha is scaled but not sRGB-encoded.
Image encode_levels(const Image& image, ColorSpace space);

struct ToleranceViolations {
  std::size_t pixel_count = 0;  // Of the pixels outside their tolerance interval.
  PixelBox bounds;
  float max_excess_levels = 0;
  std::size_t widened_pixel_count = 0;  // Of the pixels that pass only because their interval was widened.
};

using PerturbedRenderer = std::function<Image(const Perturbation&, InterpolationPositions)>;

// All images are in levels. `render_perturbed` renders the reference, and is called only while a pixel fails.
ToleranceViolations find_tolerance_violations(const Image& reference, const Image& test,
                                              const PerturbedRenderer& render_perturbed,
                                              const GpuPrecision& precision = {});

}  // namespace squall
