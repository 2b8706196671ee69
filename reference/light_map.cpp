#include "reference/light_map.h"

#include <algorithm>

#include "simd/scalar.h"

namespace squall {
namespace {

constexpr float kCellsAcrossTile = 32;
constexpr float kMaxTiles = 128;
constexpr float kMaxCells = 256;

glm::ivec2 count_cells(Vec2 lengths, float step, float max_count) {
  return glm::clamp(glm::ceil(lengths / step), 1.0F, max_count);
}

// Returns the fraction of the rectangle in which u + v < 1.
float compute_facet_coverage(glm::dvec2 corner, glm::dvec2 extent) {
  const double margin = 1 - corner.x - corner.y;
  if (margin >= extent.x + extent.y) return 1;
  const auto triangle = [](double side) { return side > 0 ? side * side / 2 : 0; };
  return static_cast<float>((triangle(margin) - triangle(margin - extent.x) - triangle(margin - extent.y)) /
                            (extent.x * extent.y));
}

}  // namespace

LightMapLayout::LightMapLayout(const Geometry& geometry, const CellSizeFunction& get_cell_size) {
  for (int facet = 0; facet < std::ssize(geometry.facets()); ++facet) {
    add_chart(geometry.get_vertices(facet), geometry.get_facet_bounds(facet), get_cell_size);
  }
}

void LightMapLayout::add_chart(const std::array<Vec3, 3>& corners, const Bounds& box,
                               const CellSizeFunction& get_cell_size) {
  const Vec3 first_edge = corners[1] - corners[0];
  const Vec3 second_edge = corners[2] - corners[0];
  const Vec2 lengths(glm::length(first_edge), glm::length(second_edge));
  const glm::ivec2 tiles = count_cells(lengths, kCellsAcrossTile * get_cell_size(box), kMaxTiles);
  charts_.push_back({tiles_.size(), tiles, glm::length(glm::cross(first_edge, second_edge))});

  for (int index = 0; index < tiles.x * tiles.y; ++index) {
    const glm::ivec2 tile(index % tiles.x, index / tiles.x);
    glm::ivec2 cells(1);
    if (tile.x * tiles.y + tile.y * tiles.x < tiles.x * tiles.y) {
      Bounds tile_bounds;
      for (int corner = 0; corner < 4; ++corner) {
        const Vec2 weights = Vec2(tile + glm::ivec2(corner % 2, corner / 2)) / Vec2(tiles);
        tile_bounds.add(
            glm::clamp(corners[0] + weights.x * first_edge + weights.y * second_edge, box.low, box.high));
      }
      cells = count_cells(lengths / Vec2(tiles), get_cell_size(tile_bounds), kMaxCells);
    }
    tiles_.push_back({size_, cells});
    size_ += Size{cells.x, cells.y}.area();
  }
}

LightMapLayout::Cell LightMapLayout::find_cell(int facet, Vec2 weights) const {
  const Chart& chart = charts_[facet];
  const Vec2 in_tiles = Vec2(math::saturate(weights.x), math::saturate(weights.y)) * Vec2(chart.tiles);
  const glm::ivec2 at = glm::min(glm::ivec2(in_tiles), chart.tiles - 1);
  const Tile& tile = tiles_[chart.first_tile + at.y * chart.tiles.x + at.x];
  const glm::ivec2 cell = glm::min(glm::ivec2((in_tiles - Vec2(at)) * Vec2(tile.cells)), tile.cells - 1);
  const Vec2 extent = 1.0F / Vec2(chart.tiles * tile.cells);
  return {tile.first_cell + cell.y * tile.cells.x + cell.x, chart.area * extent.x * extent.y,
          compute_facet_coverage(Vec2(at * tile.cells + cell) * extent, extent), extent};
}

void LightMap::add(int facet, Vec2 weights, bool is_front, Vec3 flux) {
  const LightMapLayout::Cell cell = layout_->find_cell(facet, weights);
  for (int channel = 0; channel < channels_; ++channel) {
    accumulator_.add(get_sum_index(cell, is_front) + channel, flux[channel] / cell.area);
  }
}

Vec3 LightMap::sample_irradiance(int facet, Vec2 weights, bool is_front, Vec2 jitter) const {
  LightMapLayout::Cell cell = layout_->find_cell(facet, weights);
  const Vec2 nearby = weights + (jitter - 0.5F) * cell.extent;
  if (nearby.x > 0 && nearby.y > 0 && nearby.x + nearby.y < 1) cell = layout_->find_cell(facet, nearby);
  if (cell.coverage < 1e-3F) return Vec3(0);
  const std::size_t first = get_sum_index(cell, is_front);
  return Vec3(accumulator_[first], accumulator_[first + channels_ / 2], accumulator_[first + channels_ - 1]) /
         cell.coverage;
}

}  // namespace squall
