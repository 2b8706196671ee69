#pragma once

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <cstddef>
#include <functional>

namespace squall {

// Runs `work` in an isolated task group. The waiting thread steals no unrelated task, which could need a lock
// that it holds or allocate a second frame. An exception in an unrelated task does not cancel `work`.
template <class Work>
void run_isolated(const Work& work) {
  tbb::task_group_context context(tbb::task_group_context::isolated);
  tbb::this_task_arena::isolate([&] { tbb::task_group(context).run_and_wait(work); });
}

// Calls body(index) for 0 <= index < count on all threads.
template <class Index, class Body>
void parallel_for(Index count, const Body& body) {
  if (count == 1) return body(Index{0});
  run_isolated([&] { tbb::parallel_for(Index{0}, count, body); });
}

// Calls job(index) for 0 <= index < count. At most `max_concurrency` jobs run at once, which bounds memory.
void run_parallel_jobs(std::size_t count, std::size_t max_concurrency,
                       const std::function<void(std::size_t)>& job);

}  // namespace squall
