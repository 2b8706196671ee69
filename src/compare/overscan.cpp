#include "compare/overscan.h"

#include "core/error.h"
#include "core/limits.h"

namespace squall {

std::optional<std::array<Bitmap, 2>> extract_overscan(const ImageFile& reference, const ImageFile& test) {
  if (!reference.overscan && !test.overscan) return std::nullopt;
  // The bounds of all windows, relative to the display window.
  glm::ivec2 min(0);
  glm::ivec2 end(0);
  for (const ImageFile* file : {&reference, &test}) {
    end = glm::max(end, glm::ivec2(file->bitmap.size().extent()));
    if (!file->overscan) continue;
    min = glm::min(min, file->overscan->origin);
    end = glm::max(end, file->overscan->origin + glm::ivec2(file->overscan->bitmap.size().extent()));
  }
  const Size size{end.x - min.x, end.y - min.y};
  if (std::max(size.width, size.height) > limits::kImageSide) {
    fail("the data and display windows span {}x{}; the limit is {} pixels per side", size.width, size.height,
         limits::kImageSide);
  }

  const auto extract = [&](const ImageFile& file) {
    Bitmap result(size, file.bitmap.type(), file.bitmap.channels());
    result.clear();
    if (const auto& overscan = file.overscan)
      result.paste(overscan->bitmap, {0, 0}, overscan->bitmap.size(), overscan->origin - min);
    for (int y = 0; y < file.bitmap.size().height; ++y)
      std::fill_n(result.pixel(-min.x, y - min.y), file.bitmap.size().width * result.pixel_bytes(), 0);
    return result;
  };
  return std::array{extract(reference), extract(test)};
}

}  // namespace squall
