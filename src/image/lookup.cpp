#include "image/lookup.h"

#define SQUALL_KERNEL "image/lookup.cpp"
#include "simd/each_target.h"
// Per-target headers follow.
#include "image/sampler.h"
#include "simd/points.h"

SQUALL_BEGIN_KERNEL

std::vector<Vec4> sample_texture_lanes(const TextureBinding& binding, const std::vector<Vec2>& uvs) {
  return map_points(uvs,
                    [&](const Float2& uv) SQUALL_INLINE_LAMBDA { return sample_base_level(binding, uv); });
}

SQUALL_END_KERNEL

#if HWY_ONCE
namespace squall {

HWY_EXPORT(sample_texture_lanes);

std::vector<Vec4> sample_texture_points(const TextureBinding& binding, const std::vector<Vec2>& uvs) {
  return HWY_DYNAMIC_DISPATCH(sample_texture_lanes)(binding, uvs);
}

}  // namespace squall
#endif
