#include <gmock/gmock.h>

#include <functional>

#include "effects/water/water.h"
#include "support/oracle.h"
#include "support/workspace.h"

namespace squall::test {
namespace {

using namespace oracle;

constexpr const char* kWaveScene = R"({"materials": {"w": {"effect": "water"}},
  "objects": {"pond": {"mesh": "plane", "material": "w", "position": [0, 2, 0]},
              "raft": {"position": [1, 3, 0], "floats_on": "pond", "enabled": false}}})";

std::vector<Vec3> sample_surface(const std::string& settings, float time, const std::vector<Vec2>& points) {
  const Scene scene = Workspace().load_scene(kWaveScene, {"materials.w=" + settings});
  return sample_waves(WaterBody::find(scene)->water->get_wave_field(time), points);
}

double get_height(const std::string& settings, float time, Vec2 point) {
  return sample_surface(settings, time, {point})[0].x;
}

TEST(Waves, HeightsMatchFormulas) {
  EXPECT_NEAR(
      get_height(R"({"_NoiseTex": "builtin:white", "_NoiseAmplitude": 0.5, "_WaveSpeed": 2})", 3, {1.5F, -2}),
      0.5 * (0.2 * std::sin(1.5 + 6) + 0.15 * std::sin(-2.6 + 4.2)), 1e-6);
  const double k = 2 * pi / 0.05;
  EXPECT_NEAR(
      get_height(
          R"({"waves": [{"amplitude": 0.3, "wavelength": 2, "direction": [3, 4], "omega": 1.5, "phase": 1}, {"amplitude": 0.1, "wavelength": 0.05}]})",
          3, {1.5F, -2}),
      0.3 * std::sin(pi * (0.9 - 1.6) - 4.5 + 1) +
          0.1 * std::sin(1.5 * k - 3 * std::sqrt(9.81 * k + 7.28e-5 * k * k * k)),
      1e-5);
  EXPECT_EQ(get_height(R"({"waves": []})", 3, {1, 2}), 0);

  const std::string single_wave = R"({"waves": [{"amplitude": 1, "wavelength": 8, "omega": 1}], )";
  EXPECT_NEAR(get_height(single_wave + R"("wave_shape": "triangle"})", 0, {1, 0}), 0.5, 1e-6);
  EXPECT_NEAR(get_height(single_wave + R"("wave_shape": "sawtooth"})", 0, {3, 0}), 0.75, 1e-6);
  EXPECT_NEAR(get_height(single_wave + R"("_WavePulse": 0.5})", 2, {0, 0}),
              std::sin(-2 - 0.5 * (1 - std::cos(2))), 1e-6);
}

constexpr float kStep = 1.0F / 512;
constexpr float kSlopeTime = 1.5F;

// At 1000 points within 2 m of the origin, expects the analytic slope to be within `tolerance` of the central
// difference of the height. Points for which `is_differentiable` is false are replaced by others.
void expect_slopes(
    const std::string& settings, double tolerance,
    const std::function<bool(dvec2)>& is_differentiable = [](dvec2) { return true; }) {
  Random random(1);
  std::vector<Vec2> points;
  while (points.size() < 5000) {
    // Multiples of kStep, so that the neighbors are exact.
    const Vec2 center = glm::floor(Vec2{random(-1024, 1024), random(-1024, 1024)}) * kStep;
    if (!is_differentiable(center)) continue;
    for (const Vec2 offset : {Vec2(0, 0), Vec2(1, 0), Vec2(-1, 0), Vec2(0, 1), Vec2(0, -1)}) {
      points.push_back(center + kStep * offset);
    }
  }
  const std::vector<Vec3> samples = sample_surface(settings, kSlopeTime, points);
  double max_slope = 0;
  double worst = 0;
  for (std::size_t i = 0; i < samples.size(); i += 5) {
    const dvec2 slope(samples[i].y, samples[i].z);
    const dvec2 difference(samples[i + 1].x - samples[i + 2].x, samples[i + 3].x - samples[i + 4].x);
    worst = std::max(worst, glm::distance(slope, difference / (2.0 * kStep)));
    max_slope = std::max(max_slope, glm::length(slope));
  }
  EXPECT_LE(worst, tolerance) << settings;
  EXPECT_GT(max_slope, 0.1) << settings;
}

// A central difference has a truncation error of at most sum(amplitude * wavenumber³) * kStep² / 6, which is
// 7e-5 for the pool, the steepest case. It also divides the rounding error of a height, about 1e-7, by
// kStep, which gives 5e-5 per axis.
constexpr double kSmoothTolerance = 2e-4;

TEST(Waves, SineSlopesMatchFiniteDifferences) {
  expect_slopes(R"({"_NoiseTex": "builtin:white"})", kSmoothTolerance);
  expect_slopes(R"({"preset": "pool"})", kSmoothTolerance);
  expect_slopes(R"({"preset": "ocean"})", kSmoothTolerance);
}

