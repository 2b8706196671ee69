#include "image/codec/image_codec.h"

#include <OpenImageIO/filesystem.h>
#include <OpenImageIO/imagebufalgo.h>
#include <OpenImageIO/imageio.h>
#include <OpenImageIO/strutil.h>

namespace squall {
namespace {

OIIO::TypeDesc to_codec_type(SampleType type) {
  if (type == SampleType::kUint8) return OIIO::TypeUInt8;
  return type == SampleType::kUint16 ? OIIO::TypeUInt16 : OIIO::TypeFloat;
}

SampleType to_sample_type(const OIIO::TypeDesc& type) {
  if (type == OIIO::TypeUInt8) return SampleType::kUint8;
  if (type == OIIO::TypeUInt16) return SampleType::kUint16;
  return type.is_floating_point() ? SampleType::kFloat : SampleType::kNormalized;
}

class OiioReader final : public ImageCodec::Reader {
 public:
  CodecResult<> open(const std::string& file, std::optional<std::string_view> bytes) {
    OIIO::ImageSpec config;
    config.attribute("oiio:UnassociatedAlpha", 1);
    OIIO::Filesystem::IOProxy* proxy = nullptr;
    if (bytes) {
      proxy = &memory_.emplace(OIIO::cspan<unsigned char>(
          reinterpret_cast<const unsigned char*>(bytes->data()), std::ssize(*bytes)));
      config.attribute("oiio:ioproxy", OIIO::TypeDesc::PTR, static_cast<void*>(&proxy));
    }
    input_ = OIIO::ImageInput::open(file, &config, proxy);
    if (!input_) return std::unexpected(OIIO::geterror());
    // A playlist makes FFmpeg open other files, which would bypass resolve_input_file().
    if (OIIO::Strutil::icontains(input_->format_name(), "ffmpeg"))
      return std::unexpected("it is a video or has an unknown format");
    return {};
  }

  CodecResult<ImageCodec::Header> read_header(int part) override {
    if (part > 0 && !input_->seek_subimage(part, 0)) return std::unexpected(input_->geterror());
    const OIIO::ImageSpec& spec = input_->spec();
    return ImageCodec::Header{{{spec.x, spec.y}, {spec.width, spec.height}},
                              {{spec.full_x, spec.full_y}, {spec.full_width, spec.full_height}},
                              get_channel_names(),
                              to_sample_type(spec.format),
                              spec.get_float_attribute("oiio:Gamma"),
                              spec.deep || spec.depth > 1};
  }

  CodecResult<> read_pixels(void* pixels) override {
    const OIIO::ImageSpec& spec = input_->spec();
    const bool succeeded = input_->read_image(input_->current_subimage(), 0, 0, spec.nchannels,
                                              to_codec_type(to_sample_type(spec.format)), pixels);
    if (!succeeded || input_->has_error()) return std::unexpected(input_->geterror());
    return {};
  }

  bool has_part(int part) override {
    const bool exists = input_->seek_subimage(part, 0);
    input_->geterror();
    return exists;
  }

 private:
  // Photoshop saves an alpha channel as a TIFF sample of unspecified meaning, which Unity imports as alpha.
  std::vector<std::string> get_channel_names() const {
    const OIIO::ImageSpec& spec = input_->spec();
    std::vector<std::string> names = spec.channelnames;
    const std::size_t color_count = names.size() == 2 ? 1 : 3;
    if (std::string_view(input_->format_name()) == "tiff" && spec.alpha_channel < 0 &&
        names.size() > color_count)
      names[color_count] = "A";
    return names;
  }

  std::optional<OIIO::Filesystem::IOMemReader> memory_;
  std::unique_ptr<OIIO::ImageInput> input_;
};

class OiioWriter final : public ImageCodec::Writer {
 public:
  CodecResult<> open(const std::string& extension) {
    extension_ = extension;
    output_ = OIIO::ImageOutput::create(extension, &memory_);
    if (!output_) return std::unexpected(OIIO::geterror());
    return {};
  }

