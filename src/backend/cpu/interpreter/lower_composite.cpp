// Instructions that only rearrange scalars, and constants.
#include <bit>

#include "backend/cpu/interpreter/lowering_context.h"
#include "core/error.h"

namespace squall::interpreter {
namespace {

std::uint32_t find_scalar_offset(const SpirvModule& module, SpirvId composite,
                                 std::span<const std::uint32_t> indices) {
  Subobject subobject{module.layouts[composite].type};
  for (const std::uint32_t index : indices) {
    const Subobject child = find_subobject(module, subobject.type, index);
    subobject = {child.type, subobject.offset + child.offset};
  }
  return subobject.offset;
}

void lower_shuffle(LoweringContext& context, const SpirvInstruction& instruction, std::span<NodeId> result) {
  const Scalars first = context.get_operand(instruction, 0);
  const Scalars second = context.get_operand(instruction, 1);
  for (std::size_t component = 0; component < result.size(); ++component) {
    const std::uint32_t index = instruction.operands[2 + component];
    const bool is_defined = index < first.size() + second.size();
    result[component] = !is_defined            ? kZero
                        : index < first.size() ? first[index]
                                               : second[index - first.size()];
  }
}

// An index that is out of range reads 0 and writes nothing.
void lower_dynamic_component(LoweringContext& context, const SpirvInstruction& instruction,
                             std::span<NodeId> result) {
  const Scalars vector = context.get_operand(instruction, 0);
  const UintExpr index = context.read_uint(context.get_scalars(instruction.operands.back())[0]);
  result[0] = kZero;
  for (std::uint32_t component = 0; component < vector.size(); ++component) {
    const NodeId is_chosen = is_equal(index, component).get_id();
    if (instruction.opcode == spv::Op::OpVectorExtractDynamic) {
      result[0] = context.builder.add_arithmetic(Op::kSelect, is_chosen, vector[component], result[0]);
    } else {
      result[component] = context.builder.add_arithmetic(
          Op::kSelect, is_chosen, context.get_operand(instruction, 1)[0], vector[component]);
    }
  }
}

void lower_transpose(LoweringContext& context, const SpirvInstruction& instruction,
                     std::span<NodeId> result) {
  const Scalars matrix = context.get_operand(instruction, 0);
  const std::size_t column_count = context.module.get_value_type(instruction.operands[0]).element_count;
  const std::size_t row_count = matrix.size() / column_count;
  for (std::size_t index = 0; index < matrix.size(); ++index)
    result[index % row_count * column_count + index / row_count] = matrix[index];
}

std::uint32_t get_constant_bits(const LoweringContext& context, const SpirvInstruction& instruction) {
  const bool is_height =
      context.module.decorations[instruction.result].specialization_id == hlsl::kHeightConstant;
  return is_height ? std::bit_cast<std::uint32_t>(context.environment.target_size.extent().y)
                   : instruction.operands[0];
}

}  // namespace

Subobject find_subobject(const SpirvModule& module, SpirvId composite_type, std::uint32_t index) {
  const SpirvType& type = module.get_type(composite_type);
  if (type.kind != spv::Op::OpTypeStruct)
    return {type.element_type, index * module.get_type(type.element_type).scalar_count};
  Subobject member{type.members.at(index).type};
  for (std::uint32_t previous = 0; previous < index; ++previous)
    member.offset += module.get_type(type.members[previous].type).scalar_count;
  return member;
}

std::uint32_t get_handle(const GraphBuilder& builder, NodeId id) {
  const std::optional<std::uint32_t> handle = builder.get_constant(id);
  if (!handle) fail("the choice of a texture, a sampler or a pointer must be the same for every pixel");
  return *handle;
}

bool lower_composite_instruction(LoweringContext& context, const SpirvInstruction& instruction) {
  using enum spv::Op;
  const auto operands = instruction.operands;
  const std::span<NodeId> result = context.get_scalars(instruction.result);
  switch (instruction.opcode) {
    case OpUndef:
    case OpConstantNull:
    case OpConstantFalse: std::ranges::fill(result, kZero); break;
    case OpConstantTrue: result[0] = kTrue; break;
    case OpConstant:
    case OpSpecConstant:
      result[0] = context.builder.add_constant(get_constant_bits(context, instruction));
      break;
    case OpConstantComposite:
    case OpCompositeConstruct:
    case OpSampledImage: {
      auto next = result.begin();
      for (const SpirvId part : operands) next = std::ranges::copy(context.get_scalars(part), next).out;
      break;
    }
    case OpCopyObject:
    case OpCopyLogical:
    case OpImage: context.set_result(instruction, context.get_operand(instruction, 0)); break;
    case OpCompositeExtract:
      context.set_result(instruction,
                         context.get_operand(instruction, 0)
                             .subspan(find_scalar_offset(context.module, operands[0], operands.subspan(1))));
      break;
    case OpCompositeInsert:
      context.set_result(instruction, context.get_operand(instruction, 1));
      std::ranges::copy(
          context.get_operand(instruction, 0),
          result.begin() + find_scalar_offset(context.module, operands[1], operands.subspan(2)));
      break;
    case OpVectorShuffle: lower_shuffle(context, instruction, result); break;
    case OpVectorExtractDynamic:
    case OpVectorInsertDynamic: lower_dynamic_component(context, instruction, result); break;
    case OpTranspose: lower_transpose(context, instruction, result); break;
    default: return false;
  }
  return true;
}

}  // namespace squall::interpreter
