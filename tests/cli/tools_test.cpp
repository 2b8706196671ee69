// End-to-end tests of sweep, probe, init, --watch, completion, schema and bench.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "image/image_file.h"
#include "support/unity_project.h"

namespace squall::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class ToolCommands : public testing::Test {
 protected:
  Json run_for_json(StringList arguments) const {
    arguments.emplace_back("--json");
    const ProcessResult result = directory.run(arguments);
    EXPECT_EQ(result.exit_code, 0) << result.err;
    return Json::parse(result.out);
  }

  Bitmap read_bitmap(const std::string& name) const { return read_image_file(directory / name).bitmap; }
  ProcessResult run_shell(const std::string& script) const {
    return directory.run({"-c", script, SQUALL_PROGRAM}, "bash");
  }

  Project directory;
};

TEST_F(ToolCommands, SweepCellMatchesRender) {
  directory.write_asset("Caustics.mat", Project::make_material(Project::make_floats({"_Speed: 0.2"})));
  const Json layout = run_for_json({"sweep", "Assets/Caustics.mat", "--vary", "_Intensity=0.5:2:4", "--vary",
                                    "time=0,1.5", "--size", "64x36", "-o", "sheet.png"})["layout"];
  EXPECT_EQ(layout["axes"][0]["labels"], Json({"0.5", "1", "1.5", "2"}));
  run_for_json({"render", "Assets/Caustics.mat", "--set", "_Intensity=1.5", "--time", "1.5", "--size",
                "64x36", "-o", "one.png"});
  Bitmap cell({64, 36}, SampleType::kUint8, {"R", "G", "B"});
  cell.paste(read_bitmap("sheet.png"),
             {layout["corners"][6][0].get<int>(), layout["corners"][6][1].get<int>()}, cell.size(), {0, 0});
  EXPECT_TRUE(cell.bytes() == read_bitmap("one.png").bytes());
}

TEST_F(ToolCommands, SweepRejectsInvalidInputBeforeWriting) {
  directory.write("s.json", R"({"layers": {"a": {"effect": "lens_drops"}}})");
  directory.write("mine.html", "<p>Mine</p>");
  const auto error = [&](const char* axis, const char* output) {
    return directory.run({"sweep", "s.json", "--vary", axis, "-o", output}).err;
  };
  EXPECT_THAT(error("time=0:1", "a.png"), HasSubstr("FROM:TO:COUNT"));
  EXPECT_THAT(error("layers.a.preset=mobile,phone", "a.png"), HasSubstr("phone"));
  EXPECT_THAT(error("time=0,1", "mine.png"), HasSubstr("would replace"));
  EXPECT_EQ(directory.list_files().size(), 3);
}

TEST_F(ToolCommands, ProbeListsDrawsInOrder) {
  directory.write("s.json",
                  R"({"image": {"size": [9, 9], "color_space": "gamma"}, "sky": {"color": [0, 0, 1]},
    "materials": {"red": {"effect": "unlit", "_Color": [1, 0, 0]}, "bad": {"effect": "unlit", "_Color": [3e38, 0, 0, 9], "blend": ["SrcAlpha", "One"], "queue": 3500, "enabled": false},
                  "glass": {"effect": "unlit", "_Color": [0, 1, 0, 0.25], "blend": ["SrcAlpha", "OneMinusSrcAlpha"], "queue": 3000}},
    "objects": {"a": {"mesh": "quad", "material": "red", "position": [0.1, 0, 4]}, "b": {"mesh": "quad", "material": "red", "position": [0.1, 0, 5]},
                "c": {"mesh": "quad", "material": ["glass", "bad"], "position": [0.1, 0, 2]}}})");
  const Json probe = run_for_json({"probe", "s.json", "--pixel", "4,4"});
  ASSERT_EQ(probe["draws"].size(), 3);
  EXPECT_NEAR(probe["draws"][0]["fragments"][0]["eye_depth"], 4, 1e-4);
  EXPECT_EQ(probe["draws"][1]["fragments"][0]["depth_test"], "failed");
  EXPECT_EQ(probe["draws"][2]["fragments"][0]["output"], Json({0, 1, 0, 0.25}));
  EXPECT_EQ(probe["result"], Json({0.75, 0.25, 0, 0.8125}));
  EXPECT_EQ(probe["first_non_finite"], nullptr);
  EXPECT_EQ(run_for_json({"probe", "s.json", "--pixel", "4,4", "--set",
                          "materials.bad.enabled=true"})["first_non_finite"],
            "c");
  EXPECT_THAT(directory.run({"probe", "s.json", "--pixel", "9,0"}).err, HasSubstr("outside the 9x9 image"));
}

