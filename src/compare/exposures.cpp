#include "compare/exposures.h"

#include <algorithm>
#include <cfloat>

#include "simd/scalar.h"

namespace squall {
namespace {

struct LuminanceStatistics {
  float max;
  float median;
};

LuminanceStatistics measure_luminance(const ImagePair& pair, const Bitmap& image) {
  const Size size = pair.size();
  Buffer<float> luminances(size.area());
  parallel_for(size.height, [&](int y) {
    std::vector<Vec4> row(size.width);
    pair.read_linear(image, 0, y, row);
    for (int x = 0; x < size.width; ++x) {
      luminances[static_cast<std::size_t>(y) * size.width + x] =
          pair.is_ignored(x, y) ? kNan : math::luminance(row[x]);
    }
  });
  float* begin = luminances.data();
  float* end = pair.ignored == nullptr ? begin + size.area()
                                       : std::remove_if(begin, begin + size.area(), math::is_nan);
  float* middle = begin + (end - begin) / 2;
  std::nth_element(begin, middle, end);
  return {*std::max_element(middle, end), *middle};
}

}  // namespace

ToneCurve ToneCurve::from_tone_map(ToneMap tone_map) {
  if (tone_map == ToneMap::kAces) return {0.9036F, 0.018F, 0.8748F, 0.354F, 0.14F};
  if (tone_map == ToneMap::kHable) return {0.231683F, 0.013791F, 0.18F, 0.3F, 0.018F};
  return {0, 1, 0, 1, 1};
}

float ToneCurve::solve_for_input(float output) const {
  const double a = a2 - double{output} * b2;
  const double b = a1 - double{output} * b1;
  const double c = -double{output} * b0;
  return static_cast<float>(a == 0 ? -c / b : (std::sqrt(b * b - 4 * a * c) - b) / (2 * a));
}

std::vector<float> choose_exposures(const ImagePair& pair, const FlipSettings& settings) {
  LuminanceStatistics luminance = measure_luminance(pair, pair.reference);
  if (luminance.max < FLT_MIN) luminance = measure_luminance(pair, pair.test);

  const float target_stops = math::log2(ToneCurve::from_tone_map(settings.tone_map).solve_for_input(0.85F));
  const bool is_black = luminance.max < FLT_MIN;
  const float first = settings.first_exposure.value_or(
      is_black ? 0 : target_stops - math::log2(std::min(luminance.max, FLT_MAX)));
  // The clamp handles a median of 0, as in a night scene.
  const float median_exposure =
      is_black ? 0 : target_stops - math::log2(std::clamp(luminance.median, FLT_EPSILON, FLT_MAX));
  const float last = settings.last_exposure.value_or(std::max(first, median_exposure));
  if (first > last) fail("FLIP's first_exposure ({}) is greater than its last_exposure ({})", first, last);

  const int count = settings.exposures.value_or(std::max(2, math::to_int(std::ceil(last - first))));
  std::vector<float> factors(count);
  for (int i = 0; i < count; ++i) {
    factors[i] = math::exp2(math::lerp(first, last, static_cast<float>(i) / static_cast<float>(count - 1)));
  }
  return factors;
}

}  // namespace squall
