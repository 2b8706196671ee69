#include "effects/caustics/caustics.h"

#include "geometry/transform.h"
#include "simd/scalar.h"

namespace squall {

const SchemaOf<Caustics>& Caustics::get_schema() {
  using T = Caustics;
  static const auto kSchema =
      SchemaOf<T>("property of caustics")
          .add("_MainTex", &T::main_tex, R"("builtin:caustic")",
               "Caustic pattern. The first and third layers sample its red channel, and the second its green "
               "channel.")
          .add("_Intensity", &T::intensity, "1.2",
               "Multiplier of the pattern, applied before it is clamped to 1.",
               {.recommended_range = {0.2, 3}})
          .add("_Speed", &T::speed, "0.4", "Scroll speed, in tiles per second.",
               {.recommended_range = {0, 1}})
          .add("_Scale", &T::scale, "2", "Tiling, in tiles per meter.", {.recommended_range = {0.1, 5}})
          .add("_TintColor", &T::tint, "[0.5, 0.8, 1, 1]", "Color of the light.")
          .add("_Layer3Weight", &T::layer3_weight, "0",
               "Weight of a third, rotating layer that hides the scrolling. A typical value is 0.4.",
               {.recommended_range = kUnit})
          .add("_RotateSpeed", &T::rotate_speed, "0.1",
               "Rotation speed of the third layer, in radians per second.",
               {.recommended_range = {-0.5, 0.5}})
          .add("_Distort", &T::distort, "0",
               "Strength of the uv distortion by `_NormalTex`. Typical values are 0.02 to 0.05.",
               {.recommended_range = {0, 0.1}})
          .add("_NormalTex", &T::normal_tex, R"("builtin:water_normal")", "Normal map for `_Distort`.",
               {.is_data = true})
          .add("_NoiseDistort", &T::noise_distort, "0", "Strength of the uv distortion by `_NoiseTex`.",
               {.recommended_range = {0, 0.2}})
          .add("_NoiseTex", &T::noise_tex, R"("builtin:noise")",
               "Noise texture for `_NoiseDistort`. Its red channel is sampled twice, half a tile apart, for "
               "u and v.")
          .add("mapping", &T::mapping, R"("world")",
               "Source of the texture coordinates: world (x, z), the mesh's uv, or a projection along the "
               "sun direction, for walls and steps.",
               {.choices = {"world", "uv", "projector"}})
          .add("_FacingFade", &T::facing_fade, "0", "Attenuation on surfaces that face away from the sun.",
               {.recommended_range = kUnit})
          .add("water_level", &T::water_level, "null",
               "World height above which there are no caustics, in meters.")
          .add("mode", &T::mode, R"("add")",
               "`add` adds light. `modulate` multiplies the surface color, so it can also darken it, as real "
               "caustics do.",
               {.choices = {"add", "modulate"}})
          .add("_Base", &T::base, "0.75", "For `modulate`: the multiplier where the pattern is 0.",
               {.recommended_range = kUnit})
          .add("_Gain", &T::gain, "1.25",
               "For `modulate`: the amount added to `_Base` where the pattern is 1.",
               {.recommended_range = {0, 4}})
          .add("flipbook", &T::flipbook, "null", "Baked animation loop that replaces the scrolling layers.");
  return kSchema;
}

// The queue is before the opaque color copy, so that water refracts the caustics.
Placement Caustics::get_placement() const {
  constexpr Blend kDoubledProduct{{BlendFactor::kDstColor, BlendFactor::kSrcColor}};
  return {queue::kLastOpaque - 10, make_transparent_state(mode == Mode::kAdd ? kAdditive : kDoubledProduct)};
}

void Caustics::draw(const DrawContext& context) const {
  const World& world = context.world;
  const Mat4& transform = context.surface->transform;
  const float angle = world.seconds() * rotate_speed;
  CausticsUniforms uniforms{.caustics = this,
                            .object_to_world = transform,
                            .object_to_clip = world.view.object_to_clip(transform),
                            .normal_to_world = make_normal_matrix(transform),
                            .toward_sun = world.sun.get_direction_to_light(),
                            .seconds = world.seconds(),
                            .layer3_rotation = {math::cos(angle), math::sin(angle)}};
  if (flipbook) uniforms.frames = get_frames_at(*flipbook, world.seconds());
  uniforms.lighting = EffectLighting(context);
  std::vector<Input> inputs = uniforms.lighting.append_shadow_map({});
  context.draw(context.surface->mesh, make_shader(uniforms), std::move(inputs));
}

HlslSetup make_hlsl_setup(const CausticsUniforms& u) {
  HlslSetup setup{.effect_name = "caustics", .object_to_world = u.object_to_world};
  Properties& properties = setup.properties;
  Caustics::get_schema().bind_properties(*u.caustics, properties);
  properties.enable("_THIRD_LAYER", u.caustics->layer3_weight != 0);
  properties.enable("_DISTORTION", u.caustics->distort != 0 || u.caustics->noise_distort != 0);
  if (u.frames) {
    properties.set("_FlipbookCurrent", u.frames->current);
    properties.set("_FlipbookNext", u.frames->next);
    properties.set("_FlipbookBlend", u.frames->blend);
    const Flipbook& flipbook = *u.caustics->flipbook;
    properties.set("_FlipbookTexture", flipbook.sheet);
    properties.set("_FlipbookColumns", flipbook.columns);
    properties.set("_FlipbookRows", flipbook.rows);
    properties.set("_FlipbookDuration", flipbook.duration);
  }
  u.lighting.bind(setup);
  return setup;
}

EffectType define_caustics_effect() {
  return define_effect<Caustics>("caustics", EffectKind::kMaterial,
                                 "Water caustics from scrolling textures. Assign it to a plane just above "
                                 "the floor, or as a second material.",
                                 {{"day", R"({"_Intensity": 1.2, "_TintColor": [0.5, 0.8, 1, 1]})"},
                                  {"night", R"({"_Intensity": 0.3})"},
                                  {"indoor", R"({"_TintColor": [1, 0.95, 0.8, 1]})"},
                                  {"deep", R"({"_TintColor": [0.3, 0.7, 1, 1]})"},
                                  {"mobile", R"({"_Layer3Weight": 0, "_Distort": 0, "_NoiseDistort": 0})"}});
}

}  // namespace squall
