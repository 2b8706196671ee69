#include "effects/heat_haze/heat_haze.h"

#define SQUALL_WIDE_LANES
#define SQUALL_KERNEL "effects/heat_haze/heat_haze_shader.cpp"
#include "simd/each_target.h"
// Per-target headers follow.
#include "effects/common/environment.h"
#include "effects/water/height.h"

SQUALL_BEGIN_KERNEL

struct HeatHazeProgram : ScreenProgram {
  const HeatHazeUniforms& u;

  HWY_INLINE Float4 fragment(Fragment& in) const {
    const HeatHaze& haze = *u.haze;
    const View& view = u.world->view;
    const Float depth =
        min_unchecked(compute_eye_depth(view, in.load_depth(HeatHazeUniforms::kSceneDepth)), haze.range);
    const Float3 point = compute_camera_offset(view, in.get_screen_uv(), depth) + view.position;
    const Float relative_height = (point.y - u.body.level()) / haze.height;
    const Float2 closest_xz(clamp(point.x, u.body.bounds.low.x, u.body.bounds.high.x),
                            clamp(point.z, u.body.bounds.low.z, u.body.bounds.high.z));
    const Float relative_distance = length(point.xz() - closest_xz) / haze.height;
    const Float amount =
        ease(20.0F * relative_height) * ease(1.0F - relative_height) * ease(1.0F - relative_distance);
    if (u.outputs_coverage) return amount;

    const Float4 source = in.load_color(HeatHazeUniforms::kSourcePixel);
    if (!any(amount > 0.0F)) return source;
    // The height offsets the wave coordinates, so that a vertical wall is distorted in rising bands.
    const Float scrolled_height = point.y - haze.rise_speed * u.world->seconds();
    const Float2 normal_xz =
        evaluate_waves(u.field, (0.4F * point.xz() + scrolled_height) * haze.frequency).normal().xz();
    const Float2 shift = normal_xz * (amount * haze.strength * in.target_size().extent().y);
    return select(amount > 0.0F, filter_color(in.input(HeatHazeUniforms::kSource), in.position() + shift),
                  source);
  }
};

SQUALL_END_KERNEL
SQUALL_EXPORT_SHADER(HeatHazeProgram, HeatHazeUniforms)
