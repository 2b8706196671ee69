// Records the completed files of a sequence in a hidden file, so that an interrupted run can resume.
#pragma once

#include <fstream>

#include "core/files.h"
#include "core/shard.h"

namespace squall {

class Journal {
 public:
  Journal(const Path& pattern, const Shard& shard);

  // Returns the content hash of `file` if this executable wrote it from the same inputs and it is unmodified.
  // Thread-safe.
  std::optional<std::string> find(const Path& file, const std::string& input_hash) const;

  void add(const Path& file, const std::string& input_hash, const std::string& hash);
  void discard();

 private:
  std::string compute_key(const Path& file, const std::string& input_hash) const;

  Path file_;
  std::string executable_hash_;
  std::map<std::string, std::string> hashes_;  // Content hashes by compute_key().
  std::ofstream stream_;
};

}  // namespace squall
