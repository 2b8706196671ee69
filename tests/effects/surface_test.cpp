#include <gtest/gtest.h>

#include "support/oracle.h"
#include "support/workspace.h"

namespace squall::test {
namespace {

using namespace oracle;

// A top-down view of a plane.
constexpr const char* kGroundScene = R"({"image": {"size": [8, 8], "color_space": "gamma"},
  "camera": {"position": [0, 9, 0], "rotation": [90, 0, 0], "ortho_size": 1},
  "sun": {"direction": [0, -2, 0], "color": [1, 0.5, 0.25], "intensity": 2}, "ambient": [0.1, 0.2, 0.3],
  "materials": {"m": {"effect": "lit", "_Color": [0.5, 0.4, 0.2, 0.7]}},
  "objects": {"o": {"mesh": "plane", "material": "m"}}})";

Vec4 render_ground_color(const StringList& overrides) {
  return Workspace().render(kGroundScene, overrides).at(3, 3);
}

TEST(Lit, IsAlbedoTimesAmbientPlusSun) {
  EXPECT_COLOR(render_ground_color({}), dvec4(0.5 * 2.1, 0.4 * 1.2, 0.2 * 0.8, 0.7), 1e-6);
  EXPECT_COLOR(render_ground_color({"objects.o.rotation=[60,0,0]"}),
               dvec4(0.5 * 1.1, 0.4 * 0.7, 0.2 * 0.55, 0.7), 1e-6);
  EXPECT_COLOR(render_ground_color({"sun.direction=[0,1,0]"}), dvec4(0.05, 0.08, 0.06, 0.7), 1e-6);
  EXPECT_COLOR(render_ground_color({"sun.intensity=0", "materials.m._EmissionColor=[1,2,3]"}),
               dvec4(1.05, 2.08, 3.06, 0.7), 1e-6);
}

TEST(Lit, AmbientGradientIsInterpolatedByNormal) {
  EXPECT_COLOR(render_ground_color({"sun.intensity=0", "objects.o.rotation=[60,0,0]",
                                    R"(ambient={"sky": [1,0,0], "equator": [0,1,0], "ground": [0,0,1]})"}),
               dvec4(0.25, 0.2, 0, 0.7), 1e-6);
}

TEST(Lit, NormalsAreCorrectUnderNonUniformNegativeScale) {
  const Workspace directory;
  const Scene scene =
      directory.load_scene(kGroundScene, {"objects.o.mesh=sphere", "objects.o.scale=[-4,1,4]"});
  // The pixel shows (x, z) = (0.875, 0.125) on the ellipsoid x²/4 + y²/0.25 + z²/4 = 1.
  const double y = 0.5 * std::sqrt(1 - (0.875 * 0.875 + 0.125 * 0.125) / 4);
  EXPECT_COLOR(render(scene, {Aov::Kind::kNormal}).at(7, 3),
               dvec4(glm::normalize(dvec3(0.875 / 4, y / 0.25, 0.125 / 4)), 1), 0.002);
}

TEST(Unlit, LinearColorSpaceDecodesRgbButNotAlpha) {
  EXPECT_COLOR(render_ground_color({"image.color_space=linear",
                                    R"(materials.m={"effect": "unlit", "_Color": [0.5, 0.02, 2, 0.5]})"}),
               dvec4(decode_srgb(0.5), 0.02 / 12.92, std::pow(2, 2.2), 0.5), 2e-6);
}

TEST(Lit, SnowCoverScalesWithNormalY) {
  const StringList snowy{"sun.intensity=0", "ambient=[1,1,1]", "materials.m._SnowTex=builtin:white",
                         "weather.snow_cover=0.5"};
  for (const auto& [tilt, heavy, weight] :
       {std::tuple{0, 1.0, 0.5}, {60, 1.0, 0.25}, {60, 3.0, 0.75}, {0, 9.0, 1.0}}) {
    StringList overrides = snowy;
    overrides.insert(overrides.end(), {fmt::format("objects.o.rotation=[{},0,0]", tilt),
                                       fmt::format("materials.m._SnowHeavy={}", heavy)});
    EXPECT_COLOR(render_ground_color(overrides),
                 glm::mix(dvec4(0.5, 0.4, 0.2, 0.7), dvec4(1, 1, 1, 0.7), weight), 1e-6);
  }
}

TEST(Lit, SnowMaskIsMappedInWorldSpace) {
  const Workspace directory;
  const Image plane = directory.render(kGroundScene, {"weather.snow_cover=1"});
  const Image roof = directory.render(
      kGroundScene,
      {"weather.snow_cover=1",
       R"(objects.o={"mesh": "cube", "position": [1, 2, 0], "rotation": [0, 30, 0], "scale": [9, 1, 7]})"});
  EXPECT_LE(compute_max_difference(plane, roof), 1e-3);
  EXPECT_GT(compute_max_difference(plane.at(0, 0), plane.at(7, 7)), 0.02);
}

}  // namespace
}  // namespace squall::test
