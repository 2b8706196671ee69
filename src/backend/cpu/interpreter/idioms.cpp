#include "backend/cpu/interpreter/idioms.h"

#include <array>
#include <bit>
#include <cstdint>

namespace squall::interpreter {
namespace {

bool equals_constant(const GraphBuilder& builder, NodeId id, auto value) {
  return builder.get_constant(id) == std::bit_cast<std::uint32_t>(value);
}

bool has_form(const Node& node, Op op, const std::array<NodeId, 3>& operands) {
  return node.op == op && node.operands == operands;
}

// The x of clamp(x, lower, upper).
std::optional<NodeId> match_clamp(const GraphBuilder& builder, NodeId id, float lower, float upper) {
  const Node& node = builder.get_node(id);
  const bool matches = node.op == Op::kClamp && equals_constant(builder, node.operands[1], lower) &&
                       equals_constant(builder, node.operands[2], upper);
  return matches ? std::optional(node.operands[0]) : std::nullopt;
}

// x == x ? (x >= 2^31 ? INT_MAX : int(clamp(x, ...))) : 0, which the compiler generates for the sake of GPUs.
std::optional<Node> match_saturating_conversion(const GraphBuilder& builder, const Node& node) {
  const Node& saturation = builder.get_node(node.operands[1]);
  if (node.operands[2] != kZero || saturation.op != Op::kSelect) return std::nullopt;
  const Node& overflow = builder.get_node(saturation.operands[0]);
  const Node& conversion = builder.get_node(saturation.operands[2]);
  if (conversion.op != Op::kFloatToInt) return std::nullopt;
  const std::optional<NodeId> x = match_clamp(builder, conversion.operands[0], -0x1p31F, 0x1.fffffep30F);
  const bool matches = x && has_form(builder.get_node(node.operands[0]), Op::kEqual, {*x, *x}) &&
                       has_form(overflow, Op::kLessEqual, {overflow.operands[0], *x}) &&
                       equals_constant(builder, overflow.operands[0], 0x1p31F) &&
                       equals_constant(builder, saturation.operands[1], 0x7FFFFFFF);
  return matches ? std::optional(Node{Op::kFloatToInt, {*x}}) : std::nullopt;
}

// The factors of t * t * (3 - 2 * t), where t = saturate(x).
std::optional<Node> match_smoothstep(const GraphBuilder& builder, NodeId square_id, NodeId difference_id) {
  const Node& square = builder.get_node(square_id);
  const Node& difference = builder.get_node(difference_id);
  const NodeId t = square.operands[0];
  if (!has_form(square, Op::kMul, {t, t}) || difference.op != Op::kSub) return std::nullopt;
  const Node& doubled = builder.get_node(difference.operands[1]);
  const std::optional<NodeId> x = match_clamp(builder, t, 0, 1);
  const bool matches = x && equals_constant(builder, difference.operands[0], 3.0F) &&
                       has_form(doubled, Op::kMul, {t, doubled.operands[1]}) &&
                       equals_constant(builder, doubled.operands[1], 2.0F);
  return matches ? std::optional(Node{Op::kSmoothstep, {*x}}) : std::nullopt;
}

}  // namespace

std::optional<Node> match_idiom(const GraphBuilder& builder, const Node& node) {
  const NodeId a = node.operands[0];
  const NodeId b = node.operands[1];
  const Node& first = builder.get_node(a);
  const Node& second = builder.get_node(b);
  if (node.op == Op::kSelect) return match_saturating_conversion(builder, node);
  if (node.op == Op::kMul)
    return match_smoothstep(builder, a, b).or_else([&] { return match_smoothstep(builder, b, a); });

  // The steps of integer hashes.
  if (node.op == Op::kXor && second.op == Op::kShiftRight && second.operands[0] == a)
    return Node{Op::kXorShiftRight, second.operands};
  if (node.op == Op::kIntToFloat && first.op == Op::kShiftRight)
    return Node{Op::kShiftRightToFloat, first.operands};
  return std::nullopt;
}

}  // namespace squall::interpreter
