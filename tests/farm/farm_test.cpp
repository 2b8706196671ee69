// Compares merged shards with a single run, and checks that signals and write errors leave files intact.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "support/workspace.h"

namespace squall::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class FarmTest : public testing::Test {
 protected:
  FarmTest() {
    directory.write(
        "s.json",
        R"({"image": {"size": [96, 54]}, "layers": {"drops": {"effect": "lens_drops", "_GridCount": 5}}})");
  }

  // In `script`, $0 is the squall executable.
  ProcessResult run_shell(const std::string& script) const {
    return directory.run({"-c", script, SQUALL_PROGRAM}, "bash");
  }

  // In `command`, @ is the output directory.
  void run_unsharded_and_sharded(const std::string& command) const {
    run_shell("\"$0\" " + join(split(command, '@'), "whole") + "; for i in 1 2 3; do \"$0\" " +
              join(split(command, '@'), "part$i") + " --shard $i/3; done");
  }

  void expect_equal_directories(const std::string& a, const std::string& b) const {
    ASSERT_EQ(directory.list_files(a), directory.list_files(b));
    ASSERT_FALSE(directory.list_files(a).empty());
    for (const std::string& name : directory.list_files(a))
      EXPECT_TRUE(directory.read(Path(a) / name) == directory.read(Path(b) / name)) << name;
  }

  Workspace directory;
};

TEST_F(FarmTest, MergedSuiteShardsMatchSingleRun) {
  directory.write(
      "suite.json",
      R"({"defaults": {"size": [96, 54], "scene": "s.json"}, "cases": {"a": {"times": [0, 1, 2]}, "b": {}}})");
  directory.run({"approve", "suite.json"});
  directory.write(
      "suite.json",
      R"({"defaults": {"size": [96, 54], "scene": "s.json"}, "cases": {"a": {"times": [0, 1, 2], "set": {"seed": 1}}, "b": {}, "c": {}}})");
  run_unsharded_and_sharded("test suite.json --report @ --junit @.xml");
  EXPECT_EQ(directory.run({"merge", "part3", "part1", "part2", "--report", "merged", "--junit", "merged.xml"})
                .exit_code,
            1);
  expect_equal_directories("whole", "merged");
  EXPECT_EQ(directory.read("whole.xml"), directory.read("merged.xml"));

  const auto get_merge_error = [&](const std::string& directories) {
    const ProcessResult result = run_shell("\"$0\" merge --report rejected " + directories);
    EXPECT_EQ(result.exit_code, 2);
    EXPECT_FALSE(exists(directory / "rejected"));
    return result.err;
  };
  EXPECT_THAT(get_merge_error("part1 part3"), HasSubstr("missing 1 shard: 2/3"));
  EXPECT_THAT(get_merge_error("part1 part2 part3 part2"), HasSubstr("shard 2/3 is repeated"));
  EXPECT_THAT(get_merge_error("whole"), HasSubstr("not the report of a shard"));
  directory.run({"test", "suite.json", "--filter", "a*", "--shard", "2/3", "--report", "other"});
  EXPECT_THAT(get_merge_error("part1 other part3"), HasSubstr("different jobs"));
}

TEST_F(FarmTest, MergedFrameShardsMatchSingleRun) {
  run_unsharded_and_sharded("render s.json --frames 3:4 --aov depth -o @/f##.png");
  EXPECT_EQ(directory.run({"merge", "part1", "part2", "part3", "--report", "merged"}).exit_code, 0);
  expect_equal_directories("whole", "merged");
  directory.write("part2/f04.png", "corrupt");
  EXPECT_THAT(directory.run({"merge", "part1", "part2", "part3", "--report", "again"}).err,
              HasSubstr("content hash differs"));
}

TEST_F(FarmTest, MergeRejectsSuiteShardWithOutdatedInputs) {
  directory.write("b.json", "{}");
  directory.write(
      "suite.json",
      R"({"defaults": {"size": [8, 8]}, "cases": {"a": {"scene": "s.json"}, "b": {"scene": "b.json"}}})");
  directory.run({"approve", "suite.json"});
  // Case b belongs to shard 2, which does not run again after the edit.
  for (const std::string edit : {R"(echo '{"seed": 1}' >b.json)", "cp images/a.png images/b.png"}) {
    const ProcessResult result =
        run_shell(R"("$0" test suite.json --shard 2/2 --report part2; )" + edit +
                  R"(; "$0" test suite.json --shard 1/2 --report part1; "$0" merge part1 part2 -o merged)");
    EXPECT_EQ(result.exit_code, 2) << edit;
    EXPECT_THAT(result.err, HasSubstr("different jobs"));
  }
}

TEST_F(FarmTest, MergeRejectsFrameShardsThatDifferInOneKeyframe) {
  for (const int index : {1, 2}) {
    directory.run({"render", "s.json", "--frames", "0:2", "--fps", "1", "-o", "frames/#.png", "--shard",
                   fmt::format("{}/2", index), "--set",
                   fmt::format(R"(sun.intensity={{"keys": [[0, 0], [1, {}], [2, 0]]}})", index)});
  }
  EXPECT_THAT(directory.run({"merge", "frames", "-o", "frames"}).err, HasSubstr("different jobs"));
}

