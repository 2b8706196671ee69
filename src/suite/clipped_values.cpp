#include "suite/clipped_values.h"

#include <algorithm>
#include <cmath>

#include "core/hash.h"
#include "core/limits.h"
#include "simd/scalar.h"

namespace squall {
namespace {

// Returns the signed distance of the rounded 8-bit level of `value` from 0..255.
float compute_clipped_levels(float value, ColorSpace space) {
  if (!std::isfinite(value) || (value >= 0 && value <= 1)) return 0;
  constexpr float kMaxLevel = 1e9F;  // Keeps the sums finite.
  const float level = std::round(255 * (space == ColorSpace::kLinear ? math::linear_to_srgb(value) : value));
  return std::clamp(level, -kMaxLevel, kMaxLevel) - std::clamp(level, 0.0F, 255.0F);
}

}  // namespace

ClippedValues ClippedValues::from_image(const Image& image, ColorSpace space, const MaskImage* mask) {
  ClippedValues clipped;
  if (mask != nullptr)
    clipped.mask_hash = compute_content_hash(read_file(mask->file, limits::kAssetFileBytes));
  for (int y = 0; y < image.size().height; ++y) {
    std::vector<Vec4> row;  // The clipped levels of R, G and B, and x.
    for (int x = 0; x < image.size().width; ++x) {
      if (mask != nullptr && mask->ignored.row(y)[x] != 0) continue;
      Vec3 levels;
      for (int c = 0; c < 3; ++c) levels[c] = compute_clipped_levels(image.at(x, y)[c], space);
      if (levels != Vec3(0)) row.emplace_back(levels, x);
      clipped.level_sums += glm::abs(levels);
    }
    clipped.hash = compute_content_hash(
        clipped.hash.append(reinterpret_cast<const char*>(row.data()), row.size() * sizeof(Vec4)));
  }
  return clipped;
}

std::optional<std::string> compare_clipped_values(const ClippedValues& expected, const ClippedValues& actual,
                                                  const Tolerance& tolerance) {
  const auto is_zero_limit = [&](Measure measure) {
    return tolerance.limits.contains(measure) && tolerance.limits.at(measure) == 0;
  };
  // The absolute term is 4x4 pixels that change by 32 levels, a patch that every preset rejects below white.
  constexpr double kRelativeTolerance = 0.05, kAbsoluteTolerance = 4 * 4 * 32;
  const glm::dvec3 before = expected.level_sums;
  const glm::dvec3 after = actual.level_sums;
  const bool is_equal = is_zero_limit(Measure::kMaxDifference) || is_zero_limit(Measure::kDifferingPixels)
                            ? expected.hash == actual.hash
                            : glm::all(glm::lessThanEqual(glm::abs(after - before),
                                                          kRelativeTolerance * before + kAbsoluteTolerance));
  if (is_equal) return std::nullopt;
  return fmt::format(
      "values above white or below black changed: the 8-bit levels that the PNG clips summed to ({}, {}, "
      "{}), "
      "and now sum to ({}, {}, {})",
      before.r, before.g, before.b, after.r, after.g, after.b);
}

}  // namespace squall
