#include <gtest/gtest.h>

#include <algorithm>

#include "support/oracle.h"
#include "support/workspace.h"

namespace squall::test {
namespace {

using namespace oracle;

// A top-down view, at 100 pixels per meter, of flat black water with all features disabled, over a gray
// floor.
constexpr const char* kFlatWaterScene =
    R"({"image": {"size": [400, 8], "color_space": "gamma"}, "sky": {"color": [0.2, 0.4, 0.8]},
  "camera": {"position": [0, 5, 0], "rotation": [90, 0, 0], "ortho_size": 0.04, "far": 20},
  "materials": {"gray": {"effect": "unlit", "_Color": [0.5, 0.5, 0.5]}, "red": {"effect": "unlit", "_Color": [1, 0, 0]},
                "w": {"effect": "water", "waves": [], "_RampTex": [[0, [0, 0, 0]]], "_ReflectionAmount": 0,
                      "USE_FOAM": false, "USE_SPECULAR": false, "USE_REFRACTION": false}},
  "objects": {"floor": {"mesh": "plane", "material": "gray", "position": [0, -2, 0], "scale": 4},
              "water": {"mesh": "plane", "subdivisions": 100, "material": "w"}}})";

class WaterShading : public testing::Test {
 protected:
  WaterShading() {
    directory.write_image("half.exr", Image::generate({1, 1}, [](int, int) { return Vec4(0.5F); }));
  }

  Image render_top_view(const std::string& settings, StringList overrides = {}) const {
    overrides.push_back("materials.w=" + settings);
    return directory.render(kFlatWaterScene, overrides);
  }

  // Renders a perspective view of waves, with a red post standing in the water.
  Image render_waves(const std::string& settings, StringList overrides = {}) const {
    overrides.insert(
        overrides.begin(),
        {"image.size=[240,136]",
         R"(camera={"position": [0, 2, -4], "look_at": [0, 0, 0], "ortho_size": null})",
         R"(materials.w={"waves": [{"amplitude": 0.1, "wavelength": 1.3, "direction": [1, 1]}]})",
         R"(objects.post={"mesh": "cylinder", "material": "red", "position": [0, 1.2, -1], "scale": [0.5, 1, 0.5]})"});
    return render_top_view(settings, overrides);
  }

  // Returns the width of the foam, in meters, on a shore with a slope of 1/4 that meets the water at x = 0.
  double measure_foam_width(const std::string& settings) const {
    const Image image = render_top_view(
        settings, {"materials.w.USE_FOAM=true", "materials.w._FoamNoiseTex=half.exr",
                   R"(objects.floor={"position": [0, 0, 0], "rotation": [0, 0, 14.036243]})"});
    double width = 0;
    for (int x = 0; x < 200; ++x) width += image.at(x, 4).r / 100;
    return width;
  }

  Workspace directory;
};

TEST_F(WaterShading, RampIsIndexedByFresnelOfAnalyticNormal) {
  const std::string wave =
      R"({"_RampTex": [[0, [0, 0, 0]], [1, [1, 1, 1]]], "waves": [{"amplitude": 0.4, "wavelength": 2}], "normals": ")";
  // The Fresnel term changes by up to 1.4 per meter, and a pixel is up to 0.05 m from the center of its
  // triangle.
  for (const auto& [normals, tolerance] : {std::pair{"pixel", 6e-4}, {"vertex", 0.01}, {"flat", 0.07}}) {
    const Image image = render_top_view(wave + normals + "\"}");
    for (int x = 0; x < 400; ++x) {
      ASSERT_NEAR(image.at(x, 4).r, 1 - 1 / std::hypot(1, 0.4 * pi * std::cos(pi * (x - 199.5) / 100)),
                  tolerance)
          << normals << " at " << x;
    }
  }
}

