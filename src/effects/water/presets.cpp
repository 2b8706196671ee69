#include "effects/water/water.h"

namespace squall {

std::vector<Preset> get_water_presets() {
  return {
      {"pond", R"({
        "_Frequency1": 0.08, "_Frequency2": 0.1, "_Amplitude1": 0.025, "_Amplitude2": 0.02, "_WaveSpeed": 0.4, "_NoiseScale": 0.07,
        "_RampTex": "builtin:ramp_pond", "_RefractionAmount": 0.6, "_RefractionStrength": 0.08, "_ReflectionAmount": 0.4,
        "_SpecularMin": 0.9985, "_SpecularMax": 0.9998, "foam_style": "soft", "_FoamMaxDepth": 0.2, "_FoamColor": [0.9, 1, 0.9, 0.5], "depth_mode": "prepass"})"},
      // The waves form three bands, with (frequency, amplitude) near (0.02, 0.3), (0.1, 0.1) and (0.5, 0.02).
      {"ocean", R"({
        "waves": [
          {"amplitude": 0.3, "wavelength": 31.4, "direction": [0.3, -1]},
          {"amplitude": 0.2, "wavelength": 17.3, "direction": [-0.5, -1], "phase": 2},
          {"amplitude": 0.1, "wavelength": 6.28, "direction": [0.7, -1], "phase": 4},
          {"amplitude": 0.07, "wavelength": 4.3, "direction": [-0.35, -1], "phase": 1},
          {"amplitude": 0.04, "wavelength": 2.7, "direction": [1, -0.6], "phase": 5},
          {"amplitude": 0.02, "wavelength": 1.26, "direction": [-0.9, -1], "phase": 3},
          {"amplitude": 0.012, "wavelength": 0.93, "direction": [0.2, -1]},
          {"amplitude": 0.006, "wavelength": 0.59, "direction": [1, 0.1]}],
        "_RampTex": "builtin:ramp_ocean", "_RefractionAmount": 0.08, "_ReflectionAmount": 0.45, "_SpecularMin": 0.997, "_SpecularMax": 0.9995,
        "_CrestFoam": 0.3, "_FoamMaxDepth": 0.7, "_FoamScale": 0.8})"},
      {"magic", R"({
        "waves": [
          {"amplitude": 0.11, "wavelength": 3.4, "direction": [1, 0.3], "omega": 1},
          {"amplitude": 0.1, "wavelength": 2.7, "direction": [-0.7, 0.8], "omega": 0.8},
          {"amplitude": 0.08, "wavelength": 2.3, "direction": [-0.2, -1], "omega": 1.2}],
        "wave_shape": "triangle", "_WavePulse": 0.7,
        "_RampTex": "builtin:ramp_magic", "_Emission": 0.3, "_RefractionAmount": 0.2, "_RefractionSplit": 0.6, "_ReflectionAmount": 0.15,
        "_Sparkle": 3, "_SpecularIntensity": 0.5, "foam_style": "outline", "_FoamFlicker": 0.3, "_FoamColor": "#d8fff4"})"},
      {"toon", R"({
        "_RampTex": "builtin:ramp_toon", "_RefractionAmount": 0.22, "_ReflectionAmount": 0.08,
        "_SpecularMin": 0.996, "_SpecularMax": 0.996})"},
      {"painted", R"({
        "_RampTex": "builtin:ramp_painted", "_NoiseTex": "builtin:brush", "_NoiseScale": 0.004, "_FoamNoiseTex": "builtin:brush", "_FoamScale": 0.25,
        "_RefractionAmount": 0.2, "_RefractionPosterize": 5, "_ReflectionAmount": 0.15, "_SpecularNoise": 1, "_SpecularMin": 0.98,
        "_SpecularColor": "#fff0c0", "_CrestFoam": 0.3, "_FoamColor": "#fff8e8"})"},
      {"cyberpunk", R"({
        "_RampTex": "builtin:ramp_cyberpunk", "_Emission": 0.25, "_RefractionAmount": 0.25, "_RefractionSplit": 1, "_RefractionPixelate": 120,
        "_ReflectionAmount": 0.35, "_Outline": 0.9, "_OutlineColor": "#30f0ff", "_OutlineSpacing": 0.08, "_SpecularColor": "#ff90e0",
        "foam_style": "outline", "_FoamColor": "#60ffff", "_FoamFlicker": 0.4, "_FoamWobble": 0, "_FoamMaxDepth": 0.15})"},
      // The sum has a period of 4 m along x and z: `direction` is each wave's integer number of cycles per
      // tile.
      {"pool", R"({
        "waves": [
          {"amplitude": 0.014, "wavelength": 0.9701425, "direction": [4, 1], "phase": 0.3},
          {"amplitude": 0.0105, "wavelength": 0.7427814, "direction": [-2, 5], "phase": 2.1},
          {"amplitude": 0.009, "wavelength": 0.624695, "direction": [4, 5], "phase": 4.4},
          {"amplitude": 0.007, "wavelength": 0.5252257, "direction": [-7, 3], "phase": 1.2},
          {"amplitude": 0.0054, "wavelength": 0.4417261, "direction": [1, -9], "phase": 5.5},
          {"amplitude": 0.004, "wavelength": 0.3885143, "direction": [-9, -5], "phase": 3.0},
          {"amplitude": 0.0028, "wavelength": 0.3276928, "direction": [10, -7], "phase": 0.8},
          {"amplitude": 0.0016, "wavelength": 0.2626129, "direction": [6, 14], "phase": 3.9}],
        "_RampTex": "builtin:ramp_pool", "_RefractionAmount": 0.8, "_RefractionStrength": 0.035, "_ReflectionAmount": 0.3,
        "_SpecularMin": 0.998, "_SpecularMax": 0.9995, "foam_style": "soft", "_FoamMinDepth": 0, "_FoamMaxDepth": 0.08})"},
      {"mobile", R"({
        "normals": "vertex", "resolution_scale": 0.5, "USE_REFRACTION": false, "foam_style": "soft", "_CrestFoam": 0, "_FoamSmoothing": 0})"},
  };
}

}  // namespace squall
