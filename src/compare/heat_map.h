#pragma once

#include "compare/comparison.h"

namespace squall {

// Maps `error` in [0, 1] to a color. The scale is the square root of `error`, which expands small errors.
Vec4 get_error_color(float error);

// Draws the greater of each pixel's FLIP error and alpha difference over a dimmed grayscale copy of
// `reference`. Non-finite pixels get the maximum error. `reference` and `test` must have the same size.
Image draw_heat_map(const Bitmap& reference, const Bitmap& test, const Comparison& comparison,
                    const MaskImage* mask);

// Returns `heat_map` with a color scale appended below it.
Image add_legend(const Image& heat_map);

}  // namespace squall
