#include "import/model/triangulation.h"

#include <gmock/gmock.h>

#include <numbers>
#include <random>

#include "import/model/model_file.h"
#include "support/workspace.h"

namespace squall::test {
namespace {

// The triangles tile the polygon if each has its winding and their areas sum to the shoelace formula's.
void expect_polygon_is_tiled(const std::vector<glm::dvec2>& outline) {
  double expected_area = 0;
  std::vector<glm::dvec3> corners;
  for (std::size_t index = 0; index < outline.size(); ++index) {
    const glm::dvec2 corner = outline[index];
    const glm::dvec2 next = outline[(index + 1) % outline.size()];
    expected_area += (corner.x * next.y - next.x * corner.y) / 2;
    corners.emplace_back(corner, 2 * corner.x - corner.y);
  }
  const std::vector<TriangleIndices> triangles = triangulate_polygon(corners);
  EXPECT_EQ(triangles.size(), outline.size() - 2);
  double area = 0;
  for (const auto& [a, b, c] : triangles) {
    const double triangle_area = glm::cross(corners[b] - corners[a], corners[c] - corners[a]).z / 2;
    EXPECT_GE(triangle_area * expected_area, 0);
    area += triangle_area;
  }
  EXPECT_NEAR(area, expected_area, 1e-9);
}

TEST(Triangulation, TilesRandomStarShapedPolygonsInBothWindings) {
  std::mt19937 random(1);
  std::uniform_real_distribution radius(0.1, 1.0);
  for (int trial = 0; trial < 300; ++trial) {
    SCOPED_TRACE(trial);
    const int corner_count = 4 + trial % 15;
    std::vector<glm::dvec2> outline;
    for (int index = 0; index < corner_count; ++index) {
      const double angle = 2 * std::numbers::pi * (index + radius(random) / 2) / corner_count;
      outline.push_back(radius(random) * glm::dvec2(std::cos(angle), std::sin(angle)));
    }
    expect_polygon_is_tiled(outline);
    std::ranges::reverse(outline);
    expect_polygon_is_tiled(outline);
  }
}

TEST(Triangulation, TilesPolygonsWithHoleOrCollinearCorners) {
  expect_polygon_is_tiled({{0, 0}, {4, 0}, {4, 4}, {0, 4}, {0, 0}, {1, 1}, {1, 3}, {3, 3}, {3, 1}, {1, 1}});
  expect_polygon_is_tiled({{0, 0}, {1, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}, {0, 1}});
  expect_polygon_is_tiled({{0, 0}, {1, 0}, {2, 0}, {3, 0}, {4, 0}});
}

// Two quads share an edge, on which the second has other UVs at one end, and so close that an epsilon would
// hide it.
TEST(VertexWelding, MergesOnlyVerticesWithEqualAttributes) {
  const Workspace directory;
  const Path file =
      directory.write("quads.obj",
                      "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 2 0 0\nv 2 1 0\nvt 0 0\nvt 0.000001 0\n"
                      "vn 0 0 1\nf 1/1/1 2/1/1 3/1/1 4/1/1\nf 2/1/1 5/1/1 6/1/1 3/2/1\n");
  AssetCache assets;
  const auto mesh = load_model(assets, file, ColorSpace::kLinear, false).value->parts.at(0).surface.mesh;
  EXPECT_EQ(mesh->vertices.size(), 7);
  EXPECT_EQ(mesh->triangles.size(), 4);
}

}  // namespace
}  // namespace squall::test
