#include "backend/cpu/interpreter/memory.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "core/error.h"

namespace squall::interpreter {
namespace {

// Beyond every table, also after a constant offset is added.
constexpr std::uint32_t kInvalidOffset = 0x80000000;

// A binary search through the sorted `candidates`, so a batch with one offset skips all but a logarithmic
// number of selects.
UintExpr select_element(Scalars content, std::span<const std::uint32_t> candidates, UintExpr offset) {
  if (candidates.size() == 1) return {*offset.get_builder(), content[candidates[0]]};
  const std::size_t middle = candidates.size() / 2;
  const UintExpr lower = select_element(content, candidates.first(middle), offset);
  const UintExpr upper = select_element(content, candidates.subspan(middle), offset);
  return select(offset < candidates[middle], lower, upper);
}

}  // namespace

bool Memory::lower_instruction(const SpirvInstruction& instruction) {
  using enum spv::Op;
  const auto operands = instruction.operands;
  switch (instruction.opcode) {
    case OpVariable: declare_variable(instruction); break;
    case OpLoad: load(get_pointer(operands[0]), context_.get_scalars(instruction.result)); break;
    case OpStore: store(operands[0], context_.get_scalars(operands[1])); break;
    case OpCopyMemory: {
      std::vector<NodeId> value(context_.module.get_type(get_pointer(operands[1]).type).scalar_count);
      load(get_pointer(operands[1]), value);
      store(operands[0], value);
      break;
    }
    case OpAccessChain:
    case OpInBoundsAccessChain: {
      Pointer pointer = get_pointer(operands[0]);
      for (const SpirvId index : operands.subspan(1)) descend(pointer, context_.get_scalars(index)[0]);
      define_pointer(instruction.result, std::move(pointer));
      break;
    }
    case OpArrayLength: {
      Pointer pointer = get_pointer(operands[0]);
      descend(pointer, context_.builder.add_constant(operands[1]));
      context_.get_scalars(instruction.result)[0] = context_.builder.add_constant(get_element_count(pointer));
      break;
    }
    default: return false;
  }
  return true;
}

std::span<NodeId> Memory::get_content(SpirvId variable) {
  const SpirvModule& module = context_.module;
  return std::span(context_.state)
      .subspan(module.layouts[variable].content_offset,
               module.get_type(module.get_value_type(variable).element_type).scalar_count);
}

void Memory::declare_variable(const SpirvInstruction& instruction) {
  const SpirvId variable = instruction.result;
  Pointer pointer{.variable = variable, .type = context_.module.get_type(instruction.type).element_type};
  if (is_buffer_storage(instruction.operands[0])) {
    pointer.buffer = &std::get<BufferBinding>(context_.environment.bindings[find_resource_index(variable)]);
  } else if (static_cast<spv::StorageClass>(instruction.operands[0]) == spv::StorageClass::UniformConstant) {
    if (get_content(variable).size() != 1)
      fail("arrays of textures and combined image samplers are not supported");
    get_content(variable)[0] = context_.builder.add_constant(find_resource_index(variable));
  } else if (instruction.operands.size() > 1) {
    std::ranges::copy(context_.get_operand(instruction, 1), get_content(variable).begin());
  } else {
    std::ranges::fill(get_content(variable), kZero);
  }
  define_pointer(variable, std::move(pointer));
}

std::uint32_t Memory::find_resource_index(SpirvId variable) const {
  const auto resources = context_.environment.resources;
  const std::optional<std::uint32_t> binding = context_.module.decorations[variable].binding;
  const auto found = std::ranges::find(resources, binding, &hlsl::Resource::binding);
  if (found == resources.end()) fail("no resource has the binding of SPIR-V variable {}", variable);
  return static_cast<std::uint32_t>(found - resources.begin());
}

void Memory::define_pointer(SpirvId id, Pointer pointer) {
  context_.get_scalars(id)[0] = context_.builder.add_constant(static_cast<std::uint32_t>(pointers_.size()));
  pointers_.push_back(std::move(pointer));
}

const Memory::Pointer& Memory::get_pointer(SpirvId id) {
  return pointers_.at(get_handle(context_.builder, context_.get_scalars(id)[0]));
}

std::uint32_t Memory::get_stride(const Pointer& pointer) const {
  const SpirvType& type = context_.module.get_type(pointer.type);
  if (pointer.buffer == nullptr) return context_.module.get_type(type.element_type).scalar_count;
  if (type.kind == spv::Op::OpTypeVector) return pointer.component_stride;
  return type.kind == spv::Op::OpTypeMatrix ? pointer.column_stride : type.array_stride;
}

std::uint32_t Memory::get_element_count(const Pointer& pointer) const {
  const SpirvType& type = context_.module.get_type(pointer.type);
  if (type.kind == spv::Op::OpTypeStruct) return static_cast<std::uint32_t>(type.members.size());
  if (type.kind != spv::Op::OpTypeRuntimeArray) return type.element_count;
  const auto word_count = static_cast<std::uint32_t>(pointer.buffer->words.size());
  return (word_count - std::min(word_count, pointer.offset)) / type.array_stride;
}

void Memory::descend(Pointer& pointer, NodeId index) const {
  const SpirvType& type = context_.module.get_type(pointer.type);
  const std::optional<std::uint32_t> constant_index = context_.builder.get_constant(index);
  if (type.kind != spv::Op::OpTypeStruct) {
    if (constant_index && *constant_index < get_element_count(pointer)) {
      pointer.offset += *constant_index * get_stride(pointer);
    } else {
      pointer.varying_indices.push_back({index, get_stride(pointer), get_element_count(pointer)});
    }
    pointer.type = type.element_type;
    return;
  }
  const std::uint32_t member_index = get_handle(context_.builder, index);
  const StructMember& member = type.members.at(member_index);
  pointer.offset += pointer.buffer != nullptr
                        ? member.word_offset
                        : find_subobject(context_.module, pointer.type, member_index).offset;
  pointer.type = member.type;
  pointer.column_stride = member.is_row_major ? 1 : member.matrix_stride;
  pointer.component_stride = member.is_row_major ? member.matrix_stride : 1;
}

UintExpr Memory::compute_varying_offset(const Pointer& pointer) const {
  UintExpr offset = context_.read_uint(kZero);
  UintExpr is_valid = context_.read_uint(kTrue);
  for (const auto& [index, stride, count] : pointer.varying_indices) {
    offset = offset + context_.read_uint(index) * stride;
    is_valid = is_valid & (context_.read_uint(index) < count);
  }
  return select(is_valid, offset, kInvalidOffset);
}

std::vector<std::uint32_t> Memory::list_varying_offsets(const Pointer& pointer) {
  std::vector<std::uint32_t> offsets{0};
  for (const VaryingIndex& varying : pointer.varying_indices) {
    for (const std::uint32_t base : std::exchange(offsets, {})) {
      for (std::uint32_t index = 0; index < varying.count; ++index)
        offsets.push_back(base + index * varying.stride);
    }
  }
  return offsets;
}

void Memory::load(const Pointer& pointer, std::span<NodeId> result) {
  if (pointer.buffer != nullptr) return load_from_buffer(pointer, result);
  const Scalars content = get_content(pointer.variable).subspan(pointer.offset);
  if (pointer.varying_indices.empty()) {
    std::copy_n(content.begin(), result.size(), result.begin());
    return;
  }

  GraphBuilder& builder = context_.builder;
  const UintExpr offset = compute_varying_offset(pointer);
  if (const std::optional<std::uint32_t> table = try_add_constant_table(pointer.variable)) {
    for (std::uint32_t index = 0; index < result.size(); ++index)
      result[index] = builder.add_word_load(*table, (offset + (pointer.offset + index)).get_id());
    return;
  }
  const std::vector<std::uint32_t> candidates = list_varying_offsets(pointer);
  for (std::size_t index = 0; index < result.size(); ++index)
    result[index] =
        select(offset < kInvalidOffset, select_element(content.subspan(index), candidates, offset), 0U)
            .get_id();
}

std::optional<std::uint32_t> Memory::try_add_constant_table(SpirvId variable) {
  std::vector<float> words;
  for (const NodeId scalar : get_content(variable)) {
    const std::optional<std::uint32_t> bits = context_.builder.get_constant(scalar);
    if (!bits) return std::nullopt;
    words.push_back(std::bit_cast<float>(*bits));
  }
  return context_.builder.add_constant_array(std::move(words), 1);
}

void Memory::load_from_buffer(const Pointer& pointer, std::span<NodeId> result) {
  GraphBuilder& builder = context_.builder;
  const std::uint32_t element_count = get_element_count(pointer);
  if (element_count == 0 && !result.empty()) {
    const std::vector<std::uint32_t>& words = pointer.buffer->words;
    const std::uint32_t table = builder.add_table(
        {reinterpret_cast<const float*>(words.data()), static_cast<std::uint32_t>(words.size())});
    const NodeId index = pointer.varying_indices.empty()
                             ? builder.add_constant(pointer.offset)
                             : (compute_varying_offset(pointer) + pointer.offset).get_id();
    result[0] = builder.add_word_load(table, index);
    return;
  }
  for (std::uint32_t index = 0; index < element_count; ++index) {
    Pointer element = pointer;
    descend(element, builder.add_constant(index));
    const std::uint32_t scalar_count = context_.module.get_type(element.type).scalar_count;
    load_from_buffer(element, result.first(scalar_count));
    result = result.subspan(scalar_count);
  }
}

void Memory::store(SpirvId pointer_id, Scalars value) {
  const Pointer& pointer = get_pointer(pointer_id);
  if (pointer.buffer != nullptr) fail("writing to a buffer is not supported");
  const std::span<NodeId> content = get_content(pointer.variable).subspan(pointer.offset);
  if (pointer.varying_indices.empty()) {
    std::ranges::copy(value, content.begin());
    return;
  }
  const UintExpr offset = compute_varying_offset(pointer);
  for (const std::uint32_t candidate : list_varying_offsets(pointer)) {
    const NodeId is_chosen = is_equal(offset, candidate).get_id();
    for (std::size_t index = 0; index < value.size(); ++index) {
      NodeId& scalar = content[candidate + index];
      scalar = context_.builder.add_arithmetic(Op::kSelect, is_chosen, value[index], scalar);
    }
  }
}

}  // namespace squall::interpreter
