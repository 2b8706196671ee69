#pragma once

#include <vector>

#include "core/vector.h"

namespace squall {

// Returns the squared magnitude of the 2D Fourier transform of row-major `values`, after a Hann window.
// Index 0 is the zero frequency.
std::vector<float> compute_power_spectrum(std::vector<float> values, Size size);

}  // namespace squall