TEST_F(WaterShading, EachTermMatchesFormula) {
  // The view is 60 degrees from the vertical, so the Fresnel term is 0.5.
  const StringList slanted{"camera.position=[0,2,-3.4641]", "camera.rotation=[30,0,0]",
                           "sun.direction=[0,-0.5,-0.8660254]"};
  const auto render_color = [&](const std::string& settings) {
    return Vec4(Vec3(render_top_view(settings, slanted).at(200, 4)), 0);
  };
  EXPECT_COLOR(
      render_color(
          R"({"_RampTex": {"hard": true, "stops": [[0, "#ff0000"], [0.45, [0, 0.4, 0]], [0.55, "#0000ff"]]}, "_Emission": 1})"),
      dvec4(0, 0.8, 0, 0), 1e-5);
  EXPECT_COLOR(
      render_color(R"({"USE_REFRACTION": true, "_RefractionAmount": 0.4, "_RefractionContrast": 2})"),
      dvec4(0.1, 0.1, 0.1, 0), 1e-5);
  EXPECT_COLOR(render_color(R"({"_ReflectionAmount": 0.5, "_ReflectionTint": [1, 0, 0, 0.5]})"),
               dvec4(0.6, 0.2, 0.4, 0) / 4.0, 1e-5);
  EXPECT_COLOR(
      render_color(
          R"({"USE_SPECULAR": true, "_SpecularMin": 0.9, "_SpecularMax": 1.3, "_SpecularIntensity": 2, "_SpecularColor": [1, 0.5, 0]})"),
      dvec4(2, 1, 0, 0) * smoothstep(0.9, 1.3, 1), 1e-5);
  EXPECT_COLOR(render_color(R"({"_RampTex": [[0, [0, 0, 0, 0.5]]], "_WaterTransparency": 0.4})"),
               dvec4(0.4, 0.4, 0.4, 0), 1e-5);
  EXPECT_COLOR(render_color(R"({"USE_REFRACTION": true, "lod_distance": 3})"), dvec4(0), 0);
}

TEST_F(WaterShading, ShoreFoamWidthMatchesSlope) {
  // The foam thickness is 0.5 at a depth of 0.2 m, which is 0.8 m from the shore.
  EXPECT_NEAR(measure_foam_width("{}"), 0.8, 0.003);
  EXPECT_NEAR(measure_foam_width(R"({"_DepthBias": 0.1})"), 0.4, 0.003);
  EXPECT_NEAR(measure_foam_width(R"({"foam_style": "soft"})"), 0.8 * 0.5, 0.003);
  EXPECT_NEAR(measure_foam_width(R"({"foam_style": "outline", "_FoamMaxDepth": 0.15})"), 0.4, 0.003);
  EXPECT_NEAR(measure_foam_width(R"({"_FoamSmoothing": 0.3, "half_depth": true})"), 0.8, 0.003);
}

TEST_F(WaterShading, FoamCoversCrestsAndPastWakePath) {
  const StringList foam_overrides{"materials.w.USE_FOAM=true", "materials.w._FoamNoiseTex=half.exr"};
  const Image crests = render_top_view(
      R"({"_CrestFoam": 0.8, "waves": [{"amplitude": 0.1, "wavelength": 2}]})", foam_overrides);
  EXPECT_EQ(crests.at(250, 4).r, 1);
  EXPECT_EQ(crests.at(150, 4).r, 0);

  const auto render_wake = [&](double time, int x) {
    return render_top_view(R"({"foam_style": "soft", "_WakeWidth": 0.2, "wake": [[0, -2, 0], [4, 2, 0]]})",
                           {foam_overrides[0], foam_overrides[1], fmt::format("time={}", time)})
        .at(x, 4)
        .r;
  };
  EXPECT_EQ(render_wake(2, 230), 0);
  EXPECT_GT(render_wake(2, 170), render_wake(2, 30));
  EXPECT_GT(render_wake(2, 30), 0);
  EXPECT_EQ(render_wake(9, 170), 0);
}

TEST_F(WaterShading, RefractionRejectsForegroundGeometry) {
  const Image unrefracted = render_waves("{}");
  for (const auto& [styling, max_excess] : {std::pair{"_RefractionSplit=0", 0.0},
                                            {"_RefractionSplit=1", 0.1},
                                            {"_RefractionPixelate=12", 0.0},
                                            {"resolution_scale=0.25", 0.0}}) {
    const Image refracted =
        render_waves(R"({"USE_REFRACTION": true, "_RefractionAmount": 1, "_RefractionStrength": 0.3})",
                     {std::string("materials.w.") + styling});
    int water_pixel_count = 0;
    for_each_pixel(unrefracted.size(), [&](int x, int y) {
      if (unrefracted.at(x, y).r != 0) return;
      ++water_pixel_count;
      // Only the post has more red than green. With a split, red may come from the floor (0.5) and green from
      // the sky (0.4).
      ASSERT_LE(refracted.at(x, y).r - refracted.at(x, y).g, max_excess + 1e-6)
          << styling << " at " << x << ", " << y;
    });
    EXPECT_GT(water_pixel_count, 10'000);
  }
}

TEST_F(WaterShading, RefractionOffsetIsProportionalToNormal) {
  // At x = 0 the slope is 0.2 pi, which shifts the sample by 40 pixels to the left, to the edge of the red
  // patch.
  const Image image = render_top_view(
      R"({"USE_REFRACTION": true, "_RefractionAmount": 1, "_RefractionStrength": 0.1879637, "waves": [{"amplitude": 100, "wavelength": 1000}]})",
      {"objects.floor.position=[0,-9,0]",
       R"(objects.patch={"mesh": "plane", "material": "red", "position": [-5.4, -8, 0]})"});
  EXPECT_NEAR(image.at(199, 4).g, 0, 0.01);
  EXPECT_NEAR(image.at(200, 4).g, 0.5, 0.01);
}

TEST_F(WaterShading, DepthModesDifferWhereWavesOverlap) {
  // With a low camera and the far triangles drawn first, the waves overlap each other.
  const auto render_min_red = [&](const char* mode) {
    const Image image = render_waves(
        R"({"_WaterTransparency": 0.5})",
        {"camera.position=[0,0.4,-4]", "objects.water.rotation=[0,180,0]", "objects.post.enabled=false",
         "sky.color=[0.5,0.5,0.5]", fmt::format("materials.w.depth_mode={}", mode)});
    return std::ranges::min_element(image.pixels(), [](Vec4 a, Vec4 b) { return a.r < b.r; })->r;
  };
  EXPECT_EQ(render_min_red("prepass"), 0.25F);
  EXPECT_LT(render_min_red("write"), 0.1F);

  const StringList submerged_patch{
      R"(materials.red={"queue": 3000})",
      R"(objects.patch={"mesh": "plane", "material": "red", "position": [0, -1, 0]})"};
  EXPECT_EQ(render_top_view("{}", submerged_patch).at(9, 4).r, 0);
  EXPECT_EQ(render_top_view(R"({"depth_mode": "off"})", submerged_patch).at(9, 4).r, 1);
}

TEST_F(WaterShading, LowResolutionPreservesEdgesAndMeanColor) {
  const std::string ramp = R"({"_RampTex": [[0, [0, 0, 0]], [1, [0, 1, 1]]]})";
  const Image full = render_waves(ramp);
  for (const char* scale : {"materials.w.resolution_scale=0.5", "materials.w.resolution_scale=0.25"}) {
    const Image upsampled = render_waves(ramp, {scale});
    for_each_pixel(full.size(),
                   [&](int x, int y) { ASSERT_EQ(upsampled.at(x, y).r, full.at(x, y).r) << scale; });
    EXPECT_NEAR(compute_mean(upsampled, 1), compute_mean(full, 1), 0.005);
    EXPECT_GT(compute_max_difference(upsampled, full), 0.01);
  }
}

TEST_F(WaterShading, HeatHazeDistortsOnlyBelowConfiguredHeight) {
  const Image undistorted = render_waves("{}");
  const Image hazy =
      render_waves("{}", {R"(layers.h={"effect": "heat_haze", "_Height": 0.9, "_Strength": 0.1})"});
  const Image flat = render_waves("{}", {"materials.w.waves=[]"});
  EXPECT_EQ(
      compute_max_difference(flat, render_waves("{}", {"materials.w.waves=[]", "layers.h.effect=heat_haze"})),
      0);
  int changed_count = 0;
  for_each_pixel(undistorted.size(), [&](int x, int y) {
    if (hazy.at(x, y) == undistorted.at(x, y)) return;
    ++changed_count;
    // On the post, 3 m from the camera, a height of 0.9 m is at row 50.
    ASSERT_TRUE(undistorted.at(x, y).r == 1 && y > 48) << x << ", " << y;
  });
  EXPECT_GT(changed_count, 20);
}

TEST_F(WaterShading, UnderwaterAppliesDistanceFogOnlyBelowSurface) {
  const std::string layer =
      R"(layers.u={"effect": "underwater", "_Tint": [1, 0.5, 1], "_CausticsIntensity": 0, "_FogColor": [0, 0, 0.8], "_FogDensity": 0.5})";
  EXPECT_EQ(compute_max_difference(render_waves("{}"), render_waves("{}", {layer})), 0);

  // The floor is 1.2 m beyond the near plane. For a ray pointing straight down, the fog color is scaled by
  // 1/4.
  const double transmittance = std::exp(-0.5 * 1.2);
  EXPECT_COLOR(
      render_top_view("{}", {layer, "camera.position=[0,-0.5,0]"}).at(200, 4),
      dvec4(0.5 * transmittance, 0.25 * transmittance, 0.5 * transmittance + 0.2 * (1 - transmittance), 1),
      1e-5);

  const Scene half_submerged = directory.load_scene(
      kFlatWaterScene, {layer, R"(camera={"position": [0, 0, 0], "rotation": [0, 0, 0]})"});
  const Image coverage = render(half_submerged, {Aov::Kind::kCoverage, "u"});
  EXPECT_EQ(coverage.at(9, 3).r, 0);
  EXPECT_EQ(coverage.at(9, 4).r, 1);
}

}  // namespace
}  // namespace squall::test
