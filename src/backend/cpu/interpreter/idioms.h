// Recognizes common sequences of operations that one Op computes with the same result.
#pragma once

#include <optional>

#include "backend/cpu/interpreter/graph.h"

namespace squall::interpreter {

// Returns a node that is equivalent to `node`, whose operands are already in `builder`.
std::optional<Node> match_idiom(const GraphBuilder& builder, const Node& node);

}  // namespace squall::interpreter
