// The interpreter's limits. All of them count work, never time, so a frame fails on every machine or on none.
// docs/hlsl.md lists them.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

namespace squall::interpreter {

// The size of one stage after inlining and unrolling.
constexpr std::size_t kMaxNodeCount = 2'000'000;
constexpr std::size_t kMaxLoweredInstructionCount = 20'000'000;

// The scalars in one variable or value. Direct3D 11 has 4,096 temporary registers of four.
constexpr std::uint32_t kMaxScalarCount = 16'384;

// Instructions executed in loops, over all nesting levels. The first limit ends an endless loop within about
// 0.1 s. The second counts each lane, and ends a frame after a few minutes of CPU time.
constexpr std::uint64_t kMaxLoopInstructionsPerBatch = std::uint64_t{1} << 22U;
constexpr std::uint64_t kMaxLoopInstructionsPerFrame = std::uint64_t{1} << 41U;

// The loop instructions that one frame may still execute, counting each lane. All threads share it.
struct LoopBudget {
  std::uint64_t limit = kMaxLoopInstructionsPerFrame;
  std::atomic<std::uint64_t> used = 0;
};

}  // namespace squall::interpreter
