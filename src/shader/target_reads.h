// Reads a target with Access::kAnywhere, by position.
#if defined(SQUALL_SHADER_TARGET_READS_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SQUALL_SHADER_TARGET_READS_H
#undef SQUALL_SHADER_TARGET_READS_H
#else
#define SQUALL_SHADER_TARGET_READS_H
#endif

#include "image/sampler.h"
#include "shader/cpu_shader.h"

SQUALL_BEGIN_KERNEL

// From screen uv to pixels, counted from the top left.
HWY_INLINE Float2 uv_to_pixel(const TargetView& target, const Float2& uv) {
  return Float2(uv.x, 1.0F - uv.y) * target.size.extent();
}

// The index of the pixel that contains `position`, clamped to the edge.
HWY_INLINE Int get_clamped_pixel_index(const TargetView& target, const Float2& position) {
  const Vec2 last = target.size.extent() - 1.0F;
  return integral_to_int(floor(clamp(position.y, 0.0F, last.y))) * target.size.width +
         integral_to_int(floor(clamp(position.x, 0.0F, last.x)));
}

// Whether the 2x2 pixels at the integer `corner` are inside the target, in every lane.
HWY_INLINE bool is_footprint_inside(const TargetView& target, const Float2& corner) {
  const Vec2 last = target.size.extent() - 1.0F;
  return all((corner.x >= 0.0F) & (corner.x < last.x) & (corner.y >= 0.0F) & (corner.y < last.y));
}

HWY_INLINE Int get_pixel_index_unchecked(const TargetView& target, const Float2& corner) {
  return integral_to_int(corner.y) * target.size.width + integral_to_int(corner.x);
}

HWY_INLINE Float fetch_depth(const TargetView& target, const Float2& position) {
  return gather(target.values, get_clamped_pixel_index(target, position));
}

// The maximum of the 2x2 depths at the integer `corner`. The loads can read the padding after the target.
HWY_INLINE Float fetch_nearest_depth(const TargetView& target, const Float2& corner) {
  if (!is_footprint_inside(target, corner)) {
    Float nearest = 0.0F;
    for (int tap = 0; tap < 4; ++tap)
      nearest = max_unchecked(nearest, fetch_depth(target, corner + Vec2(glm::ivec2(tap % 2, tap / 2))));
    return nearest;
  }
  const Vec4Indices<1> indices(get_pixel_index_unchecked(target, corner));
  Float4 rows;
  HWY_UNROLL(4)
  for (int lane = 0; lane < kBlockLanes; ++lane)
    rows[lane] = max_unchecked(indices.load_row(target.values, lane),
                               indices.load_row(target.values + target.size.width, lane));
  const Float4 columns = transpose(rows);
  return max_unchecked(columns.x, columns.y);
}

HWY_INLINE Float4 fetch_color(const TargetView& target, const Float2& position) {
  return Vec4Indices(get_clamped_pixel_index(target, position)).load(target.values);
}

inline HWY_NOINLINE Float4 filter_at_edge(const TargetView& target, const Float2& corner,
                                          const Float2& weight) {
  Float4 taps[4];
  for (int tap = 0; tap < 4; ++tap)
    taps[tap] = fetch_color(target, corner + Vec2(glm::ivec2(tap % 2, tap / 2)));
  return lerp(lerp(taps[0], taps[1], weight.x), lerp(taps[2], taps[3], weight.x), weight.y);
}

// Bilinear, clamped to the edge. Positions are in pixels, so that a pixel's own center returns it exactly.
HWY_INLINE Float4 filter_color(const TargetView& target, const Float2& sample_position) {
  const Float2 position = sample_position + target.filter_shift - 0.5F;
  const Float2 corner = floor(position);
  if (!is_footprint_inside(target, corner)) return filter_at_edge(target, corner, position - corner);
  return filter_vec4s_bilinear(target.values, get_pixel_index_unchecked(target, corner), target.size.width,
                               position - corner);
}

SQUALL_END_KERNEL

#endif
