#include "suite/suite.h"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include "image/image_file.h"
#include "report/formats.h"
#include "suite/runner.h"
#include "support/oracle.h"
#include "support/workspace.h"

namespace squall::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::ThrowsMessage;

class SuiteTest : public testing::Test {
 protected:
  SuiteTest() { write_scene(""); }

  void write_scene(const std::string& rain_keys) const {
    directory.write("s.json", R"({"camera": {"position": [0, 9, 0], "fov": 10}, "sky": {"color": [0, 0, 0]},
                               "layers": {"rain": {"effect": "rain_curtain")" +
                                  rain_keys + "}}}");
  }

  Suite write_suite(const std::string& cases, const std::string& extra_members = "",
                    const std::string& file = "suite.json") const {
    return Suite::read(directory.write(
        file,
        R"({"defaults": {"size": [48, 27], "scene": "s.json"}, "cases": )" + cases + extra_members + "}"));
  }

  static RunResult run_suite(const Suite& suite, const StringList& patterns = {}) {
    return test_suite(suite, patterns, {}, [](auto&&...) {}, false);
  }
  static Approval run_approve(const Suite& suite, const StringList& patterns = {}, bool prunes = false) {
    return approve_suite(suite, patterns, prunes, false);
  }

  StringList list_golden_images() const {
    StringList names = directory.list_files("images");
    std::erase_if(names, [](const std::string& name) { return name.ends_with(".inputs.json"); });
    return names;
  }

  static StringList get_input_changes(const Suite& suite) {
    StringList lines;
    const RunResult result = run_suite(suite);
    for (const InputChange& change : result.cases.at(0).changes) lines.push_back(change.text());
    return lines;
  }

  Workspace directory;
};

TEST_F(SuiteTest, GoldenNamesDeriveFromValues) {
  run_approve(write_suite(R"({"one": {"times": [3], "format": "EXR"}, "film": {"frames": "4:5"},
                    "grid": {"times": [0, 11.4], "matrix": {"layers.rain._Intensity": [0.3, 1.0]}},
                    "odd": {"matrix": {"sky.color": ["#102030", [1, 0, 0.5]], "sun.color": [[1, 1, 1]]}}})"));
  EXPECT_THAT(list_golden_images(),
              ElementsAre("film/frame=4.png", "film/frame=5.png", "grid/t=0,_Intensity=0.3.png",
                          "grid/t=0,_Intensity=1.png", "grid/t=11.4,_Intensity=0.3.png",
                          "grid/t=11.4,_Intensity=1.png", "odd/sky.color=#102030,sun.color=(1,1,1).png",
                          "odd/sky.color=(1,0,0.5),sun.color=(1,1,1).png", "one.exr"));
  const Bitmap still = CpuBackend().render_bitmap(
      directory.load_scene(directory.read("s.json"),
                           {"time=11.4", "layers.rain._Intensity=0.3", "image.size=[48,27]"}),
      false);
  EXPECT_TRUE(read_image_file(directory / "images/grid/t=11.4,_Intensity=0.3.png").bitmap.bytes() ==
              still.bytes());
}

TEST_F(SuiteTest, CaseNameCannotEscapeGoldenDirectory) {
  const Suite unsafe_names =
      write_suite(R"({"../../up": {}, "/root": {}, "..": {"times": [0, 1]}, "C:\\x": {}, ")" +
                  std::string(400, 'n') + R"(": {}})");
  EXPECT_EQ(run_approve(unsafe_names).written.size(), 6);
  EXPECT_EQ(list_golden_images().size(), 6);
  EXPECT_EQ(directory.list_files().size(), directory.list_files("images").size() + 2);
  EXPECT_EQ(run_suite(unsafe_names).status(), Status::kPass);
  EXPECT_THAT(run_suite(unsafe_names).orphans, IsEmpty());
}

TEST_F(SuiteTest, MissingGoldenFailsAndIsNotWritten) {
  const RunResult result = run_suite(write_suite(R"({"a": {}})"));
  EXPECT_EQ(result.cases[0].status, Status::kMissing);
  EXPECT_EQ(result.status(), Status::kFail);
  EXPECT_FALSE(exists(directory / "images"));
}

TEST_F(SuiteTest, CaseErrorDoesNotStopOtherCases) {
  run_approve(write_suite(R"({"a": {}, "b": {}, "c": {}, "d": {}})"));
  directory.write("images/c.png", "corrupt");
  const RunResult result = run_suite(
      write_suite(R"({"a": {"scene": "gone.json"}, "b": {"set": {"camera.fv": 1}}, "c": {}, "d": {}})"));
  EXPECT_THAT(result.cases[1].messages,
              ElementsAre(HasSubstr("suite.json: cases.b.set: camera.fv: unknown setting")));
  EXPECT_EQ(result.count(Status::kError), 3);
  EXPECT_EQ(result.cases[3].status, Status::kPass);
}

