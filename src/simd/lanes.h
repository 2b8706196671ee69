// Float, Int, Uint and Mask: sixteen values, or 32 in a wide kernel, with the operators of a scalar.
//
// Each consists of one or more native vectors. Only operations that IEEE 754 defines exactly are provided, so
// no result depends on vector width. The lanes form blocks of four. In a fragment shader a block is a 2x2
// quad.
#if defined(SQUALL_SIMD_LANES_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SQUALL_SIMD_LANES_H
#undef SQUALL_SIMD_LANES_H
#else
#define SQUALL_SIMD_LANES_H
#endif

#include <concepts>
#include <cstdint>

SQUALL_BEGIN_KERNEL

namespace hn = hwy::HWY_NAMESPACE;

constexpr int kLanes = SQUALL_LANE_COUNT;
template <class T>
constexpr hn::CappedTag<T, kLanes> kTag;
constexpr int kPartLanes = hn::MaxLanes(kTag<float>);
constexpr int kParts = kLanes / kPartLanes;

#define SQUALL_FOR_PARTS \
  HWY_UNROLL(4)          \
  for (int i = 0; i < kParts; ++i)
#define SQUALL_RETURN_PARTS(Type, ...)             \
  Type result;                                     \
  SQUALL_FOR_PARTS result.part[i] = (__VA_ARGS__); \
  return result

template <class T>
struct Lanes {
  hn::Vec<hn::CappedTag<T, kLanes>> part[kParts];

  Lanes() = default;
  HWY_INLINE Lanes(std::same_as<T> auto value) {
    HWY_UNROLL(4)
    for (auto& vector : part) vector = hn::Set(kTag<T>, value);
  }
};

using Float = Lanes<float>;
using Int = Lanes<std::int32_t>;
using Uint = Lanes<std::uint32_t>;

struct Mask {
  hn::Mask<hn::CappedTag<float, kLanes>> part[kParts];
};

template <class T>
HWY_INLINE Lanes<T> load(const T* from) {
  SQUALL_RETURN_PARTS(Lanes<T>, hn::LoadU(kTag<T>, from + i * kPartLanes));
}

template <class T>
HWY_INLINE void store(Lanes<T> value, T* to) {
  SQUALL_FOR_PARTS hn::StoreU(value.part[i], kTag<T>, to + i * kPartLanes);
}

HWY_INLINE Int get_lane_indices() { SQUALL_RETURN_PARTS(Int, hn::Iota(kTag<int>, i * kPartLanes)); }
HWY_INLINE Float gather(const float* table, Int index) {
  SQUALL_RETURN_PARTS(Float, hn::GatherIndex(kTag<float>, table, index.part[i]));
}

// Not templates, so that either operand may be a plain number.
// clang-format off
#define SQUALL_OPERATOR(Type, symbol, Operation)                    \
  HWY_INLINE Type operator symbol(Type a, Type b) {                 \
    SQUALL_RETURN_PARTS(Type, hn::Operation(a.part[i], b.part[i])); \
  }                                                                 \
  HWY_INLINE void operator symbol##=(Type& a, Type b) { a = a symbol b; }
// clang-format on
#define SQUALL_COMPARISON(Type, symbol)                                                 \
  HWY_INLINE Mask operator symbol(Type a, Type b) {                                     \
    SQUALL_RETURN_PARTS(Mask, hn::RebindMask(kTag<float>, a.part[i] symbol b.part[i])); \
  }

SQUALL_OPERATOR(Float, +, Add)
SQUALL_OPERATOR(Float, -, Sub)
SQUALL_OPERATOR(Float, *, Mul)
SQUALL_OPERATOR(Float, /, Div)
SQUALL_OPERATOR(Int, +, Add)
SQUALL_OPERATOR(Int, -, Sub)
SQUALL_OPERATOR(Int, *, Mul)
SQUALL_OPERATOR(Int, &, And)
SQUALL_OPERATOR(Int, |, Or)
SQUALL_OPERATOR(Uint, +, Add)
SQUALL_OPERATOR(Uint, -, Sub)
SQUALL_OPERATOR(Uint, *, Mul)
SQUALL_OPERATOR(Uint, &, And)
SQUALL_OPERATOR(Uint, ^, Xor)
SQUALL_OPERATOR(Mask, &, And)
SQUALL_OPERATOR(Mask, |, Or)
SQUALL_COMPARISON(Float, <)
SQUALL_COMPARISON(Float, <=)
SQUALL_COMPARISON(Float, >)
SQUALL_COMPARISON(Float, >=)
SQUALL_COMPARISON(Float, ==)
SQUALL_COMPARISON(Int, <)
SQUALL_COMPARISON(Int, >)
SQUALL_COMPARISON(Int, ==)

HWY_INLINE Float operator-(Float a) { SQUALL_RETURN_PARTS(Float, hn::Neg(a.part[i])); }
HWY_INLINE Mask operator!(Mask a) { SQUALL_RETURN_PARTS(Mask, hn::Not(a.part[i])); }

