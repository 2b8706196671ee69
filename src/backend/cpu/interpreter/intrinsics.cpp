#include "backend/cpu/interpreter/intrinsics.h"

#include <numbers>

namespace squall::interpreter {
namespace {

constexpr std::uint32_t kSignBit = 0x80000000;

// `sign` is 0, or ~0 to negate.
UintExpr apply_sign(UintExpr magnitude, UintExpr sign) { return (magnitude ^ sign) - sign; }
UintExpr get_sign_mask(UintExpr a) { return shift_right_signed(a, 31U); }

bool is_sign_bit_clear(UintExpr a) {
  const GraphBuilder& builder = *a.get_builder();
  const Node& node = builder.get_node(a.get_id());
  const std::optional<std::uint32_t> constant = builder.get_constant(node.operands[1]);
  if (!constant) return false;
  return (node.op == Op::kShiftRight && *constant % 32 != 0) || (node.op == Op::kAnd && *constant < kSignBit);
}

}  // namespace

FloatExpr trunc(FloatExpr x) { return select(x < 0.0F, -floor(-x), floor(x)); }
FloatExpr exp(FloatExpr x) { return exp2(x * std::numbers::log2e_v<float>); }
FloatExpr log(FloatExpr x) { return log2(x) * std::numbers::ln2_v<float>; }
FloatExpr atan2(FloatExpr y, FloatExpr x) { return apply<FloatExpr>(Op::kAtan2, y, x); }
FloatExpr tanh(FloatExpr x) { return 1.0F - 2.0F / (exp(2.0F * x) + 1.0F); }

FloatExpr smoothstep(FloatExpr from, FloatExpr to, FloatExpr x) {
  const FloatExpr t = saturate((x - from) / (to - from));
  return t * t * (3.0F - 2.0F * t);
}

FloatExpr compute_remainder(FloatExpr a, FloatExpr b) { return a - b * trunc(a / b); }

UintExpr compute_unsigned_remainder(UintExpr a, UintExpr b) { return (a - a / b * b) | is_equal(b, 0U); }
UintExpr compute_signed_abs(UintExpr a) { return apply_sign(a, get_sign_mask(a)); }

// Direct3D 11 has only unsigned division, which its compiler applies to the magnitudes.
UintExpr divide_signed(UintExpr a, UintExpr b) {
  return apply_sign(compute_signed_abs(a) / compute_signed_abs(b), get_sign_mask(a ^ b));
}

UintExpr compute_signed_remainder(UintExpr a, UintExpr b) {
  return apply_sign(compute_unsigned_remainder(compute_signed_abs(a), compute_signed_abs(b)),
                    get_sign_mask(a));
}

UintExpr compute_signed_modulus(UintExpr a, UintExpr b) {
  const UintExpr remainder = compute_signed_remainder(a, b);
  return remainder + (b & get_sign_mask(remainder ^ b) & ~is_equal(remainder, 0U));
}

UintExpr convert_float_to_uint(FloatExpr x) {
  return select(x >= 0x1p31F, to_int(x - 0x1p31F) + kSignBit, to_int(max(x, 0.0F)));
}

// Both halves convert exactly, so only the sum rounds.
FloatExpr convert_uint_to_float(UintExpr a) {
  return is_sign_bit_clear(a) ? to_float(a) : to_float(a >> 16U) * 0x1p16F + to_float(a & 0xFFFFU);
}

UintExpr convert_float_to_half(FloatExpr x) {
  const FloatExpr magnitude = abs(x);
  const UintExpr bits = as_uint(magnitude);
  const UintExpr subnormal = to_int(round_even(magnitude * 0x1p24F));
  const UintExpr normal = (bits - ((127U - 15U) << 23U) + 0xFFFU + ((bits >> 13U) & 1U)) >> 13U;
  const UintExpr finite = select(magnitude < 0x1p-14F, subnormal, normal);
  const UintExpr unsigned_half = select(magnitude < 65520.0F, finite, 0x7C00U);
  return select(is_nan(x), 0x7E00U, unsigned_half | ((as_uint(x) >> 16U) & 0x8000U));
}

FloatExpr convert_half_to_float(UintExpr half) {
  const UintExpr unsigned_half = half & 0x7FFFU;
  const UintExpr subnormal = as_uint(to_float(unsigned_half) * 0x1p-24F);
  const UintExpr exponent_bias =
      select(unsigned_half < 0x7C00U, UintExpr((127U - 15U) << 23U), (255U - 31U) << 23U);
  const UintExpr magnitude =
      select(unsigned_half < 0x400U, subnormal, (unsigned_half << 13U) + exponent_bias);
  return as_float(magnitude | ((half & 0x8000U) << 16U));
}

UintExpr count_bits(UintExpr a) {
  const UintExpr pairs = a - ((a >> 1U) & 0x55555555U);
  const UintExpr nibbles = (pairs & 0x33333333U) + ((pairs >> 2U) & 0x33333333U);
  return (((nibbles + (nibbles >> 4U)) & 0x0F0F0F0FU) * 0x01010101U) >> 24U;
}

UintExpr reverse_bits(UintExpr a) {
  std::uint32_t mask = ~0U;
  for (std::uint32_t width = 16; width > 0; width /= 2) {
    mask ^= mask << width;
    a = ((a >> width) & mask) | ((a & mask) << width);
  }
  return a;
}

UintExpr find_highest_bit(UintExpr a) {
  for (std::uint32_t shift = 1; shift < 32; shift *= 2) a = a | (a >> shift);
  return count_bits(a) - 1U;
}

UintExpr make_low_bit_mask(UintExpr bit_count) {
  return select(bit_count < 32U, (1U << bit_count) - 1U, ~0U);
}

}  // namespace squall::interpreter
