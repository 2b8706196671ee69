#include "renderer/backend.h"

#include <algorithm>

#include "image/encode.h"

namespace squall {

Bitmap Backend::render_floats(const Scene& scene, const Aov& aov) const {
  return to_float_bitmap(render(scene, aov));
}

std::size_t Backend::get_max_images_in_flight(Size size) const {
  constexpr std::size_t kBudgetBytes = std::size_t{2} << 30;
  constexpr std::size_t kBytesPerPixel = 4 * sizeof(Vec4);
  return std::clamp<std::size_t>(kBudgetBytes / (size.area() * kBytesPerPixel), 1,
                                 tbb::this_task_arena::max_concurrency() + 1);
}

Bitmap Backend::render_bitmap(const Scene& scene, bool as_floats, const Aov& aov) const {
  if (as_floats) return render_floats(scene, aov);
  const Image image = render(scene, aov);
  if (aov.kind == Aov::Kind::kColor) return to_display_bitmap(image, scene.image.color_space);
  return to_display_bitmap(visualize_aov(aov, image, scene.world.view), ColorSpace::kGamma);
}

}  // namespace squall
