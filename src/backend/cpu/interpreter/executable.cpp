#include "backend/cpu/interpreter/executable.h"

#include <utility>

#include "backend/cpu/interpreter/optimizer.h"
#include "backend/cpu/interpreter/register_allocator.h"
#include "backend/cpu/interpreter/scheduler.h"

namespace squall::interpreter {

Executable build_executable(Graph graph, std::span<const NodeId> outputs) {
  std::vector<std::uint32_t> use_counts = count_uses(graph, outputs);
  fuse_operations(graph, use_counts);
  Executable executable = allocate_registers(graph, schedule_graph(graph, use_counts, outputs));
  executable.tables = std::move(graph.tables);
  executable.constant_arrays = std::move(graph.constant_arrays);
  return executable;
}

}  // namespace squall::interpreter
