// Fits the properties of a caustics material to a target. Each property is searched separately on the one
// statistic that it controls, because a joint search often converges to a local minimum.
#pragma once

#include <nlohmann/json.hpp>

#include "reference/caustics/fit_parameters.h"
#include "reference/caustics/profile.h"

namespace squall {

struct FitRequest {
  std::string material;
  FitPropertyNames property_names;
  bool shows_progress = false;
};

struct CausticFit {
  Json values;                      // The fitted values, by property name.
  std::vector<Override> overrides;  // The same values, for Document::with().
  StringList warnings;              // About the properties that were not fitted.
  ReferenceStatistics target;
  CausticProfile before;
  CausticProfile after;
};

// Every trial renders the material's shader if it has one. Throws Error if no property can be fitted.
CausticFit fit_caustics(ReceiverRegion& receiver, const GainSource& target, const FitRequest& request);

}  // namespace squall
