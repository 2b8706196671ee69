// Limits on the statistics of a scene's caustics: --limits, and "caustics" in a suite.
#pragma once

#include "compare/result.h"
#include "reference/caustics/profile.h"

namespace squall {

struct CausticLimits {
  std::map<Statistic, Range> ranges;
  std::optional<std::string> material;

  // Reads an object that has a maximum or [min, max] for each statistic, and optionally "material".
  static CausticLimits read(const Node& node);

  // Returns a message for each limit that `shader` violates.
  StringList find_violations(const CausticProfile& shader, const ReferenceStatistics& reference) const;
};

// Measures the caustics of `document` against the traced reference. Adds the notes and any violations to
// `result`, which fails if there are violations.
void check_caustic_limits(const CausticLimits& limits, Document document, const SceneRequest& request,
                          CaseResult& result);

}  // namespace squall
