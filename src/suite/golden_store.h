// Writes and removes goldens. Only a file whose record names the suite is ever replaced or removed.
#pragma once

#include "suite/golden_record.h"
#include "suite/suite.h"

namespace squall {

enum class GoldenUpdate { kNone, kRecord, kImage };

// Returns the suite that `record` of `golden` names, if that is an existing suite other than `suite`.
std::optional<Path> find_other_suite(const Suite& suite, const Path& golden, const GoldenRecord& record);

// Stores `bitmap` as `golden`, with `record`, whose suite and pixel hash it fills in. Writes only the files
// that changed, and removes the same case's golden in the other format.
GoldenUpdate store_golden(const Suite& suite, const Path& golden, const Bitmap& bitmap, GoldenRecord record);

// Returns the unmodified goldens of `suite` that belong to no case and that this run did not read. The paths
// are relative to the golden directory.
std::vector<Path> find_orphans(const Suite& suite);

// Also removes their records, and the directories that become empty.
void remove_orphans(const Suite& suite, const std::vector<Path>& orphans);

}  // namespace squall
