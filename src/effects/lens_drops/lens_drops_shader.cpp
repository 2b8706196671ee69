#include "effects/lens_drops/lens_drops.h"

#define SQUALL_WIDE_LANES
#define SQUALL_KERNEL "effects/lens_drops/lens_drops_shader.cpp"
#include "simd/each_target.h"
// Per-target headers follow.
#include "shader/shading.h"

SQUALL_BEGIN_KERNEL

// The contributions of all drops that cover a pixel.
struct DropSample {
  Float coverage;
  Float2 normal;
  Float specular;
  Float rim;
};

struct LensDropsProgram : ScreenProgram {
  using Output = LensDropsUniforms::Output;
  static constexpr float kMaxEdgeMargin = 0.08F;

  const LensDropsUniforms& u;

  HWY_INLINE Float4 fragment(Fragment& in) const {
    const Float2 position = in.get_screen_uv() * u.grid_size;
    const float pixel_size = u.grid_size.x / static_cast<float>(in.target_size().width);
    const DropSample sum = u.drops->pattern == LensDrops::Pattern::kRunners
                               ? sample_runners(position, pixel_size)
                               : sample_cells(position);
    if (u.output == Output::kCoverage) return sum.coverage;

    const bool is_overlay = u.output == Output::kOverlay;
    const Mask is_covered = sum.coverage > 0.0F;
    const Float4 original = is_overlay ? Float4(0.0F) : in.load_color(1);
    if (!any(is_covered)) return original;

    const TargetView& source = in.input(0);
    const Float2 source_position = in.position() * (source.size.extent() / in.target_size().extent());
    const Float3 color = shade_drops(source, source_position,
                                     is_overlay ? filter_color(source, source_position) : original, sum);
    // The refraction already falls to zero at a drop's edge, so alpha ramps up quickly: it only has to hide
    // the boundary between the two resolutions.
    return select(
        is_covered,
        is_overlay ? Float4(color, 1.0F) * saturate(4.0F * sum.coverage) : Float4(color, original.w),
        original);
  }

  HWY_INLINE Float3 shade_drops(const TargetView& source, const Float2& source_position,
                                const Float4& background, const DropSample& sum) const {
    const LensDrops& drops = *u.drops;
    const Float attenuation =
        lerp(1 - drops.dark_attenuation, 1.0F, smoothstep(0.005F, 0.05F, luminance(background.xyz())));
    const Float2 shift =
        sum.normal * (drops.refraction_strength * attenuation) + sum.coverage * drops.stable_offset;
    const auto longer_side = static_cast<float>(std::max(source.size.width, source.size.height));
    const Float3 refracted =
        filter_color(source, source_position + shift * Vec2(longer_side, -longer_side)).xyz();
    const Float specular =
        drops.pattern == LensDrops::Pattern::kRunners ? sum.specular * attenuation : sum.specular;
    return refracted * exp2(-2 * drops.rim_shade * sum.rim) + drops.highlight * specular;
  }

  HWY_INLINE DropSample sample_runners(const Float2& position, float pixel_size) const {
    const DropField& field = u.field;
    const Float left = clamp(floor(position.x), 0.0F, static_cast<float>(field.columns - 1));
    const Int column = to_int_unchecked(left);
    const Float2 column_position(position.x - left, position.y);
    const Float4 values = load_coherent_vec4s(field.column_values.data(), column);
    const Int row = to_int_unchecked(clamp(position.y + values.z, 0.0F, static_cast<float>(field.rows - 1)));

    DropSample sum{0.0F, 0.0F, 0.0F, 0.0F};
    for (int runner_index = 0; runner_index < 2; ++runner_index) {
      const Float4 runner = load_coherent_vec4s(field.runners.data(), column * 2 + runner_index);
      add_drop(sum, column_position - runner.xy(), runner.z, runner.w,
               runner_index == 0 ? values.x : values.y, pixel_size);
    }
    const Float4 bead = load_coherent_vec4s(field.beads.data(), column * field.rows + row);
    add_drop(sum, column_position - bead.xy(), bead.z, 1.0F, bead.w, pixel_size);
    sum.normal *= u.drops->distort_strength;
    return sum;
  }

