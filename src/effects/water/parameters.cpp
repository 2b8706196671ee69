// The parameter schema of the water, in shading order. The wave parameters are in waves.cpp.
#include "effects/water/water.h"

namespace squall {

const SchemaOf<Refraction>& Refraction::get_schema() {
  using T = Refraction;
  static const auto kSchema =
      SchemaOf<T>("property")
          .add("USE_REFRACTION", &T::enabled, "true", "Enables screen-space refraction of the opaque scene.")
          .add("_RefractionAmount", &T::amount, "0.35",
               "Blend weight of the refracted color over the ramp color.", {.recommended_range = kUnit})
          .add("_RefractionStrength", &T::strength, "0.04",
               "Screen offset per unit of the normal's x and z, as a fraction of the screen size.",
               {.recommended_range = {0, 0.2}})
          .add("_RefractionContrast", &T::contrast, "1", "Exponent applied to the refracted color.",
               {.range = kPositive, .recommended_range = {0.5, 3}})
          .add("_RefractionSplit", &T::color_split, "0",
               "Chromatic aberration: the fraction by which the offset is increased for red and decreased "
               "for blue.",
               {.recommended_range = kUnit})
          .add("_RefractionPixelate", &T::pixelate, "0",
               "Pixelates the refraction, with this many blocks per screen height. 0 disables it.",
               {.range = kNotNegative, .recommended_range = {0, 300}})
          .add("_RefractionPosterize", &T::posterize, "0",
               "Quantizes the luminance of the refraction to this many levels. 0 disables it.",
               {.range = kNotNegative, .recommended_range = {0, 16}})
          .add("_RefractionEdges", &T::edges, "0", "Strength of the edge darkening of the refraction.",
               {.recommended_range = {0, 10}})
          .add("_RefractionColor", &T::flat_color, "[0.1, 0.5, 0.6, 0]",
               "Constant color blended over the refraction. Alpha is the blend weight.");
  return kSchema;
}

const SchemaOf<Reflection>& Reflection::get_schema() {
  using T = Reflection;
  static const auto kSchema =
      SchemaOf<T>("property")
          .add("_StylizedReflectionCubemap", &T::cubemap, "null",
               "Reflection cube map. If null, the sky is reflected.")
          .add("_ReflectionAmount", &T::amount, "0.3", "Blend weight of the reflection at grazing incidence.",
               {.recommended_range = kUnit})
          .add("_ReflectionDesaturate", &T::desaturate, "0", "Desaturation of the reflection. 1 is gray.",
               {.recommended_range = kUnit})
          .add("_ReflectionTint", &T::tint, "[1, 1, 1, 0]",
               "Constant color blended over the reflection. Alpha is the blend weight.");
  return kSchema;
}

const SchemaOf<Highlight>& Highlight::get_schema() {
  using T = Highlight;
  static const auto kSchema =
      SchemaOf<T>("property")
          .add("USE_SPECULAR", &T::enabled, "true", "Enables the sun's specular highlight.")
          .add("_SpecularMin", &T::min, "0.992",
               "Cosine between the reflected sun and the view direction at which the highlight starts. At "
               "0.9 the highlight covers much of the water.",
               {.recommended_range = {0.97, 1}})
          .add("_SpecularMax", &T::max, "0.996",
               "Cosine at which the highlight reaches full intensity. If it equals `_SpecularMin`, the edge "
               "is hard.",
               {.recommended_range = {0.97, 1}})
          .add("_SpecularIntensity", &T::intensity, "1", "Intensity of the highlight.",
               {.recommended_range = {0, 5}})
          .add("_SpecularColor", &T::color, "[1, 1, 1]", "Color of the highlight.")
          .add("_SpecularNoise", &T::noise, "0", "Strength with which the foam noise masks the highlight.",
               {.recommended_range = kUnit})
          .add("_Sparkle", &T::sparkle, "0", "Intensity of the star-shaped sparkles around the highlight.",
               {.recommended_range = {0, 5}});
  return kSchema;
}

const SchemaOf<Foam>& Foam::get_schema() {
  using T = Foam;
  static const auto kSchema =
      SchemaOf<T>("property")
          .add("USE_FOAM", &T::enabled, "true", "Enables shoreline, crest and wake foam.")
          .add("foam_style", &T::style, R"("crisp")",
               "`crisp` thresholds the noise by vertical water depth, `soft` fades by eye depth, and "
               "`outline` draws a hard line.",
               {.choices = {"crisp", "soft", "outline"}})
          .add("_FoamMinDepth", &T::min_depth, "0.05",
               "Water depth below which the foam has full thickness, in meters.",
               {.recommended_range = {0, 0.5}})
          .add("_FoamMaxDepth", &T::max_depth, "0.35",
               "Water depth above which there is no shoreline foam, in meters.",
               {.recommended_range = {0.05, 2}})
          .add("_DepthBias", &T::depth_bias, "0", "Offset added to the water depth, in meters.",
               {.recommended_range = {-0.2, 0.2}})
          .add("_FoamNoiseTex", &T::noise_tex, R"("builtin:noise")",
               "Foam noise texture. Only the red channel is used.")
          .add("_FoamScale", &T::scale, "0.5", "Tiling of the foam noise, in tiles per meter.",
               {.recommended_range = {0.05, 4}})
          .add("_FoamSpeed", &T::speed, "0.04", "Scroll speed of the foam noise, in tiles per second.",
               {.recommended_range = {0, 0.5}})
          .add("_FoamColor", &T::color, "[1, 1, 1, 1]", "Foam color. Alpha is the opacity.")
          .add("_FoamBreathe", &T::breathe, "0.2",
               "For `outline`: amplitude of the line's width oscillation, as a fraction of the width.",
               {.recommended_range = {0, 0.8}})
          .add("_FoamFlicker", &T::flicker, "0",
               "For `outline`: maximum random reduction of the opacity, updated 12 times per second.",
               {.recommended_range = kUnit})
          .add("_FoamWobble", &T::wobble, "0.5",
               "For `outline`: strength with which the noise displaces the line.",
               {.recommended_range = kUnit})
          .add("_CrestFoam", &T::crest, "0",
               "Amount of foam on wave crests. At 1 it covers nearly half of the surface.",
               {.recommended_range = kUnit})
          .add("wake", &T::wake, "[]", "Path of the wake, as a list of [time, x, z] points.")
          .add("_WakeWidth", &T::wake_width, "0.8",
               "Initial width of the wake, in meters. It grows to four times this value.",
               {.range = kPositive})
          .add("_WakeLifetime", &T::wake_lifetime, "5", "Time until the wake has faded out, in seconds.",
               {.range = kPositive})
          .add("_FoamSmoothing", &T::smoothing, "0",
               "Length of the past interval over which four samples of the foam are averaged, in seconds.",
               {.range = kNotNegative, .recommended_range = {0, 0.5}});
  return kSchema;
}

const SchemaOf<Water>& Water::get_schema() {
  using T = Water;
  static const auto kSchema =
      SchemaOf<T>("property of water")
          .include(&T::waves)
          .add("normals", &T::normals, R"("pixel")",
               "Evaluates the normals per pixel, per vertex or per triangle.",
               {.choices = {"pixel", "vertex", "flat"}})
          .add("_RampTex", &T::ramp, R"("builtin:ramp_sea")",
               "Color ramp, indexed by the Fresnel term: from normal incidence to grazing incidence.")
          .add("_WaterTransparency", &T::transparency, "1", "Multiplier of the ramp's alpha.",
               {.recommended_range = kUnit})
          .include(&T::refraction)
          .include(&T::reflection)
          .include(&T::highlight)
          .add("_Emission", &T::emission, "0", "Multiple of the ramp color that is added as emission.",
               {.recommended_range = {0, 3}})
          .add("_Outline", &T::outline, "0", "Opacity of the height contour lines.",
               {.recommended_range = kUnit})
          .add("_OutlineSpacing", &T::outline_spacing, "0.1",
               "Height interval between contour lines, in meters.", {.range = kPositive})
          .add("_OutlineColor", &T::outline_color, "[0.05, 0.15, 0.35]", "Color of the contour lines.")
          .include(&T::foam)
          .add("depth_mode", &T::depth_mode, R"("write")",
               "`write` writes depth, `prepass` adds a depth prepass so that only the nearest wave is "
               "blended, and `off` only tests depth.",
               {.choices = {"write", "prepass", "off"}})
          .add("lod_distance", &T::lod_distance, "null",
               "Distance at which refraction, highlights and foam have faded out, in meters.",
               {.range = kPositive})
          .add("resolution_scale", &T::resolution_scale, "1",
               "Scale of the shading resolution. Below 1, the result is upsampled with a depth-aware filter.",
               {.range = {0, 1, true}, .recommended_range = {0.25, 1}})
          .add("half_depth", &T::half_depth, "false", "Quantizes the scene depth to 16 bits.")
          .add("packed_texture", &T::packed_texture, "null",
               "Replaces three textures with one, such as `builtin:water_packed`. Red interpolates between "
               "the ramp's first and last colors, green is the wave noise, and blue is the foam noise.",
               {.is_data = true})
          .add("ior", &T::ior, "1.333", "For the reference tracer: index of refraction.", {.range = {1, 4}})
          .add("dispersion", &T::dispersion, "0",
               "For the reference tracer: index of refraction of blue minus that of red. It is 0.006 for "
               "real water.",
               {.range = {0, 0.5}})
          .add("absorption", &T::absorption, "[0, 0, 0]",
               "For the reference tracer: absorption coefficients of red, green and blue, per meter.",
               {.range = kNotNegative});
  return kSchema;
}

void Water::check(const Node& node) const {
  for (std::size_t i = 1; i < foam.wake.size(); ++i) {
    if (foam.wake[i].x <= foam.wake[i - 1].x) {
      node.at("wake").items()[i].reject(
          "the times of the wake's [time, x, z] points must increase, but {} follows {}", foam.wake[i].x,
          foam.wake[i - 1].x);
    }
  }
}

}  // namespace squall
