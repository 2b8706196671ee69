// A sine hash, such as frac(sin(x) * 43758.5), returns unrelated values if x or sin() differs in the last
// bit.
#pragma once

#include "validate/check.h"

namespace squall {

// Replaces Perturbation::sine with `error`, in radians, for the draws whose program has a sine hash.
void set_sine_hash_error(FrameGraph& frame, float error);

// Returns the paths of the materials and layers that draw with a sine hash in the reference of `check`.
StringList find_sine_hash_paths(const Check& check);

// Compares the pattern that the materials at `paths` draw in the test image with patterns that the reference
// has with other hash values. Returns a message for each statistic that differs.
StringList compare_sine_hash_statistics(const Check& check, const StringList& paths);

// Returns the overrides that disable the materials and layers at `paths`.
std::vector<Override> make_disabling_overrides(const StringList& paths);

}  // namespace squall
