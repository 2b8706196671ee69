#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "image/image_file.h"
#include "support/oracle.h"
#include "support/workspace.h"

namespace squall::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class RenderCommand : public testing::Test {
 protected:
  RenderCommand() {
    directory.write("s.json", R"({"image": {"size": [64, 36]}, "sky": {"color": [0.5, 0.25, 2, 0.5]},
                               "layers": {"wet/lens": {"effect": "lens_drops", "_GridCount": 5}}})");
  }

  ProcessResult run_render(StringList arguments) const {
    arguments.insert(arguments.begin(), {"render", "s.json"});
    return directory.run(arguments);
  }

  Bitmap read_bitmap(const std::string& name, int part = 0) const {
    return read_image_file(directory / name, part).bitmap;
  }

  Workspace directory;
};

TEST_F(RenderCommand, PngIsSrgbAndExrIsLinearRgba) {
  for (const char* space : {"image.color_space=linear", "image.color_space=gamma"}) {
    ASSERT_EQ(
        run_render({"--set", "weather.rain=0", "--set", space, "--set", "image.size=[2,1]", "-o", "a.png"})
            .exit_code,
        0);
    EXPECT_EQ(read_bitmap("a.png").bytes().substr(0, 3), "\x80\x40\xFF");
    EXPECT_THAT(read_bitmap("a.png").channels(), ElementsAre("R", "G", "B"));
  }
  ASSERT_EQ(run_render({"--set", "weather.rain=0", "-o", "a.exr"}).exit_code, 0);
  EXPECT_COLOR(to_image(read_bitmap("a.exr"), false).at(0, 0),
               oracle::dvec4(0.21404114, 0.05087609, 4.5947934, 0.5), 2e-6);
  ASSERT_EQ(run_render({"--set", "weather.rain=0", "-o", "a.exr", "--half"}).exit_code, 0);
  EXPECT_EQ(read_bitmap("a.exr").sample(0, 0, 2), 4.59375F);
}

TEST_F(RenderCommand, SequenceFrameMatchesStillAtSameTime) {
  ASSERT_EQ(run_render({"--frames", "9:11", "--fps", "4", "-o", "#1/f_###.exr"}).exit_code, 0);
  EXPECT_THAT(directory.list_files("#1"), ElementsAre("f_009.exr", "f_010.exr", "f_011.exr"));
  ASSERT_EQ(run_render({"--time", "2.5", "-o", "still.exr"}).exit_code, 0);
  EXPECT_TRUE(directory.read("still.exr") == directory.read("#1/f_010.exr"));
  EXPECT_FALSE(directory.read("still.exr") == directory.read("#1/f_011.exr"));
}

TEST_F(RenderCommand, GifContainsEveryFrameWithItsDelay) {
  ASSERT_EQ(run_render({"--frames", "0:3", "--fps", "10", "-o", "a.gif"}).exit_code, 0);
  EXPECT_TRUE(read_image_file(directory / "a.gif", 2).has_more_parts);
  EXPECT_FALSE(read_image_file(directory / "a.gif", 3).has_more_parts);
  const std::string gif = directory.read("a.gif");
  EXPECT_EQ(gif[gif.find("\x21\xF9\x04") + 4], 10) << "centiseconds";
}

TEST_F(RenderCommand, GifOfOneSecondLastsOneSecond) {
  for (const int fps : {30, 120}) {
    ASSERT_EQ(run_render({"--frames", fmt::format("1:{}", fps), "--fps", std::to_string(fps), "--size", "2x2",
                          "-o", "a.gif"})
                  .exit_code,
              0);
    const std::string gif = directory.read("a.gif");
    int centiseconds = 0;
    for (std::size_t offset = 0; (offset = gif.find("\x21\xF9\x04", offset + 1)) != std::string::npos;)
      centiseconds += gif[offset + 4];
    EXPECT_EQ(centiseconds, 100) << fps;
  }
}

