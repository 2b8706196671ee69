#pragma once

#include "support/workspace.h"

namespace squall::test {

// Returns a smooth color image that is black at its left edge, as input for post-processing layers.
inline Image make_gradient_image(Size size) {
  return Image::generate(size, [&](int x, int y) {
    const Vec2 uv = Vec2(x, y) / size.extent();
    return Vec4(
        Vec3(0.6F + 0.4F * std::sin(20 * uv.x), 0.6F + 0.4F * std::sin(15 * uv.y), uv.y) * uv.x * uv.x, 1);
  });
}

inline Scene make_scene_with_backdrop(const Image& source, const std::string& json,
                                      const StringList& sets = {}) {
  Scene scene = Workspace().load_scene(json, sets);
  scene.backdrop = {
      std::make_shared<Texture>(Image::generate(source.size(), [&](int x, int y) { return source.at(x, y); }),
                                Sampling{Wrap::kClamp, Filter::kPoint, false})};
  scene.image.size = source.size();
  return scene;
}

}  // namespace squall::test
