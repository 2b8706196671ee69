// Reads and writes image files through OpenImageIO, without color or alpha conversion.
#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "core/files.h"
#include "image/bitmap.h"

namespace squall {

// The complete data window of an image that has pixels outside its display window.
struct Overscan {
  Bitmap bitmap;
  glm::ivec2 origin;  // Relative to the display window.
};

struct ImageFile {
  Bitmap bitmap;  // The display window. Pixels outside the data window are 0.
  std::optional<Overscan> overscan;
  std::optional<float> gamma_tag;
  bool has_more_parts = false;  // Frames of a GIF, pages of a TIFF or parts of an EXR.
};

ImageFile read_image_file(const Path& file, int part = 0);

// Decodes an image from memory. The extension of `name` selects the format.
Bitmap decode_image_file(const Path& name, std::string_view bytes);

bool has_image_extension(const Path& file);

// Whether the output format of `file` is floating-point (EXR) or 8-bit. Throws if it is unsupported.
bool stores_floats(const Path& file);

enum class FloatBits { k16, k32 };

// The contents of an image file.
struct EncodedImage {
  std::vector<unsigned char> bytes;

  operator std::string_view() const { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }
};

// The extension of `file` selects the format. The output is deterministic.
EncodedImage encode_image_file(const Path& file, const Bitmap& bitmap, FloatBits bits = FloatBits::k32);

// Encodes an animated GIF. Call add() `frame_count` times; see compute_gif_delays() for the timing.
class GifEncoder {
 public:
  GifEncoder(const Path& file, int frame_count, double frames_per_second);
  GifEncoder(const GifEncoder&) = delete;
  GifEncoder& operator=(const GifEncoder&) = delete;
  ~GifEncoder();

  void add(const Bitmap& frame);
  EncodedImage finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace squall