TEST_F(RenderCommand, OverUsesImageSizeAndPreservesLevels) {
  directory.write_image("shot.png", oracle::Random(1).image({33, 21}));
  ASSERT_EQ(run_render({"--over", "shot.png", "--set", "weather.rain=0", "-o", "a.png"}).exit_code, 0);
  EXPECT_TRUE(read_bitmap("a.png").bytes() == read_bitmap("shot.png").bytes());
  ASSERT_EQ(run_render({"--over", "shot.png", "--size", "10x5", "-o", "a.png"}).exit_code, 0);
  EXPECT_EQ(read_bitmap("a.png").size(), (Size{10, 5}));
}

TEST_F(RenderCommand, WritesAovsBesideOutputAndListsThem) {
  const ProcessResult result = directory.run({"--json", "render", "s.json", "--aov", "depth,wet/lens",
                                              "--aov", "normal", "-o", "out/a.b.png", "--quiet"});
  EXPECT_THAT(directory.list_files("out"),
              ElementsAre("a.b.depth.png", "a.b.normal.png", "a.b.png", "a.b.wet%2Flens.png"));
  EXPECT_EQ(Json::parse(result.out)["files"].size(), 4);
  EXPECT_EQ(result.err, "");
}

TEST_F(RenderCommand, InvalidInputExitsWithTwoAndPreservesOutput) {
  directory.write("a.png", "old");
  const std::vector<std::pair<StringList, std::string>> cases{
      {{"--set", "camera.fov=0"}, "--set: camera.fov: 0 is out of range"},
      {{"--size", "20000x10"}, "the limit is 16384"},
      {{"--time", "1,5"}, "--time 1,5: expected a finite number"},
      {{"--aov", "dept"}, "did you mean depth?"},
      {{"--over", "gone.png"}, "gone.png: cannot read"},
      {{"--frames", "0:3"}, "needs ####"},
      {{"--frames", "0:100000"}, "the limit is 100000"},
      {{"--isa", "mmx"}, "not available"},
      {{"--threads", "0"}, "--threads"},
      {{"--wet"}, "--wet"},
  };
  for (auto [arguments, message] : cases) {
    arguments.insert(arguments.end(), {"-o", "a.png", "--json"});
    const ProcessResult result = run_render(arguments);
    EXPECT_EQ(result.exit_code, 2) << message;
    EXPECT_THAT(result.err, HasSubstr(message));
    EXPECT_EQ(Json::parse(result.out)["status"], "error");
  }
  EXPECT_EQ(directory.read("a.png"), "old");
  EXPECT_THAT(directory.list_files(), ElementsAre("a.png", "s.json"));
  EXPECT_THAT(run_render({"-o", "a.png/b.png"}).err, HasSubstr("cannot write"));
  EXPECT_THAT(directory.run({"rendr"}).err, HasSubstr("did you mean render?"));
}

TEST_F(RenderCommand, KeyCannotStartAnOutputLine) {
  directory.write("odd.json", R"({"a\n::error::\u001b[2J": 1})");
  EXPECT_THAT(directory.run({"render", "odd.json", "-o", "a.png"}).err,
              HasSubstr(R"(  | ::error::\x1b[2J: unknown)"));
}

TEST(EffectsCommand, ListsParametersWithTypesAndDefaults) {
  const Json effect = Json::parse(Workspace().run({"effects", "lens_drops", "--json"}).out)["effects"].at(0);
  EXPECT_EQ(effect["name"], "lens_drops");
  EXPECT_EQ(effect["parameters"][1]["name"], "_GridCount");
  EXPECT_EQ(effect["parameters"][1]["type"], "float");
  EXPECT_EQ(effect["parameters"][1]["default"], 40);
  EXPECT_EQ(Workspace().run({"effects", "drops"}).exit_code, 2);
}

}  // namespace
}  // namespace squall::test
