#pragma once

#include <optional>

#include "effects/water/water.h"

namespace squall {

// The waves of a water effect, rounded to be periodic over a square tile and a loop duration. Ripples and the
// pulse are not periodic, and are omitted.
class LoopedWaves {
 public:
  // If `tile` or `loop` is nullopt, chooses the value that changes the waves least.
  LoopedWaves(const Water& water, std::optional<float> tile, std::optional<float> loop);

  float tile() const { return tile_; }
  float loop() const { return loop_; }
  WaveField get_field(float seconds) const;

  // These return the maximum relative change of any wave.
  float get_wave_vector_change() const;
  float get_frequency_change() const;

 private:
  WaveField start_;
  std::vector<Vec2> wave_vectors_;
  std::vector<Vec2> angular_frequencies_;  // In x, in radians per second. A Vec2 shares the rounding code
                                           // with wave_vectors_.
  float tile_ = 0;
  float loop_ = 0;
};

}  // namespace squall
