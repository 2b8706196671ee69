#include "reference/caustics/statistics.h"

#include <tbb/parallel_sort.h>

#include <algorithm>
#include <cmath>
#include <glm/mat2x2.hpp>
#include <numeric>

#include "image/spectrum.h"

namespace squall {
namespace {

constexpr double kMinGainSpread = 1e-4;  // A smaller spread is rounding error.

template <class Visit>
void for_each_texel(Zone zone, const GainFrame& frame, const Visit& visit) {
  for (std::size_t texel = 0; texel < frame.zones->size(); ++texel) {
    if ((*frame.zones)[texel] == zone && !std::isnan(frame.gain->pixels()[texel].a))
      visit(texel, frame.gain->pixels()[texel]);
  }
}

// Returns each texel's rank in [-0.5, 0.5], or 0 outside Zone::kLit. Ranking keeps a few bright texels from
// dominating the statistics.
std::vector<float> compute_ranks(const GainFrame& frame) {
  std::vector<std::pair<float, int>> order;
  for_each_texel(Zone::kLit, frame, [&](std::size_t texel, Vec4 gain) { order.emplace_back(gain.a, texel); });
  std::ranges::sort(order);
  std::vector<float> ranked(frame.zones->size());
  if (order.empty() || order.back().first - order.front().first < kMinGainSpread) return ranked;
  for (std::size_t first = 0, end = 0; first < order.size(); first = end) {
    while (end < order.size() && order[end].first == order[first].first) ++end;
    const float tied_rank = static_cast<float>(first + end) / static_cast<float>(2 * order.size()) - 0.5F;
    for (std::size_t tie = first; tie < end; ++tie) ranked[order[tie].second] = tied_rank;
  }
  return ranked;
}

double compute_correlation(const GainFrame& first, const Image& second) {
  double count = 0;
  glm::dvec2 sum(0);
  glm::dvec3 products(0);
  for_each_texel(Zone::kLit, first, [&](std::size_t texel, Vec4 gain) {
    const glm::dvec2 pair(gain.a, second.pixels()[texel].a);
    if (std::isnan(pair.y)) return;
    ++count;
    sum += pair;
    products += glm::dvec3(pair * pair, pair.x * pair.y);
  });
  const glm::dvec3 moments = products / count - glm::dvec3(sum * sum, sum.x * sum.y) / (count * count);
  return std::min(moments.x, moments.y) > kMinGainSpread * kMinGainSpread
             ? moments.z / std::sqrt(moments.x * moments.y)
             : 1;
}

// Applies a 1-2-1 filter twice along each axis, so that finite differences approximate the gradient.
std::vector<float> smooth(std::vector<float> values, int width) {
  for (const std::size_t step : {1, width, 1, width}) {
    const std::vector<float> input = values;
    for (std::size_t i = step; i + step < values.size(); ++i)
      values[i] = (input[i - step] + 2 * input[i] + input[i + step]) / 4;
  }
  return values;
}

}  // namespace

std::vector<GainFrame> capture_frames(const GainSource& source, std::span<const TimeSample> samples) {
  std::vector<GainFrame> frames;
  for (const TimeSample& sample : samples) frames.push_back({source(sample.time), &sample.zones});
  return frames;
}

Quantiles compute_quantiles(const std::vector<GainFrame>& frames, int channel) {
  constexpr std::size_t kCount = 512;
  std::vector<float> values;
  for (const GainFrame& frame : frames)
    for_each_texel(Zone::kLit, frame, [&](std::size_t, Vec4 gain) { values.push_back(gain[channel]); });
  if (values.empty()) fail("the gain is NaN in every texel; `squall probe` locates the cause");
  tbb::parallel_sort(values);
  Quantiles means(kCount);
  for (std::size_t bin = 0; bin < kCount; ++bin) {
    const std::size_t first = bin * values.size() / kCount;
    const std::size_t count = std::max<std::size_t>((bin + 1) * values.size() / kCount - first, 1);
    means[bin] = std::accumulate(&values[first], &values[first] + count, 0.0) / static_cast<double>(count);
  }
  return means;
}

double compute_histogram_distance(const Quantiles& a, const Quantiles& b) {
  double sum = 0;
  for (std::size_t bin = 0; bin < a.size(); ++bin) sum += std::abs(a[bin] - b[bin]);
  return sum / static_cast<double>(a.size());
}

GainStatistics compute_gain_statistics(const std::vector<GainFrame>& frames) {
  struct Sums {
    double count = 0, gain = 0, squares = 0, dark = 0, added = 0;
  };
  const auto sum_over = [&](Zone zone) {
    Sums sums;
    for (const GainFrame& frame : frames) {
      for_each_texel(zone, frame, [&](std::size_t, Vec4 texel) {
        const double gain = texel.a;
        sums = {sums.count + 1, sums.gain + gain, sums.squares + gain * gain,
                sums.dark + (gain < 0.9 ? 1 : 0), sums.added + std::max(gain - 1, 0.0)};
      });
    }
    return sums;
  };
  const Sums lit = sum_over(Zone::kLit);
  const Sums shadow = sum_over(Zone::kShadow);
  const double mean = lit.gain / lit.count;
  const double spread = std::sqrt(std::max(lit.squares / lit.count - mean * mean, 0.0));
  GainStatistics levels{mean, mean > 0 ? spread / mean : 0, lit.dark / lit.count};
  if (shadow.count > 0)
    levels.shadow_leak = lit.added > 0 ? shadow.added / shadow.count / (lit.added / lit.count) : 0;
  return levels;
}

double Spectrum::get_frequency(std::size_t band) const {
  return lowest_frequency * std::exp2(static_cast<double>(band) / 2);
}

std::optional<double> Spectrum::get_cell_size() const {
  if (power_fractions.empty()) return std::nullopt;
  double mean = 0;
  for (std::size_t band = 0; band < power_fractions.size(); ++band)
    mean += power_fractions[band] * std::log(get_frequency(band));
  return std::exp(-mean);
}

double Spectrum::compute_distance(const Spectrum& other) const {
  if (power_fractions.empty() || other.power_fractions.empty()) return 100;
  double cumulative = 0;
  double distance = 0;
  for (std::size_t band = 0; band < power_fractions.size(); ++band) {
    cumulative += power_fractions[band] - other.power_fractions[band];
    distance += std::abs(cumulative);
  }
  return distance;
}

Spectrum compute_rank_spectrum(const std::vector<GainFrame>& frames, float texel_size) {
  const Size size = frames[0].gain->size();
  const double longer = std::max(size.width, size.height);
  std::vector<std::vector<float>> powers(frames.size());
  parallel_for(frames.size(), [&](std::size_t index) {
    powers[index] = compute_power_spectrum(compute_ranks(frames[index]), size);
  });

  std::vector<double> bands(static_cast<std::size_t>(2 * std::log2(longer)) + 1);
  for (int index = 1; index < static_cast<int>(size.area()); ++index) {
    const glm::ivec2 at(index % size.width, index / size.width);
    const glm::dvec2 cycles =
        glm::dvec2(glm::min(at, glm::ivec2(size.extent()) - at)) * longer / glm::dvec2(size.extent());
    double& band = bands[std::lround(std::log2(glm::dot(cycles, cycles)))];
    for (const std::vector<float>& power : powers) band += power[index];
  }
  const double total = std::accumulate(bands.begin(), bands.end(), 0.0);
  for (double& band : bands) band /= total;
  return {total > 0 ? bands : std::vector<double>(), 1 / (longer * texel_size)};
}

Autocorrelation compute_autocorrelation(const GainSource& source, std::span<const TimeSample> samples,
                                        const std::vector<double>& lags) {
  Autocorrelation curve;
  for (const TimeSample& sample : samples) {
    const GainFrame frame{source(sample.time), &sample.zones};
    for (const double lag : lags)
      curve[lag] +=
          compute_correlation(frame, *source(sample.time + lag)) / static_cast<double>(samples.size());
  }
  return curve;
}

Autocorrelation measure_autocorrelation(const GainSource& source, std::span<const TimeSample> samples) {
  constexpr int kDoublings = 13;
  Autocorrelation curve{{0, 1}};
  for (int step = 0; step < kDoublings && curve.rbegin()->second > 0.2; ++step) {
    curve.merge(compute_autocorrelation(source, samples, {0.004 * (1 << step)}));
  }
  for (int step = 0; step < 2 && find_half_life(curve); ++step)
    curve.merge(compute_autocorrelation(source, samples, {*find_half_life(curve)}));
  return curve;
}

std::optional<double> find_half_life(const Autocorrelation& curve) {
  const auto after = std::ranges::find_if(curve, [](const auto& point) { return point.second <= 0.5; });
  if (after == curve.end() || after == curve.begin()) return std::nullopt;
  const auto before = std::prev(after);
  return std::lerp(before->first, after->first, (before->second - 0.5) / (before->second - after->second));
}

// The Lucas-Kanade method, with one window over all lit texels of all samples.
double estimate_drift(const GainSource& source, std::span<const TimeSample> samples, double lag) {
  constexpr int kFilterRadius = 3;  // The radius of smooth() plus the central difference.
  glm::dmat2 structure_tensor(0);
  glm::dvec2 changes(0);
  for (const TimeSample& sample : samples) {
    const GainFrame frame{source(sample.time), &sample.zones};
    const auto [width, height] = frame.gain->size();
    const std::vector<float> before = smooth(compute_ranks(frame), width);
    const std::vector<float> after = smooth(compute_ranks({source(sample.time + lag), &sample.zones}), width);
    for (int y = kFilterRadius; y < height - kFilterRadius; ++y) {
      for (int i = y * width + kFilterRadius; i < (y + 1) * width - kFilterRadius; ++i) {
        const auto is_lit = [&](int step) {
          return sample.zones[i - kFilterRadius * step] == Zone::kLit &&
                 sample.zones[i + kFilterRadius * step] == Zone::kLit;
        };
        const auto slope_along = [&](int step) {
          return (before[i + step] - before[i - step] + after[i + step] - after[i - step]) / 4;
        };
        if (!is_lit(1) || !is_lit(width)) continue;
        const glm::dvec2 slope(slope_along(1), slope_along(width));
        structure_tensor += glm::outerProduct(slope, slope);
        changes += slope * static_cast<double>(after[i] - before[i]);
      }
    }
  }
  // Regularization solves the aperture problem for a striped pattern.
  const double trace = structure_tensor[0][0] + structure_tensor[1][1];
  return trace > 0 ? glm::length(glm::inverse(structure_tensor + glm::dmat2(0.005 * trace)) * changes) / lag
                   : 0;
}

}  // namespace squall