TEST_F(SuiteTest, FailureListsChangedInputs) {
  const Suite single_case = write_suite(R"({"a": {}})");
  run_approve(single_case);
  write_scene(R"(, "_Threshold": 0.5)");
  EXPECT_THAT(get_input_changes(single_case), ElementsAre("layers.rain._Threshold 0.65 → 0.5"));
  write_scene(R"(}, "drops": {"effect": "lens_drops")");
  EXPECT_THAT(get_input_changes(single_case), ElementsAre("layers.drops (none) → (present)"));

  write_scene(R"(, "streaks": "texture", "_RainNoise": )" +
              to_json_text(directory.write_image("noise.png", oracle::Random(1).image({8, 8})).string()));
  run_approve(single_case);
  EXPECT_THAT(directory.read("images/a.inputs.json"),
              AllOf(HasSubstr("noise.png"), Not(HasSubstr((directory / "").string()))));
  directory.write_image("noise.png", oracle::Random(2).image({8, 8}));
  EXPECT_THAT(get_input_changes(single_case), ElementsAre(HasSubstr("layers.rain._RainNoise noise.png")));
}

TEST_F(SuiteTest, FailureWithSameInputsReportsRendererOrEditedGolden) {
  run_approve(write_suite(R"({"a": {}, "b": {"times": [7]}})"));
  directory.write("images/a.png", directory.read("images/b.png"));
  EXPECT_THAT(run_suite(write_suite(R"({"a": {}})")).cases[0].cause, HasSubstr("edited or replaced"));

  // Simulates an older renderer that produced this image from the same inputs.
  Json record = Json::parse(directory.read("images/a.inputs.json"));
  record["pixels"] = Json::parse(directory.read("images/b.inputs.json"))["pixels"];
  directory.write("images/a.inputs.json", record.dump());
  EXPECT_EQ(run_suite(write_suite(R"({"a": {}})")).cases[0].cause, "no input changed: the renderer did");
}

TEST_F(SuiteTest, ApproveWritesOnlyChangedFiles) {
  run_approve(write_suite(R"({"same": {}, "unseen": {}, "seen": {}})"));
  const auto old_time = last_write_time(directory / "s.json") - std::chrono::hours(1);
  for (const std::string& name : directory.list_files("images"))
    last_write_time(directory / "images" / name, old_time);

  const Approval approval = run_approve(
      write_suite(R"({"same": {}, "unseen": {"set": {"sun.intensity": 2}}, "seen": {"times": [1]}})"));
  EXPECT_THAT(approval.written, ElementsAre("seen"));
  EXPECT_THAT(approval.recorded, ElementsAre("unseen"));
  StringList modified_files = directory.list_files("images");
  std::erase_if(modified_files, [&](const std::string& name) {
    return last_write_time(directory / "images" / name) == old_time;
  });
  EXPECT_THAT(modified_files, ElementsAre("seen.inputs.json", "seen.png", "unseen.inputs.json"));
}

TEST_F(SuiteTest, NonFiniteRenderFailsTestAndApprove) {
  run_approve(write_suite(R"({"a": {"set": {"weather.rain": 0, "sky.color": [9, 9, 9]}}})"));
  const Suite overflowing = write_suite(
      R"({"a": {"set": {"weather.rain": 0, "sky.color": [1e30, 9, 9]}}, "b": {"set": {"sky.color": [1e30, 0, 0]}}})");
  EXPECT_THAT(run_suite(overflowing).cases[0].messages,
              Contains(HasSubstr("1296 pixels with NaN or infinity, the first at (0, 0)")));
  EXPECT_EQ(run_approve(overflowing).run.count(Status::kFail), 2);
  EXPECT_THAT(list_golden_images(), ElementsAre("a.png"));
}

