#include "effects/rain_curtain/rain_curtain.h"

#define SQUALL_WIDE_LANES
#define SQUALL_KERNEL "effects/rain_curtain/rain_curtain_shader.cpp"
#include "simd/each_target.h"
// Per-target headers follow.
#include "effects/common/environment.h"

SQUALL_BEGIN_KERNEL

struct RainCurtainProgram : Program {
  enum Varying { kOffsetAndDepth, kColorAndPerimeter, kUv, kVaryings };

  const RainCurtainUniforms& u;

  HWY_INLINE VertexOut<kVaryings> vertex(const VertexIn& in) const {
    const Float4 clip = transform_point(u.offset_to_clip, in.position);
    return {clip,
            {Float4(in.position, compute_eye_depth(u.world->view, clip)), in.color, Float4(in.uv, 0.0F)}};
  }

  HWY_INLINE Float4 fragment(Fragment& in) const {
    const RainCurtain& curtain = *u.curtain;
    const Float4 offset = in.varying(kOffsetAndDepth);
    const Float4 color = in.varying(kColorAndPerimeter);
    const Float2 uv = in.varying(kUv).xy();
    const Float distance = length(offset.xyz());

    Float alpha = curtain.intensity * (1.0F - smoothstep(curtain.near_fade, curtain.far_distance, distance));
    if (curtain.streaks == RainCurtain::Streaks::kTexture) {
      const Float2 scrolled_uv =
          (uv + u.world->seconds() * Vec2(curtain.slant, curtain.fall_speed)) * curtain.noise_scale;
      alpha *=
          smoothstep(u.threshold, u.threshold + curtain.softness, sample(curtain.rain_noise, scrolled_uv).x);
    } else {
      const View& view = u.world->view;
      const Float scene_distance = (compute_eye_depth(view, in.load_depth(0)) - offset.w) *
                                   (view.is_orthographic ? 1.0F : distance / offset.w);
      alpha *=
          smoothstep(1.0F, 3.0F, distance) * saturate(scene_distance) * (1.0F - smoothstep(0.8F, 1.0F, uv.y));
      if (!all(alpha == 0.0F))
        alpha *= compute_streak_coverage(color.w * static_cast<float>(u.lanes), offset.y + view.position.y);
    }
    return {apply_fog(*u.world, u.blend, color.xyz(), offset.w), alpha};
  }

  // Box-filters the streaks over the pixel, and blends to their mean coverage as the footprint grows from 1
  // to 2 lanes.
  HWY_INLINE Float compute_streak_coverage(Float lane_coordinate, Float height) const {
    const Float footprint = compute_footprint(lane_coordinate, u.world->perturbation.has_fine_derivatives);
    const Float mean_weight = smoothstep(1.0F, 2.0F, footprint);
    if (all(mean_weight == 1.0F)) return u.mean_coverage;

    const Float width = clamp(footprint, 1e-6F, 2.0F);
    const Float lane = floor(lane_coordinate);
    const Float nearer_side = select(lane_coordinate - lane < 0.5F, -1.0F, 1.0F);
    Float coverage = compute_lane_overlap(lane, lane_coordinate, width, height) +
                     compute_lane_overlap(lane + nearer_side, lane_coordinate, width, height);
    // A footprint narrower than one lane cannot overlap the farther neighbor.
    if (const Mask is_wide = width > 1.0F; any(is_wide)) {
      coverage +=
          select(is_wide, compute_lane_overlap(lane - nearer_side, lane_coordinate, width, height), 0.0F);
    }
    return coverage / width * (1.0F - mean_weight) + u.mean_coverage * mean_weight;
  }

  // Returns the overlap, in lanes, between the streak of `lane` and a pixel of `width` lanes centered at
  // `lane_coordinate`.
  HWY_INLINE Float compute_lane_overlap(Float lane, Float lane_coordinate, Float width, Float height) const {
    const RainCurtain& curtain = *u.curtain;
    const Int unwrapped = to_int(lane);
    const Int index = unwrapped + select(unwrapped < 0, u.lanes, select(unwrapped < u.lanes, 0, -u.lanes));
    const int stream = 32 + 2 * curtain.variation;

    const Float4 lane_random = hash(index, 0, u.world->seed, stream);
    const Float fall_distance = 10 * curtain.fall_speed * (0.8F + 0.4F * lane_random.x) * u.world->seconds();
    const Float cell_coordinate = curtain.noise_scale * (height + fall_distance) + lane_random.y;
    const Float cell = floor(cell_coordinate);
    const Float4 streak_random = hash(index, to_int(cell), u.world->seed, stream + 1);

    const Float center_offset = lane_coordinate - lane - (0.15F + 0.7F * streak_random.y);
    const Float overlap = min_unchecked(center_offset + 0.5F * width, 0.15F) -
                          max_unchecked(center_offset - 0.5F * width, -0.15F);
    const Float streak_length = 0.35F + 0.35F * streak_random.z;
    const Float streak_position =
        (cell_coordinate - cell - (1.0F - streak_length) * streak_random.w) / streak_length;
    const Float profile = ease(streak_position * 5.0F) * (1.0F - ease((streak_position - 0.4F) * (1 / 0.6F)));
    return ease((streak_random.x - u.threshold) * 20.0F) * profile * max_unchecked(overlap, 0.0F);
  }
};

SQUALL_END_KERNEL
SQUALL_EXPORT_SHADER(RainCurtainProgram, RainCurtainUniforms)
