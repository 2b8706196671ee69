#pragma once

#include "compare/result.h"
#include "reference/caustics/comparison.h"

namespace squall {

Json comparison_to_json(const CausticComparison& comparison, const RunResult& run);

// Writes index.html with its images, results.json and summary.md. The page needs no script and no network.
void write_caustics_report(const Path& directory, ReceiverRegion& receiver,
                           const CausticComparison& comparison, const RunResult& run, bool shows_progress);

}  // namespace squall
