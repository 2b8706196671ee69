#include "effects/sky_tint/sky_tint.h"

namespace squall {

const SchemaOf<SkyTint>& SkyTint::get_schema() {
  static const auto kSchema =
      SchemaOf<SkyTint>("property of sky_tint")
          .add("_Color", &SkyTint::color, "[0, 0, 0, 0.5]",
               "Tint: the result is `_Color.rgb` + `_Color.a` × image.")
          .add(
              "lightning", &SkyTint::lightning, "null",
              "Lightning flashes, whose color replaces `_Color.rgb` during a flash. `{}` uses the defaults.");
  return kSchema;
}

void SkyTint::draw(const DrawContext& context) const {
  const World& world = context.world;
  Vec4 tint = color.rgba;
  if (const auto flash = lightning ? lightning->compute_brightness(world.time, world.seed) : std::nullopt) {
    // The color is scaled before it is decoded, as in a Unity script that calls Material.SetColor.
    tint = decode_color({*flash * Vec3(lightning->color.rgba), tint.a}, world.color_space);
  }
  context.draw(get_screen_mesh(), make_shader(SkyTintUniforms{context.measures_coverage ? Vec4(1) : tint}));
}

HlslSetup make_hlsl_setup(const SkyTintUniforms& u) {
  HlslSetup setup{"sky_tint"};
  setup.properties.set("_Color", u.color);
  return setup;
}

EffectType define_sky_tint_effect() {
  return define_effect<SkyTint>(
      "sky_tint", EffectKind::kLayer,
      "One blended full-screen quad for overcast darkening, time-of-day tint and lightning.");
}

}  // namespace squall
