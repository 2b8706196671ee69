// Commands do not destroy files, and do not leave the git work tree.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "support/workspace.h"

namespace squall::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

std::string make_textured_scene(const std::string& texture) {
  return R"({"image": {"size": [8, 8]}, "materials": {"m": {"effect": "unlit", "_MainTex": ")" + texture +
         R"("}}, "objects": {"q": {"mesh": "quad", "material": "m", "position": [0, 0, 1]}}})";
}

std::string encode_utf16(const std::string& ascii_text) {
  std::string bytes = "\xFF\xFE";
  for (const char c : ascii_text) bytes += {c, '\0'};
  return bytes;
}

Image make_solid_image(float value) {
  return Image::generate({8, 8}, [&](int, int) { return Vec4(Vec3(value), 1); });
}

TEST(OutputFiles, NeverReplaceAnInput) {
  const Workspace directory;
  directory.write_image("texture.png", make_solid_image(0.2F));
  directory.write_image("shot.png", make_solid_image(0.4F));
  directory.write("scene.json", make_textured_scene("texture.png"));
  directory.write("suite.json", R"({"cases": {"a": {"scene": "scene.json", "size": [8, 8]}}})");
  ASSERT_EQ(directory.run({"approve", "suite.json"}).exit_code, 0);
  for (const StringList& arguments :
       std::vector<StringList>{{"render", "scene.json", "--over", "shot.png", "-o", "shot.png"},
                               {"render", "scene.json", "-o", "texture.png"},
                               {"sweep", "scene.json", "--vary", "time=0,1", "-o", "texture.png"},
                               {"test", "suite.json", "--junit", "suite.json"},
                               {"test", "suite.json", "--junit", "images/a.png"},
                               {"lint", "scene.json", "--junit", "scene.json"}}) {
    const std::string contents = directory.read(arguments.back());
    const ProcessResult result = directory.run(arguments);
    EXPECT_EQ(result.exit_code, 2) << join(arguments, " ");
    EXPECT_THAT(result.err, HasSubstr("one of the inputs"));
    EXPECT_TRUE(directory.read(arguments.back()) == contents) << join(arguments, " ");
  }
}

TEST(OutputFiles, ReportReplacesOnlyAnEarlierReport) {
  const Workspace directory;
  directory.write_image("a.png", make_solid_image(0));
  directory.write("scene.json", R"({"image": {"size": [8, 8]}})");
  for (const StringList& arguments : std::vector<StringList>{
           {"lint", "scene.json", "--report", "docs"}, {"diff", "a.png", "a.png", "--report", "docs"}}) {
    for (const std::string name : {"index.html", "summary.md", "results.json"}) {
      remove_all(directory / "docs");
      directory.write("docs/" + name, "handwritten");
      EXPECT_THAT(directory.run(arguments).err, HasSubstr(name + ": the report would replace this file"));
      EXPECT_THAT(directory.list_files("docs"), ElementsAre(name));
      EXPECT_EQ(directory.read("docs/" + name), "handwritten");
    }
    remove_all(directory / "docs");
    for (int run = 0; run < 2; ++run) EXPECT_EQ(directory.run(arguments).exit_code, 0) << arguments[0];
  }
}

TEST(Executable, LoadsNoLibraryFromCurrentDirectory) {
  const Workspace directory;
  directory.write("libstdc++.so.6", std::string(1000, 'x'));
  EXPECT_EQ(directory.run({"--version"}).exit_code, 0);
}

// The work tree is "project", and "outside" is beside it.
class WorkTree : public testing::Test {
 protected:
  WorkTree() {
    directory.write("project/.git/config", R"("SECRET)");
    directory.write("outside/secret.txt", R"("SECRET)");
    directory.write_image("outside/private.png", make_solid_image(0.3F));
    directory.write("project/scene.json", "{}");
    write_suite("images");
  }

  void write_suite(const std::string& golden_directory) const {
    directory.write("project/suite.json",
                    R"({"cases": {"a": {"scene": "scene.json", "size": [8, 8]}}, "golden": ")" +
                        golden_directory + R"("})");
  }

  void expect_rejected(const StringList& arguments) const {
    const ProcessResult result = directory.run(arguments);
    EXPECT_EQ(result.exit_code, 2) << join(arguments, " ");
    EXPECT_THAT(result.out + result.err, AllOf(HasSubstr("git"), Not(HasSubstr("SECRET"))));
  }

  Workspace directory;
};

