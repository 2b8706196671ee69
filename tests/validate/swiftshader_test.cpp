// SwiftShader snaps vertices to 1/16 pixel, and does so before clipping. `snow` has thin triangles, and the
// road in `storm` has vertices far behind the camera.
#include <gmock/gmock.h>

#include <filesystem>

#include "support/workspace.h"

namespace squall::test {
namespace {

class ExampleOnSwiftShader : public testing::TestWithParam<std::string> {};

// The Vulkan loader reads its drivers once, so this runs in a new process.
TEST_P(ExampleOnSwiftShader, PassesWithTheDevicesSubpixelPrecision) {
  const std::string driver = "/usr/lib/chromium/vk_swiftshader_icd.json";
  if (!std::filesystem::exists(driver)) GTEST_SKIP() << "it needs Debian's chromium-common package";
  const ProcessResult result =
      Workspace().run({"VK_ICD_FILENAMES=" + driver, SQUALL_PROGRAM, "validate",
                       get_source_path("scenes/" + GetParam() + ".json"), "--size", "160x90"},
                      "env");
  EXPECT_EQ(result.exit_code, 0) << result.out << result.err;
  EXPECT_THAT(result.out, testing::HasSubstr("device: SwiftShader"));
}

INSTANTIATE_TEST_SUITE_P(Validate, ExampleOnSwiftShader, testing::Values("pool", "storm", "snow", "lagoon"),
                         [](const auto& test) { return test.param; });

}  // namespace
}  // namespace squall::test
