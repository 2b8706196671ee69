// Moves Vec4s between memory and lanes. Whole-block loads and in-block shuffles replace gathers, which are
// slow on many CPUs.
#if defined(SQUALL_SIMD_BLOCKS_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SQUALL_SIMD_BLOCKS_H
#undef SQUALL_SIMD_BLOCKS_H
#else
#define SQUALL_SIMD_BLOCKS_H
#endif

#include <cstddef>

#include "simd/vectors.h"

SQUALL_BEGIN_KERNEL

constexpr int kBlockLanes = 4;
constexpr int kBlocks = kLanes / kBlockLanes;

#define SQUALL_FOR_BLOCKS \
  HWY_UNROLL(8)           \
  for (int block = 0; block < kBlocks; ++block)

namespace detail {

// Highway 1.0 widens through undefined lanes, which causes a false warning in GCC.
HWY_DIAGNOSTICS(push)
HWY_DIAGNOSTICS_OFF(disable : 4700, ignored "-Wuninitialized")
template <class Tag>
HWY_INLINE hn::Vec<Tag> load_blocks(Tag tag, const float* const* from) {
  constexpr int kCount = hn::MaxLanes(Tag()) / kBlockLanes;
  if constexpr (kCount == 1) {
    return hn::LoadU(tag, from[0]);
  } else {
    const hn::Half<Tag> half;
    return hn::Combine(tag, load_blocks(half, from + kCount / 2), load_blocks(half, from));
  }
}
HWY_DIAGNOSTICS(pop)

template <class Tag>
HWY_INLINE void store_blocks(hn::Vec<Tag> value, Tag tag, float* const* to) {
  constexpr int kCount = hn::MaxLanes(Tag()) / kBlockLanes;
  if constexpr (kCount == 1) {
    hn::StoreU(value, tag, to[0]);
  } else {
    const hn::Half<Tag> half;
    store_blocks(hn::LowerHalf(half, value), half, to);
    store_blocks(hn::UpperHalf(half, value), half, to + kCount / 2);
  }
}

}  // namespace detail

HWY_INLINE Float load_blocks(const float* const (&from)[kBlocks]) {
  SQUALL_RETURN_PARTS(Float, detail::load_blocks(kTag<float>, from + i * kBlocks / kParts));
}

HWY_INLINE Float load_blocks(const float* first, std::ptrdiff_t stride) {
  const float* from[kBlocks];
  SQUALL_FOR_BLOCKS from[block] = first + block * stride;
  return load_blocks(from);
}

HWY_INLINE void store_blocks(Float value, float* const (&to)[kBlocks]) {
  SQUALL_FOR_PARTS detail::store_blocks(value.part[i], kTag<float>, to + i * kBlocks / kParts);
}

HWY_INLINE void store_blocks(Float value, float* first, std::ptrdiff_t stride) {
  float* to[kBlocks];
  SQUALL_FOR_BLOCKS to[block] = first + block * stride;
  store_blocks(value, to);
}

// The same four floats in every block.
HWY_INLINE Float repeat_block(const float* from) {
  SQUALL_RETURN_PARTS(Float, hn::LoadDup128(kTag<float>, from));
}

// Broadcasts lane kLane of each block to that block.
template <int kLane>
HWY_INLINE Float spread(Float a) {
  SQUALL_RETURN_PARTS(Float, hn::Broadcast<kLane>(a.part[i]));
}

// Reads each block as one Vec4, and broadcasts it to that block's lanes.
HWY_INLINE Float4 spread(Float blocks) {
  return {spread<0>(blocks), spread<1>(blocks), spread<2>(blocks), spread<3>(blocks)};
}

