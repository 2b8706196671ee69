// Folds only what IEEE 754 or integer arithmetic defines exactly, so a constant has the value that a back end
// would compute. sin, cos, exp2 and log2 are left to the back ends.
#pragma once

#include "hlsl/spirv/module_builder.h"

namespace squall::hlsl {

// Returns the constant or the operand that instruction is equal to, or 0.
Id fold_instruction(const Instruction& instruction, ModuleBuilder& module);

}  // namespace squall::hlsl
