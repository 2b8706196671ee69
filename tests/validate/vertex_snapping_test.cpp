// Interpolation as other Vulkan devices do it. Vertices snap to whole pixels here, to make the differences
// large.
#include <gtest/gtest.h>

#include "support/mesh_renderer.h"
#include "support/workspace.h"

namespace squall::test {
namespace {

constexpr Size kSnappingTestSize{8, 8};

TEST(VertexSnapping, UnsnappedInterpolationExtrapolatesOverSnappedCoverage) {
  const auto render_ramp = [](InterpolationPositions positions) {
    Mesh ramp = make_rectangle({1.3F, 0}, {6.3F, 8});
    for (Vertex& vertex : ramp.vertices) vertex.color.r = vertex.uv.x;
    MeshRenderer renderer(kSnappingTestSize);
    renderer.use_pixel_coordinates().draw(std::move(ramp), {});
    return renderer.finish({.subpixel_bits = 0, .interpolation = positions});
  };
  const Image snapped = render_ramp(InterpolationPositions::kSnappedAfterClipping);
  const Image unsnapped = render_ramp(InterpolationPositions::kUnsnapped);
  for (int x = 1; x < 6; ++x) {
    EXPECT_NEAR(snapped.at(x, 3).r, (x + 0.5 - 1) / 5, 1e-5);
    EXPECT_NEAR(unsnapped.at(x, 3).r, (x + 0.5 - 1.3) / 5, 1e-5);
  }
  EXPECT_EQ(unsnapped.at(0, 3), Vec4(0));
  EXPECT_EQ(unsnapped.at(6, 3), Vec4(0));
}

// The triangle is in the plane y = -1. Its third vertex, at z = -5, projects to y = 0.2 and snaps to 0.25,
// which moves it to y = -1.25. Red is that vertex's barycentric weight.
TEST(VertexSnapping, SnappingBeforeClippingTiltsTriangleWithVertexBehindCamera) {
  const auto render_red = [](InterpolationPositions positions) {
    const Vec4 black(0, 0, 0, 1);
    Mesh triangle;
    triangle.vertices = {{.position = {-4, -1, 4}, .color = black},
                         {.position = {4, -1, 4}, .color = black},
                         {.position = {0, -1, -5}, .color = Vec4(1)}};
    triangle.triangles = {{0, 1, 2}};
    MeshRenderer renderer(kSnappingTestSize);
    renderer.to_clip = Mat4({1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 0, 1}, {0, 0, 0.125F, 0});
    renderer.draw(std::move(triangle), {});
    return renderer.finish({.subpixel_bits = 0, .interpolation = positions}).at(4, 6).r;
  };
  constexpr double kRaySlope = -0.625;  // y / z at the center of row 6.
  EXPECT_NEAR(render_red(InterpolationPositions::kSnappedAfterClipping),
              (1 + 4 * kRaySlope) / (9 * kRaySlope), 1e-5);
  EXPECT_NEAR(render_red(InterpolationPositions::kSnappedBeforeClipping),
              (1 + 4 * kRaySlope) / (9 * kRaySlope - 0.25), 1e-5);
}

// Pixel (134, 41) is in a sliver near the horizon, where no offset of the snapped vertices gives lavapipe's
// color.
TEST(VertexSnapping, SliverPassesOnLavapipe) {
  const ProcessResult result = Workspace().run(
      {"validate", get_source_path("scenes/magic.json"), "--size", "240x135", "--device", "llvmpipe"});
  EXPECT_EQ(result.exit_code, 0) << result.out << result.err;
}

}  // namespace
}  // namespace squall::test
