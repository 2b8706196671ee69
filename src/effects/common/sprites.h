// Particle rendering. Each particle is a textured quad computed from its index and the time.
#pragma once

#include <functional>
#include <optional>

#include "scene/effect.h"

namespace squall {

struct Sprite {
  Vec3 center;  // Relative to the camera.
  Vec3 right;   // Half-extent vectors of the quad.
  Vec3 up;
  float alpha = 1;
  Vec2 uv_origin{0};
  float uv_size = 1;
};

// Draws get_sprite(0) to get_sprite(count - 1); `get_sprite` must be thread-safe. Sprites are sorted back to
// front unless the blend is additive. To prevent flicker, a sprite narrower than two pixels is widened to two
// pixels, and its alpha is reduced in proportion.
void draw_sprites(const DrawContext& context, const TextureBinding& texture, Color color, int count,
                  const std::function<Sprite(int index)>& get_sprite);

// Wraps `coordinate` into [-span / 2, span / 2).
inline float wrap_centered(double coordinate, double span) {
  return static_cast<float>(coordinate - span * std::floor(coordinate / span + 0.5));
}

// Returns an alpha factor that falls to 0 near the camera and at the faces of a box centered on it.
float compute_edge_fade(Vec3 camera_offset, Vec3 box_size);

}  // namespace squall
