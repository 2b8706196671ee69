#pragma once

#include <utility>

#include "backend/cpu/raster/rasterizer.h"
#include "effects/common/surface.h"

namespace squall::test {

// Draws meshes in their vertex colors. The camera is at the origin and looks along +Z.
class MeshRenderer {
 public:
  static constexpr float kFov = 60;
  static constexpr float kNear = 0.3F;
  static constexpr float kFar = 1e5F;

  explicit MeshRenderer(Size size, Format format = Format::kFloat, Vec4 clear = Vec4(0))
      : graph_(size, format, clear) {
    world.view = View({.fov = kFov, .near = kNear}, size, kFar);
    to_clip = world.view.world_to_clip;
  }

  // Later positions are (pixel x, pixel y from the top, stored depth). They are exact if the dimensions are
  // powers of two.
  MeshRenderer& use_pixel_coordinates() {
    const Vec2 scale = Vec2(2, -2) / graph_.size().extent();
    to_clip = Mat4({scale.x, 0, 0, 0}, {0, scale.y, 0, 0}, {0, 0, 1, 0}, {-1, 1, 0, 1});
    return *this;
  }

  void draw(Mesh mesh, const RenderState& state) {
    const SurfaceUniforms uniforms{
        .world = &world, .albedo = albedo, .blend = state.blend, .object_to_clip = to_clip};
    graph_.draw({"test", std::make_shared<const Mesh>(std::move(mesh)), make_shader(uniforms), state});
  }

  Image finish(VertexSnapping snapping = {}) {
    return rasterize(std::move(graph_).finish(), nullptr, snapping);
  }

  World world;
  Mat4 to_clip{1};
  Albedo albedo{.main_tex = make_solid_texture(Vec4(1)), .vertex_colors = true};

 private:
  FrameGraphBuilder graph_;
};

// A front-facing rectangle, for use_pixel_coordinates().
inline Mesh make_rectangle(Vec2 top_left, Vec2 bottom_right, Vec4 color = Vec4(1), float depth = 0.5F) {
  Mesh mesh;
  mesh.add_grid(1, 1, [&](int column, int row) {
    const Vec3 position(column == 0 ? top_left.x : bottom_right.x, row == 0 ? bottom_right.y : top_left.y,
                        depth);
    return Vertex{.position = position, .uv = {column, row}, .color = color};
  });
  return mesh;
}

}  // namespace squall::test
