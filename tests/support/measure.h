#pragma once

#include <benchmark/benchmark.h>

namespace squall::test {

// Benchmarks `work`, after one untimed call that warms the caches.
template <class Work>
void run_benchmark(benchmark::State& state, const Work& work) {
  work();
  for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(work());
}

}  // namespace squall::test

// Measures wall-clock time, because the work is multithreaded.
#define SQUALL_BENCHMARK(...) BENCHMARK_CAPTURE(__VA_ARGS__)->UseRealTime()->Unit(benchmark::kMillisecond)
