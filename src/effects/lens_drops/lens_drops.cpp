#include "effects/lens_drops/lens_drops.h"

#include <utility>

namespace squall {

const SchemaOf<LensDrops>& LensDrops::get_schema() {
  using T = LensDrops;
  static const auto kSchema =
      SchemaOf<T>("property of lens_drops")
          .add("pattern", &T::pattern, R"("runners")",
               "`runners` draws running drops that erase stationary beads. `cells` is the common shader with "
               "one drop per cell.",
               {.choices = {"runners", "cells"}})
          .add("_GridCount", &T::grid_count, "40",
               "Number of grid cells along the longer side of the screen.",
               {.range = {0.01, 2048}, .recommended_range = {10, 80}})
          .add("_DropRadius", &T::drop_radius, "0.35",
               "Drop radius, as a fraction of the cell size. It is clamped to 0.42.",
               {.range = kPositive, .recommended_range = {0.1, 0.42}})
          .add("_MinSpeed", &T::min_speed, "0.15", "Minimum fall speed, in screen heights per second.",
               {.recommended_range = {0, 2}})
          .add("_MaxSpeed", &T::max_speed, "0.6", "Maximum fall speed, in screen heights per second.",
               {.recommended_range = {0, 2}})
          .add("_RefractionStrength", &T::refraction_strength, "0.008",
               "Refraction offset, as a fraction of the longer side of the screen.",
               {.recommended_range = {0, 0.03}})
          .add("_DistortStrength", &T::distort_strength, "1.2", "Multiplier of the drop normal.",
               {.recommended_range = {0, 3}})
          .add("_Highlight", &T::highlight, "0.3", "Intensity of the specular highlight.",
               {.recommended_range = kUnit})
          .add("_Stretch", &T::stretch, "1.7",
               "Maximum ratio of the length of a running drop's tail to its radius.",
               {.range = kPositive, .recommended_range = {1, 3}})
          .add("_Lifetime", &T::lifetime, "3", "Mean lifetime of a drop, in seconds.",
               {.range = kPositive, .recommended_range = {1, 10}})
          .add("_BeadDensity", &T::bead_density, "0.6",
               "Fraction of the cells that contain a stationary bead.", {.recommended_range = kUnit})
          .add("_RimShade", &T::rim_shade, "0.5",
               "Strength of the rim shading, which darkens the top of a drop and brightens its bottom.",
               {.recommended_range = kUnit})
          .add("_DarkAttenuation", &T::dark_attenuation, "0.75",
               "Attenuation of the drops over dark regions of the image.", {.recommended_range = kUnit})
          .add("_DropNormalMap", &T::drop_normal_map, "null",
               "Normal map, such as `builtin:drop_normal`, that replaces the dome shape of each runner and "
               "bead.",
               {.is_data = true})
          .add("_StableOffset", &T::stable_offset, "0",
               "Constant refraction offset inside drops that reduces shimmer, as a fraction of the longer "
               "side of the screen.",
               {.recommended_range = {0, 0.005}})
          .add("resolution_scale", &T::resolution_scale, "1",
               "Scale of the drops' resolution. Below 1, they are upsampled and composited over the "
               "full-resolution image.",
               {.range = {0, 1, true}, .recommended_range = {0.25, 1}});
  return kSchema;
}

Placement LensDrops::get_placement() const { return {4900, make_overlay_state(kOpaque)}; }

void LensDrops::draw(const DrawContext& context) const {
  using Output = LensDropsUniforms::Output;
  FrameGraphBuilder& graph = context.graph;
  const Vec2 extent = graph.size().extent();
  const Vec2 grid_size = grid_count * extent / glm::max(extent.x, extent.y);
  const auto make_pass_shader = [&](Output output) {
    return make_shader(LensDropsUniforms{
        this, &context.world, output, grid_size,
        pattern == Pattern::kRunners ? compute_drop_field(*this, context.world, grid_size) : DropField{}});
  };
  if (context.measures_coverage) return context.draw(get_screen_mesh(), make_pass_shader(Output::kCoverage));

  const TargetId source = graph.grab();
  const Input random_access_source{source, Access::kAnywhere};
  if (resolution_scale == 1) {
    return context.draw(get_screen_mesh(), make_pass_shader(Output::kComposited),
                        {random_access_source, {source}});
  }

  const TargetId overlay = graph.draw_offscreen("lens drops", graph.get_scaled_size(resolution_scale),
                                                {{context.name,
                                                  get_screen_mesh(),
                                                  make_pass_shader(Output::kOverlay),
                                                  make_overlay_state(kOpaque),
                                                  {random_access_source}}});
  context.draw(get_screen_mesh(), make_shader(LensCompositeUniforms{this}),
               {{overlay, Access::kAnywhere}, {source}});
}

HlslSetup make_hlsl_setup(const LensDropsUniforms& u) {
  HlslSetup setup{
      "lens_drops", u.output == LensDropsUniforms::Output::kOverlay ? "Overlay" : "Main", {}, {"_MainTex"}};
  LensDrops::get_schema().bind_properties(*u.drops, setup.properties);
  return setup;
}

HlslSetup make_hlsl_setup(const LensCompositeUniforms& u) {
  HlslSetup setup{"lens_drops", "Composite", {}, {"_Overlay", "_MainTex"}};
  LensDrops::get_schema().bind_properties(*u.drops, setup.properties);
  return setup;
}

EffectType define_lens_drops_effect() {
  return define_effect<LensDrops>(
      "lens_drops", EffectKind::kLayer, "Water drops on the lens that refract the image.",
      {{"desktop", R"({"_GridCount": 40, "_RefractionStrength": 0.008, "resolution_scale": 1})"},
       {"mobile", R"({"_GridCount": 25, "_RefractionStrength": 0.005, "resolution_scale": 0.5})"}});
}

}  // namespace squall
