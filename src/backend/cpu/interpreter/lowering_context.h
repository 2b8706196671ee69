// What the lowering of every kind of instruction shares.
#pragma once

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <span>
#include <vector>

#include "backend/cpu/interpreter/expression.h"
#include "backend/cpu/interpreter/lowering.h"

namespace squall::interpreter {

class Memory;

using Scalars = std::span<const NodeId>;

struct LoweringContext {
  const SpirvModule& module;
  const DrawEnvironment& environment;
  GraphBuilder& builder;

  // See ValueLayout. Both start as zeros, so that is the value of whatever is uninitialized.
  std::vector<NodeId> values = std::vector<NodeId>(module.value_scalar_count);
  std::vector<NodeId> state = std::vector<NodeId>(module.state_scalar_count);

  std::span<NodeId> get_scalars(SpirvId id) {
    const ValueLayout& layout = module.layouts[id];
    return std::span(layout.is_in_state ? state : values).subspan(layout.offset, layout.scalar_count);
  }

  Scalars get_operand(const SpirvInstruction& instruction, std::size_t index) {
    return get_scalars(instruction.operands[index]);
  }

  // Writes as many of `scalars` as the result has.
  void set_result(const SpirvInstruction& instruction, const auto& scalars) {
    const std::span<NodeId> result = get_scalars(instruction.result);
    assert(std::size(scalars) >= result.size());
    std::copy_n(std::begin(scalars), result.size(), result.begin());
  }

  FloatExpr read_float(NodeId id) const { return {builder, id}; }
  UintExpr read_uint(NodeId id) const { return {builder, id}; }
};

// These return false for an opcode of another kind.
bool lower_componentwise_instruction(LoweringContext& context, const SpirvInstruction& instruction);
bool lower_vector_instruction(LoweringContext& context, Memory& memory, const SpirvInstruction& instruction);
bool lower_composite_instruction(LoweringContext& context, const SpirvInstruction& instruction);
bool lower_image_instruction(LoweringContext& context, const SpirvInstruction& instruction);

// The type and the scalar offset of one element or member of a composite.
struct Subobject {
  SpirvId type = 0;
  std::uint32_t offset = 0;
};
Subobject find_subobject(const SpirvModule& module, SpirvId composite_type, std::uint32_t index);

// An image, a sampler and a pointer are constant nodes that hold an index. Throws Error if `id` is not
// constant.
std::uint32_t get_handle(const GraphBuilder& builder, NodeId id);

}  // namespace squall::interpreter
