#include "backend/cpu/interpreter/machine.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstring>
#include <vector>

#include "backend/cpu/interpreter/kernel.h"
#include "core/error.h"

namespace squall::interpreter {
namespace {

struct alignas(64) RegisterLanes {
  std::array<float, RegisterFile::kStride> values;
};

struct RegisterStorage {
  std::vector<RegisterLanes> lanes;
  std::vector<float> uniform_values;
  std::vector<std::uint8_t> is_uniform;
};

template <class T>
T* grow_to(std::vector<T>& storage, std::size_t size) {
  if (storage.size() < size) storage.resize(size);
  return storage.data();
}

}  // namespace

Machine::Machine(const Executable& executable, int lane_count) : executable_(executable) {
  assert(lane_count > 0 && lane_count <= kMaxLaneCount && lane_count % kLaneCountMultiple == 0);
  thread_local RegisterStorage storage;
  const std::size_t constant_count = executable.constants.size();
  registers_ = {
      .lanes = reinterpret_cast<float*>(grow_to(storage.lanes, executable.register_count - constant_count)),
      .uniform_values = grow_to(storage.uniform_values, executable.register_count),
      .is_uniform = grow_to(storage.is_uniform, executable.register_count),
      .constant_count = static_cast<int>(constant_count),
      .lane_count = lane_count};
  std::memcpy(registers_.uniform_values, executable.constants.data(), constant_count * sizeof(float));
  std::fill_n(registers_.is_uniform, constant_count, 1);
  std::fill_n(registers_.is_uniform + constant_count, executable.register_count - constant_count, 0);
}

void Machine::run(std::span<const TargetView> targets, LoopBudget& budget) {
  const LoopStatistics loops = execute_instructions(executable_, registers_, targets);
  if (loops.instruction_count == 0) return;

  const std::string& location = executable_.loop_locations.at(loops.last_repeat_index);
  const std::string loop_name = location.empty() ? "a loop" : "the loop at " + location;
  if (loops.instruction_count > kMaxLoopInstructionsPerBatch) {
    fail("{} did not terminate: the limit is {} instructions in loops for each pixel or vertex", loop_name,
         kMaxLoopInstructionsPerBatch);
  }
  const std::uint64_t used = budget.used += loops.instruction_count * registers_.lane_count;
  if (used > budget.limit) {
    fail(
        "{} exceeded the limit of {} instructions in loops for each frame; reduce the iteration count or the "
        "image size",
        loop_name, budget.limit);
  }
}

std::uint32_t evaluate_arithmetic(Op op, std::array<std::uint32_t, 3> operands) {
  auto values = std::bit_cast<std::array<float, 3>>(operands);
  std::array<std::uint8_t, 3> is_uniform{1, 1, 1};
  execute_arithmetic({op, {0, 1, 2}, {0}},
                     {.uniform_values = values.data(), .is_uniform = is_uniform.data()});
  return std::bit_cast<std::uint32_t>(values[0]);
}

}  // namespace squall::interpreter