TEST_F(SuiteTest, PruneRequiresOptionAndSuccessfulFullRun) {
  run_approve(write_suite(R"({"a": {}, "b": {}, "old": {"times": [0, 1]}})"));
  const Suite reduced_suite = write_suite(R"({"a": {}, "b": {}})");
  EXPECT_THAT(run_suite(reduced_suite, {"a"}).orphans, ElementsAre("old/t=0.png", "old/t=1.png"));
  EXPECT_EQ(run_suite(reduced_suite).status(), Status::kPass);
  run_approve(reduced_suite);
  EXPECT_THROW(run_approve(reduced_suite, {"a"}, true), Error);
  run_approve(write_suite(R"({"a": {}, "b": {"scene": "gone.json"}})"), {}, true);
  EXPECT_EQ(list_golden_images().size(), 4);

  EXPECT_EQ(run_approve(reduced_suite, {}, true).pruned.size(), 2);
  EXPECT_THAT(directory.list_files("images"),
              ElementsAre("a.inputs.json", "a.png", "b.inputs.json", "b.png"));
  EXPECT_FALSE(exists(directory / "images/old"));
}

TEST_F(SuiteTest, PruneRemovesOnlyRecordedGoldensOfThisSuite) {
  run_approve(write_suite(R"({"other": {}})", "", "other.json"));
  run_approve(write_suite(R"({"a": {}, "old": {}, "overwritten": {}, "texture": {}})"));
  for (const char* name : {"images/logo.png", "images/old.exr", "images/overwritten.png"})
    directory.write_image(name, oracle::Random(1).image({2, 2}));
  write_scene(R"(, "streaks": "texture", "_RainNoise": "images/texture.png")");
  write_suite(R"({"a": {}})");
  EXPECT_EQ(directory.run({"approve", "suite.json", "--prune"}).exit_code, 0);
  EXPECT_THAT(list_golden_images(),
              ElementsAre("a.png", "logo.png", "old.exr", "other.png", "overwritten.png", "texture.png"));
}

TEST_F(SuiteTest, ApproveReplacesOnlyRecordedGoldensOfThisSuite) {
  run_approve(write_suite(R"({"shared": {"times": [1]}})", "", "other.json"));
  directory.write("images/logo.png", "not a golden");
  directory.write("images/notes.inputs.json", "{}");
  const std::string shared_golden = directory.read("images/shared.png");

  const Suite colliding = write_suite(R"({"logo": {}, "notes": {}, "SHARED": {}})");
  StringList messages;
  for (const CaseResult& result : run_approve(colliding).run.cases) messages.append_range(result.messages);
  EXPECT_THAT(messages, testing::UnorderedElementsAre(HasSubstr("no record identifies"),
                                                      HasSubstr("not a valid golden record"),
                                                      HasSubstr("belongs to the suite")));
  EXPECT_THAT(directory.list_files("images"),
              ElementsAre("logo.png", "notes.inputs.json", "shared.inputs.json", "shared.png"));
  EXPECT_EQ(directory.read("images/logo.png"), "not a golden");
  EXPECT_TRUE(directory.read("images/shared.png") == shared_golden);
  EXPECT_THAT(run_suite(colliding, {"SHARED"}).cases[0].cause, HasSubstr("other.json"));
}

TEST_F(SuiteTest, ApproveRepairsMergeConflictAndConvertsFormat) {
  run_approve(write_suite(R"({"a": {}, "b": {}})"));
  directory.write("images/a.inputs.json", "<<<<<<< HEAD\n" + directory.read("images/a.inputs.json"));
  directory.write("images/a.png", "corrupt");
  EXPECT_THAT(run_approve(write_suite(R"({"a": {}, "b": {"format": "exr"}})")).written,
              ElementsAre("a", "b"));
  EXPECT_THAT(list_golden_images(), ElementsAre("a.png", "b.exr"));
}

TEST_F(SuiteTest, DeletedShaderFailsEvenIfImageMatches) {
  copy(get_source_path("docs/tutorial"), directory / "", std::filesystem::copy_options::recursive);
  ASSERT_EQ(directory.run({"export", "caustics", "-o", "Assets/Squall"}).exit_code, 0);
  // Pool.mat refers to its shader by this GUID.
  directory.write("Assets/Squall/Caustics.shader.meta",
                  "fileFormatVersion: 2\nguid: a94d27e60b1f4c38b75e3f9102c8d64a\n");
  write_suite(
      R"({"a": {"scene": "Assets/FX/Pool.mat", "set": {"_Intensity": 0}, "tolerance": "perceptual"}})");
  ASSERT_EQ(directory.run({"approve", "suite.json"}).exit_code, 0);

  remove(directory / "Assets/Squall/Caustics.shader");
  remove(directory / "Assets/Squall/Caustics.shader.meta");
  const ProcessResult result = directory.run({"test", "suite.json"});
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_THAT(result.out, HasSubstr("Caustics.shader, which did not run"));
}

