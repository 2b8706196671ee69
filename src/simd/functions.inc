// Shader math functions, with the same bits on every machine. It is included twice: by simd/scalar.h, where
// Float is float, and by simd/math.h, where Float is sixteen lanes. tests/simd checks each function's stated
// error bound.

SQUALL_MATH Mask is_nan(Float x) { return !(x == x); }  // NOLINT(misc-redundant-expression)

// As in HLSL, these return the operand that is not NaN.
SQUALL_MATH Float max(Float a, Float b) { return select(is_nan(b), a, max_unchecked(a, b)); }
SQUALL_MATH Float min(Float a, Float b) { return select(is_nan(b), a, min_unchecked(a, b)); }

// NaN gives `lower_bound`.
SQUALL_MATH Float clamp(Float x, Float lower_bound, Float upper_bound) {
  return min_unchecked(max_unchecked(x, lower_bound), upper_bound);
}
SQUALL_MATH Float saturate(Float x) { return clamp(x, 0.0F, 1.0F); }
SQUALL_MATH Float lerp(Float a, Float b, Float t) { return a + (b - a) * t; }
SQUALL_MATH Float square(Float x) { return x * x; }
SQUALL_MATH Float step(Float edge, Float x) { return select(x >= edge, 1.0F, 0.0F); }

// Truncates, saturating at the ends of the range.
SQUALL_MATH Int to_int(Float x) { return to_int_unchecked(clamp(x, -0x1p31F, 0x1.fffffep30F)); }

// In [0, 1), also just below an integer.
SQUALL_MATH Float frac(Float x) { return min_unchecked(0x1.fffffep-1F, x - floor(x)); }

// smoothstep(0, 1, x).
SQUALL_MATH Float ease(Float x) {
  const Float t = saturate(x);
  return t * t * (3.0F - 2.0F * t);
}

// Reversed edges give a falling ramp. Equal edges give a step: the division yields an infinity, or NaN and so
// 0.
SQUALL_MATH Float smoothstep(Float from, Float to, Float x) { return ease((x - from) / (to - from)); }

// sin(x - half_turns * pi), where that angle is within a quarter turn of zero, negated if `parity` is odd.
SQUALL_MATH Float compute_reduced_sin(Float x, Float half_turns, Float parity) {
  // Pi in pieces short enough for their products to be exact (Cody and Waite).
  Float r = x - half_turns * 0x1.92p1F;
  r = r - half_turns * 0x1.fap-11F;
  r = r - half_turns * 0x1.54p-19F;
  r = r - half_turns * 0x1.10b462p-29F;
  r = min_unchecked(1.6F, max_unchecked(-1.6F, r));

  const Float r2 = r * r;
  Float series = 1.0F / 6227020800.0F;
  series = series * r2 - 1.0F / 39916800.0F;
  series = series * r2 + 1.0F / 362880.0F;
  series = series * r2 - 1.0F / 5040.0F;
  series = series * r2 + 1.0F / 120.0F;
  series = series * r2 - 1.0F / 6.0F;
  return as_float(as_uint(r + r * r2 * series) ^ (as_uint(to_int(parity)) << 31));
}

// Within 2.5e-7 for |x| <= 100,000.
SQUALL_MATH Float sin(Float x) {
  const Float half_turns = round_even(x * (1 / kPi));
  return compute_reduced_sin(x, half_turns, half_turns);
}

SQUALL_MATH Float cos(Float x) {
  const Float half_turns = round_even(x * (1 / kPi) + 0.5F);
  return compute_reduced_sin(x, half_turns - 0.5F, half_turns);
}

// Within 2 ULP for |x| <= 125; exact for integer x. 0 below -126.5 and infinite above 127.5.
SQUALL_MATH Float exp2(Float x) {
  const Float exponent = round_even(clamp(x, -127.0F, 128.0F));
  const Float r = min_unchecked(0.5F, max_unchecked(-0.5F, x - exponent)) * 0.69314718F;
  Float series = 1.0F / 5040.0F;
  series = series * r + 1.0F / 720.0F;
  series = series * r + 1.0F / 120.0F;
  series = series * r + 1.0F / 24.0F;
  series = series * r + 1.0F / 6.0F;
  series = series * r + 0.5F;
  return (1.0F + (r + r * r * series)) * as_float((to_int_unchecked(exponent) + 127) << 23);
}

