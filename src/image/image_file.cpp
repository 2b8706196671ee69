#include "image/image_file.h"

#include <algorithm>
#include <set>
#include <vector>

#include "core/error.h"
#include "core/limits.h"
#include "core/text.h"
#include "image/codec_loader.h"
#include "image/gif_timing.h"
#include "image/psd_alpha.h"

namespace squall {
namespace {

[[noreturn]] void fail_to_decode(const Path& file, const std::string& cause) {
  fail("{}: cannot decode the image: {}", file.string(), split(cause, '\n').front());
}

void check_readable(const Path& file, const ImageCodec::Header& header) {
  const auto& [data_origin, data_size] = header.data_window;
  const auto& [display_origin, display_size] = header.display_window;
  const Size max_size{std::max(data_size.width, display_size.width),
                      std::max(data_size.height, display_size.height)};
  if (std::max(max_size.width, max_size.height) > limits::kImageSide) {
    fail("{}: the image is {}x{}; the limit is {} pixels per side", file.string(), max_size.width,
         max_size.height, limits::kImageSide);
  }
  const std::int64_t window_offset = std::max(std::abs(std::int64_t{data_origin.x} - display_origin.x),
                                              std::abs(std::int64_t{data_origin.y} - display_origin.y));
  if (window_offset > limits::kImageSide) {
    fail("{}: the data window is {} pixels from the display window; the limit is {}", file.string(),
         window_offset, limits::kImageSide);
  }
  if (header.is_deep_or_volume) fail_to_decode(file, "deep and volume images are not supported");
  if (data_size.width < 1 || data_size.height < 1 || header.channels.empty())
    fail_to_decode(file, "it has no pixels");
}

ImageFile crop_to_display_window(Bitmap data, const ImageCodec::Header& header) {
  const Size size = header.display_window.size;
  if (header.data_window == header.display_window || size.width < 1 || size.height < 1)
    return {std::move(data)};
  ImageFile result{Bitmap(size, data.type(), data.channels())};
  result.bitmap.clear();

  // These are relative to the display window.
  const glm::ivec2 data_origin = header.data_window.origin - header.display_window.origin;
  const glm::ivec2 data_extent(data.size().width, data.size().height);
  const glm::ivec2 overlap_origin = glm::max(data_origin, 0);
  const glm::ivec2 overlap_extent =
      glm::min(data_origin + data_extent, {size.width, size.height}) - overlap_origin;
  if (overlap_extent.x > 0 && overlap_extent.y > 0)
    result.bitmap.paste(data, overlap_origin - data_origin, {overlap_extent.x, overlap_extent.y},
                        overlap_origin);
  if (overlap_extent != data_extent) result.overscan = {std::move(data), data_origin};
  return result;
}

ImageFile decode_image(const Path& file, int part, std::optional<std::string_view> bytes) {
  const auto get_value = [&](auto result) {
    if (!result) fail_to_decode(file, result.error());
    return *std::move(result);
  };
  const auto reader = get_value(get_image_codec().open_reader(file.string(), bytes));
  const ImageCodec::Header header = get_value(reader->read_header(part));
  check_readable(file, header);

  Bitmap data(header.data_window.size, header.type, header.channels);
  get_value(reader->read_pixels(data.pixel(0, 0)));
  ImageFile result = crop_to_display_window(std::move(data), header);
  if (header.gamma > 0) result.gamma_tag = header.gamma;
  result.has_more_parts = reader->has_part(part + 1);
  return result;
}

class Encoder {
 public:
  explicit Encoder(const Path& file)
      : file_(file),
        writer_(get_value(get_image_codec().open_writer(get_lowercase_extension(file).substr(1)))) {}

  void add(const Bitmap& bitmap, FloatBits bits = FloatBits::k32) {
    const ImageCodec::Header header{
        .data_window = {{0, 0}, bitmap.size()}, .channels = bitmap.channels(), .type = bitmap.type()};
    get_value(writer_->add_part(header, std::as_bytes(std::span(bitmap.bytes())), bits));
  }

  EncodedImage finish() { return {get_value(writer_->finish())}; }

 private:
  template <class T>
  T get_value(CodecResult<T> result) const {
    if (!result) fail("{}: cannot encode: {}", file_.string(), result.error());
    return *std::move(result);
  }

  Path file_;
  std::unique_ptr<ImageCodec::Writer> writer_;
};

}  // namespace

ImageFile read_image_file(const Path& file, int part) {
  ImageFile image = decode_image(resolve_input_file(file), part, std::nullopt);
  if (part == 0 && get_lowercase_extension(file) == ".psd")
    image.bitmap = add_psd_alpha_channel(std::move(image.bitmap), file);
  return image;
}

Bitmap decode_image_file(const Path& name, std::string_view bytes) {
  return decode_image(name, 0, bytes).bitmap;
}

bool has_image_extension(const Path& file) {
  // Video and camera raw formats are excluded.
  static const std::set<std::string> kExtensions = [] {
    std::set<std::string> extensions;
    for (const std::string& format : split(get_image_codec().list_extensions_by_format(), ';')) {
      const StringList fields = split(format, ':');
      if (fields[0] == "ffmpeg" || fields[0] == "raw" || fields[0] == "null") continue;
      for (const std::string& extension : split(fields.back(), ',')) extensions.insert("." + extension);
    }
    return extensions;
  }();
  return kExtensions.contains(get_lowercase_extension(file));
}

bool stores_floats(const Path& file) {
  const StringList extensions{".png", ".exr", ".gif", ".jpg", ".jpeg", ".tga", ".tif", ".tiff", ".bmp"};
  const std::string extension = get_lowercase_extension(file);
  if (!std::ranges::contains(extensions, extension)) {
    fail("{}: unsupported output format; use one of the extensions {}", file.string(),
         join(extensions, ", "));
  }
  return extension == ".exr";
}

EncodedImage encode_image_file(const Path& file, const Bitmap& bitmap, FloatBits bits) {
  stores_floats(file);  // Rejects other formats.
  Encoder encoder(file);
  encoder.add(bitmap, bits);
  return encoder.finish();
}

struct GifEncoder::State {
  Encoder encoder;
  std::vector<std::uint16_t> delays;
  std::size_t frame_index = 0;
};

GifEncoder::GifEncoder(const Path& file, int frame_count, double frames_per_second)
    : state_(new State{Encoder(file), compute_gif_delays(frame_count, frames_per_second)}) {}

GifEncoder::~GifEncoder() = default;

void GifEncoder::add(const Bitmap& frame) {
  if (state_->delays.at(state_->frame_index++) != 0) state_->encoder.add(frame);
}

EncodedImage GifEncoder::finish() {
  EncodedImage gif = state_->encoder.finish();
  set_gif_delays(gif.bytes, state_->delays);
  return gif;
}

}  // namespace squall
