// The example scenes, the suite and the goldens of a release, byte for byte, with today's program.
#include <gmock/gmock.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "support/workspace.h"

namespace squall::test {
namespace {

// tests/releases/VERSION/SHA256SUMS lists the release's files. An image or a mesh that has not changed since
// is not stored there, and is taken from the source directory.
void restore_release(const std::string& version, const Workspace& directory) {
  const Path release_directory = get_source_path("tests/releases/" + version);
  const Path checksum_file = release_directory / "SHA256SUMS";
  std::ifstream checksums(checksum_file);
  for (std::string checksum, name; checksums >> checksum >> name;) {
    create_directories((directory / name).parent_path());
    copy_file(exists(release_directory / name) ? release_directory / name : get_source_path(name),
              directory / name);
  }
  const ProcessResult result = directory.run({"--check", "--quiet", checksum_file}, "sha256sum");
  ASSERT_EQ(result.exit_code, 0) << result.out << "Copy the release's version of each to "
                                 << release_directory;
}

TEST(Release, GoldensOfVersion010PassUnchanged) {
  const Workspace directory;
  ASSERT_NO_FATAL_FAILURE(restore_release("0.1.0", directory));
  const Json result = Json::parse(directory.run({"test", "golden/suite.json", "--json"}).out);
  EXPECT_EQ(result["orphans"], Json::array());
  EXPECT_EQ(result["cases"].size(), 27);
  for (const Json& test : result["cases"]) {
    EXPECT_EQ(test["tolerance"], "exact") << test;
    EXPECT_EQ(test["warnings"], Json::array()) << test;
    if (test["name"] == "underwater") {
      // 0.1.0 selected a wrong mip in the last two rows of an image of odd height; see CHANGELOG.md.
      EXPECT_EQ(test["box"], Json({{"x", 0}, {"y", 133}, {"width", 240}, {"height", 2}}));
    } else {
      EXPECT_EQ(test["status"], "pass") << test;
    }
  }
}

}  // namespace
}  // namespace squall::test
