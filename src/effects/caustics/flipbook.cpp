#include "effects/caustics/flipbook.h"

#include "simd/scalar.h"

namespace squall {
namespace {

TextureBinding extract_frame(const Flipbook& flipbook, int frame) {
  const Size sheet = flipbook.sheet.texture->size();
  const Size size{sheet.width / flipbook.columns, sheet.height / flipbook.rows};
  const glm::ivec2 origin(frame % flipbook.columns * size.width, frame / flipbook.columns * size.height);
  TextureBinding binding = flipbook.sheet;
  binding.texture = std::make_shared<const Texture>(
      Image::generate(
          size, [&](int x, int y) { return flipbook.sheet.texture->texel(origin.x + x, origin.y + y); }),
      flipbook.sheet.texture->sampling());
  return binding;
}

}  // namespace

const SchemaOf<Flipbook>& Flipbook::get_schema() {
  using T = Flipbook;
  static const auto kSchema =
      SchemaOf<T>("setting of a flipbook")
          .add("texture", &T::sheet, kRequired,
               "Sheet of frames in row-major order, from the top left. It stores the unclamped irradiance "
               "gain.",
               {.is_data = true})
          .add("columns", &T::columns, "1", "Number of columns of frames in the sheet.", {.range = {1, 1024}})
          .add("rows", &T::rows, "1", "Number of rows of frames in the sheet.", {.range = {1, 1024}})
          .add("duration", &T::duration, "1", "Duration of the loop, in seconds.", {.range = kPositive});
  return kSchema;
}

void Flipbook::check(const Node& node) const {
  const Size size = sheet.texture->size();
  if (size.width % columns != 0 || size.height % rows != 0) {
    node.reject("a {}x{} sheet does not divide into {} columns and {} rows", size.width, size.height, columns,
                rows);
  }
}

FlipbookFrames get_frames_at(const Flipbook& flipbook, float seconds) {
  const int count = flipbook.columns * flipbook.rows;
  const float position = math::saturate(math::frac(seconds / flipbook.duration)) * static_cast<float>(count);
  const int current = math::to_int(position);
  return {extract_frame(flipbook, current % count), extract_frame(flipbook, (current + 1) % count),
          math::frac(position)};
}

}  // namespace squall
