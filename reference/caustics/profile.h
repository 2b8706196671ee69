// The full set of statistics of one GainSource.
#pragma once

#include <array>

#include "reference/caustics/statistics.h"

namespace squall {

enum class Statistic {
  kEnergy,
  kContrast,
  kDarkFraction,
  kHistogramDistance,
  kCellSize,
  kHalfLife,
  kDrift,
  kShadowLeak
};

struct StatisticInfo {
  Statistic statistic;
  const char* name;  // The key in JSON.
  const char* label;
  const char* description;
};

const std::array<StatisticInfo, 8>& get_statistic_infos();

struct CausticProfile {
  Quantiles quantiles;
  Spectrum spectrum;
  Autocorrelation autocorrelation;

  // kHalfLife is nullopt for a static pattern, kCellSize for uniform gain, and kShadowLeak without shadows.
  std::map<Statistic, std::optional<double>> values;

  // kHistogramDistance is the distance from `reference_quantiles`.
  static CausticProfile measure(const GainSource& source, const std::vector<TimeSample>& samples,
                                float texel_size, const Quantiles& reference_quantiles);
};

// The profile of the reference, and the samples at which other sources are compared with it.
struct ReferenceStatistics {
  std::vector<TimeSample> samples;
  CausticProfile profile;

  static ReferenceStatistics measure(const GainSource& source, ReceiverRegion& receiver);

  // Measures the shader gain of `receiver` with `overrides`. Throws Error if the gain is not finite.
  CausticProfile measure_shader(ReceiverRegion& receiver, const std::vector<Override>& overrides = {}) const;

  // False if the water is too calm to focus light.
  bool has_pattern() const { return *profile.values.at(Statistic::kContrast) >= 0.05; }
};

}  // namespace squall
