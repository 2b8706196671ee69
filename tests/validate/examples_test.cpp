#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "effects/catalog.h"
#include "support/workspace.h"

namespace squall::test {
namespace {

using testing::HasSubstr;

// Enables Vulkan's validation layer. It prints errors to stdout, which then is not valid JSON.
void expect_gpu_check_passes(const Workspace& directory, const std::string& example,
                             const StringList& options) {
  StringList arguments{"VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation",
                       "VK_LOADER_DEBUG=layer",
                       SQUALL_PROGRAM,
                       "validate",
                       get_source_path("scenes/" + example + ".json"),
                       "--json",
                       "--device",
                       "llvmpipe",
                       "--size",
                       "480x270"};
  arguments.insert(arguments.end(), options.begin(), options.end());
  const ProcessResult result = directory.run(arguments, "env");
  ASSERT_THAT(result.err, HasSubstr("Insert instance layer \"VK_LAYER_KHRONOS_validation\""));
  ASSERT_TRUE(Json::accept(result.out)) << result.out;
  EXPECT_EQ(Json::parse(result.out)["status"], "pass") << result.out;
  EXPECT_EQ(result.exit_code, 0);
}

class Example : public testing::TestWithParam<std::string> {};

TEST_P(Example, PassesOnLavapipeInBothPipelines) {
  const Workspace directory;
  for (const char* pipeline : {"builtin", "urp"})
    expect_gpu_check_passes(directory, GetParam(), {"--pipeline", pipeline});
}

INSTANTIATE_TEST_SUITE_P(Validate, Example, testing::ValuesIn(get_example_names()),
                         [](const auto& test) { return test.param; });

TEST(Validate, NonDefaultTargetsCamerasAndEffectModesPass) {
  const Workspace directory;
  expect_gpu_check_passes(directory, "storm",
                          {"--set", "image.color_space=gamma", "--set", "image.hdr=false"});
  expect_gpu_check_passes(directory, "pool",
                          {"--set", "image.hdr=false", "--set", "materials.light.mode=modulate"});
  expect_gpu_check_passes(directory, "lagoon",
                          {"--set", "image.supersample=2", "--set", "camera.ortho_size=6", "--time", "59"});
  expect_gpu_check_passes(
      directory, "storm",
      {"--set", "layers.rain.streaks=texture", "--set", "layers.far_rain.placement=grid"});
}

TEST(Export, ExportedShadersMatchTheirEffectsInBothPipelines) {
  const std::map<std::string, std::pair<const char*, const char*>> example_materials{
      {"unlit", {"street", "glow"}},
      {"lit", {"pool", "tiles"}},
      {"caustics", {"pool", "light"}},
      {"water", {"lagoon", "water"}},
      {"lens_drops", {"storm", "drops"}},
      {"rain_curtain", {"storm", "rain"}},
      {"rain_sheet", {"thunderstorm_mobile", "rain"}},
      {"rain_box", {"thunderstorm", "box"}},
      {"rain_particles", {"storm", "near_rain"}},
      {"snowfall", {"snow", "snow"}},
      {"sky_tint", {"dusk", "hour"}},
      {"heat_haze", {"ocean", "haze"}},
      {"underwater", {"underwater", "below"}}};
  const Workspace directory;
  for (const EffectType& type : get_effect_catalog().types) {
    for (const std::string pipeline : {"builtin", "urp"}) {
      SCOPED_TRACE(type.name + " for " + pipeline);
      ASSERT_EQ(directory.run({"export", type.name, "-o", pipeline, "--pipeline", pipeline}).exit_code, 0);
      const auto [example, name] = example_materials.at(type.name);
      const ProcessResult result = directory.run(
          {"validate", get_source_path(fmt::format("scenes/{}.json", example)), "--size", "320x180",
           "--shader", fmt::format("{}={}/{}.shader", name, pipeline, to_pascal_case(type.name))});
      EXPECT_EQ(result.exit_code, 0) << result.out << result.err;
    }
  }
}

TEST(Export, PreservesEditedFile) {
  const Workspace directory;
  directory.write("fx/Squall.hlsl", "mine");
  const ProcessResult result = directory.run({"export", "caustics", "-o", "fx"});
  EXPECT_EQ(result.exit_code, 2);
  EXPECT_THAT(directory.list_files("fx"), testing::ElementsAre("Squall.hlsl"));
  EXPECT_EQ(directory.run({"export", "caustics", "-o", "fx", "--force"}).exit_code, 0);
  EXPECT_THAT(
      directory.list_files("fx"),
      testing::IsSupersetOf({"Caustics.shader", "Caustics.md", "Caustics_MainTex.exr", "SquallFlipbook.cs"}));
}

}  // namespace
}  // namespace squall::test
