// Adapts the interpreter to the rasterizer.
#pragma once

#include <memory>

#include "backend/cpu/interpreter/limits.h"
#include "frame_graph/frame_graph.h"

namespace squall {

// The draw's CpuShader, or an interpreter for its ShaderProgram and bindings. The draws of a frame share
// `loop_budget`.
CpuShaderPtr to_cpu_shader(
    const DrawCall& draw, const Perturbation& perturbation = {},
    std::shared_ptr<interpreter::LoopBudget> loop_budget = std::make_shared<interpreter::LoopBudget>());

}  // namespace squall
