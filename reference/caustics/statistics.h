// A scrolling texture never aligns with traced caustics, so the two are compared by statistics: the
// distribution of gain, its spatial spectrum and its motion. Only texels in Zone::kLit are measured, except
// for shadow_leak.
#pragma once

#include <span>

#include "reference/caustics/receiver_region.h"

namespace squall {

// The gain map of one TimeSample.
struct GainFrame {
  GainMap gain;
  const std::vector<Zone>* zones;
};

std::vector<GainFrame> capture_frames(const GainSource& source, std::span<const TimeSample> samples);

// The mean gain in each of 512 equally populated bins, in ascending order.
using Quantiles = std::vector<double>;
Quantiles compute_quantiles(const std::vector<GainFrame>& frames, int channel = 3);
double compute_histogram_distance(const Quantiles& a, const Quantiles& b);

struct GainStatistics {
  double energy = 0;
  double contrast = 0;
  double dark_fraction = 0;
  std::optional<double> shadow_leak;
};
GainStatistics compute_gain_statistics(const std::vector<GainFrame>& frames);

// The power spectrum of rank(gain) in half-octave bands, starting at one cycle per map.
struct Spectrum {
  std::vector<double> power_fractions;  // Empty if the gain is uniform.
  double lowest_frequency = 0;

  double get_frequency(std::size_t band) const;
  std::optional<double> get_cell_size() const;

  // Returns the earth mover's distance to `other`, in bands.
  double compute_distance(const Spectrum& other) const;
};
Spectrum compute_rank_spectrum(const std::vector<GainFrame>& frames, float texel_size);

// The temporal autocorrelation of the gain, by lag in seconds.
using Autocorrelation = std::map<double, double>;
Autocorrelation compute_autocorrelation(const GainSource& source, std::span<const TimeSample> samples,
                                        const std::vector<double>& lags);

// Doubles the lag until the correlation is below 0.2, then adds lags near the half-life.
Autocorrelation measure_autocorrelation(const GainSource& source, std::span<const TimeSample> samples);
std::optional<double> find_half_life(const Autocorrelation& curve);

// Returns the speed of the global optical flow over `lag` seconds, in texels per second.
double estimate_drift(const GainSource& source, std::span<const TimeSample> samples, double lag);

}  // namespace squall
