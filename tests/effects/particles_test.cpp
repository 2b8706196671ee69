// Particle counts and velocities are measured from rendered frames.
#include <gmock/gmock.h>

#include <algorithm>

#include "support/oracle.h"
#include "support/workspace.h"

namespace squall::test {
namespace {

using namespace oracle;

constexpr const char* kBlackScene =
    R"({"image": {"size": [160, 90]}, "time": 20, "sky": {"color": [0, 0, 0]}, "weather": {"wind": [0, 0]}})";

Image render_layer(const std::string& layer, StringList overrides = {}) {
  overrides.insert(overrides.begin(), "layers.p=" + layer);
  return Workspace().render(kBlackScene, overrides);
}

// Renders an orthographic side view of 1000x1000 pixels that is `height` meters high and contains all
// particles.
Image render_side_view(const std::string& layer, double height, double time, StringList overrides = {}) {
  overrides.insert(overrides.end(),
                   {"image.size=[1000,1000]",
                    fmt::format(R"(camera={{"ortho_size": {}, "near": -99, "far": 99}})", height / 2),
                    fmt::format("time={}", time)});
  return render_layer(layer, overrides);
}

// Returns the centroid of each 4-connected component of nonzero pixels.
std::vector<dvec2> find_centroids(Image image) {
  std::vector<dvec2> centroids;
  for_each_pixel(image.size(), [&](int x, int y) {
    dvec3 sum(0);
    for (std::vector<glm::ivec2> pending{{x, y}}; !pending.empty();) {
      const glm::ivec2 pixel = pending.back();
      pending.pop_back();
      if (pixel != glm::clamp(pixel, 0, image.size().width - 1) || image.at(pixel.x, pixel.y).r == 0)
        continue;
      sum += dvec3(pixel, 1);
      image.at(pixel.x, pixel.y).r = 0;
      pending.insert(
          pending.end(),
          {{pixel.x + 1, pixel.y}, {pixel.x - 1, pixel.y}, {pixel.x, pixel.y + 1}, {pixel.x, pixel.y - 1}});
    }
    if (sum.z > 0) centroids.push_back(dvec2(sum) / sum.z);
  });
  return centroids;
}

double get_max_norm(dvec2 v) { return std::max(std::abs(v.x), std::abs(v.y)); }

struct SideView {
  const char* layer;
  double height;      // In meters.
  double valid_size;  // Particles that leave a centered square of this size may wrap or respawn.
};

// Expects every particle to move by `displacement` (in meters, right and down) between `time` and
// `time + interval`. Coverage is sampled at pixel centers, so each centroid has an error of up to half a
// pixel per axis.
void expect_displacement(const SideView& view, double time, double interval, dvec2 displacement,
                         const StringList& overrides = {}) {
  const std::vector<dvec2> after =
      find_centroids(render_side_view(view.layer, view.height, time + interval, overrides));
  int checked_count = 0;
  for (const dvec2& start : find_centroids(render_side_view(view.layer, view.height, time, overrides))) {
    const dvec2 expected = start + displacement * 1000.0 / view.height;
    if (get_max_norm(expected - 500.0) > 500 * view.valid_size / view.height) continue;
    ++checked_count;
    const auto is_expected = [&](dvec2 centroid) { return get_max_norm(centroid - expected) <= 1; };
    EXPECT_TRUE(std::ranges::any_of(after, is_expected))
        << view.layer << " at " << time << " s, from " << start.x << ", " << start.y;
  }
  EXPECT_GT(checked_count, 100) << view.layer;
}

constexpr const char* kBoxDots =
    R"({"effect": "rain_box", "_MainTex": "builtin:white", "drop_length": [0.03, 0.03]})";
constexpr const char* kRainDots =
    R"({"effect": "rain_particles", "count": 200, "_MainTex": "builtin:white", "size": [0.02, 0.02]})";
constexpr const char* kFlakes = R"({"effect": "snowfall", "preset": "mobile", "_MainTex": "builtin:white"})";

TEST(Particles, CountMatchesConfiguration) {
  // The lower bounds allow for overlapping particles, and for rain_box quads that are viewed edge-on.
  EXPECT_THAT(find_centroids(render_side_view(kBoxDots, 14, 20)).size(),
              testing::AllOf(testing::Ge(230), testing::Le(250)));
  EXPECT_THAT(find_centroids(render_side_view(kRainDots, 9, 20)).size(),
              testing::AllOf(testing::Ge(196), testing::Le(200)));
  EXPECT_THAT(find_centroids(render_side_view(kFlakes, 50, 20)).size(),
              testing::AllOf(testing::Ge(220), testing::Le(225)));
  EXPECT_NEAR(static_cast<double>(
                  find_centroids(render_side_view(kFlakes, 50, 4, {"layers.p.prewarm=false"})).size()),
              4 * 15, 3);
  EXPECT_NEAR(
      static_cast<double>(find_centroids(render_side_view(kRainDots, 9, 20, {"weather.rain=0.45"})).size()),
      100, 15);
}

constexpr SideView kBoxView{kBoxDots, 14, 12.5};
constexpr SideView kRainView{kRainDots, 9, 7.5};
constexpr SideView kSnowView{kFlakes, 50, 24};

// Each particle moves by 50 pixels, so its velocity is checked to 2%.
TEST(Particles, FallAtConfiguredVelocityEvenAfterOneHour) {
  for (const double time : {20.0, 3600.0}) {
    expect_displacement(kBoxView, time, 0.7 / 23, {0, 0.7});
    expect_displacement(kRainView, time, 0.45 / 9, {0.3 * 0.45, 0.45},
                        {"weather.wind=[1,0]", "layers.p.speed_variation=0"});
    // Larger flakes can touch in one frame and not in the other, because they rotate.
    expect_displacement(kSnowView, time, 2.5 / 1.5, {0, 2.5},
                        {R"(layers.p={"size": [0.1, 0.1], "speed": [1.5, 1.5], "drift": 0, "sway": 0})"});
  }
}

TEST(Snowfall, SpeedsAreUniformInConfiguredRange) {
  // Flakes move by 3 to 9 pixels and are about 40 pixels apart, so each is paired with the nearest one.
  const std::vector<dvec2> after = find_centroids(render_side_view(kFlakes, 50, 20.2));
  std::vector<double> speeds;
  for (const dvec2& start : find_centroids(render_side_view(kFlakes, 50, 20))) {
    const dvec2 end = std::ranges::min(after, {}, [&](dvec2 point) { return glm::distance(point, start); });
    speeds.push_back((end.y - start.y) * 0.05 / 0.2);
  }
  std::ranges::sort(speeds);
  // The first and ninth deciles of [0.8, 2.2]. Half a pixel is 0.125 m/s.
  EXPECT_NEAR(speeds[speeds.size() / 10], 0.94, 0.2);
  EXPECT_NEAR(speeds[speeds.size() * 9 / 10], 2.06, 0.2);
}

TEST(Particles, WorldPositionIsIndependentOfCamera) {
  for (const SideView& view : {kRainView, kSnowView}) {
    const double shift = view.height / 20;
    expect_displacement(
        view, 20, 1e-6, {-shift, 0},
        {fmt::format(R"(camera.position={{"keys": [[20, [0,0,0]], [20.000001, [{},0,0]]]}})", shift)});
  }
}

TEST(RainBox, WrapsWithoutGapsAndRepeatsAfterAllVariants) {
  const double cycle = 13.0 / 23;
  for (int step = 0; step < 12; ++step) {
    std::array<int, 10> band_counts{};
    for (const dvec2& drop : find_centroids(render_side_view(kBoxDots, 13, 3600 + cycle * step / 11))) {
      ++band_counts[static_cast<int>(drop.y / 100)];
    }
    EXPECT_THAT(band_counts, testing::Each(testing::Ge(19))) << "of 25, at step " << step;
  }
  const auto render_cycle = [&](int cycles) {
    return render_layer(R"({"effect": "rain_box"})", {fmt::format("time={}", 5 + cycles * cycle)});
  };
  EXPECT_GT(compute_max_difference(render_cycle(0), render_cycle(1)), 0.05);
  EXPECT_GT(compute_max_difference(render_cycle(0), render_cycle(2)), 0.05);
  EXPECT_LT(compute_max_difference(render_cycle(0), render_cycle(3)), 0.002);
}

TEST(RainBox, SparsityReducesCoverage) {
  const char* box = R"({"effect": "rain_box", "drops": 5000})";
  EXPECT_LT(compute_mean(render_layer(box, {"layers.p.sparsity=5"})), 0.25 * compute_mean(render_layer(box)));
}

TEST(Weather, ParticlesAreVisibleLookingUpAndDown) {
  for (const char* effect : {"rain_box", "rain_particles", "snowfall"}) {
    const std::string layer = fmt::format(R"({{"effect": "{}"}})", effect);
    const double horizontal_mean = compute_mean(render_layer(layer));
    for (const char* rotation : {"camera.rotation=[90,0,0]", "camera.rotation=[-90,0,0]"}) {
      EXPECT_GT(compute_mean(render_layer(layer, {rotation})), 0.15 * horizontal_mean)
          << effect << " " << rotation;
    }
  }
}

TEST(Weather, AmountWindAndColorApplyToEveryRainLayer) {
  for (const char* effect : {"rain_curtain", "rain_sheet", "rain_box", "rain_particles"}) {
    const std::string layer = fmt::format(R"({{"effect": "{}"}})", effect);
    const Image full = render_layer(layer);
    EXPECT_EQ(compute_mean(render_layer(layer, {"weather.rain=0"})), 0) << effect;
    EXPECT_NEAR(compute_mean(render_layer(layer, {"weather.rain=0.5"})) / compute_mean(full), 0.5, 0.25)
        << effect;
    const Image green = render_layer(layer, {"weather.rain_color=[0,1,0]"});
    EXPECT_EQ(compute_mean(green, 0), 0) << effect;
    EXPECT_EQ(compute_mean(green, 1), compute_mean(full, 1)) << effect;

    // With wind toward +x, the image correlates more with itself shifted down and right than down and left.
    const Image windy = render_layer(layer, {"weather.wind=[2,0]", "image.size=[640,360]"});
    double correlation_difference = 0;
    for_each_pixel({630, 350}, [&](int x, int y) {
      correlation_difference += windy.at(x + 3, y).r * (windy.at(x + 6, y + 5).r - windy.at(x, y + 5).r);
    });
    EXPECT_GT(correlation_difference, 0) << effect;
  }
}

TEST(RainSheet, ScrollsAtConfiguredSpeedWithUnitOverdraw) {
  // In 0.1 s at two screen heights per second, the sheet moves by 18 of 90 rows.
  const Image before = render_layer(R"({"effect": "rain_sheet"})");
  const Image after = render_layer(R"({"effect": "rain_sheet"})", {"time=20.1"});
  for_each_pixel({160, 72},
                 [&](int x, int y) { ASSERT_NEAR(before.at(x, y).r, after.at(x, y + 18).r, 1e-4); });
  EXPECT_EQ(compute_mean(render(
                Workspace().load_scene(kBlackScene, {R"(layers.p={"effect": "rain_sheet", "density": 9})"}),
                {Aov::Kind::kOverdraw})),
            1);
}

TEST(Particles, CountAboveLimitIsRejected) {
  const Workspace directory;
  EXPECT_THAT(directory.get_scene_error(kBlackScene, {R"(layers.a={"effect": "snowfall", "rate": 1e9})"}),
              testing::HasSubstr("the limit is 5000000"));
  EXPECT_THAT(
      directory.get_scene_error(kBlackScene, {R"(layers.a={"effect": "rain_box", "drops": 3e6})",
                                              R"(layers.b={"effect": "rain_particles", "count": 3e6})"}),
      testing::HasSubstr("layers.b: the scene has 6000000 particles"));
}

TEST(Weather, SingleFrameMatchesSequenceFrame) {
  const Workspace directory;
  for (const std::string scene : {"thunderstorm", "snow", "night_rain", "lagoon"}) {
    const StringList common{
        "render", get_source_path("scenes/" + scene + ".json"),
        "--size", "160x90",
        "--set",  R"(camera.position={"keys": [[3599, [0, 3, -9]], [3601, [1, 4, -5]]]})"};
    const auto render = [&](StringList arguments) {
      arguments.insert(arguments.begin(), common.begin(), common.end());
      return directory.run(arguments).exit_code;
    };
    ASSERT_EQ(render({"--frames", "107998:108002", "-o", "#.exr"}), 0);
    ASSERT_EQ(render({"--time", "3600", "-o", "alone.exr"}), 0);
    EXPECT_TRUE(directory.read("108000.exr") == directory.read("alone.exr")) << scene;
    EXPECT_FALSE(directory.read("108001.exr") == directory.read("alone.exr")) << scene;
  }
}

}  // namespace
}  // namespace squall::test
