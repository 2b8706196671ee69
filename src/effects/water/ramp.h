#pragma once

#include "config/parameter_schema.h"

namespace squall {

// The water color as a function of the Fresnel term, from normal (u = 0) to grazing (u = 1) incidence. It is
// read from a texture, a built-in ramp or a list of color stops.
struct Ramp {
  TextureBinding texture;

  static constexpr ParameterType kType = ParameterType::kRamp;
  void read(const Node& node, const ParseContext& parse_context);
};

}  // namespace squall
