#pragma once

#include "compare/result.h"

namespace squall {

struct DiffJob {
  Path reference;
  Path test;
  Tolerance tolerance;
  std::optional<Path> mask;
  ImageSink sink;
  bool shows_progress = false;
  bool reports_equal_pairs = true;  // If false, identical files in directories need not be decoded.

  bool compares_directories() const { return is_directory(reference); }
};

// Two images give one case. Two directories give one case for each image in either, at any depth.
RunResult compare_files(const DiffJob& job);

}  // namespace squall