// Within 4 ULP; exact for powers of two. Subnormal numbers count as zero, as on a GPU.
SQUALL_MATH Float log2(Float x) {
  constexpr std::uint32_t kRootHalfBits = 0x3F3504F3;
  const Int exponent = as_int(as_uint(x) - kRootHalfBits) >> 23;
  const Float mantissa = as_float(as_uint(x) - (as_uint(exponent) << 23));

  // ln m = 2 atanh s.
  const Float s = (mantissa - 1.0F) / (mantissa + 1.0F);
  const Float s2 = s * s;
  const Float series = ((s2 * (1.0F / 9) + 1.0F / 7) * s2 + 1.0F / 5) * s2 + 1.0F / 3;
  const Float finite = to_float(exponent) + (s + s * s2 * series) * 2.88539008F;

  const Float non_normal_result = select(x >= 0.0F, -kInfinity, kNan);
  return select(x >= 0x1p-126F, select(x == kInfinity, x, finite), non_normal_result);
}

// Within 2 + 4 |y log2 x| ULP. A negative base gives NaN, as on a GPU.
SQUALL_MATH Float pow(Float x, Float y) { return exp2(y * log2(x)); }
SQUALL_MATH Float exp(Float x) { return exp2(x * 1.44269504F); }

// Within 5e-7. The origin gives 0.
SQUALL_MATH Float atan2(Float y, Float x) {
  const Float ratio = saturate(min_unchecked(abs(x), abs(y)) / max_unchecked(abs(x), abs(y)));
  const Mask upper = ratio > 0.41421356F;
  const Float t = select(upper, (ratio - 1.0F) / (ratio + 1.0F), ratio);
  Float series = 0.0F;
  for (int power = 17; power >= 1; power -= 2) series = 1.0F / static_cast<float>(power) - series * t * t;

  Float angle = t * series + select(upper, kPi / 4, 0.0F);
  angle = select(abs(y) > abs(x), kPi / 2 - angle, angle);
  angle = select(x < 0.0F, kPi - angle, angle);
  return select(y < 0.0F, -angle, angle);
}

SQUALL_MATH Float srgb_to_linear(Float c) {
  return select(c <= 0.04045F, c / 12.92F, pow((c + 0.055F) / (1.0F + 0.055F), 2.4F));
}

SQUALL_MATH Float linear_to_srgb(Float c) {
  const Float root = pow(c, 1 / 2.4F);
  return select(c <= 0.0031308F, c * 12.92F, root + 0.055F * (root - 1.0F));
}

// The level that an 8-bit target stores.
SQUALL_MATH Int to_level(Float c) { return to_int_unchecked(saturate(c) * 255.0F + 0.5F); }

SQUALL_MATH Float luminance(const Float3& rgb) { return 0.2126F * rgb.x + 0.7152F * rgb.y + 0.0722F * rgb.z; }

// Four independent numbers in [0, 1): pcg4d of Jarzynski and Olano, "Hash Functions for GPU Rendering", 2020.
SQUALL_MATH Float4 hash(Int a, Int b, Int c, Int d) {
  Uint word[4] = {as_uint(a), as_uint(b), as_uint(c), as_uint(d)};
  HWY_UNROLL(4)
  for (Uint& component : word) component = component * 1664525U + 1013904223U;
  HWY_UNROLL(2)
  for (int round = 0; round < 2; ++round) {
    word[0] += word[1] * word[3];
    word[1] += word[2] * word[0];
    word[2] += word[0] * word[1];
    word[3] += word[1] * word[2];
    HWY_UNROLL(4)
    for (Uint& component : word) component = round == 0 ? component ^ (component >> 16) : component >> 8;
  }
  return Float4(to_float(as_int(word[0])), to_float(as_int(word[1])), to_float(as_int(word[2])),
                to_float(as_int(word[3]))) *
         0x1p-24F;
}
