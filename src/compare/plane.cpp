#include "compare/plane.h"

#include <algorithm>
#include <vector>

#include "core/parallel.h"

#define SQUALL_KERNEL "compare/plane.cpp"
#include "simd/each_target.h"
#include "simd/math.h"
#include "simd/reduce.h"

SQUALL_BEGIN_KERNEL

// Patches that extend past the right or bottom edge are padded with zeros, so they never exceed a complete
// patch.
PlaneSummary summarize_row(const Plane& plane, int y) {
  constexpr int kPatchSize = 4;
  const Size size = plane.size();
  Float sum = 0.0F;
  Float max_value = 0.0F;
  Float max_patch_sum = 0.0F;
  for (int x = 0; x < size.width; x += kLanes) {
    sum += load(plane.row(y) + x);
    max_value = max_unchecked(max_value, load(plane.row(y) + x));
    Float patch = 0.0F;
    for (int row = y; row < std::min(y + kPatchSize, size.height); ++row) {
      HWY_UNROLL(4)
      for (int column = 0; column < kPatchSize; ++column) patch += load(plane.row(row) + x + column);
    }
    max_patch_sum = max_unchecked(max_patch_sum, patch);
  }
  const int patch_area = std::min(kPatchSize, size.width) * std::min(kPatchSize, size.height);
  return {sum_lanes(sum), find_lane_max(max_value),
          find_lane_max(max_patch_sum) / static_cast<float>(patch_area)};
}

SQUALL_END_KERNEL

#if HWY_ONCE
namespace squall {

HWY_EXPORT(summarize_row);

Plane::Plane(Size size) : size_(size), values_(Size{size.width + kRowPadding, size.height}.area()) {
  parallel_for(size.height, [&](int y) { std::fill_n(row(y), size.width + kRowPadding, 0.0F); });
}

PlaneSummary summarize(const Plane& plane) {
  std::vector<PlaneSummary> rows(plane.size().height);
  parallel_for(plane.size().height, [&](int y) { rows[y] = HWY_DYNAMIC_DISPATCH(summarize_row)(plane, y); });
  PlaneSummary total;
  for (const PlaneSummary& row : rows) {
    total = {total.sum + row.sum, std::max(total.max, row.max), std::max(total.patch_max, row.patch_max)};
  }
  return total;
}

}  // namespace squall
#endif
