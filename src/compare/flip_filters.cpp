#include "compare/flip_filters.h"

#include <algorithm>
#include <numeric>

#include "simd/scalar.h"

namespace squall {
namespace {

template <class Tap>
HalfFilter tabulate(int radius, const Tap& tap) {
  HalfFilter taps;
  for (int k = 0; k <= radius; ++k) taps.push_back(tap(static_cast<float>(k)));
  return taps;
}

// Returns the sum over both sides of an even filter.
float sum_taps(const HalfFilter& taps) {
  return 2 * std::accumulate(taps.begin(), taps.end(), 0.0F) - taps[0];
}

HalfFilter divide_taps(HalfFilter taps, float divisor) {
  for (float& tap : taps) tap /= divisor;
  return taps;
}

// Drops trailing taps that are below float precision, and scales the rest to a sum of 1.
HalfFilter normalize_taps(HalfFilter taps) {
  while (taps.back() < 1e-8F) taps.pop_back();
  return divide_taps(taps, sum_taps(taps));
}

// Scales the positive taps to a sum of 1, and the negative taps to a sum of -1.
HalfFilter balance_taps(HalfFilter taps) {
  const int radius = static_cast<int>(taps.size()) - 1;
  const float positive =
      sum_taps(tabulate(radius, [&](float k) { return std::max(taps[math::to_int(k)], 0.0F); }));
  const float negative = positive - sum_taps(taps);
  for (float& tap : taps) tap /= tap > 0 ? positive : negative;
  return taps;
}

}  // namespace

FlipFilters::FlipFilters(double pixels_per_degree) {
  const auto per_degree = static_cast<float>(pixels_per_degree);
  constexpr float kWide = 0.04F;
  constexpr float kNarrow = 0.025F;
  radius = math::to_int(std::ceil(3 * per_degree * math::sqrt(kWide / (2 * kPi * kPi))));
  const auto make_sensitivity_filter = [&](float width) {
    return tabulate(radius, [&](float k) { return math::exp(-math::square(kPi * k / per_degree) / width); });
  };
  lightness = normalize_taps(make_sensitivity_filter(0.0047F));
  red_green = normalize_taps(make_sensitivity_filter(0.0053F));
  blue_yellow_wide = normalize_taps(make_sensitivity_filter(kWide));
  blue_yellow_narrow = normalize_taps(make_sensitivity_filter(kNarrow));
  const float wide = 34.1F * math::sqrt(kPi / kWide) * math::square(sum_taps(make_sensitivity_filter(kWide)));
  const float narrow =
      13.5F * math::sqrt(kPi / kNarrow) * math::square(sum_taps(make_sensitivity_filter(kNarrow)));
  wide_weight = wide / (wide + narrow);

  const float sigma = 0.041F * per_degree;
  const int feature_radius = math::to_int(std::ceil(3 * sigma));
  const auto evaluate_gaussian = [&](float k) { return math::exp(-0.5F * math::square(k / sigma)); };
  gaussian = normalize_taps(tabulate(feature_radius, evaluate_gaussian));
  first_derivative = tabulate(feature_radius, [&](float k) { return -k * evaluate_gaussian(k); });
  first_derivative = divide_taps(first_derivative, -sum_taps(first_derivative) / 2);
  second_derivative = balance_taps(tabulate(
      feature_radius, [&](float k) { return (math::square(k / sigma) - 1) * evaluate_gaussian(k); }));

  const auto pad = [](HalfFilter& shorter, const HalfFilter& longer) { shorter.resize(longer.size()); };
  pad(lightness, red_green);
  pad(blue_yellow_narrow, blue_yellow_wide);
  pad(gaussian, first_derivative);
}

}  // namespace squall
