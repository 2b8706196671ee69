#include "reference/caustics/profile.h"

#include <cmath>

namespace squall {

const std::array<StatisticInfo, 8>& get_statistic_infos() {
  using enum Statistic;
  static constexpr std::array<StatisticInfo, 8> kInfos{{
      {kEnergy, "energy", "energy", "The mean gain. Refraction conserves energy, so it should be 1."},
      {kContrast, "contrast", "contrast", "The standard deviation of the gain divided by its mean."},
      {kDarkFraction, "dark_share", "dark fraction", "The fraction of the floor with a gain below 0.9."},
      {kHistogramDistance, "histogram_distance", "histogram distance",
       "The mean difference from the reference's quantiles of gain."},
      {kCellSize, "cell_size", "cell size, m", "The geometric mean wavelength of the pattern."},
      {kHalfLife, "half_life", "half-life, ms", "The lag at which the autocorrelation falls to 0.5."},
      {kDrift, "drift", "drift, m/s", "The speed of the pattern's mean optical flow."},
      {kShadowLeak, "shadow_leak", "shadow leak",
       "The light added inside traced shadows divided by the light added outside them."},
  }};
  return kInfos;
}

CausticProfile CausticProfile::measure(const GainSource& source, const std::vector<TimeSample>& samples,
                                       float texel_size, const Quantiles& reference_quantiles) {
  using enum Statistic;
  const std::vector<GainFrame> frames = capture_frames(source, samples);
  CausticProfile profile{compute_quantiles(frames), compute_rank_spectrum(frames, texel_size),
                         measure_autocorrelation(source, std::span(samples).first(2))};
  const GainStatistics gain = compute_gain_statistics(frames);
  const std::optional<double> half_life = find_half_life(profile.autocorrelation);
  profile.values = {{kEnergy, gain.energy},
                    {kContrast, gain.contrast},
                    {kDarkFraction, gain.dark_fraction},
                    {kHistogramDistance, compute_histogram_distance(profile.quantiles, reference_quantiles)},
                    {kCellSize, profile.spectrum.get_cell_size()},
                    {kHalfLife, half_life ? std::optional(1000 * *half_life) : std::nullopt},
                    {kDrift, half_life ? texel_size * estimate_drift(source, samples, *half_life / 4) : 0},
                    {kShadowLeak, gain.shadow_leak}};
  return profile;
}

ReferenceStatistics ReferenceStatistics::measure(const GainSource& source, ReceiverRegion& receiver) {
  ReferenceStatistics reference{receiver.make_time_samples(0)};
  reference.profile = CausticProfile::measure(source, reference.samples, receiver.get_texel_size(),
                                              compute_quantiles(capture_frames(source, reference.samples)));
  return reference;
}

CausticProfile ReferenceStatistics::measure_shader(ReceiverRegion& receiver,
                                                   const std::vector<Override>& overrides) const {
  // The statistics skip NaN, which marks the texels without a floor in a traced map.
  const auto finite_source = [&, source = receiver.get_shader_gain(overrides)](double time) {
    GainMap map = source(time);
    const auto count = std::ranges::count_if(map->pixels(), [](Vec4 gain) { return !std::isfinite(gain.a); });
    if (count > 0) {
      fail("at {:g} s, the floor with {} is NaN or infinite in {}; `squall probe` locates the cause", time,
           join(receiver.get_selection().measured, ", "), pluralize(count, "texel"));
    }
    return map;
  };
  return CausticProfile::measure(finite_source, samples, receiver.get_texel_size(), profile.quantiles);
}

}  // namespace squall
