// Float2, Float3 and Float4: HLSL's vectors, over lanes. A uniform or a single Float converts to one.
#if defined(SQUALL_SIMD_VECTORS_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SQUALL_SIMD_VECTORS_H
#undef SQUALL_SIMD_VECTORS_H
#else
#define SQUALL_SIMD_VECTORS_H
#endif

#include <type_traits>

#include "core/vector.h"
#include "simd/lanes.h"

SQUALL_BEGIN_KERNEL

template <int N>
struct Floats;

using Float2 = Floats<2>;
using Float3 = Floats<3>;
using Float4 = Floats<4>;

template <>
struct Floats<2> {
  Float x, y;

  Floats() = default;
  HWY_INLINE Floats(Float first, Float second) : x(first), y(second) {}
  HWY_INLINE Floats(Float scalar) : x(scalar), y(scalar) {}
  HWY_INLINE Floats(float scalar) : x(scalar), y(scalar) {}
  HWY_INLINE Floats(Vec2 uniform) : x(uniform.x), y(uniform.y) {}

  HWY_INLINE const Float& operator[](int index) const { return index == 0 ? x : y; }
  HWY_INLINE Float& operator[](int index) { return index == 0 ? x : y; }
};

template <>
struct Floats<3> {
  Float x, y, z;

  Floats() = default;
  HWY_INLINE Floats(Float first, Float second, Float third) : x(first), y(second), z(third) {}
  HWY_INLINE Floats(Float scalar) : x(scalar), y(scalar), z(scalar) {}
  HWY_INLINE Floats(float scalar) : x(scalar), y(scalar), z(scalar) {}
  HWY_INLINE Floats(Vec3 uniform) : x(uniform.x), y(uniform.y), z(uniform.z) {}

  HWY_INLINE const Float& operator[](int index) const { return index == 0 ? x : index == 1 ? y : z; }
  HWY_INLINE Float& operator[](int index) { return index == 0 ? x : index == 1 ? y : z; }
  HWY_INLINE Float2 xz() const { return {x, z}; }
};

template <>
struct Floats<4> {
  Float x, y, z, w;

  Floats() = default;
  HWY_INLINE Floats(Float first, Float second, Float third, Float fourth)
      : x(first), y(second), z(third), w(fourth) {}
  HWY_INLINE Floats(const Float3& head, Float fourth) : x(head.x), y(head.y), z(head.z), w(fourth) {}
  HWY_INLINE Floats(const Float2& head, const Float2& tail) : x(head.x), y(head.y), z(tail.x), w(tail.y) {}
  HWY_INLINE Floats(Float scalar) : x(scalar), y(scalar), z(scalar), w(scalar) {}
  HWY_INLINE Floats(float scalar) : x(scalar), y(scalar), z(scalar), w(scalar) {}
  HWY_INLINE Floats(Vec4 uniform) : x(uniform.x), y(uniform.y), z(uniform.z), w(uniform.w) {}

  HWY_INLINE const Float& operator[](int index) const {
    return index < 2 ? (index == 0 ? x : y) : (index == 2 ? z : w);
  }
  HWY_INLINE Float& operator[](int index) { return index < 2 ? (index == 0 ? x : y) : (index == 2 ? z : w); }
  HWY_INLINE Float2 xy() const { return {x, y}; }
  HWY_INLINE Float2 zw() const { return {z, w}; }
  HWY_INLINE Float3 xyz() const { return {x, y, z}; }
};

// A non-deduced parameter, which accepts anything that converts to Floats<N>.
template <int N>
using FloatsArgument = std::type_identity_t<Floats<N>>;

#define SQUALL_RETURN_COMPONENTS(...)                    \
  Floats<N> result;                                      \
  HWY_UNROLL(4)                                          \
  for (int c = 0; c < N; ++c) result[c] = (__VA_ARGS__); \
  return result

// clang-format off
#define SQUALL_VECTOR_OPERATOR(symbol)                                         \
  template <int N>                                                             \
  HWY_INLINE Floats<N> operator symbol(const Floats<N>& a, const FloatsArgument<N>& b) { \
    SQUALL_RETURN_COMPONENTS(a[c] symbol b[c]);                                \
  }                                                                            \
  template <int N>                                                             \
  HWY_INLINE Floats<N> operator symbol(Float a, const Floats<N>& b) {          \
    SQUALL_RETURN_COMPONENTS(a symbol b[c]);                                   \
  }                                                                            \
  template <int N>                                                             \
  HWY_INLINE void operator symbol##=(Floats<N>& a, const FloatsArgument<N>& b) {         \
    a = a symbol b;                                                            \
  }
// clang-format on

SQUALL_VECTOR_OPERATOR(+)
SQUALL_VECTOR_OPERATOR(-)
SQUALL_VECTOR_OPERATOR(*)
SQUALL_VECTOR_OPERATOR(/)

template <int N>
HWY_INLINE Floats<N> operator-(const Floats<N>& a) {
  SQUALL_RETURN_COMPONENTS(-a[c]);
}

template <int N>
HWY_INLINE Floats<N> select(Mask mask, const Floats<N>& if_true, const FloatsArgument<N>& if_false) {
  SQUALL_RETURN_COMPONENTS(select(mask, if_true[c], if_false[c]));
}

template <int N>
HWY_INLINE Floats<N> floor(const Floats<N>& a) {
  SQUALL_RETURN_COMPONENTS(floor(a[c]));
}

template <int N>
HWY_INLINE Floats<N> lerp(const Floats<N>& a, const FloatsArgument<N>& b, Float t) {
  return a + (b - a) * t;
}

template <int N>
HWY_INLINE Float dot(const Floats<N>& a, const FloatsArgument<N>& b) {
  Float sum = a.x * b.x;
  HWY_UNROLL(4)
  for (int c = 1; c < N; ++c) sum += a[c] * b[c];
  return sum;
}

template <int N>
HWY_INLINE Float length(const Floats<N>& a) {
  return sqrt(dot(a, a));
}

// NaN for a zero vector, as on a GPU.
template <int N>
HWY_INLINE Floats<N> normalize(const Floats<N>& a) {
  return a * (1.0F / length(a));
}

HWY_INLINE Float3 reflect(const Float3& incident, const Float3& normal) {
  return incident - normal * (2.0F * dot(incident, normal));
}

HWY_INLINE Float3 transform_vector(const Mat3& matrix, const Float3& v) {
  return Float3(matrix[0]) * v.x + Float3(matrix[1]) * v.y + Float3(matrix[2]) * v.z;
}

HWY_INLINE Float4 transform_point(const Mat4& matrix, const Float3& p) {
  return Float4(matrix[0]) * p.x + Float4(matrix[1]) * p.y + Float4(matrix[2]) * p.z + matrix[3];
}

SQUALL_END_KERNEL

#endif
