#pragma once

#include <array>
#include <map>
#include <string>

#include "compare/flip_settings.h"

namespace squall {

// The metrics that a tolerance can limit.
enum class Measure {
  kMaxDifference,
  kDifferingPixels,
  kMeanFlip,
  kMaxFlip,
  kPatchFlip,
  kMaxLevels,
  kChangedFraction,
  kLoneEdgeFraction,
  kBias,
  kMaxAlpha,
};

struct MeasureInfo {
  const char* name;
  const char* meaning;
  bool is_local;  // True if a small region of a large image can exceed the limit.
};

const MeasureInfo& get_measure_info(Measure measure);

struct Tolerance {
  std::string name = "exact";
  std::map<Measure, double> limits{{Measure::kMaxDifference, 0}, {Measure::kDifferingPixels, 0}};
  FlipSettings flip;

  // Reads a preset name, or an object of limits with the optional keys "preset" and "flip".
  static constexpr const char* kTypeName = "tolerance";
  void read(const Node& node, const ParseContext& parse_context);

  // Parses a preset name or JSON object from the command line. `option` is the context of error messages.
  static Tolerance parse(const std::string& text, const std::string& option);
};

}  // namespace squall
