#include "effects/water/waves.h"

#define SQUALL_KERNEL "effects/water/height.cpp"
#include "simd/each_target.h"
// Per-target headers follow.
#include "effects/water/height.h"
#include "simd/points.h"

SQUALL_BEGIN_KERNEL

std::vector<Vec4> sample_wave_lanes(const WaveField& field, const std::vector<Vec2>& points) {
  return map_points(points, [&](const Float2& xz) SQUALL_INLINE_LAMBDA {
    const WaveSample wave = evaluate_waves(field, xz);
    return Float4(wave.height, wave.slope.x, wave.slope.y, 0.0F);
  });
}

SQUALL_END_KERNEL

#if HWY_ONCE
namespace squall {

HWY_EXPORT(sample_wave_lanes);

std::vector<Vec3> sample_waves(const WaveField& field, const std::vector<Vec2>& points) {
  const std::vector<Vec4> samples = HWY_DYNAMIC_DISPATCH(sample_wave_lanes)(field, points);
  return {samples.begin(), samples.end()};
}

}  // namespace squall
#endif
