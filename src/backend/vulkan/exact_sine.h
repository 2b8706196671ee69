// A sine hash multiplies the error of sin() by about 40,000, so its value depends on the driver. With
// squall's own polynomial and no fused operations, a GPU computes the same bits as the CPU back end.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace squall::vulkan {

// Returns the SPIR-V `module` with each scalar Sin and Cos expanded to the operations of math::sin and
// math::cos, and with NoContraction on all floating-point arithmetic.
std::vector<std::uint32_t> expand_sines(std::span<const std::uint32_t> module);

}  // namespace squall::vulkan
