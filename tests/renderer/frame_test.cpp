#include <gmock/gmock.h>

#include "renderer/build_frame.h"
#include "support/backdrop.h"
#include "support/oracle.h"

namespace squall::test {
namespace {

using namespace oracle;
using testing::ElementsAre;

StringList get_draw_names(const Scene& scene) {
  StringList names;
  for (const Pass& pass : build_frame(scene).passes) {
    if (const auto* drawing = std::get_if<DrawPass>(&pass)) {
      for (const DrawCall& draw : drawing->draws) names.push_back(draw.name);
    }
  }
  return names;
}

TEST(BuildFrame, SortsByQueueThenDistanceThenName) {
  const Scene scene = Workspace().load_scene(R"({
    "materials": {"solid": {}, "glass": {"queue": 3000}, "early": {"queue": 1}},
    "layers": {"a_drops": {"effect": "lens_drops"}, "rain": {"effect": "rain_curtain"}, "off": {"effect": "lens_drops", "enabled": false}},
    "objects": {"a_near": {"material": "glass", "position": [0, 0, 2]}, "z_far": {"material": "glass", "position": [0, 0, 9]},
                "y": {"material": "solid", "position": [0, 0, 2]}, "x": {"material": ["solid", "early"], "position": [0, 0, 9]},
                "behind": {"position": [0, 0, -9]}, "hidden": {"position": [0, 0, 3], "enabled": false}}})");
  EXPECT_THAT(get_draw_names(scene), ElementsAre("x", "x", "y", "sky", "z_far", "a_near", "rain", "a_drops"));
}

// A wall at 4 m that covers the left half plus a quarter of a pixel, behind a full-screen transparent quad.
constexpr const char* kWall =
    R"({"image": {"size": [4, 2]}, "camera": {"ortho_size": 1, "far": 50}, "sky": {"color": [0, 0, 0]},
  "materials": {"wall": {"effect": "unlit"}, "glass": {"effect": "unlit", "queue": 3000, "_Color": [0, 0, 0], "blend": ["One", "One"], "color_mask": "rgb"}},
  "objects": {"wall": {"mesh": "quad", "material": "wall", "position": [-1.75, 0, 4], "scale": 4},
              "glass": {"mesh": "quad", "material": "glass", "position": [0, 0, 1], "scale": 9}}})";

TEST(BuildFrame, SupersamplingAveragesInLinearLight) {
  const Image image = Workspace().render(kWall, {"image.supersample=4"});
  EXPECT_EQ(image.at(1, 0).r, 1);
  EXPECT_EQ(image.at(2, 1).r, 0.25F);
  EXPECT_EQ(image.at(3, 0).r, 0);
}

TEST(BuildFrame, DepthAndNormalAovsExcludeTransparentQueues) {
  const Scene scene = Workspace().load_scene(kWall, {"image.supersample=2"});
  const Image depth = render(scene, {Aov::Kind::kDepth});
  EXPECT_NEAR(depth.at(0, 0).r, 4, 1e-5);
  EXPECT_EQ(depth.at(3, 0).r, 50);
  EXPECT_NEAR(
      render(Workspace().load_scene(kWall, {"camera.ortho_size=null"}), {Aov::Kind::kDepth}).at(1, 0).r, 4,
      1e-5);
  const Image normal = render(scene, {Aov::Kind::kNormal});
  EXPECT_EQ(normal.at(0, 0), Vec4(0, 0, -1, 1));
  EXPECT_EQ(normal.at(3, 0), Vec4(0));
}

TEST(BuildFrame, OverdrawCountsFragments) {
  const Image overdraw =
      render(Workspace().load_scene(kWall, {"layers.d.effect=lens_drops", "image.hdr=false"}),
             {Aov::Kind::kOverdraw});
  EXPECT_EQ(overdraw.at(0, 0).r, 3);
  EXPECT_EQ(overdraw.at(3, 0).r, 2);
}

TEST(BuildFrame, LayerCoverageMatchesWhiteOnBlackRender) {
  const Scene scene = Workspace().load_scene(
      R"({"image": {"size": [200, 100]}, "camera": {"position": [0, 5, 0]}, "sky": {"color": [0, 0, 0]},
                                            "layers": {"r": {"effect": "rain_curtain"}}})");
  const double coverage = compute_mean(render(scene, {Aov::Kind::kCoverage, "r"}));
  EXPECT_NEAR(coverage, compute_mean(render(scene)), 1e-8);
  EXPECT_GT(coverage, 0.005);
}

TEST(BuildFrame, BackdropIsExactWithSupersampling) {
  const Image image = Random(1).image({67, 33});
  EXPECT_EQ(compute_max_difference(render(make_scene_with_backdrop(image, "{}")), image), 0);
  EXPECT_EQ(
      compute_max_difference(render(make_scene_with_backdrop(image, "{}", {"image.supersample=2"})), image),
      0);
}

TEST(BuildFrame, FogClipCullsFarObjectsWithoutVisibleEdge) {
  const std::string json =
      R"({"image": {"size": [160, 90]}, "camera": {"position": [0, 2, 0]}, "sky": {"color": "#8591a1"},
    "fog": {"color": "#8591a1", "start": 8, "end": 21, "clip": true},
    "objects": {"ground": {"mesh": "plane", "scale": 50}, "near": {"position": [2, 1, 9]}, "far": {"position": [0, 2, 30], "scale": 9}}})";
  const Workspace directory;
  EXPECT_THAT(get_draw_names(directory.load_scene(json)), ElementsAre("ground", "near"));
  EXPECT_THAT(get_draw_names(directory.load_scene(json, {"fog.clip=false"})),
              ElementsAre("far", "ground", "near"));
  // The fog distance depends on the far plane, by up to near / (end - start) of the fog's range.
  EXPECT_LT(compute_max_difference(directory.render(json), directory.render(json, {"fog.clip=false"})),
            0.3 / 13);

  // The first row of ground is at an eye depth of 20.8 m.
  const Image clipped = directory.render(json);
  EXPECT_EQ(clipped.at(5, 51), clipped.at(5, 0));
  EXPECT_NE(clipped.at(5, 52), clipped.at(5, 0));
  EXPECT_LT(compute_max_difference(clipped.at(5, 52), clipped.at(5, 0)), 0.015);
}

}  // namespace
}  // namespace squall::test