TEST_F(ToolCommands, ProbeResultMatchesRenderedPixel) {
  for (const char* name : {"storm", "lagoon_mobile", "underwater"}) {
    const Image image = render(load_example_scene(name, {.size = Size{96, 54}}));
    const Json result = run_for_json({"probe", get_source_path(fmt::format("scenes/{}.json", name)), "--size",
                                      "96x54", "--pixel", "41,37"})["result"];
    EXPECT_COLOR(Vec4(result[0], result[1], result[2], result[3]), image.at(41, 37), 0);
  }
}

TEST_F(ToolCommands, InitCreatesPassingSuiteAndPreservesEdits) {
  run_for_json({"init", "new game"});
  EXPECT_EQ(run_for_json({"test", "new game/suite.json"})["status"], "pass");
  EXPECT_THAT(directory.read("new game/.github/workflows/squall.yml"), HasSubstr("SUITE: \"suite.json\""));
  directory.write("new game/scene.json", "{}");
  EXPECT_THAT(directory.run({"init", "new game"}).err, HasSubstr("already exists"));
  EXPECT_EQ(directory.read("new game/scene.json"), "{}");
}

TEST_F(ToolCommands, WatchRecoversFromParseError) {
  directory.write("s.json", R"({"extends": "base.json", "image": {"size": [1, 1]}})");
  directory.write("base.json", "{}");
  const ProcessResult result = run_shell(R"(
    "$0" render s.json -o a.png --watch 2>log & trap "kill $!" EXIT
    wait_for_renders() { for _ in $(seq 600); do (($(grep -c watching log) >= $1)) && return; sleep 0.1; done; exit 1; }
    wait_for_renders 1; echo '{"sky": ' >base.json
    wait_for_renders 2; echo '{"sky": {"color": "#102030"}}' >base.json
    wait_for_renders 3)");
  ASSERT_EQ(result.exit_code, 0) << directory.read("log");
  EXPECT_THAT(directory.read("log"), HasSubstr("not valid JSON"));
  EXPECT_EQ(read_bitmap("a.png").bytes(), "\x10\x20\x30");
}

TEST_F(ToolCommands, BashCompletesCommandsAndOptions) {
  const auto complete = [&](const std::string& words) {
    return run_shell(R"(source <("$0" completion bash); COMP_WORDS=(squall )" + words +
                     R"(); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _squall; echo "${COMPREPLY[@]}")")
        .out;
  };
  EXPECT_EQ(complete("sw"), "sweep\n");
  EXPECT_EQ(complete("--json caustics f"), "fit\n");
  EXPECT_EQ(complete("caustics fit a.json --w"), "--write\n");
  EXPECT_EQ(complete("render ''"), "\n");
}

TEST_F(ToolCommands, SchemaAcceptsExamplesAndRejectsInvalidScenes) {
  directory.write("typo.json", R"({"layers": {"a": {"effect": "lens_drops", "_GridCont": 3}}})");
  directory.write("type.json", R"({"camera": {"fov": "wide"}})");
  const std::string check = R"(
import json, re, sys, jsonschema
schema = json.load(open(sys.argv[1]))
for name in sys.argv[2:]:
    print(jsonschema.Draft7Validator(schema).is_valid(json.loads(re.sub(r"(?m)^\s*//.*", "", open(name).read()))), end=" "))";
  StringList arguments{"-c", check, get_source_path("scenes/schema/scene.schema.json"), "typo.json",
                       "type.json"};
  std::string expected = "False False ";
  for (const Path& file : expand_glob(get_source_path("scenes"), "*.json").files) {
    arguments.push_back(get_source_path("scenes") / file);
    expected += "True ";
  }
  EXPECT_EQ(directory.run(arguments, "/usr/bin/python3").out, expected);
}

TEST_F(ToolCommands, BenchReportsCpuAndGpuTimesAndPasses) {
  StringList arguments{"bench", get_source_path("scenes/storm.json"), "--size", "64x36", "--runs", "1"};
  if (!SQUALL_GPU) arguments.emplace_back("--cpu-only");
  const Json scene = run_for_json(arguments)["scenes"][0];
  EXPECT_EQ(scene["name"], "storm");
  EXPECT_GT(scene["cpu_ms"], 0);
  EXPECT_EQ(scene["gpu_ms"].is_number(), SQUALL_GPU);
  EXPECT_THAT(scene["passes"].dump(), AllOf(HasSubstr("draw drops"), HasSubstr("binning")));
}

}  // namespace
}  // namespace squall::test
