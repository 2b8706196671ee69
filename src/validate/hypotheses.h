// The common causes of a mismatch. Each is a change to the reference that could make it match the test image.
#pragma once

#include "validate/check.h"

namespace squall {

struct Hypothesis {
  std::string id;
  std::string message;
  std::vector<Override> overrides;
  double time_offset = 0;        // In seconds.
  std::string time_offset_path;  // The material or layer that it applies to. Empty for the whole scene.

  // If set, replaces rendering. It receives the reference image after and before the draw that differs.
  std::function<Image(const Image& after, const Image& before)> transform_image;
};

// Hypotheses that differ in one number. `initial_values` are evaluated before the range is scanned.
struct ParameterSweep {
  std::function<Hypothesis(double)> make_hypothesis;
  std::vector<double> initial_values;
  double min = 0;
  double max = 0;
  double step = 0;
  bool is_time_offset = false;
};

struct HypothesisSet {
  std::vector<Hypothesis> discrete;
  std::vector<ParameterSweep> sweeps;
};

// Returns the hypotheses for the whole image, and for the materials and layers at `paths`.
HypothesisSet generate_hypotheses(const Check& check, const std::set<std::string>& paths);

}  // namespace squall
