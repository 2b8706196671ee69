#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "image/image_file.h"
#include "support/oracle.h"
#include "support/workspace.h"

namespace squall::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// Each pair is an edge case that image comparison tools commonly get wrong.
TEST(DiffCommand, EdgeCasePairsHaveExpectedStatus) {
  const Path directory = get_source_path("tests/compare/pairs/diff");
  const Json expected = read_json_file(directory / "expected.json");
  ASSERT_EQ(expected.size(), 12);
  for (const auto& pair : expected.items()) {
    const std::string extension = exists(directory / (pair.key() + ".ref.png")) ? ".png" : ".exr";
    const std::string expected_result = pair.value();
    const ProcessResult result = Workspace().run({"diff", directory / (pair.key() + ".ref" + extension),
                                                  directory / (pair.key() + ".test" + extension), "--json",
                                                  "--report", "r", "-o", "heat.png"});
    const std::string status = split(expected_result, ',')[0];
    EXPECT_EQ(Json::parse(result.out)["status"], status) << pair.key();
    EXPECT_EQ(result.exit_code, status == "pass" ? 0 : status == "fail" ? 1 : 2) << pair.key();
    EXPECT_EQ(result.err.contains("warning"), expected_result.ends_with("warning"))
        << pair.key() << ": " << result.err;
  }
}

TEST(DiffCommand, EveryPresetFailsOnAlphaNanSizeAndBlackReference) {
  const Path directory = get_source_path("tests/compare/pairs/diff");
  for (const char* tolerance : {"perceptual", "gpu"}) {
    for (const std::string pair :
         {"alpha_white.{}.png", "nan_both.{}.exr", "zero_median.{}.exr", "size_black.{}.png"}) {
      const auto get_path = [&](const char* side) {
        return directory / fmt::format(fmt::runtime(pair), side);
      };
      EXPECT_EQ(
          Workspace().run({"diff", get_path("ref"), get_path("test"), "--tolerance", tolerance}).exit_code, 1)
          << pair << " " << tolerance;
    }
  }
}

Image make_image_with_patch(float patch_value) {
  return Image::generate({300, 100}, [&](int x, int y) {
    return Vec4(Vec3(x / 10 == 20 && y / 10 == 3 ? patch_value : 0.2F), 1);
  });
}

TEST(DiffCommand, HeatMapMarksDifferenceAndHasLegend) {
  const Workspace directory;
  directory.write_image("a.png", make_image_with_patch(0.2F));
  directory.write_image("b.tif", make_image_with_patch(1));
  const ProcessResult result = directory.run({"diff", "a.png", "b.tif", "-o", "heat.png"});
  EXPECT_THAT(result.out, HasSubstr("100 pixels within 10x10 at (200, 30)"));
  const Image heat = to_image(read_image_file(directory / "heat.png").bitmap, false);
  EXPECT_GT(heat.at(205, 35).r, 0.9);
  EXPECT_LT(heat.at(50, 35).r, 0.1);
  EXPECT_GT(heat.at(270, 112).r, 0.9) << "the maximum of the legend";
  EXPECT_THAT(directory.run({"diff", "a.png", "b.tif", "-o", "./a.png"}).err, HasSubstr("one of the inputs"));
  directory.write_image("mask.png", make_image_with_patch(1));
  EXPECT_THAT(directory.run({"diff", "a.png", "b.tif", "--mask", "mask.png", "-o", "mask.png"}).err,
              HasSubstr("one of the inputs"));
}

TEST(DiffCommand, IdenticalFilesPassOnlyIfValid) {
  const Workspace directory;
  directory.write_image("a/sound.png", make_image_with_patch(1));
  std::string bytes = directory.read("a/sound.png");
  directory.write("a/cut.png", bytes.substr(0, bytes.size() - 30));
  bytes[bytes.size() - 30] ^= 1;
  directory.write("a/flipped.png", bytes);
  directory.write_image("a/nan.exr", make_image_with_patch(kNan));
  const Json result = Json::parse(directory.run({"diff", "a", "a", "--json"}).out);
  EXPECT_EQ(result["summary"], "1 passed, 1 failed, 2 could not run");
  EXPECT_EQ(result, Json::parse(directory.run({"diff", "a", "a", "--json", "--report", "decoded"}).out));
}

