#pragma once

#include <cstddef>
#include <mutex>
#include <string>

#include "core/stopwatch.h"

namespace squall {

// A one-line progress bar on stderr, erased by the destructor. advance() is thread-safe.
class Progress {
 public:
  Progress(std::string unit, std::size_t total, bool visible);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void advance();

 private:
  std::string unit_;
  std::size_t total_count_;
  bool visible_;
  std::size_t completed_count_ = 0;
  Stopwatch stopwatch_;
  std::mutex mutex_;
};

}  // namespace squall
