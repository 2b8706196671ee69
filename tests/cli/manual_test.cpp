// Checks that the manual's commands run, its links resolve, and its generated pages are current.
#include <gtest/gtest.h>

#include "support/workspace.h"

namespace squall::test {
namespace {

std::string read_source_text(const std::string& file) { return read_text_file(get_source_path(file)); }

// Returns the paths of the manual's pages, relative to the source directory.
StringList list_manual_pages() {
  StringList pages{"README.md", "CHANGELOG.md"};
  for (const Path& page : expand_glob(get_source_path("docs"), "*.md").files)
    pages.push_back("docs/" + page.string());
  return pages;
}

// Returns a script that runs the lines of the `sh` blocks of `page`, and checks their exit codes.
std::string make_page_script(const std::string& page) {
  std::string script;
  bool is_in_block = false;
  for (const std::string& line : split(read_source_text(page), '\n')) {
    if (line.starts_with("```")) is_in_block = line == "```sh";
    if (!is_in_block || line == "```sh" || line.starts_with("tests/run")) continue;
    const std::string command = line.starts_with("./run ") ? "squall " + line.substr(6) : line;
    script += fmt::format("code=0; {{ {}\n}} || code=$?; ((code == {:d})) || exit 9\n", command,
                          line.ends_with("Exits 1."));
  }
  return script;
}

StringList list_pages_with_commands() {
  StringList pages = list_manual_pages();
  std::erase_if(pages, [](const std::string& page) { return make_page_script(page).empty(); });
  return pages;
}

// Makes the directory both a clone and a Unity project. Wraps squall so that the manual's commands run at a
// low resolution and sample count, benchmark only their first scene, and trace only the pool's floor.
constexpr const char* kManualPreamble = R"sh(set -e
squall() {
  local floor=(--set=objects.{terrace,basin,ball}=null --set objects.water.subdivisions=1) argument options=()
  case "$1 $2" in
    "render "*) [[ $* == *reference* ]] && set -- "$@" --samples 1; [[ $* == *--over* ]] || set -- "$@" --size 64x36 ;;
    "sweep "* | "validate "* | "lint Assets"*) set -- "$@" --size 64x36 ;;
    "bench "*)
      for argument in "${@:3}"; do [[ $argument == *.json ]] || options+=("$argument"); done
      set -- bench "$2" "${options[@]}" --size 64x36 ;;
    "caustics trace") set -- "$@" --texels 16x16 --error 20% ;;
    "caustics bake") set -- "$@" --texels 16 --frames 2 ;;
    "caustics "*) set -- "$@" --texels 16 --region -0.5,-0.5,0.5,0.5 --set 'image.size=[32,18]' "${floor[@]}" ;;
  esac
  "$0" "$@"
}
mkdir docs; cp -r "$1/docs/tutorial" docs; rm -r docs/tutorial/Assets/FX  # No page names these materials.
cp -r "$1/scenes" "$1/golden" docs/tutorial/* .
)sh";

// The files that the manual assumes its reader has, and the commands that create them.
constexpr std::array<std::pair<const char*, const char*>, 3> kAssumedFiles{{
    {"capture.exr", "echo '{}' >capture.json; squall render capture.json -o capture.exr\n"},
    {"Mine.shader", "squall export caustics -o .; mv Caustics.shader Mine.shader\n"},
    {"Port.shader", "squall export caustics -o urp --pipeline urp; mv urp/Caustics.shader Port.shader\n"},
}};

class ManualPage : public testing::TestWithParam<std::string> {};

TEST_P(ManualPage, CommandsRun) {
  if (!SQUALL_GPU && (GetParam() == "docs/validating.md" || GetParam() == "docs/performance.md"))
    GTEST_SKIP() << "there is no GPU back end";
  const std::string script = make_page_script(GetParam());
  std::string setup = kManualPreamble;
  for (const auto& [file, command] : kAssumedFiles) {
    if (script.contains(file)) setup += command;
  }
  const ProcessResult result =
      Workspace().run({"-c", setup + script, SQUALL_PROGRAM, SQUALL_SOURCE_DIR}, "bash");
  EXPECT_EQ(result.exit_code, 0) << result.out << result.err;
}

INSTANTIATE_TEST_SUITE_P(Manual, ManualPage, testing::ValuesIn(list_pages_with_commands()),
                         [](const auto& parameter) {
                           return join(split(Path(parameter.param).stem().string(), '-'), "_");
                         });

// Returns the anchors that GitHub gives the headings of the Markdown `text`.
StringList list_heading_anchors(const std::string& text) {
  StringList anchors;
  for (const std::string& line : split(text, '\n')) {
    if (!line.starts_with('#')) continue;
    std::string& anchor = anchors.emplace_back();
    for (const unsigned char character : line.substr(line.find(' ') + 1)) {
      if (character == ' ' || character == '-') anchor += '-';
      if (std::isalnum(character) != 0 || character == '_')
        anchor += static_cast<char>(std::tolower(character));
    }
  }
  return anchors;
}

TEST(Manual, LinksResolveToFilesAndHeadings) {
  for (const std::string& page : list_manual_pages()) {
    const std::string text = read_source_text(page);
    for (std::size_t start = text.find("]("); start != std::string::npos;
         start = text.find("](", start + 2)) {
      const std::string link = text.substr(start + 2, text.find(')', start) - start - 2);
      if (link.starts_with("http")) continue;
      SCOPED_TRACE(fmt::format("{}: {}", page, link));
      const StringList parts = split(link, '#');
      const std::string target = parts[0].empty() ? page : (Path(page).parent_path() / parts[0]).string();
      const bool has_target = exists(get_source_path(target));
      EXPECT_TRUE(has_target);
      if (has_target && parts.size() > 1) {
        EXPECT_TRUE(std::ranges::contains(list_heading_anchors(read_source_text(target)), parts[1]));
      }
    }
  }
}

TEST(Manual, GeneratedFilesAreCurrent) {
  const Workspace directory;
  EXPECT_TRUE(directory.run({"effects", "--markdown"}).out == read_source_text("docs/reference.md"))
      << "run tools/regenerate";
  EXPECT_TRUE(directory.run({"lint", "--explain", "all"}).out == read_source_text("docs/troubleshooting.md"))
      << "run tools/regenerate";
  EXPECT_TRUE(directory.run({"schema"}).out == read_source_text("scenes/schema/scene.schema.json"))
      << "run tools/regenerate";
}

}  // namespace
}  // namespace squall::test
