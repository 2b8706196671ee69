// Lanes, their vectors and simd/functions.inc: the types and functions that kernels use.
#if defined(SQUALL_SIMD_MATH_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SQUALL_SIMD_MATH_H
#undef SQUALL_SIMD_MATH_H
#else
#define SQUALL_SIMD_MATH_H
#endif

#include "simd/blocks.h"
#include "simd/scalar.h"

SQUALL_BEGIN_KERNEL

#define SQUALL_MATH HWY_INLINE
#include "simd/functions.inc"
#undef SQUALL_MATH

template <int N>
HWY_INLINE Floats<N> saturate(const Floats<N>& a) {
  SQUALL_RETURN_COMPONENTS(saturate(a[c]));
}

template <int N>
HWY_INLINE Floats<N> frac(const Floats<N>& a) {
  SQUALL_RETURN_COMPONENTS(frac(a[c]));
}

template <int N>
HWY_INLINE Floats<N> pow(const Floats<N>& a, Float exponent) {
  SQUALL_RETURN_COMPONENTS(pow(a[c], exponent));
}

SQUALL_END_KERNEL

#endif
