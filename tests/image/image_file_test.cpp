#include "image/image_file.h"

#include <gmock/gmock.h>

#include <numeric>

#include "image/gif_timing.h"
#include "support/workspace.h"

namespace squall::test {
namespace {

using TiffTags = std::map<std::uint16_t, std::uint16_t>;

// Encodes a little-endian TIFF with one pixel, each byte of which is 0x80. It is gray unless `tags` differ.
std::string encode_gray_tiff(std::uint16_t bits_per_sample, TiffTags tags = {}) {
  constexpr std::uint16_t kPixelOffset = 8;
  tags.insert({{256, 1},
               {257, 1},
               {258, bits_per_sample},
               {262, 1},
               {273, kPixelOffset},
               {279, bits_per_sample / 8}});
  std::vector<std::uint16_t> words{
      0x4949, 42, 12, 0, 0x8080, 0x8080, static_cast<std::uint16_t>(tags.size())};
  for (const auto& [tag, value] : tags) words.insert(words.end(), {tag, 3, 1, 0, value, 0});
  words.insert(words.end(), {0, 0});
  return {reinterpret_cast<const char*>(words.data()), 2 * words.size()};
}

TEST(ImageFile, IntegerTiffIsSrgbAtEveryBitDepth) {
  const Workspace directory;
  for (const std::uint16_t bits_per_sample : {8, 16, 24, 32}) {
    directory.write("gray.tif", encode_gray_tiff(bits_per_sample));
    const Image image = directory.render(R"({"image": {"size": [2, 2]},
        "materials": {"m": {"effect": "unlit", "_MainTex": "gray.tif"}},
        "objects": {"q": {"mesh": "quad", "material": "m", "position": [0, 0, 0.5]}}})");
    EXPECT_NEAR(image.at(0, 0).r, 0.21586, 1e-4) << bits_per_sample << " bits";
  }
}

Vec4 read_first_pixel(const Path& file) { return to_image(read_image_file(file).bitmap, false).at(0, 0); }

TEST(ImageFile, UnspecifiedTiffSampleIsAlpha) {
  const Workspace directory;
  const TiffTags rgb_and_extra{{262, 2}, {277, 4}, {279, 4}, {338, 0}};
  const TiffTags gray_and_extra{{277, 2}, {279, 2}, {338, 0}};
  for (const TiffTags& tags : {rgb_and_extra, gray_and_extra})
    EXPECT_EQ(read_first_pixel(directory.write("a.tif", encode_gray_tiff(8, tags))), Vec4(128 / 255.0F));
}

TEST(ImageFile, PsdAlphaChannelIsAlphaAndLeavesColorsUnchanged) {
  const Workspace directory;
  for (const char channel_count : {char{3}, char{4}, char{5}}) {
    // One 8-bit RGB pixel, three empty sections, and uncompressed planes.
    std::string bytes{'8',           'B', 'P', 'S', 0, 1, 0, 0, 0, 0, 0, 0, 0,
                      channel_count, 0,   0,   0,   1, 0, 0, 0, 1, 0, 8, 0, 3};
    bytes += std::string(3 * 4 + 2, '\0') + std::string{10, 20, 30, 40, 50}.substr(0, channel_count);
    EXPECT_EQ(read_first_pixel(directory.write("a.psd", bytes)),
              Vec4(10, 20, 30, channel_count == 3 ? 255 : 40) / 255.0F)
        << int{channel_count} << " channels";
  }
}

TEST(GifTiming, TotalDurationIsExactAndNoDelayIsOneCentisecond) {
  for (const double fps : {0.5, 24.0, 29.97, 30.0, 40.0, 50.0, 60.0, 120.0, 1000.0}) {
    for (const int frame_count : {20, 31, 120, 1001}) {
      const std::vector<std::uint16_t> delays = compute_gif_delays(frame_count, fps);
      EXPECT_NEAR(std::accumulate(delays.begin(), delays.end(), 0), 100 * frame_count / fps, 0.5) << fps;
      EXPECT_EQ(std::ranges::count(delays, 1), 0) << fps;
      EXPECT_TRUE(fps > 50 || !std::ranges::contains(delays, 0)) << fps;
    }
  }
}

}  // namespace
}  // namespace squall::test
