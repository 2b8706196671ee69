#include "compare/comparison.h"

#include <cmath>

#include "compare/flip.h"
#include "compare/lone_edges.h"
#include "image/image_file.h"

namespace squall {
namespace {

std::string format_size(Size size) { return fmt::format("{}x{}", size.width, size.height); }

void check_finite(const Bitmap& bitmap, const char* role, const Plane* ignored, StringList& failures) {
  if (bitmap.type() != SampleType::kFloat) return;
  const std::span values(reinterpret_cast<const float*>(bitmap.pixel(0, 0)),
                         bitmap.bytes().size() / sizeof(float));
  if (const auto message = describe_non_finite(values, bitmap.size(), ignored)) {
    failures.push_back(fmt::format("the {} has {}", role, *message));
  }
}

void compute_metrics(const ImagePair& pair, double compared_count, const Tolerance& tolerance,
                     Comparison& result) {
  using enum Measure;
  Metrics& metrics = result.metrics.emplace(Metrics{.is_hdr = pair.has_floats()});
  if (pair.reference.type() == pair.test.type() && pair.reference.channels() == pair.test.channels() &&
      pair.reference.bytes() == pair.test.bytes()) {
    return;
  }

  Plane level_differences(pair.size());
  const Difference difference = measure_difference(pair, level_differences);
  const ChangedPixels changed =
      find_changed_pixels(pair, level_differences, tolerance.limits.contains(kLoneEdgeFraction));
  PlaneSummary flip;
  if (changed.max_levels > 0 || changed.lone_edges > 0) {
    flip = summarize(result.flip.emplace(compute_flip(pair, level_differences, tolerance.flip)));
  }

  const glm::dvec3 bias = glm::abs(difference.level_sum) / compared_count;
  metrics.rmse = std::sqrt(difference.squared_sum / (3 * compared_count));
  metrics.box = difference.box;
  metrics.measures = {{kMaxDifference, difference.max},
                      {kDifferingPixels, difference.pixel_count},
                      {kMeanFlip, flip.sum / compared_count},
                      {kMaxFlip, flip.max},
                      {kPatchFlip, flip.patch_max},
                      {kMaxLevels, changed.max_levels},
                      {kChangedFraction, static_cast<double>(changed.count) / compared_count},
                      {kLoneEdgeFraction, static_cast<double>(changed.lone_edges) / compared_count},
                      {kBias, std::max({bias.r, bias.g, bias.b})},
                      {kMaxAlpha, difference.max_non_color}};
}

}  // namespace

double Metrics::psnr() const { return -20 * std::log10(rmse); }

MaskImage MaskImage::read(const Path& file) {
  const Image image = to_image(read_image_file(file).bitmap, /*from_srgb=*/false);
  MaskImage mask{file, Plane(image.size())};
  for (int y = 0; y < image.size().height; ++y) {
    for (int x = 0; x < image.size().width; ++x) {
      const Vec4 pixel = image.at(x, y);
      const bool is_compared = std::max({pixel.r, pixel.g, pixel.b}) * pixel.a >= 0.5F;
      mask.ignored.row(y)[x] = is_compared ? 0 : 1;
      mask.compared_count += is_compared ? 1 : 0;
    }
  }
  if (mask.compared_count == 0) {
    fail("{}: the mask excludes every pixel; make the pixels to compare white", file.string());
  }
  return mask;
}

void MaskImage::check_size(Size image_size) const {
  if (ignored.size() == image_size) return;
  fail("{}: the mask is {}, but the images are {}", file.string(), format_size(ignored.size()),
       format_size(image_size));
}

Comparison compare(const Bitmap& reference, const Bitmap& test, const Tolerance& tolerance,
                   const MaskImage* mask) {
  const Size size = reference.size();
  if (size != test.size()) {
    return {.failures = {
                fmt::format("the sizes differ: {} and {}", format_size(size), format_size(test.size()))}};
  }
  if (mask != nullptr) mask->check_size(size);

  const ImagePair pair{reference, test, mask != nullptr ? &mask->ignored : nullptr};
  Comparison result;
  if (const StringList names = find_unmatched_channels(pair); !names.empty())
    result.failures.push_back("only one of the images has the channels " + join(names, ", "));
  check_finite(reference, "reference", pair.ignored, result.failures);
  check_finite(test, "test image", pair.ignored, result.failures);
  if (!result.passed()) return result;

  compute_metrics(pair, static_cast<double>(mask != nullptr ? mask->compared_count : size.area()), tolerance,
                  result);
  for (const auto& [measure, limit] : tolerance.limits) {
    // A difference of one level equals 1/255 only up to floating-point rounding.
    constexpr double kRelativeEpsilon = 1e-4;
    const double value = (*result.metrics)[measure];
    const bool is_count = measure == Measure::kDifferingPixels;
    if (value <= limit * (is_count ? 1 : 1 + kRelativeEpsilon)) continue;
    const int digits = is_count ? 10 : 4;
    result.failures.push_back(fmt::format("{0} is {1:.{3}g}, above the limit of {2:.{3}g} ({4})",
                                          get_measure_info(measure).name, value, limit, digits,
                                          get_measure_info(measure).meaning));
  }
  return result;
}

}  // namespace squall
