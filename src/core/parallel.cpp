#include "core/parallel.h"

#include <algorithm>
#include <atomic>

namespace squall {

void run_parallel_jobs(std::size_t count, std::size_t max_concurrency,
                       const std::function<void(std::size_t)>& job) {
  std::atomic<std::size_t> next = 0;
  const auto work = [&](std::size_t /*worker*/) {
    for (std::size_t index = next++; index < count; index = next++) job(index);
  };
  tbb::parallel_for(std::size_t{0}, std::min(count, max_concurrency), work, tbb::simple_partitioner());
}

}  // namespace squall
