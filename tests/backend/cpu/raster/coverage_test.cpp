#include <gtest/gtest.h>

#include <algorithm>

#include "core/limits.h"
#include "geometry/transform.h"
#include "support/mesh_renderer.h"
#include "support/oracle.h"
#include "support/workspace.h"

namespace squall::test {
namespace {

using namespace oracle;

constexpr RenderState kCountingState = make_overlay_state(kSum);

int count_other_pixels(const Image& image, float count) {
  return static_cast<int>(std::ranges::count_if(image.pixels(), [&](const Vec4& p) { return p.r != count; }));
}

TEST(Coverage, FollowsTopLeftFillRule) {
  MeshRenderer canvas({8, 8});
  canvas.use_pixel_coordinates().draw(make_rectangle({1.5F, 2.5F}, {5.5F, 6.5F}), kCountingState);
  const Image image = canvas.finish();
  for_each_pixel(image.size(), [&](int x, int y) {
    EXPECT_EQ(image.at(x, y).r, x >= 1 && x < 5 && y >= 2 && y < 6 ? 1 : 0);
  });
}

TEST(Coverage, VerticesSnapToTheNearestEven256th) {
  for (const auto& [beyond_center, covered] : {std::pair{0.5F / 256, 1}, {0.51F / 256, 0}}) {
    MeshRenderer canvas({4, 4});
    canvas.use_pixel_coordinates().draw(make_rectangle({1.5F + beyond_center, 0}, {4, 4}), kCountingState);
    EXPECT_EQ(canvas.finish().at(1, 1).r, covered);
  }
}

TEST(Coverage, ClockwiseIsFrontFacing) {
  for (const auto& [cull, front, back] :
       {std::tuple{Cull::kBack, 1, 0}, {Cull::kFront, 0, 1}, {Cull::kOff, 1, 1}}) {
    MeshRenderer canvas({8, 4});
    canvas.use_pixel_coordinates().draw(
        {{{{0, 0, 0}}, {{4, 0, 0}}, {{0, 4, 0}}, {{8, 0, 0}}, {{4, 4, 0}}}, {{0, 1, 2}, {1, 4, 3}}},
        {.cull = cull});
    const Image image = canvas.finish();
    EXPECT_EQ(image.at(0, 0).r, front);
    EXPECT_EQ(image.at(4, 0).r, back);
  }
}

TEST(Coverage, TriangleWithNonFiniteVertexIsCulled) {
  for (const float non_finite : {kNan, kInfinity}) {
    MeshRenderer canvas({8, 8});
    canvas.draw({{{{-9, -9, 1}}, {{0, 9, 1}}, {{non_finite, -9, 1}}}, {{0, 1, 2}}}, kCountingState);
    EXPECT_EQ(count_other_pixels(canvas.finish(), 0), 0);
  }
}

TEST(Coverage, GridWithVerticesOnPixelCentersIsWatertight) {
  for (unsigned seed = 0; seed < 20; ++seed) {
    Random random(seed);
    Mesh mesh;
    mesh.add_grid(34, 18, [&](int column, int row) {
      const Vec2 jitter = 0.5F * glm::floor(Vec2{random(-3, 4), random(-3, 4)});
      return Vertex{{Vec2(8 * column - 8, 136 - 8 * row) + jitter, 0.5F}};
    });
    MeshRenderer canvas({256, 128});
    canvas.use_pixel_coordinates().draw(mesh, kCountingState);
    EXPECT_EQ(count_other_pixels(canvas.finish(), 1), 0) << "seed " << seed;
  }
}

TEST(Coverage, SliverFanIsWatertightAtAnyRadius) {
  constexpr std::uint32_t kTriangleCount = 3000;
  for (const double radius : {400.0, 15e3, 1e5, 1e9}) {
    Random random(7);
    Mesh mesh{{{{random(0, 200), random(0, 100), 0.5F}}}};
    for (std::uint32_t triangle = 0; triangle < kTriangleCount; ++triangle) {
      const double angle = 2 * pi * (triangle + double{random(0, 0.9)}) / kTriangleCount;
      mesh.vertices.push_back({{radius * std::cos(angle), radius * std::sin(angle), 0.5F}});
      mesh.triangles.push_back({0, 1 + triangle, 1 + (triangle + 1) % kTriangleCount});
    }
    MeshRenderer canvas({201, 131});
    canvas.use_pixel_coordinates().draw(mesh, kCountingState);
    EXPECT_EQ(count_other_pixels(canvas.finish(), 1), 0) << "radius " << radius;
  }
}

TEST(Coverage, NearPlaneClippingIsWatertight) {
  const Size size{150, 90};
  int covered = 0;
  for (unsigned seed = 0; seed < 60; ++seed) {
    Random random(seed);
    const float cell = std::exp2(random(-1, 9));
    const Mat3 axes = make_euler_rotation(Vec3{random(-80, 80), random(-80, 80), random(0, 360)});
    const Vec3 center = axes[2] * random(0.1, 0.5);
    Mesh mesh;
    mesh.add_grid(20, 20, [&](int column, int row) {
      return Vertex{center + axes * Vec3{cell * (static_cast<float>(column - 10) + random(-0.2, 0.2)),
                                         cell * (static_cast<float>(row - 10) + random(-0.2, 0.2)), 0}};
    });

    // Snapping can reverse a sliver's winding, and its neighbors then overlap it. The front count minus the
    // back count is exact.
    MeshRenderer canvas(size);
    canvas.draw(mesh, {.blend = kSum, .ztest = ZTest::kAlways});
    canvas.draw(mesh, {.blend = {{BlendFactor::kOne, BlendFactor::kOne, BlendOp::kRevSub}},
                       .cull = Cull::kFront,
                       .ztest = ZTest::kAlways});
    const Image image = canvas.finish();
    for_each_pixel(size, [&](int x, int y) {
      const dvec3 ray = get_camera_ray(size, MeshRenderer::kFov, x, y);
      const double depth = glm::dot(center, axes[2]) / glm::dot(ray, dvec3(axes[2]));
      if (depth > 1.01 * MeshRenderer::kNear && depth * glm::length(ray) < std::min(9.0 * cell, 20.0)) {
        ++covered;
        ASSERT_EQ(image.at(x, y).r, 1) << "seed " << seed << " at " << x << ", " << y;
      } else if (depth > -20 && depth < 0.99 * MeshRenderer::kNear) {
        ASSERT_EQ(image.at(x, y).r, 0) << "seed " << seed << " at " << x << ", " << y;
      }
    });
  }
  EXPECT_GT(covered, 200'000);
}

TEST(Coverage, IsWatertightAtMaxImageWidth) {
  MeshRenderer canvas({limits::kImageSide, 3});
  canvas.use_pixel_coordinates().draw(make_rectangle({-1e6F, -2e6F}, {3e6F, 1e6F}), kCountingState);
  EXPECT_EQ(count_other_pixels(canvas.finish(), 1), 0);
}

}  // namespace
}  // namespace squall::test
