// The Machine's inner loops, compiled for each instruction set.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "backend/cpu/interpreter/machine.h"

namespace squall::interpreter {

struct LoopStatistics {
  std::uint64_t instruction_count = 0;
  std::size_t last_repeat_index = 0;  // Of the last kRepeatIfAny that repeated its loop.
};

// Stops early once loops exceed kMaxLoopInstructionsPerBatch. Otherwise it leaves every output varying.
LoopStatistics execute_instructions(const Executable& executable, const RegisterFile& registers,
                                    std::span<const TargetView> targets);

void execute_arithmetic(const Instruction& instruction, const RegisterFile& registers);

}  // namespace squall::interpreter
