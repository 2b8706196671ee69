#pragma once

#include "backend/cpu/interpreter/executable.h"
#include "backend/cpu/interpreter/scheduler.h"

namespace squall::interpreter {

// A linear scan that reuses the most recently freed register, which is the most likely to be in the cache.
// The result has no tables yet.
Executable allocate_registers(const Graph& graph, const Schedule& schedule);

}  // namespace squall::interpreter
