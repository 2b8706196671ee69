// The steps of decoding that need whole functions.
#pragma once

#include "backend/cpu/interpreter/spirv_module.h"

namespace squall::interpreter {

// Puts the blocks in structured order, and drops those that nothing refers to.
void sort_blocks(SpirvModule& module, SpirvFunction& function);

// Fills SpirvModule::layouts. The blocks must be sorted.
void assign_value_layouts(SpirvModule& module);

}  // namespace squall::interpreter
