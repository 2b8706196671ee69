#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <numbers>

#include "effects/catalog.h"
#include "image/image_file.h"
#include "reference/caustics/bake.h"
#include "reference/caustics/fit.h"
#include "run_json.h"

namespace squall::test {
namespace {

using enum Statistic;
using testing::HasSubstr;

// The gain is a sinusoid with a wavelength of 0.25 m that translates at 0.5 m/s.
TEST(CausticStatistics, TranslatingSinusoidMatchesClosedForms) {
  constexpr int kSide = 128;
  const GainSource source = [](double time) {
    return std::make_shared<const Image>(Image::generate({kSide, kSide}, [&](int x, int y) {
      const double along = (0.6 * x + 0.8 * y) * 2 / kSide - 0.5 * time;
      return Vec4(static_cast<float>(y < 4 ? 1.25 : 1 + 0.5 * std::sin(2 * std::numbers::pi * along / 0.25)));
    }));
  };
  std::vector<Zone> zones(std::size_t{kSide} * kSide, Zone::kLit);
  std::fill_n(zones.begin(), 4 * kSide, Zone::kShadow);
  const auto values =
      CausticProfile::measure(source, {{0, zones}, {0.31, zones}}, 2.0F / kSide, Quantiles(512, 1)).values;
  EXPECT_NEAR(*values.at(kEnergy), 1, 0.002);
  EXPECT_NEAR(*values.at(kContrast), 0.5 / std::numbers::sqrt2, 0.002);
  EXPECT_NEAR(*values.at(kDarkFraction), std::acos(0.2) / std::numbers::pi, 0.005);
  EXPECT_NEAR(*values.at(kHistogramDistance), 1 / std::numbers::pi, 0.002);
  EXPECT_NEAR(*values.at(kCellSize), 0.25, 0.01);
  EXPECT_NEAR(*values.at(kHalfLife), 1000 * 0.25 / 6 / 0.5, 0.5);
  EXPECT_NEAR(*values.at(kDrift), 0.5, 0.03);
  EXPECT_NEAR(*values.at(kShadowLeak), 0.25 / (0.5 / std::numbers::pi), 0.02);
}

class FitRecovery : public testing::TestWithParam<const char*> {};

TEST_P(FitRecovery, RecoversKnownValues) {
  const Json known = Json::parse(GetParam());
  const Document scene(get_source_path("scenes/pool.json"),
                       {{"materials.light.mode", known["mode"].dump(), {}}}, get_effect_catalog());
  ReceiverRegion receiver(scene, {.region = Region{{-2, -2}, {0, 0}}, .texels = 64});
  const CausticFit fit =
      fit_caustics(receiver, receiver.get_shader_gain({{"materials.light", known.dump(), {}}}), {"light"});
  for (const Override& found : fit.overrides) {
    const Json expected = known.at(split(found.path, '.').back()).flatten();
    const Json actual = Json::parse(found.value).flatten();
    for (const auto& part : expected.items()) {
      EXPECT_NEAR(actual[part.key()].get<double>() / part.value().get<double>(), 1, 0.05)
          << found.path << " " << found.value;
    }
  }
  EXPECT_EQ(fit.overrides.size(), known.size() - 1);
}

INSTANTIATE_TEST_SUITE_P(
    Fit, FitRecovery,
    testing::Values(
        R"({"mode": "add", "_Scale": 0.7, "_Speed": 0.3, "_Intensity": 0.8, "_TintColor": [0.5, 0.8, 1, 1]})",
        R"({"mode": "add", "_Scale": 0.25, "_Speed": 0.05, "_Intensity": 2.2, "_TintColor": [1, 0.9, 0.7, 1]})",
        R"({"mode": "modulate", "_Scale": 1.1, "_Speed": 0.7, "_Intensity": 1.8, "_Base": 0.6, "_Gain": 2, "_TintColor": [0.8, 1, 0.9, 1]})"));

TEST(CausticsCommand, BakedFlipbookIsCloserThanScrollingShader) {
  const Workspace directory;
  const std::string pool = get_source_path("scenes/pool.json");
  const Json bake =
      run_json(directory, {"caustics", "bake", pool, "-o", "baked light/sheet.exr", "--frames", "64",
                           "--error", "4%", "--texels", "128", "--scene", "out/baked.json"});
  EXPECT_EQ(bake["tile"], 4);
  EXPECT_NEAR(bake["seam_in_space"], 1, 0.05);
  EXPECT_NEAR(bake["seam_in_time"], 1, 0.05);

  const Json before = run_json(
      directory, {"caustics", "compare", pool, "--texels", "128", "--limits", R"({"drift": 0.01})"}, 1);
  const Json after = run_json(directory, {"caustics", "compare", "out/baked.json", "--texels", "128"});
  EXPECT_THAT(before["verdict"], HasSubstr("far from real caustics"));
  EXPECT_THAT(before["messages"][0], HasSubstr("drift is"));
  EXPECT_THAT(after["verdict"], testing::Not(HasSubstr("drifts")));
  const Json& baked = after["statistics"];
  EXPECT_GT(before["statistics"]["histogram_distance"]["shader"],
            4 * baked["histogram_distance"]["shader"].get<double>());
  EXPECT_NEAR(baked["energy"]["shader"], 1, 0.02);
  EXPECT_LT(baked["drift"]["shader"], 2 * baked["drift"]["reference"].get<double>());
}

TEST(Bake, IsSeamlessForNonPeriodicWaves) {
  for (
      const char* waves :
      {R"(materials.water.waves=[{"amplitude": 0.02, "wavelength": 0.83, "direction": [3, 1]}, {"amplitude": 0.01, "wavelength": 0.61, "direction": [-1, 2]}])",
       R"(materials.water={"waves": null, "_WaveScale": 40, "_Amplitude1": 0.03, "_Amplitude2": 0.03, "_WavePulse": 0.5})"}) {
    const Scene scene = load_example_scene("pool", {}, {waves});
    const Bake bake = Bake::from_scene(
        scene, {.texels = 48, .frame_count = 24, .tile = 2.9F, .loop = 1.3F, .error = 0.005});
    EXPECT_GT(bake.waves.get_wave_vector_change(), 0.01);
    EXPECT_NEAR(bake.seam_in_space, 1, 0.1);
    EXPECT_NEAR(*bake.seam_in_time, 1, 0.1);
    EXPECT_NEAR(compute_mean(bake.sheet), 1, 0.005);
    const std::vector<Vec3> start = sample_waves(bake.waves.get_field(0), {{0.3F, 0.7F}});
    for (const Vec3& periodic_sample :
         sample_waves(bake.waves.get_field(1.3F), {{3.2F, 0.7F}, {0.3F, -2.2F}}))
      EXPECT_LT(glm::distance(periodic_sample, start[0]), 1e-4);
  }
}

TEST(CausticsCommand, TraceWritesRgbMapAndReportsStopReason) {
  const Workspace directory;
  const Json result = run_json(
      directory, {"caustics", "trace", get_source_path("scenes/pool.json"), "-o", "map.exr", "--region",
                  "-2,-2,2,1", "--texels", "40x30", "--error", "0.02", "--stderr", "error.exr"});
  EXPECT_LE(result["error"], 0.02);
  EXPECT_GT(result["photons"], 0);
  EXPECT_GT(result["seconds"], 0);
  EXPECT_EQ(result["stopped_by"], "error");
  const Bitmap map = read_image_file(directory / "map.exr").bitmap;
  EXPECT_EQ(map.channels(), (StringList{"R", "G", "B"}));
  EXPECT_EQ(map.size(), (Size{40, 30}));
  EXPECT_THAT(directory
                  .run({"caustics", "trace", get_source_path("scenes/pool.json"), "-o", "a.exr", "--region",
                        "2,0,1,1"})
                  .err,
              HasSubstr("X0 < X1"));
  EXPECT_THAT(directory.run({"caustics", "tarce"}).err, HasSubstr("did you mean trace?"));
}

TEST(CausticsCommand, FitOutputKeepsOverridesAndPreservesInput) {
  const Workspace directory;
  const std::string original = Json{{"extends", get_source_path("scenes/pool.json")}}.dump();
  directory.write("mine.json", original);
  EXPECT_THAT(directory.run({"caustics", "fit", "mine.json", "-o", "./mine.json"}).err,
              HasSubstr("cannot replace it"));
  EXPECT_EQ(directory.read("mine.json"), original);

  const Json fit = run_json(directory, {"caustics", "fit", "mine.json", "--texels", "64", "--set",
                                        "materials.light.mode=modulate", "-o", "out/fitted.json"});
  const Json written = Json::parse(directory.read("out/fitted.json"));
  EXPECT_EQ(written["extends"], "../mine.json");
  EXPECT_EQ(written["materials"]["light"]["_Scale"], fit["parameters"]["_Scale"]);
  const Json& distance = fit["statistics"]["histogram_distance"];
  EXPECT_LT(distance["after"], distance["before"]);
  EXPECT_EQ(run_json(directory, {"caustics", "compare", "out/fitted.json", "--texels",
                                 "64"})["statistics"]["histogram_distance"]["shader"],
            distance["after"]);
}

TEST(CausticsCommand, SuiteCaseFailsOnViolatedLimit) {
  const Workspace directory;
  // The region is limited to the water, so a narrow strip of water needs few texels.
  const auto write_suite = [&](const char* limits) {
    const Json pool{{"scene", get_source_path("scenes/pool.json")},
                    {"size", {32, 18}},
                    {"backend", "reference"},
                    {"set", {{"objects.water.scale", {0.8, 1, 0.08}}}},
                    {"caustics", Json::parse(limits)}};
    directory.write("suite.json", Json{{"cases", {{"pool", pool}}}}.dump());
  };
  write_suite(R"({"energy": [0.9, 3], "histogram_distance": 0.1})");
  ASSERT_EQ(directory.run({"approve", "suite.json"}).exit_code, 0);
  const Json result = run_json(directory, {"test", "suite.json"}, 1);
  EXPECT_THAT(result["cases"][0]["messages"].get<StringList>(),
              testing::ElementsAre(HasSubstr("histogram_distance is")));
  EXPECT_FALSE(result.contains("approve"));
  write_suite(R"({"drfit": 1})");
  EXPECT_THAT(directory.run({"test", "suite.json"}).err, HasSubstr("did you mean drift?"));
}

}  // namespace
}  // namespace squall::test
