#include "compare/lone_edges.h"

#include <algorithm>
#include <vector>

#include "compare/difference.h"

namespace squall {
namespace {

// Visits the 3x3 neighborhood of (x, y), including its center, clipped to `size`.
template <class Visit>
void for_each_neighbor(Size size, int x, int y, const Visit& visit) {
  for (int row = std::max(y - 1, 0); row <= std::min(y + 1, size.height - 1); ++row) {
    for (int column = std::max(x - 1, 0); column <= std::min(x + 1, size.width - 1); ++column) {
      visit(column, row);
    }
  }
}

bool is_in_neighborhood_range(const Bitmap& image, const Bitmap& other, int x, int y) {
  Vec3 min_levels(kInfinity);
  Vec3 max_levels(-kInfinity);
  for_each_neighbor(image.size(), x, y, [&](int column, int row) {
    min_levels = glm::min(min_levels, get_levels_at(other, column, row));
    max_levels = glm::max(max_levels, get_levels_at(other, column, row));
  });
  const Vec3 color = get_levels_at(image, x, y);
  return glm::clamp(color, min_levels - kRoundingLevels, max_levels + kRoundingLevels) == color;
}

bool is_lone_edge(const ImagePair& pair, const Plane& level_differences, int x, int y) {
  int changed_count = 0;
  for_each_neighbor(pair.size(), x, y, [&](int column, int row) {
    changed_count += level_differences.row(row)[column] > kRoundingLevels ? 1 : 0;
  });
  return changed_count <= 3 && is_in_neighborhood_range(pair.reference, pair.test, x, y) &&
         is_in_neighborhood_range(pair.test, pair.reference, x, y);
}

}  // namespace

ChangedPixels find_changed_pixels(const ImagePair& pair, const Plane& level_differences,
                                  bool excludes_lone_edges) {
  std::vector<ChangedPixels> rows(pair.size().height);
  parallel_for(pair.size().height, [&](int y) {
    ChangedPixels row;
    for (int x = 0; x < pair.size().width; ++x) {
      const float difference = level_differences.row(y)[x];
      if (excludes_lone_edges && difference > kRoundingLevels &&
          is_lone_edge(pair, level_differences, x, y)) {
        ++row.lone_edges;
        continue;
      }
      row.count += difference > kRoundingLevels ? 1 : 0;
      row.max_levels = std::max(row.max_levels, difference);
    }
    rows[y] = row;
  });

  ChangedPixels total;
  for (const ChangedPixels& row : rows) {
    total = {total.count + row.count, total.lone_edges + row.lone_edges,
             std::max(total.max_levels, row.max_levels)};
  }
  return total;
}

}  // namespace squall