TEST_F(SuiteTest, ApproveTakesBracketedNameLiterally) {
  write_suite(R"({"[rain]": {}, "rain": {}})");
  EXPECT_EQ(directory.run({"approve", "suite.json", "[rain]"}).exit_code, 0);
  EXPECT_THAT(list_golden_images(), ElementsAre("[rain].png"));
}

class HdrSuiteTest : public SuiteTest {
 protected:
  Suite make_sky_suite(const std::string& color, const std::string& tolerance = "exact") const {
    return write_suite(
        fmt::format(R"({{"a": {{"tolerance": "{}", "set": {{"weather.rain": 0, "sky.color": {}}}}}}})",
                    tolerance, color));
  }
};

TEST_F(HdrSuiteTest, PngGoldenDetectsChangeAboveWhite) {
  run_approve(make_sky_suite("[1.2, 1.2, 1.2]"));
  EXPECT_EQ(run_suite(make_sky_suite("[1.2, 1.2, 1.2]")).status(), Status::kPass);
  EXPECT_EQ(run_suite(make_sky_suite("[1.205, 1.2, 1.2]")).status(), Status::kFail);
  EXPECT_EQ(run_suite(make_sky_suite("[1.205, 1.2, 1.2]", "perceptual")).status(), Status::kPass);
  for (const char* tolerance : {"exact", "perceptual", "gpu"}) {
    for (const char* color : {"[50, 2, 2]", "[1, 1, 1]"})
      EXPECT_THAT(run_suite(make_sky_suite(color, tolerance)).cases[0].messages,
                  ElementsAre(HasSubstr("above white")));
  }
  EXPECT_THAT(run_approve(make_sky_suite("[50, 2, 2]")).recorded, ElementsAre("a"));
  EXPECT_EQ(run_suite(make_sky_suite("[50, 2, 2]")).status(), Status::kPass);
}

TEST_F(HdrSuiteTest, RecordWithoutClippedValuesPassesUntilAnInputChanges) {
  run_approve(make_sky_suite("[1.2, 1.2, 1.2]"));
  Json record = Json::parse(directory.read("images/a.inputs.json"));
  ASSERT_EQ(record.erase("clipped"), 1);
  directory.write("images/a.inputs.json", record.dump());
  EXPECT_EQ(run_suite(make_sky_suite("[1.2, 1.2, 1.2]")).status(), Status::kPass);
  EXPECT_EQ(run_suite(make_sky_suite("[50, 2, 2]")).status(), Status::kFail);
}

TEST_F(HdrSuiteTest, InvalidRecordIsErrorOnlyForClippedRender) {
  for (const auto& [color, status] :
       {std::pair("[1, 1, 1]", Status::kPass), std::pair("[2, 2, 2]", Status::kError)}) {
    run_approve(make_sky_suite(color));
    directory.write("images/a.inputs.json", "<<<<<<< HEAD\n" + directory.read("images/a.inputs.json"));
    EXPECT_EQ(run_suite(make_sky_suite(color)).status(), status);
  }
}

TEST_F(SuiteTest, MultiLineErrorKeepsLineBreaksInEveryFormat) {
  const RunResult result{
      .cases = {{.name = "a", .status = Status::kError, .messages = {"A.shader:1: error\n```x\n  ^"}}}};
  for (const std::string& text : {run_to_text(result), run_to_junit(result)})
    EXPECT_THAT(text, HasSubstr("error\n          | ```x\n          |   ^\n"));
  EXPECT_THAT(run_to_markdown(result), HasSubstr("- `A.shader:1: error`\n\n      ```x\n        ^\n"));
}

TEST_F(SuiteTest, PatternsSelectByNameEntryOrGlob) {
  const Suite three_entries = write_suite(R"({"a[1]": {}, "a1": {}, "b": {"times": [0, 1]}})");
  const auto select_names = [&](const std::string& pattern) {
    StringList names;
    for (const Case* item : three_entries.select_cases({pattern})) names.push_back(item->name);
    return names;
  };
  EXPECT_THAT(select_names("a[1]"), ElementsAre("a[1]"));
  EXPECT_THAT(select_names("b"), ElementsAre("b/t=0", "b/t=1"));
  EXPECT_THAT(select_names("*1"), ElementsAre("a1", "b/t=1"));
  EXPECT_THAT([&] { select_names("z*"); }, ThrowsMessage<Error>(HasSubstr("no case matches z*")));
}

