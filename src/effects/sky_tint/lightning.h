#pragma once

#include <optional>

#include "config/parameter_schema.h"

namespace squall {

// The RMS envelope of an audio file. `curve` is normalized to [0, 1] in both time and value.
struct Loudness {
  Curve curve;
  double seconds = 0;

  static constexpr ParameterType kType = ParameterType::kPath;
  void read(const Node& node, const ParseContext& parse_context);
};

struct Lightning {
  double start = 0;
  double period = 0;
  double delay = 0;
  double duration = 0;
  LiteralColor color;
  Vec2 jitter{0};
  Curve curve;
  std::optional<Loudness> audio;

  static const SchemaOf<Lightning>& get_schema();

  // Returns the multiplier of `color` at `time`, or nullopt between flashes.
  std::optional<float> compute_brightness(double time, int seed) const;
};

}  // namespace squall
