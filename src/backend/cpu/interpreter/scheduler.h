// Orders a graph's operations, and recovers branches from its dataflow: operations that only one side of a
// select needs are skipped when no lane of the batch takes that side. Skipping never changes a result in any
// lane, so derivatives do not depend on which pixels share a batch.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "backend/cpu/interpreter/executable.h"

namespace squall::interpreter {

// Its operands and results are nodes. An unused result is kZero.
using VirtualInstruction = BasicInstruction<NodeId>;

struct Schedule {
  std::vector<VirtualInstruction> instructions;
  std::vector<NodeId> outputs;
};

Schedule schedule_graph(const Graph& graph, std::span<const std::uint32_t> use_counts,
                        std::span<const NodeId> outputs);

}  // namespace squall::interpreter