  // Composites a drop under the drops in `sum`. `offset` is relative to the drop's center.
  HWY_INLINE void add_drop(DropSample& sum, const Float2& offset, Float radius, Float stretch, Float opacity,
                           float pixel_size) const {
    const Mask is_near =
        (opacity > 0.0F) & (abs(offset.y) < (radius + kMaxEdgeMargin) * max_unchecked(stretch, 1.0F));
    if (!any(is_near)) return;

    // A stretched drop has a tapered tail above its center.
    const Float local_y = offset.y / select(offset.y > 0.0F, stretch * radius, radius);
    const Float2 local(offset.x / (radius * (1.0F - 0.6F * (1.0F - 1.0F / stretch) * saturate(local_y))),
                       local_y);
    const Float local_radius = length(local);
    const Float feather = max_unchecked(2 * pixel_size, 0.15F * radius);
    const Float edge_margin = min_unchecked(0.5F * feather, kMaxEdgeMargin);
    const Float weight = opacity *
                         smoothstep(-edge_margin, feather - edge_margin, (1.0F - local_radius) * radius) *
                         (1.0F - sum.coverage);
    const Mask is_inside = is_near & (weight > 0.0F);
    if (!any(is_inside)) return;

    const auto& map = u.drops->drop_normal_map;
    const Float2 drop_normal = map ? unpack_normal(sample_base_level(*map, local * 0.5F + 0.5F)) : local;
    const Float specular = 1.0F - smoothstep(0.05F, 0.35F, length(local - Vec2(-0.25F, 0.4F)));
    sum.coverage += select(is_inside, weight, 0.0F);
    sum.normal -= select(
        is_inside,
        drop_normal * (weight * radius * (1 / u.drops->radius()) * (1.0F + local_radius * local_radius)),
        0.0F);
    sum.specular += select(is_inside, weight * specular, 0.0F);
    sum.rim +=
        select(is_inside, weight * smoothstep(0.3F, 0.9F, local_radius) * (0.25F + 1.5F * local.y), 0.0F);
  }

  // The widely used sine hash. On a GPU, its result depends on the precision of the sine.
  HWY_INLINE static Float compute_sine_hash(const Float2& cell) {
    return frac(sin(dot(cell, Vec2(12.9898F, 78.233F))) * 43758.5453F);
  }

  HWY_INLINE DropSample sample_cells(const Float2& position) const {
    const LensDrops& drops = *u.drops;
    const float radius = drops.radius();
    const Float2 cell = floor(position);
    const Float offset_x = compute_sine_hash(cell);
    const Float speed = lerp(drops.min_speed, drops.max_speed, compute_sine_hash(cell + Vec2(17, 31)));
    const Float fall_phase = frac(u.world->seconds() * speed + offset_x);
    const Float2 to_center =
        Float2(radius + (1 - 2 * radius) * offset_x, 1 - radius - (1 - 2 * radius) * fall_phase) -
        frac(position);

    const Float coverage = smoothstep(radius, 0.4F * radius, length(to_center)) *
                           smoothstep(0.0F, 0.1F, fall_phase) * smoothstep(1.0F, 0.9F, fall_phase) *
                           u.world->weather.rain;
    const Float2 normal = normalize(to_center + 1e-5F) * (coverage * drops.distort_strength);
    return {saturate(coverage), normal, saturate(normal.x * normal.y), 0.0F};
  }
};

struct LensCompositeProgram : ScreenProgram {
  const LensCompositeUniforms& u;

  HWY_INLINE static Float4 fragment(Fragment& in) {
    const Float4 source = in.load_color(1);
    const Float4 overlay = filter_color(in.input(0), uv_to_pixel(in.input(0), in.get_screen_uv()));
    return {overlay.xyz() + source.xyz() * (1.0F - overlay.w), source.w};
  }
};

SQUALL_END_KERNEL
SQUALL_EXPORT_SHADER(LensDropsProgram, LensDropsUniforms)
SQUALL_EXPORT_SHADER(LensCompositeProgram, LensCompositeUniforms)