TEST_F(FarmTest, MergedSweepShardsMatchSingleRun) {
  run_unsharded_and_sharded("sweep s.json --vary time=0:1:4 --vary seed=1,2 -o @/sheet.png");
  EXPECT_EQ(directory.run({"merge", "part1", "part2", "part3", "--report", "merged"}).exit_code, 0);
  expect_equal_directories("whole", "merged");
}

TEST_F(FarmTest, ResumeSkipsOnlyCompleteUnmodifiedFrames) {
  const auto count_resumed_frames = [&](const std::string& modification, const std::string& options) {
    // A directory at the path of frame 5 makes the first run fail at that frame.
    const std::string render = "\"$0\" render s.json --frames 0:7 -o out/f#.png ";
    return Json::parse(run_shell("rm -rf out; mkdir -p out/f5.png; " + render + "; rmdir out/f5.png; " +
                                 modification + "; " + render + "--json " + options)
                           .out)["resumed"];
  };
  EXPECT_EQ(count_resumed_frames("true", "--set seed=1"), 0);
  EXPECT_EQ(count_resumed_frames("true", ""), 5);
  EXPECT_EQ(count_resumed_frames("truncate -s 99 out/f1.png; rm out/f2.png", ""), 3);
  directory.run({"render", "s.json", "--frames", "0:7", "-o", "whole/f#.png"});
  expect_equal_directories("whole", "out");
}

TEST_F(FarmTest, SignalLeavesNoPartialFrame) {
  for (const char* signal : {"INT", "KILL"}) {
    const ProcessResult result = run_shell(fmt::format(R"(set -m; rm -rf out
      "$0" render s.json --frames 0:99999 -o out/f#.png & until test -e out/f9.png || ! kill -0 $!; do sleep 0.01; done
      kill -{} $!; wait $!; echo $?; "$0" diff out out >/dev/null)",
                                                       signal));
    EXPECT_EQ(result.exit_code, 0) << result.err;
    EXPECT_EQ(result.out, std::string(signal) == "INT" ? "130\n" : "137\n");
  }
}

TEST_F(FarmTest, FullDiskPreservesOldFile) {
  directory.write("a.exr", "old");
  // With SIGXFSZ ignored, the file size limit causes a partial write, like a full disk.
  const ProcessResult result = run_shell("trap '' XFSZ; ulimit -f 1; \"$0\" render s.json -o a.exr");
  EXPECT_EQ(result.exit_code, 2);
  EXPECT_THAT(result.err, HasSubstr("a.exr: cannot write"));
  EXPECT_EQ(directory.read("a.exr"), "old");
  EXPECT_THAT(directory.list_files(), ElementsAre("a.exr", "s.json"));
}

TEST_F(FarmTest, ReadOnlyDirectoryPreservesOldFile) {
  directory.write("locked/a.png", "old");
  // When run as root, drops the capability that overrides file permissions.
  const ProcessResult result = run_shell(
      R"(chmod 555 locked; ((EUID)) || as="setpriv --bounding-set -dac_override --inh-caps -dac_override"
    $as "$0" render s.json -o locked/a.png; code=$?; chmod 755 locked; exit $code)");
  EXPECT_THAT(result.err, HasSubstr("a.png: cannot write: Permission denied"));
  EXPECT_EQ(result.exit_code, 2);
  EXPECT_EQ(directory.read("locked/a.png"), "old");
}

#ifndef SQUALL_SANITIZE  // AddressSanitizer reserves terabytes.
TEST_F(FarmTest, LimitsAreCheckedBeforeAllocation) {
  directory.write("deep.json", std::string(100, '['));
  directory.write("Deep.shader", "Shader \"a\" { " + join(StringList(100, "Category {"), " "));
  directory.write("wide.ppm", "P6\n16385 16385\n255\n" + std::string(99, 'a'));
  directory.write(
      "many.json",
      R"({"cases": {"a": {"scene": "s.json", "frames": "0:99999", "matrix": {"seed": [1, 2]}}}})");
  run_shell("truncate -s 65M big.json big.mat Big.shader");
  for (const std::string arguments :
       {"render s.json --size 16385x16384",
        "render s.json --set image.size=[9000,9000] --set image.supersample=2",
        "render s.json --over wide.ppm", "render big.json", "render big.mat",
        "render s.json --set layers.drops.shader=Big.shader", "render deep.json",
        "render s.json --set layers.drops.shader=Deep.shader",
        R"(render s.json --set 'objects.a={"mesh": "plane", "subdivisions": 5001}')",
        R"(render s.json --set 'layers.a={"effect": "snowfall", "rate": 400000}')",
        "render s.json --frames 0:100000", "test many.json",
        "sweep s.json --vary time=0:1:999 --vary seed=1:999:999"}) {
    const ProcessResult result = run_shell("ulimit -d 200000; \"$0\" --threads 2 " + arguments +
                                           (arguments.starts_with("test") ? "" : " -o f#.png"));
    EXPECT_EQ(result.exit_code, 2) << arguments;
    EXPECT_THAT(result.err, HasSubstr("limit")) << arguments;
  }
}
#endif

}  // namespace
}  // namespace squall::test
