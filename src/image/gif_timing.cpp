#include "image/gif_timing.h"

#include <algorithm>
#include <cmath>

#include "core/error.h"

namespace squall {

std::vector<std::uint16_t> compute_gif_delays(int frame_count, double frames_per_second) {
  constexpr double kMinDelay = 2;
  if (100 / frames_per_second >= UINT16_MAX)
    fail("fps {}: a GIF frame cannot last longer than 655 seconds", frames_per_second);
  const auto get_start_time = [&](int frame) { return std::round(100.0 * frame / frames_per_second); };
  const double end_time = std::max(get_start_time(frame_count), kMinDelay);

  std::vector<std::uint16_t> delays(frame_count);
  int shown_frame = 0;
  for (int frame = 1; frame < frame_count; ++frame) {
    const double delay = get_start_time(frame) - get_start_time(shown_frame);
    if (delay < kMinDelay || end_time - get_start_time(frame) < kMinDelay) continue;
    delays[shown_frame] = static_cast<std::uint16_t>(delay);
    shown_frame = frame;
  }
  delays[shown_frame] = static_cast<std::uint16_t>(end_time - get_start_time(shown_frame));
  return delays;
}

// OpenImageIO writes one delay for the whole file. The block layout is from the GIF89a specification.
void set_gif_delays(std::span<unsigned char> gif, std::span<const std::uint16_t> delays) {
  constexpr unsigned char kExtension = 0x21, kGraphicControl = 0xF9, kTrailer = 0x3B;
  const auto get_palette_size = [](unsigned flags) { return (flags & 0x80) != 0 ? 6 << (flags & 7) : 0; };

  auto delay = delays.begin();
  for (std::size_t offset = 13 + get_palette_size(gif[10]); gif[offset] != kTrailer; ++offset) {
    if (gif[offset] == kExtension && gif[offset + 1] == kGraphicControl) {
      while (*delay == 0) ++delay;
      gif[offset + 4] = *delay & 0xFF;
      gif[offset + 5] = *delay++ >> 8;
    }
    offset += gif[offset] == kExtension ? 2 : 11 + get_palette_size(gif[offset + 9]);
    while (gif[offset] != 0) offset += 1 + gif[offset];  // Skips the data sub-blocks.
  }
}

}  // namespace squall
