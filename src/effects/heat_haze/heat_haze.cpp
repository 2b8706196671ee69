#include "effects/heat_haze/heat_haze.h"

namespace squall {

const SchemaOf<HeatHaze>& HeatHaze::get_schema() {
  using T = HeatHaze;
  static const auto kSchema =
      SchemaOf<T>("property of heat_haze")
          .add("_Strength", &T::strength, "0.012",
               "Screen offset per unit of the water normal's x and z, in screen heights.",
               {.recommended_range = {0, 0.1}})
          .add("_Height", &T::height, "2.5",
               "Height above the water at which the haze has faded out, in meters.",
               {.range = kPositive, .recommended_range = {0.5, 10}})
          .add("_Frequency", &T::frequency, "8",
               "Spatial frequency of the distortion, relative to that of the waves.",
               {.recommended_range = {1, 30}})
          .add("_RiseSpeed", &T::rise_speed, "0.8", "Upward speed of the distortion, in meters per second.",
               {.recommended_range = {0, 3}})
          .add("_Range", &T::range, "40",
               "Maximum eye depth, in meters. The sky and more distant objects are distorted as if at this "
               "depth.",
               {.range = kPositive});
  return kSchema;
}

void HeatHaze::draw(const DrawContext& context) const {
  const std::optional<WaterBody> body = WaterBody::find(context.scene);
  if (!body) return;
  const TargetId source = context.graph.grab();
  context.draw(get_screen_mesh(),
               make_shader(HeatHazeUniforms{this, &context.world, *body, body->get_field(context.world),
                                            context.measures_coverage}),
               {{source, Access::kAnywhere}, {source}, {context.graph.request_scene_depth()}});
}

HlslSetup make_hlsl_setup(const HeatHazeUniforms& u) {
  HlslSetup setup{.effect_name = "heat_haze", .inputs = {"_MainTex", "_MainTex", "_CameraDepthTexture"}};
  HeatHaze::get_schema().bind_properties(*u.haze, setup.properties);
  bind_wave_properties(*u.body.water, u.body.bounds, setup.properties);
  return setup;
}

EffectType define_heat_haze_effect() {
  return define_effect<HeatHaze>(
      "heat_haze", EffectKind::kLayer,
      "Distorts the image just above the nearest water, using the normals of that water.");
}

}  // namespace squall