TEST(DiffCommand, ComparesDirectoriesRecursivelyDespiteCorruptFile) {
  const Workspace directory;
  for (const char* name :
       {"a/same.png", "b/same.png", "a/deep/changed.exr", "a/gone.png", "b/new.png", "a/broken.png"})
    directory.write_image(name, make_image_with_patch(0));
  directory.write_image("b/deep/changed.exr", make_image_with_patch(1));
  directory.write("b/broken.png", "version https://git-lfs.github.com/spec/v1\n");
  directory.write("b/notes.txt", "");
  directory.write("b/._same.png", "");

  const ProcessResult result = directory.run({"diff", "a", "b", "--json", "-o", "heat"});
  const Json json = Json::parse(result.out);
  StringList outcomes;
  for (const Json& item : json["cases"]) {
    outcomes.push_back(item["name"].get<std::string>() + " " + item["status"].get<std::string>());
  }
  EXPECT_THAT(outcomes, ElementsAre("broken.png error", "deep/changed.exr fail", "gone.png fail",
                                    "new.png missing", "same.png pass"));
  EXPECT_EQ(result.exit_code, 2);
  EXPECT_THAT(result.err, HasSubstr("git lfs pull"));
  EXPECT_THAT(directory.list_files("heat"), ElementsAre("deep/changed.exr.heat.png"));

  create_directory(directory / "empty");
  EXPECT_THAT(directory.run({"diff", "empty", "empty"}).err,
              HasSubstr("neither directory contains an image"));
  EXPECT_THAT(directory.run({"diff", "a", "a/same.png"}).err, HasSubstr("one is a directory"));
}

TEST(DiffCommand, FollowsSymlinkedDirectoriesAndIgnoresLetterCase) {
  const Workspace directory;
  directory.write_image("a/Same.png", make_image_with_patch(0));
  directory.write_image("b/same.PNG", make_image_with_patch(0));
  directory.write_image("dark/shot.png", make_image_with_patch(0));
  directory.write_image("bright/shot.png", make_image_with_patch(1));
  create_directory_symlink("../dark", directory / "a/shots");
  create_directory_symlink("../bright", directory / "b/shots");
  EXPECT_EQ(Json::parse(directory.run({"diff", "a", "b", "--json"}).out)["summary"], "1 passed, 1 failed");
}

// Encodes an 8x8 EXR in which every sample is 0.5, except those of pixel (0, 0).
std::string encode_exr(const StringList& channels, float corner_value) {
  Bitmap bitmap({8, 8}, SampleType::kFloat, channels);
  auto* samples = reinterpret_cast<float*>(bitmap.pixel(0, 0));
  std::fill_n(samples, 64 * channels.size(), 0.5F);
  std::fill_n(samples, channels.size(), corner_value);
  return std::string(std::string_view(encode_image_file("a.exr", bitmap)));
}

TEST(DiffCommand, FailsOnMissingChannel) {
  const Workspace directory;
  directory.write("rgb.exr", encode_exr({"R", "G", "B"}, 0));
  for (const StringList& channels : {StringList{"R", "G", "B", "Z"}, StringList{"R"}, StringList{"Y"}}) {
    directory.write("other.exr", encode_exr(channels, 0));
    EXPECT_EQ(directory.run({"diff", "rgb.exr", "other.exr"}).exit_code, channels[0] == "Y" ? 0 : 1)
        << channels.back();
  }
}

TEST(DiffCommand, ComparesOverscan) {
  const Workspace directory;
  const auto write_with_overscan = [&](const std::string& name, float corner_value) {
    std::string bytes = encode_exr({"R", "G", "B"}, corner_value);
    // Moves the display window's minimum to (1, 1). Its value follows the attribute's name, type and size.
    const std::size_t offset = bytes.find("displayWindow") + sizeof "displayWindow" + sizeof "box2i" + 4;
    bytes[offset] = bytes[offset + 4] = 1;
    directory.write(name, bytes);
  };
  write_with_overscan("a.exr", 0);
  write_with_overscan("b.exr", 9);
  write_with_overscan("nan.exr", kNan);
  EXPECT_EQ(directory.run({"diff", "a.exr", "a.exr"}).exit_code, 0);
  EXPECT_THAT(directory.run({"diff", "a.exr", "b.exr", "--report", "r"}).out, HasSubstr("overscan"));
  EXPECT_EQ(directory.run({"diff", "nan.exr", "nan.exr"}).exit_code, 1);
}

TEST(DiffCommand, ComparesEveryFrameOfAnimation) {
  const Workspace directory;
  directory.write(
      "s.json",
      R"({"image": {"size": [8, 8]}, "sky": {"color": {"keys": [[1, "#000000"], [2, "#000000"]]}}})");
  directory.run({"render", "s.json", "--frames", "0:2", "--fps", "1", "-o", "a.gif"});
  directory.run({"render", "s.json", "--frames", "0:1", "--fps", "1", "-o", "short.gif"});
  directory.run({"render", "s.json", "--frames", "0:2", "--fps", "1", "-o", "b.gif", "--set",
                 "sky.color.keys[1][1]=#ffffff"});
  EXPECT_EQ(directory.run({"diff", "a.gif", "a.gif"}).exit_code, 0);
  EXPECT_THAT(directory.run({"diff", "a.gif", "b.gif"}).out, HasSubstr("frame or part 2"));
  EXPECT_EQ(directory.run({"diff", "a.gif", "short.gif"}).exit_code, 1);
}

}  // namespace
}  // namespace squall::test