  CodecResult<> add_part(const ImageCodec::Header& header, std::span<const std::byte> pixels,
                         FloatBits bits) override {
    const auto mode = is_open_ ? OIIO::ImageOutput::AppendSubimage : OIIO::ImageOutput::Create;
    // Reserving avoids reallocation, which would hold two copies. Untouched pages use no memory.
    if (!is_open_) memory_.buffer().reserve(pixels.size());
    is_open_ = true;
    if (!output_->open("image." + extension_, make_spec(header, bits), mode) ||
        !output_->write_image(to_codec_type(header.type), pixels.data())) {
      return std::unexpected(output_->geterror());
    }
    return {};
  }

  CodecResult<std::vector<unsigned char>> finish() override {
    if (!output_->close()) return std::unexpected(output_->geterror());
    return std::move(memory_.buffer());
  }

 private:
  OIIO::ImageSpec make_spec(const ImageCodec::Header& header, FloatBits bits) const {
    const Size size = header.data_window.size;
    OIIO::ImageSpec spec(size.width, size.height, static_cast<int>(header.channels.size()),
                         to_codec_type(header.type));
    spec.channelnames = header.channels;
    spec.attribute("oiio:UnassociatedAlpha", 1);
    // By default the codec writes the current time.
    spec.attribute("DateTime", "2000:01:01 00:00:00");
    spec.attribute("Software", "squall");
    if (extension_ == "exr") {
      spec.set_format(bits == FloatBits::k16 ? OIIO::TypeHalf : OIIO::TypeFloat);
      spec.attribute("compression", "zip:1");
    } else if (extension_ == "png") {
      // Several times faster than the defaults, for files of about the same size.
      constexpr int kFilterUp = 32;
      spec.attribute("png:compressionLevel", 1);
      spec.attribute("png:filter", kFilterUp);
      spec.attribute("compression", "rle");
      spec.erase_attribute("DateTime");
    }
    return spec;
  }

  std::string extension_;
  OIIO::Filesystem::IOVecOutput memory_;
  std::unique_ptr<OIIO::ImageOutput> output_;
  bool is_open_ = false;
};

class OiioCodec final : public ImageCodec {
 public:
  void set_thread_count(int thread_count) const override {
    OIIO::attribute("threads", 1);
    OIIO::attribute("exr_threads", thread_count > 1 ? thread_count : -1);
  }

  std::string list_extensions_by_format() const override {
    return std::string(OIIO::get_string_attribute("extension_list"));
  }

  CodecResult<std::unique_ptr<Reader>> open_reader(const std::string& file,
                                                   std::optional<std::string_view> bytes) const override {
    auto reader = std::make_unique<OiioReader>();
    return reader->open(file, bytes).transform([&] { return std::move(reader); });
  }

  CodecResult<std::unique_ptr<Writer>> open_writer(const std::string& extension) const override {
    auto writer = std::make_unique<OiioWriter>();
    return writer->open(extension).transform([&] { return std::move(writer); });
  }

  CodecResult<> draw_text(Vec4* pixels, Size size, glm::ivec2 center, const std::string& text, int height,
                          Vec4 color, const std::string& font_file) const override {
    using namespace OIIO::ImageBufAlgo;
    OIIO::ImageBuf image(OIIO::ImageSpec(size.width, size.height, 4, OIIO::TypeFloat), pixels);
    if (!render_text(image, center.x, center.y, text, height, font_file, {&color.x, 4}, TextAlignX::Center,
                     TextAlignY::Center, 0, {}, 1))
      return std::unexpected(image.geterror());
    return {};
  }

  CodecResult<std::vector<Vec2>> compute_fourier_transform(float* values, Size size) const override {
    const OIIO::ImageBuf image(OIIO::ImageSpec(size.width, size.height, 1, OIIO::TypeFloat), values);
    const OIIO::ImageBuf transform = OIIO::ImageBufAlgo::fft(image, {}, /*nthreads=*/1);
    if (transform.has_error()) return std::unexpected(transform.geterror());
    const auto* coefficients = static_cast<const Vec2*>(transform.localpixels());
    return std::vector(coefficients, coefficients + size.area());
  }
};

}  // namespace

const ImageCodec* squall_get_image_codec() {
  static const OiioCodec kCodec;
  return &kCodec;
}

}  // namespace squall