TEST_F(WorkTree, SceneCannotReadOutside) {
  create_symlink("../outside/private.png", directory / "project/link.png");
  directory.write("project/mesh.obj", "mtllib ../outside/secret.txt\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  directory.write("project/X.shader",
                  "Shader \"X\" { SubShader { Pass {\nCGPROGRAM\n#pragma vertex v\n#pragma fragment f\n"
                  "#include \"../outside/secret.txt\"\nENDCG\n} } }\n");
  for (const std::string& scene : StringList{
           make_textured_scene("../outside/private.png"), make_textured_scene("link.png"),
           make_textured_scene("../OUTSIDE/Private.png"),
           make_textured_scene(directory / "outside/private.png"), R"({"extends": "../outside/secret.txt"})",
           R"({"extends": ".git/config"})", R"({"objects": {"q": {"mesh": "mesh.obj"}}})",
           R"({"materials": {"m": {"shader": "X.shader"}}, "objects": {"q": {"material": "m"}}})"}) {
    SCOPED_TRACE(scene);
    directory.write("project/scene.json", scene);
    expect_rejected({"test", "project/suite.json"});
    expect_rejected({"approve", "project/suite.json"});
  }
  EXPECT_FALSE(exists(directory / "project/images"));
}

TEST_F(WorkTree, SuiteCannotWriteOutside) {
  create_directory_symlink("../outside", directory / "project/link");
  expect_rejected({"test", "project/suite.json", "--report", "project/link"});
  expect_rejected({"test", "project/suite.json", "--junit", "project/link/secret.txt"});
  for (const char* golden_directory : {"../outside", "link", ".git"}) {
    write_suite(golden_directory);
    expect_rejected({"approve", "project/suite.json", "--prune"});
  }
  EXPECT_THAT(directory.list_files("outside"), ElementsAre("private.png", "secret.txt"));
  EXPECT_THAT(directory.list_files("project/.git"), ElementsAre("config"));
}

TEST_F(WorkTree, RootAndArgumentPathsAreAllowed) {
  directory.write("project/scene.json", make_textured_scene("../outside/private.png"));
  const ProcessResult result =
      directory.run({"test", "project/suite.json", "--root", "outside", "--report", "report", "--json"});
  EXPECT_EQ(Json::parse(result.out)["approve"], "squall approve --root outside project/suite.json");
  EXPECT_TRUE(exists(directory / "report/index.html"));
  EXPECT_EQ(directory.run({"approve", "--root", "outside", "project/suite.json"}).exit_code, 0);
  EXPECT_EQ(directory.run({"render", "project/scene.json", "-o", "a.png"}).exit_code, 0);
}

TEST(InputFiles, Utf16ShaderRendersInProjectWithBinarySettings) {
  const Workspace directory;
  for (const char* name : {"ProjectSettings/ProjectSettings.asset", "ProjectSettings/GraphicsSettings.asset"})
    directory.write(name, std::string(20, '\0'));
  directory.write("Assets/Red.shader", encode_utf16(R"(Shader "Red" { SubShader { Pass {
CGPROGRAM
#pragma vertex vert
#pragma fragment frag
float4 vert(float4 position : POSITION) : SV_POSITION { return float4(position.xy * 4, 0.5, 1); }
float4 frag() : SV_Target { return float4(1, 0, 0, 1); }
ENDCG
Cull Off
} } })"));
  const Image image =
      directory.render(R"({"image": {"size": [2, 2]}, "materials": {"m": {"shader": "Assets/Red.shader"}},
      "objects": {"q": {"mesh": "quad", "material": "m", "position": [0, 0, 1]}}})");
  EXPECT_COLOR(image.at(0, 0), glm::dvec4(1, 0, 0, 1), 0);
}

TEST(InputFiles, OtherLetterCaseAndUtf16GiveSameImage) {
  const Workspace directory;
  directory.write_image("Art/Tiles.png", make_solid_image(0.3F));
  directory.write("a.json", make_textured_scene("Art/Tiles.png"));
  directory.write("b.json", encode_utf16(make_textured_scene(R"(art\\TILES.PNG)")));
  ASSERT_EQ(directory.run({"render", "a.json", "-o", "a.png"}).exit_code, 0);
  ASSERT_EQ(directory.run({"render", "B.JSON", "-o", "b.png"}).exit_code, 0);
  EXPECT_TRUE(directory.read("a.png") == directory.read("b.png"));
}

}  // namespace
}  // namespace squall::test
