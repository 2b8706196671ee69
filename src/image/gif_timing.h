// A GIF stores each frame's delay in centiseconds, and browsers replace a delay below 2 with 10.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace squall {

// Returns a delay for each of `frame_count` frames, such that the rounding error does not accumulate. Above
// 50 frames per second some delays are 0, and those frames must be omitted.
std::vector<std::uint16_t> compute_gif_delays(int frame_count, double frames_per_second);

// Overwrites the frame delays in the encoded `gif` with the nonzero elements of `delays`.
void set_gif_delays(std::span<unsigned char> gif, std::span<const std::uint16_t> delays);

}  // namespace squall
