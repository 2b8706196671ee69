// Scalar functions that have no Op of their own. Where SPIR-V leaves a result undefined, it is Direct3D 11's.
#pragma once

#include "backend/cpu/interpreter/expression.h"

namespace squall::interpreter {

FloatExpr trunc(FloatExpr x);
FloatExpr exp(FloatExpr x);
FloatExpr log(FloatExpr x);
FloatExpr atan2(FloatExpr y, FloatExpr x);
FloatExpr tanh(FloatExpr x);
FloatExpr smoothstep(FloatExpr from, FloatExpr to, FloatExpr x);

// The remainder has the sign of the dividend, and the modulus that of the divisor.
FloatExpr compute_remainder(FloatExpr a, FloatExpr b);
UintExpr compute_unsigned_remainder(UintExpr a, UintExpr b);
UintExpr compute_signed_remainder(UintExpr a, UintExpr b);
UintExpr compute_signed_modulus(UintExpr a, UintExpr b);
UintExpr divide_signed(UintExpr a, UintExpr b);
UintExpr compute_signed_abs(UintExpr a);

// Truncates and saturates. NaN gives 0.
UintExpr convert_float_to_uint(FloatExpr x);
FloatExpr convert_uint_to_float(UintExpr a);

// A half is in the low 16 bits. Rounding is to nearest even.
UintExpr convert_float_to_half(FloatExpr x);
FloatExpr convert_half_to_float(UintExpr half);

UintExpr count_bits(UintExpr a);
UintExpr reverse_bits(UintExpr a);
UintExpr find_highest_bit(UintExpr a);  // ~0 for 0.
UintExpr make_low_bit_mask(UintExpr bit_count);

}  // namespace squall::interpreter
