#include "image/psd_alpha.h"

#include "core/files.h"
#include "core/limits.h"
#include "image/image_file.h"

namespace squall {

Bitmap add_psd_alpha_channel(Bitmap color, const Path& file) {
  // The offsets are those of the low bytes of two big-endian fields in the header.
  constexpr std::size_t kChannelCountOffset = 13;
  constexpr std::size_t kColorModeOffset = 25;
  constexpr char kRgbMode = 3;
  constexpr char kMultichannelMode = 7;
  constexpr int kAlphaChannel = 3;
  if (color.rgba_channels()[kAlphaChannel] != Bitmap::kAbsent) return color;
  std::string bytes = read_file(file, limits::kAssetFileBytes);
  if (!bytes.starts_with("8BPS") || bytes[kColorModeOffset] != kRgbMode ||
      bytes[kChannelCountOffset] <= kAlphaChannel)
    return color;

  // In this mode the decoder returns every channel, but alters the colors as if they were matted.
  bytes[kColorModeOffset] = kMultichannelMode;
  const Bitmap channels = decode_image_file(file, bytes);
  Bitmap result(color.size(), color.type(), {"R", "G", "B", "A"});
  std::vector<Vec4> row(color.size().width);
  for (int y = 0; y < color.size().height; ++y) {
    color.read_rgba(0, y, row);
    for (int x = 0; Vec4& pixel : row) pixel.a = channels.sample(x++, y, kAlphaChannel);
    result.write_rgba(0, y, row);
  }
  return result;
}

}  // namespace squall
