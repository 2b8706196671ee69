#include "backend/cpu/interpreter/spirv_analysis.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "backend/cpu/interpreter/limits.h"
#include "core/error.h"

namespace squall::interpreter {
namespace {

// In the order in which they should appear: branch targets, then the continue target, then the merge block.
std::vector<SpirvId> get_successors(const SpirvBlock& block) {
  const auto operands = block.terminator.operands;
  std::vector<SpirvId> successors;
  if (block.terminator.opcode == spv::Op::OpBranch) successors = {operands[0]};
  if (block.terminator.opcode == spv::Op::OpBranchConditional) successors = {operands[1], operands[2]};
  if (block.terminator.opcode == spv::Op::OpSwitch) {
    for (std::size_t index = 3; index < operands.size(); index += 2) successors.push_back(operands[index]);
    successors.push_back(operands[1]);
  }
  if (block.continue_label != 0) successors.push_back(block.continue_label);
  if (block.merge_label != 0) successors.push_back(block.merge_label);
  return successors;
}

void index_blocks(SpirvModule& module, const SpirvFunction& function) {
  for (std::uint32_t index = 0; index < function.blocks.size(); ++index)
    module.indices[function.blocks[index].label] = index;
}

// For each block, the merge label of the innermost loop or selection that contains it, or 0. A loop contains
// its header, and a selection does not.
std::vector<SpirvId> find_enclosing_merges(const SpirvFunction& function, bool of_loops) {
  std::vector<SpirvId> merges;
  std::vector<SpirvId> open_merges{0};
  for (const SpirvBlock& block : function.blocks) {
    if (open_merges.back() == block.label) open_merges.pop_back();
    const SpirvId outer_merge = open_merges.back();
    if (block.merge_label != 0 && block.is_loop_header() == of_loops)
      open_merges.push_back(block.merge_label);
    merges.push_back(of_loops ? open_merges.back() : outer_merge);
  }
  return merges;
}

void for_each_instruction(const SpirvBlock& block, const auto& visit) {
  std::ranges::for_each(block.phis, visit);
  std::ranges::for_each(block.body, visit);
  visit(block.terminator);
}

// A literal operand may be mistaken for an ID here, which only makes the state larger.
void mark_state_values(SpirvModule& module, const SpirvFunction& function,
                       std::vector<std::uint32_t>& loop_ends) {
  const std::vector<SpirvId> loop_merges = find_enclosing_merges(function, /*of_loops=*/true);
  for (std::uint32_t index = 0; index < function.blocks.size(); ++index) {
    const SpirvBlock& block = function.blocks[index];
    for (const SpirvInstruction& phi : block.phis) module.layouts[phi.result].is_in_state = true;
    for_each_instruction(block, [&](const SpirvInstruction& instruction) {
      for (const SpirvId id : instruction.operands) {
        if (id < loop_ends.size() && loop_ends[id] != 0 && loop_ends[id] <= index)
          module.layouts[id].is_in_state = true;
      }
      if (loop_merges[index] != 0) loop_ends[instruction.result] = module.get_block_index(loop_merges[index]);
    });
  }
}

std::uint32_t allocate_scalars(const SpirvType& type, std::uint32_t& total) {
  if (type.scalar_count > kMaxScalarCount) fail("a variable has more than {} scalars", kMaxScalarCount);
  if (total > kMaxNodeCount)
    fail("the shader has more than {} scalars in its variables and values", kMaxNodeCount);
  return std::exchange(total, total + type.scalar_count);
}

}  // namespace

// The reverse of a depth-first postorder. The search is iterative, because its depth is the length of the
// function.
void sort_blocks(SpirvModule& module, SpirvFunction& function) {
  index_blocks(module, function);
  std::vector<bool> is_visited(function.blocks.size());
  std::vector<std::pair<std::uint32_t, std::vector<SpirvId>>> stack;
  const auto visit = [&](std::uint32_t index) {
    if (!is_visited.at(index)) stack.emplace_back(index, get_successors(function.blocks[index]));
    is_visited[index] = true;
  };

  std::vector<SpirvBlock> postorder;
  for (visit(0); !stack.empty();) {
    auto& [index, successors] = stack.back();
    if (successors.empty()) {
      postorder.push_back(std::move(function.blocks[index]));
      stack.pop_back();
    } else {
      const SpirvId successor = successors.back();
      successors.pop_back();
      visit(module.get_block_index(successor));
    }
  }
  std::ranges::reverse(postorder);
  function.blocks = std::move(postorder);
  index_blocks(module, function);

  const std::vector<SpirvId> merges = find_enclosing_merges(function, /*of_loops=*/false);
  for (std::size_t index = 0; index < merges.size(); ++index)
    function.blocks[index].enclosing_selection_merge = merges[index];
}

void assign_value_layouts(SpirvModule& module) {
  const auto allocate_content = [&](const SpirvInstruction& instruction) {
    if (instruction.opcode != spv::Op::OpVariable || is_buffer_storage(instruction.operands[0])) return;
    module.layouts[instruction.result].content_offset = allocate_scalars(
        module.get_type(module.get_type(instruction.type).element_type), module.state_scalar_count);
  };
  std::ranges::for_each(module.globals, allocate_content);

  std::vector<std::uint32_t> loop_ends(
      module.layouts.size());  // By result: the block index after its innermost loop.
  for (const SpirvFunction& function : module.functions) {
    mark_state_values(module, function, loop_ends);
    std::ranges::for_each(function.blocks[0].body, allocate_content);
    module.layouts[function.id].content_offset =
        allocate_scalars(module.get_value_type(function.id), module.state_scalar_count);
  }

  for (ValueLayout& layout : module.layouts) {
    const SpirvType& type = module.get_type(layout.type);
    layout.scalar_count = type.scalar_count;
    layout.offset =
        allocate_scalars(type, layout.is_in_state ? module.state_scalar_count : module.value_scalar_count);
  }
}

}  // namespace squall::interpreter
