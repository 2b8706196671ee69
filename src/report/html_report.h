#pragma once

#include <mutex>
#include <set>

#include "compare/result.h"

namespace squall {

// Throws if a report in `directory` would replace a file that is not from an earlier report.
void check_report_directory(const Path& directory);

// Writes index.html, results.json and summary.md. The page works without a server or a network.
class ReportDirectory {
 public:
  // Calls check_report_directory().
  explicit ReportDirectory(Path directory);

  // `index` is the index of the case in the result. Thread-safe.
  void add_images(std::size_t index, const CaseImages& images);

  // Copies the images of case `other_index` of the report in `other_directory`, if it has any.
  void copy_images(std::size_t index, const Path& other_directory, std::size_t other_index);

  // Also removes the images that remain from an earlier report.
  void finish(const RunResult& run) const;

 private:
  Path directory_;
  std::mutex mutex_;
  std::set<std::size_t> indices_with_images_;
};

}  // namespace squall