template <class T>
HWY_INLINE Lanes<T> operator<<(Lanes<T> a, int bits) {
  SQUALL_RETURN_PARTS(Lanes<T>, hn::ShiftLeftSame(a.part[i], bits));
}
template <class T>
HWY_INLINE Lanes<T> operator>>(Lanes<T> a, int bits) {
  SQUALL_RETURN_PARTS(Lanes<T>, hn::ShiftRightSame(a.part[i], bits));
}

HWY_INLINE Float select(Mask mask, Float if_true, Float if_false) {
  SQUALL_RETURN_PARTS(Float, hn::IfThenElse(mask.part[i], if_true.part[i], if_false.part[i]));
}
HWY_INLINE Int select(Mask mask, Int if_true, Int if_false) {
  SQUALL_RETURN_PARTS(
      Int, hn::IfThenElse(hn::RebindMask(kTag<int>, mask.part[i]), if_true.part[i], if_false.part[i]));
}

// Bit n is lane n.
HWY_INLINE unsigned to_bits(Mask mask) {
  unsigned bits = 0;
  SQUALL_FOR_PARTS {
    std::uint8_t bytes[8] = {};
    hn::StoreMaskBits(kTag<float>, mask.part[i], bytes);
    bits |= static_cast<unsigned>(bytes[0] | bytes[1] << 8U) << (i * kPartLanes);
  }
  return bits;
}
HWY_INLINE Mask from_bits(unsigned bits) {
  Mask mask;
  SQUALL_FOR_PARTS {
    const unsigned part_bits = bits >> (i * kPartLanes);
    const std::uint8_t bytes[8] = {static_cast<std::uint8_t>(part_bits),
                                   static_cast<std::uint8_t>(part_bits >> 8U)};
    mask.part[i] = hn::LoadMaskBits(kTag<float>, bytes);
  }
  return mask;
}
HWY_INLINE bool any(Mask mask) {
  auto merged = mask.part[0];
  HWY_UNROLL(4)
  for (const auto& vector : mask.part) merged = hn::Or(merged, vector);
  return !hn::AllFalse(kTag<float>, merged);
}
HWY_INLINE bool all(Mask mask) { return !any(!mask); }

HWY_INLINE Float abs(Float a) { SQUALL_RETURN_PARTS(Float, hn::Abs(a.part[i])); }
HWY_INLINE Float floor(Float a) { SQUALL_RETURN_PARTS(Float, hn::Floor(a.part[i])); }
HWY_INLINE Float round_even(Float a) { SQUALL_RETURN_PARTS(Float, hn::Round(a.part[i])); }
HWY_INLINE Float sqrt(Float a) { SQUALL_RETURN_PARTS(Float, hn::Sqrt(a.part[i])); }

// a > b ? a : b and a < b ? a : b. That is what x86's instructions do; NEON's differ on NaN and -0.
#if HWY_ARCH_X86
HWY_INLINE Float max_unchecked(Float a, Float b) {
  SQUALL_RETURN_PARTS(Float, hn::Max(a.part[i], b.part[i]));
}
HWY_INLINE Float min_unchecked(Float a, Float b) {
  SQUALL_RETURN_PARTS(Float, hn::Min(a.part[i], b.part[i]));
}
#else
HWY_INLINE Float max_unchecked(Float a, Float b) { return select(a > b, a, b); }
HWY_INLINE Float min_unchecked(Float a, Float b) { return select(a < b, a, b); }
#endif

// Truncates. Instruction sets differ for values that are out of range, so clamp first or use to_int.
HWY_INLINE Int to_int_unchecked(Float a) { SQUALL_RETURN_PARTS(Int, hn::ConvertTo(kTag<int>, a.part[i])); }
HWY_INLINE Float to_float(Int a) { SQUALL_RETURN_PARTS(Float, hn::ConvertTo(kTag<float>, a.part[i])); }

// The same bits as another type.
template <class T>
HWY_INLINE Float as_float(Lanes<T> a) {
  SQUALL_RETURN_PARTS(Float, hn::BitCast(kTag<float>, a.part[i]));
}
template <class T>
HWY_INLINE Int as_int(Lanes<T> a) {
  SQUALL_RETURN_PARTS(Int, hn::BitCast(kTag<int>, a.part[i]));
}
template <class T>
HWY_INLINE Uint as_uint(Lanes<T> a) {
  SQUALL_RETURN_PARTS(Uint, hn::BitCast(kTag<std::uint32_t>, a.part[i]));
}

// For integers of magnitude below 2^22. It is faster than a conversion instruction.
HWY_INLINE Int integral_to_int(Float a) {
  constexpr float kUnitUlpBias = 0x1.8p23F;
  return as_int(a + kUnitUlpBias) - as_int(Float(kUnitUlpBias));
}

SQUALL_END_KERNEL

#endif