TEST(Waves, NoiseSlopesMatchFiniteDifferences) {
  // Away from the border, bilinear filtering of this texture is linear in x and z, so its one-texel central
  // difference is exact. The offset moves the sampled area to the middle of the texture.
  const Workspace directory;
  const Path file = directory.write_image("linear.exr", Image::generate({16, 16}, [](int x, int y) {
                                            return Vec4(static_cast<float>(x + 2 * y) / 32);
                                          }));
  expect_slopes(
      fmt::format(R"({{"_NoiseTex": {{"file": {}, "offset": [0.5, 0.5]}}}})", to_json_text(file.string())),
      kSmoothTolerance);

  // For other textures the slope is smoothed on purpose: it deviates by a fraction of the second difference.
  expect_slopes("{}", 0.004);
}

TEST(Waves, PiecewiseLinearSlopesMatchFiniteDifferencesAwayFromCorners) {
  // The corners of both shapes are at multiples of a quarter wavelength, 0.3 m, along the direction.
  const auto is_away_from_corners = [](dvec2 xz) {
    return std::abs(std::remainder(glm::dot(xz, dvec2(0.6, 0.8)), 0.3)) > kStep;
  };
  for (const char* shape : {"triangle", "sawtooth"}) {
    expect_slopes(fmt::format(R"({{"wave_shape": "{}", "waves": [{}]}})", shape,
                              R"({"amplitude": 0.1, "wavelength": 1.2, "direction": [3, 4], "omega": 0})"),
                  kSmoothTolerance, is_away_from_corners);
  }
}

TEST(Waves, RippleSlopesMatchFiniteDifferences) {
  // At the edges of the ring the second derivative jumps by 8 * amplitude / half_width² = 0.8, which adds up
  // to 0.8 * kStep / 4 to a central difference.
  expect_slopes(R"({"waves": [], "ripples": [{"position": [0.2, 0], "strength": 0.1}]})",
                kSmoothTolerance + 0.8 * kStep / 4);
}

TEST(Waves, RippleExpandsAtSpeedAndEndsAtRadius) {
  const std::string ripple =
      R"({"waves": [], "ripples": [{"position": [1, 1], "start": 2, "speed": 0.5, "radius": 4, "strength": 0.1}]})";
  EXPECT_EQ(get_height(ripple, 1.9F, {1, 1}), 0);
  EXPECT_NEAR(get_height(ripple, 6, {1, 3}), 0.1 / 4, 1e-6);
  EXPECT_NEAR(get_height(ripple, 6, {-1, 1}), 0.1 / 4, 1e-6);
  EXPECT_EQ(get_height(ripple, 6, {1, 4}), 0);
  EXPECT_EQ(get_height(ripple, 10, {1, 5}), 0);
}

Mat4 get_raft_transform(const std::string& water, double time, StringList overrides = {}) {
  overrides.insert(overrides.end(),
                   {"objects.raft.enabled=true", "materials.w=" + water, fmt::format("time={}", time)});
  return Workspace().load_scene(kWaveScene, overrides).objects.at(1).parts[0].surface.transform;
}

TEST(Buoyancy, MatchesDampedSpring) {
  // Integrates y'' = -w² (y - 2) - 2 z w y' in small steps, from rest at y = 3.
  double y = 3;
  double velocity = 0;
  for (int step = 0; step <= 300'000; ++step) {
    if (step % 25'000 == 0) {
      EXPECT_NEAR(get_raft_transform(R"({"waves": []})", step * 1e-5)[3].y, y, 1e-3) << step;
    }
    velocity += 1e-5 * (-4 * pi * pi * (y - 2) - 2 * pi * velocity);
    y += 1e-5 * velocity;
  }
  EXPECT_EQ(get_raft_transform(R"({"waves": []})", 3600, {"objects.raft.float_height=0.25"})[3],
            Vec4(1, 2.25F, 0, 1));
}

TEST(Buoyancy, FollowsLowFrequencyWavesAndAttenuatesHighFrequencies) {
  const std::string swell = R"({"waves": [{"amplitude": 1, "wavelength": 40, "omega": 0.05}]})";
  const double angle = 2 * pi / 40 - 0.05 * 50;
  const Mat4 pose = get_raft_transform(swell, 50);
  EXPECT_NEAR(pose[3].y, 2 + std::sin(angle), 0.01);
  EXPECT_NEAR(pose[0].y / pose[0].x, 2 * pi / 40 * std::cos(angle), 0.002);
  EXPECT_NEAR(get_raft_transform(R"({"waves": [{"amplitude": 1, "wavelength": 40, "omega": 40}]})", 50)[3].y,
              2, 0.04);
}

TEST(Buoyancy, RejectsTargetWithoutWater) {
  EXPECT_THAT(
      Workspace().get_scene_error(kWaveScene, {"objects.raft.enabled=true", "objects.raft.floats_on=pnod"}),
      testing::HasSubstr("did you mean pond?"));
  EXPECT_THAT(
      Workspace().get_scene_error(kWaveScene, {"objects.raft.enabled=true", "materials.w.effect=lit"}),
      testing::HasSubstr("has no water material"));
}

}  // namespace
}  // namespace squall::test
