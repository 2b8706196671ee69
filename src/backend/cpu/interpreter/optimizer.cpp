#include "backend/cpu/interpreter/optimizer.h"

#include <array>
#include <optional>

namespace squall::interpreter {
namespace {

// outer(inner(a, b), c) becomes fused(a, b, c), and outer(c, inner(a, b)) becomes fused_if_second(a, b, c).
struct FusionRule {
  Op outer;
  Op inner;
  Op fused;
  std::optional<Op> fused_if_second = fused;
};

constexpr std::array<FusionRule, 7> kFusionRules{{{Op::kAdd, Op::kMul, Op::kMulAdd},
                                                  {Op::kSub, Op::kMul, Op::kMulSub, Op::kNegMulAdd},
                                                  {Op::kMul, Op::kSub, Op::kSubMul},
                                                  {Op::kMul, Op::kAdd, Op::kAddMul},
                                                  {Op::kMul, Op::kMul, Op::kMulMul},
                                                  {Op::kDiv, Op::kSub, Op::kSubDiv, std::nullopt},
                                                  {Op::kIntAdd, Op::kIntMul, Op::kIntMulAdd}}};

class Fuser {
 public:
  Fuser(Graph& graph, std::span<std::uint32_t> use_counts) : nodes_(graph.nodes), use_counts_(use_counts) {}

  void fuse_pair(Node& node) {
    for (const FusionRule& rule : kFusionRules) {
      for (int side = 0; side < 2 && node.op == rule.outer; ++side) {
        const NodeId inner = node.operands[side];
        const std::optional<Op> fused = side == 0 ? rule.fused : rule.fused_if_second;
        if (!fused || !can_absorb(node, inner, rule.inner)) continue;
        node.op = *fused;
        node.operands = {nodes_[inner].operands[0], nodes_[inner].operands[1], node.operands[1 - side]};
        use_counts_[inner] = 0;
      }
    }
  }

  // (b - a) * t + a
  void fuse_lerp(Node& node) {
    for (int side = 0; side < 2 && node.op == Op::kMulAdd; ++side) {
      const NodeId difference = node.operands[side];
      const NodeId start = node.operands[2];
      if (!can_absorb(node, difference, Op::kSub) || nodes_[difference].operands[1] != start) continue;
      node.op = Op::kLerp;
      node.operands = {start, nodes_[difference].operands[0], node.operands[1 - side]};
      use_counts_[difference] = 0;
      --use_counts_[start];
    }
  }

 private:
  bool can_absorb(const Node& user, NodeId operand, Op expected_op) const {
    return nodes_[operand].op == expected_op && use_counts_[operand] == 1 &&
           nodes_[operand].loop == user.loop;
  }

  std::span<const Node> nodes_;
  std::span<std::uint32_t> use_counts_;
};

}  // namespace

std::vector<std::uint32_t> count_uses(const Graph& graph, std::span<const NodeId> outputs) {
  std::vector<std::uint32_t> use_counts(graph.nodes.size());
  std::vector<NodeId> worklist;
  const auto add_use = [&](NodeId id) {
    if (use_counts[id]++ == 0) worklist.push_back(id);
  };
  for (const NodeId output : outputs) add_use(output);
  while (!worklist.empty()) {
    const Node& node = graph.nodes[worklist.back()];
    worklist.pop_back();
    for (const NodeId operand : node.operands) add_use(operand);
  }
  return use_counts;
}

void fuse_operations(Graph& graph, std::span<std::uint32_t> use_counts) {
  Fuser fuser(graph, use_counts);
  for (std::size_t id = graph.nodes.size(); id-- > 0;) {
    if (use_counts[id] == 0) continue;
    fuser.fuse_pair(graph.nodes[id]);
    fuser.fuse_lerp(graph.nodes[id]);
  }
}

}  // namespace squall::interpreter
