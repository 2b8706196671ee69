#include "image/encode.h"

#include <algorithm>
#include <array>
#include <cstring>

#define SQUALL_KERNEL "image/encode.cpp"
#include "simd/each_target.h"
// Per-target headers follow.
#include "image/srgb_rounding.h"

SQUALL_BEGIN_KERNEL

void encode_row(std::span<const Vec4> row, ColorSpace space, std::uint8_t* rgb) {
  std::array<Vec4, kLanes> tail{};
  for (std::size_t x = 0; x < row.size(); x += kLanes) {
    const std::size_t count = std::min<std::size_t>(kLanes, row.size() - x);
    if (count < kLanes) std::copy_n(&row[x], count, tail.begin());
    const Float4 color = load_vec4s(count < kLanes ? &tail[0].r : &row[x].r);

    Int packed = 0;
    for (int c = 0; c < 3; ++c) {
      packed |= (space == ColorSpace::kLinear ? round_to_srgb(color[c]).level : to_level(color[c]))
                << (8 * c);
    }
    std::array<std::int32_t, kLanes> levels;
    store(packed, levels.data());
    for (std::size_t lane = 0; lane < count; ++lane) std::memcpy(rgb + 3 * (x + lane), &levels[lane], 3);
  }
}

SQUALL_END_KERNEL

#if HWY_ONCE
namespace squall {

HWY_EXPORT(encode_row);

Bitmap to_display_bitmap(const Image& image, ColorSpace space) {
  const Size size = image.size();
  Bitmap bitmap(size, SampleType::kUint8, {"R", "G", "B"});
  parallel_for(size.height, [&](int y) {
    HWY_DYNAMIC_DISPATCH(encode_row)(std::span(&image.at(0, y), size.width), space, bitmap.pixel(0, y));
  });
  return bitmap;
}

Bitmap to_float_bitmap(const Image& image, bool with_alpha) {
  const Size size = image.size();
  Bitmap bitmap(size, SampleType::kFloat,
                with_alpha ? StringList{"R", "G", "B", "A"} : StringList{"R", "G", "B"});
  parallel_for(size.height, [&](int y) {
    if (with_alpha) std::memcpy(bitmap.pixel(0, y), &image.at(0, y), size.width * sizeof(Vec4));
    for (int x = 0; !with_alpha && x < size.width; ++x)
      std::memcpy(bitmap.pixel(x, y), &image.at(x, y), sizeof(Vec3));
  });
  return bitmap;
}

}  // namespace squall
#endif
