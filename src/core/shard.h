#pragma once

#include <string>
#include <vector>

namespace squall {

// One of `count` disjoint subsets of a job's items.
struct Shard {
  int index = 1;  // 1-based.
  int count = 1;

  // Parses "I/N".
  static Shard parse(const std::string& text);

  // Returns the indices of this shard's items. Assignment is round-robin, because adjacent items tend to
  // have similar costs.
  std::vector<std::size_t> get_item_indices(std::size_t item_count) const;

  // Formats the shard for a file name, such as "2-of-8".
  std::string to_string() const;
};

struct JobShard {
  Shard shard;
  std::string job_hash;        // Covers the inputs of all shards of the job.
  std::size_t item_count = 0;  // Summed over all shards.
};

}  // namespace squall
