// Binds the uniforms and keywords of water.hlsl and Waves.hlsl.
#include "effects/common/sky.h"
#include "effects/water/uniforms.h"

namespace squall {

void bind_wave_properties(const Water& water, const Bounds& bounds, Properties& properties) {
  Waves::get_schema().bind_properties(water.waves, properties);
  bind_properties(water.packed_texture, "packed_texture", properties);
  properties.set("_WaterHeight", bounds.center().y);
  properties.set("_WaterExtent", Vec4(bounds.low.x, bounds.low.z, bounds.high.x, bounds.high.z));

  Properties::Numbers waves, rates, ripples, shapes;
  for (const Wave& wave : water.waves.list.value_or(std::vector<Wave>())) {
    waves.emplace_back(wave.get_wave_vector(), wave.amplitude, wave.phase);
    rates.emplace_back(wave.get_angular_frequency());
  }
  for (const Ripple& ripple : water.waves.ripples) {
    ripples.emplace_back(ripple.position, ripple.radius, ripple.start);
    shapes.emplace_back(ripple.strength, ripple.wavelength, ripple.speed, ripple.period.value_or(0));
  }
  properties.set("_WaveCount", static_cast<double>(waves.size()));
  properties.set("_RippleCount", static_cast<double>(ripples.size()));
  properties.enable("_RIPPLES", !ripples.empty());
  properties.set("_UseWaveTable", 0);
  properties.set("_WaveList", std::move(waves));
  properties.set("_WaveRates", std::move(rates));
  properties.set("_RippleList", std::move(ripples));
  properties.set("_RippleShapes", std::move(shapes));
}

HlslSetup make_hlsl_setup(const WaterUniforms& u) {
  const Water& water = *u.water;
  const Refraction& refraction = water.refraction;
  HlslSetup setup{.effect_name = "water",
                  .inputs = {"_CameraDepthTexture", "_CameraOpaqueTexture"},
                  .object_to_world = u.surface->transform};
  Properties& properties = setup.properties;
  Water::get_schema().bind_properties(water, properties);
  bind_wave_properties(water, u.surface->get_world_bounds(), properties);
  if (!water.reflection.cubemap) bind_sky_cubemap(u.world->sky, properties);

  Properties::Numbers wake;
  for (const Vec3& point : water.foam.wake) wake.emplace_back(point, 0);
  properties.set("_WakeCount", static_cast<double>(wake.size()));
  properties.enable("_WAKE", !wake.empty());
  properties.set("_WakePoints", std::move(wake));
  properties.enable("_FOAM_SMOOTHING", water.foam.smoothing > 0);
  properties.enable("_STYLIZED_HIGHLIGHT", water.highlight.noise != 0 || water.highlight.sparkle != 0);
  properties.enable("_STYLIZED_REFRACTION", refraction.contrast != 1 || refraction.color_split != 0 ||
                                                refraction.pixelate > 0 || refraction.posterize > 0 ||
                                                refraction.edges != 0);
  properties.enable("_SMALL_PICTURE", u.output == WaterUniforms::Output::kLowResolution);
  properties.enable("_ENLARGED", u.output == WaterUniforms::Output::kUpsampled);
  if (u.output == WaterUniforms::Output::kUpsampled) setup.inputs.emplace_back("_SmallPicture");
  u.lighting.bind(setup);
  return setup;
}

}  // namespace squall