TEST_F(SuiteTest, InvalidSuiteReportsCause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"{}", "nothing would be tested"},
      {R"({"a": {"times": []}})", "cases.a.times: the list is empty"},
      {R"({"a": {"tims": [1]}})", "did you mean times?"},
      {R"({"a": {"times": [1, 1.0]}})", "would share one golden"},
      {R"({"a": {}, "A": {}})", "would share one golden"},
      {R"({"Дождь": {}, "дождь": {}})", "would share one golden"},
      {R"({"a": {"tolerance": "loose"}})", "choose from exact, perceptual, gpu"},
      {R"({"a": {"frames": [0, 999], "matrix": {"a": [1,2,3,4,5,6,7,8,9,10,11], "b": [1,2,3,4,5,6,7,8,9,10]}}})",
       "the limit is 100000"},
      {R"({"a": {}}, "version": 2)", "newer than version 1"},
  };
  for (const auto& item : cases) {
    EXPECT_THAT([&] { write_suite(item.first); }, ThrowsMessage<Error>(HasSubstr(item.second)));
  }
}

TEST_F(SuiteTest, NamesAreEscapedInEveryReport) {
  const std::string name = "<b>\"&'`x`</script>|\x01*_";
  run_approve(write_suite("{" + to_json_text(name) + ": {}}"));
  write_scene(R"(, "_Threshold": 0.5)");
  const RunResult failed = run_suite(Suite::read(directory / "suite.json"));
  ASSERT_EQ(directory.run({"test", "suite.json", "--report", "r", "--junit", "r/junit.xml"}).exit_code, 1);

  EXPECT_EQ(Json::parse(directory.read("r/results.json"))["cases"][0]["name"], name);
  pugi::xml_document xml;
  ASSERT_TRUE(xml.load_string(directory.read("r/junit.xml").c_str()));
  EXPECT_EQ(xml.select_node("//testcase[failure]/@name").attribute().value(),
            escape_control_characters(name));
  EXPECT_THAT(directory.read("r/summary.md"),
              AllOf(Not(HasSubstr("<b>")), HasSubstr("`layers.rain._Threshold 0.65 → 0.5`")));
  EXPECT_THAT(directory.read("r/index.html"), Not(HasSubstr("<b>")));

  // The printed approve command works in a shell without changes.
  const std::string command =
      "squall() { " + shell_quote(SQUALL_PROGRAM) + R"( "$@"; }; )" + failed.cases[0].approve_command;
  EXPECT_EQ(directory.run({"-c", command}, "sh").exit_code, 0);
  EXPECT_EQ(directory.run({"test", "suite.json"}).exit_code, 0);
}

TEST_F(SuiteTest, SigkillDuringApproveLeavesGoldensIntact) {
  const auto write_sky_suite = [&](const char* color, const char* golden) {
    return write_suite(
        fmt::format(R"({{"a": {{"frames": "0:199", "size": [160, 90], "set": {{"sky.color": "{}"}}}}}})",
                    color),
        fmt::format(R"(, "golden": "{}")", golden));
  };
  run_approve(write_sky_suite("#000040", "old"));
  run_approve(write_sky_suite("#400000", "new"));
  copy(directory / "old", directory / "images", std::filesystem::copy_options::recursive);
  const Suite changed = write_sky_suite("#400000", "images");

  // Sends SIGKILL as soon as the golden of frame 9 has been replaced.
  directory.run({"-c", shell_quote(SQUALL_PROGRAM) + R"( approve suite.json & pid=$!
                      while cmp -s images/a/frame=9.png old/a/frame=9.png && kill -0 $pid; do :; done; kill -9 $pid; wait $pid)"},
                "sh");
  std::size_t replaced_count = 0;
  for (const Case& item : changed.cases) {
    const std::string contents = directory.read("images" / item.golden);
    replaced_count += contents == directory.read("new" / item.golden) ? 1 : 0;
    EXPECT_TRUE(contents == directory.read("new" / item.golden) ||
                contents == directory.read("old" / item.golden))
        << item.name;
  }
  EXPECT_GT(replaced_count, 0);
  const RunResult after = run_suite(changed);
  EXPECT_EQ(after.count(Status::kPass), replaced_count);
  EXPECT_EQ(after.count(Status::kError), 0);
  EXPECT_THAT(after.orphans, IsEmpty());
}

TEST(Goldens, CoverEveryExampleScene) {
  std::set<Path> covered;
  for (const Case& item : Suite::read(get_source_path("golden/suite.json")).cases) {
    covered.insert(item.scene.filename());
  }
  for (const Path& file : expand_glob(get_source_path("scenes"), "*.json").files) {
    EXPECT_TRUE(covered.contains(file)) << file;
  }
}

}  // namespace
}  // namespace squall::test