// Transposes the 4x4 matrix in each block.
HWY_INLINE Float4 transpose(const Float4& m) {
  Float4 result;
  SQUALL_FOR_PARTS {
    const auto low_xz = hn::InterleaveLower(kTag<float>, m.x.part[i], m.z.part[i]);
    const auto low_yw = hn::InterleaveLower(kTag<float>, m.y.part[i], m.w.part[i]);
    const auto high_xz = hn::InterleaveUpper(kTag<float>, m.x.part[i], m.z.part[i]);
    const auto high_yw = hn::InterleaveUpper(kTag<float>, m.y.part[i], m.w.part[i]);
    result.x.part[i] = hn::InterleaveLower(kTag<float>, low_xz, low_yw);
    result.y.part[i] = hn::InterleaveUpper(kTag<float>, low_xz, low_yw);
    result.z.part[i] = hn::InterleaveLower(kTag<float>, high_xz, high_yw);
    result.w.part[i] = hn::InterleaveUpper(kTag<float>, high_xz, high_yw);
  }
  return result;
}

// Lane n gets the Vec4 at first + n * stride.
HWY_INLINE Float4 load_vec4s(const float* first, std::ptrdiff_t stride = 4) {
  Float4 rows;
  HWY_UNROLL(4)
  for (int lane = 0; lane < kBlockLanes; ++lane)
    rows[lane] = load_blocks(first + lane * stride, kBlockLanes * stride);
  return transpose(rows);
}

HWY_INLINE void store_vec4s(const Float4& value, float* first, std::ptrdiff_t stride = 4) {
  const Float4 rows = transpose(value);
  HWY_UNROLL(4)
  for (int lane = 0; lane < kBlockLanes; ++lane)
    store_blocks(rows[lane], first + lane * stride, kBlockLanes * stride);
}

// One index for each lane into a table of Vec4s whose stride is kStep floats.
template <int kStep = 4>
class Vec4Indices {
 public:
  HWY_INLINE explicit Vec4Indices(Int indices) {
    store(as_uint(indices) << (kStep / 4), offsets_);
    // Without this barrier, the compiler extracts each index from its register, which takes several times as
    // long as a load.
    asm("" : "+m"(offsets_));
  }

  // Loads into each block the Vec4 that its lane number `lane` indexes.
  HWY_INLINE Float load_row(const float* table, int lane) const {
    const float* from[kBlocks];
    SQUALL_FOR_BLOCKS from[block] = table + kFloatsPerStep * offsets_[kBlockLanes * block + lane];
    return load_blocks(from);
  }

  HWY_INLINE Float4 load(const float* table) const {
    return transpose({load_row(table, 0), load_row(table, 1), load_row(table, 2), load_row(table, 3)});
  }

 private:
  // An address can be scaled by 8 bytes at no cost, but not by 16.
  static constexpr std::size_t kFloatsPerStep = kStep == 4 ? 2 : 1;
  static_assert(kStep == 1 || kStep == 4);

  alignas(64) std::uint32_t offsets_[kLanes];
};

// For tables in which neighboring pixels usually read the same element.
HWY_INLINE Float4 load_coherent_vec4s(const Vec4* table, Int indices) {
  const int first = hn::GetLane(indices.part[0]);
  if (all(indices == first)) return table[first];
  return Vec4Indices(indices).load(&table->x);
}

// Differences across each quad, toward the right and toward the bottom of the image. Unless `is_fine`, all
// four pixels get the differences at the top left pixel.
HWY_INLINE Float ddx(Float a, bool is_fine = false) {
  const Float top = spread<1>(a) - spread<0>(a);
  return is_fine ? select(from_bits(0xCCCCCCCC), spread<3>(a) - spread<2>(a), top) : top;
}
HWY_INLINE Float ddy(Float a, bool is_fine = false) {
  const Float left = spread<2>(a) - spread<0>(a);
  return is_fine ? select(from_bits(0xAAAAAAAA), spread<3>(a) - spread<1>(a), left) : left;
}

template <int N>
HWY_INLINE Floats<N> ddx(const Floats<N>& a) {
  SQUALL_RETURN_COMPONENTS(ddx(a[c]));
}
template <int N>
HWY_INLINE Floats<N> ddy(const Floats<N>& a) {
  SQUALL_RETURN_COMPONENTS(ddy(a[c]));
}

// The length of the screen-space gradient of `a`.
HWY_INLINE Float compute_footprint(Float a, bool is_fine) {
  return length(Float2(ddx(a, is_fine), ddy(a, is_fine)));
}

SQUALL_END_KERNEL

#endif
