// The optimizations that need the finished graph. GraphBuilder does the others.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "backend/cpu/interpreter/graph.h"

namespace squall::interpreter {

// Indexed by NodeId. A node that no output depends on has a count of 0.
std::vector<std::uint32_t> count_uses(const Graph& graph, std::span<const NodeId> outputs);

// Merges an operation into its only user, which saves a store and a load in each lane. Updates `use_counts`.
void fuse_operations(Graph& graph, std::span<std::uint32_t> use_counts);

}  // namespace squall::interpreter
