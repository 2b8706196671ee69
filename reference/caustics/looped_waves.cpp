#include "reference/caustics/looped_waves.h"

#include <algorithm>

namespace squall {
namespace {

// Rounds `rate` to a nonzero integer number of cycles per `period`.
Vec2 round_to_period(float period, Vec2 rate) {
  const Vec2 cycles = rate * (period / kTwoPi);
  const float longer = glm::max(glm::abs(cycles.x), glm::abs(cycles.y));
  return glm::round(longer > 0 && longer < 1 ? cycles / longer : cycles) * (kTwoPi / period);
}

float compute_max_change(float period, const std::vector<Vec2>& rates) {
  float max_change = 0;
  for (const Vec2 rate : rates) {
    if (rate != Vec2(0))
      max_change =
          std::max(max_change, glm::distance(round_to_period(period, rate), rate) / glm::length(rate));
  }
  return max_change;
}

// Searches the round decimal values that span `min_cycles` to `max_cycles` of the lowest rate.
float find_best_period(const std::vector<Vec2>& rates, float min_cycles, float max_cycles) {
  float longest = 0;
  for (const Vec2 rate : rates) longest = std::max(longest, rate == Vec2(0) ? 0 : kTwoPi / glm::length(rate));
  if (longest == 0) return 1;
  float steps_per_unit = 1;
  while (longest * steps_per_unit < 30) steps_per_unit *= 10;
  while (longest * steps_per_unit > 300) steps_per_unit /= 10;
  float best = 0;
  for (int steps = static_cast<int>(min_cycles * longest * steps_per_unit);
       steps <= static_cast<int>(max_cycles * longest * steps_per_unit); ++steps) {
    const float period = static_cast<float>(steps) / steps_per_unit;
    if (best == 0 || compute_max_change(period, rates) < compute_max_change(best, rates) - 1e-4F)
      best = period;
  }
  return best;
}

WaveField get_periodic_field(Water water, float seconds) {
  water.waves.pulse = 0;
  water.waves.ripples.clear();
  WaveField field = water.get_wave_field(seconds);
  field.noise.reset();
  return field;
}

}  // namespace

LoopedWaves::LoopedWaves(const Water& water, std::optional<float> tile, std::optional<float> loop)
    : start_(get_periodic_field(water, 0)) {
  const WaveField later = get_periodic_field(water, 1);
  for (std::size_t index = 0; index < start_.terms.size(); ++index) {
    const bool is_wave = start_.terms[index].amplitude != 0;
    wave_vectors_.push_back(is_wave ? start_.terms[index].frequency : Vec2(0));
    angular_frequencies_.emplace_back(is_wave ? later.terms[index].phase - start_.terms[index].phase : 0, 0);
  }
  if (std::ranges::count(wave_vectors_, Vec2(0)) == std::ssize(wave_vectors_)) {
    fail("the water has no waves to bake; ripples are not periodic, so they cannot be baked");
  }
  tile_ = tile ? *tile : find_best_period(wave_vectors_, 3, 5);
  loop_ = loop ? *loop : find_best_period(angular_frequencies_, 1.5F, 3);

  start_.noise = water.get_wave_field(0).noise;
  if (!start_.noise) return;
  const Vec2 repeats = start_.noise->texture->scale;
  if (start_.noise->texture->texture->sampling().wrap != Wrap::kRepeat || glm::round(repeats) != repeats) {
    fail("the wave noise is not periodic; its texture needs an integer scale and the repeat wrap mode");
  }
  wave_vectors_.emplace_back(kTwoPi * start_.noise_scale, 0);
  start_.noise_scale = round_to_period(tile_, wave_vectors_.back()).x / kTwoPi;
}

WaveField LoopedWaves::get_field(float seconds) const {
  WaveField field = start_;
  for (std::size_t index = 0; index < field.terms.size(); ++index) {
    field.terms[index].frequency = round_to_period(tile_, wave_vectors_[index]);
    field.terms[index].phase += round_to_period(loop_, angular_frequencies_[index]).x * seconds;
  }
  return field;
}

float LoopedWaves::get_wave_vector_change() const { return compute_max_change(tile_, wave_vectors_); }
float LoopedWaves::get_frequency_change() const { return compute_max_change(loop_, angular_frequencies_); }

}  // namespace squall
