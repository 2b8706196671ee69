#include <gmock/gmock.h>

#include "config/json_file.h"
#include "effects/catalog.h"
#include "import/json/extension.h"
#include "support/workspace.h"

namespace squall::test {
namespace {

using testing::HasSubstr;

class SceneFiles : public testing::Test {
 protected:
  // The resolved value at a path, or "none".
  std::string value(const std::string& path, const std::string& json, const StringList& sets = {}) const {
    SceneInputs inputs;
    directory.load_scene(json, sets, &inputs);
    return inputs.parameters.contains(path) ? inputs.parameters[path] : "none";
  }

  Workspace directory;
};

TEST_F(SceneFiles, EmptySceneHasDocumentedDefaults) {
  const Scene scene = directory.load_scene("{}");
  EXPECT_EQ(scene.image.size, (Size{1280, 720}));
  EXPECT_EQ(scene.world.view.near, 0.3F);
  EXPECT_EQ(scene.world.view.far, 1000);
  EXPECT_EQ(scene.world.weather.rain, 1);
  EXPECT_EQ(scene.world.weather.wind, Vec2(1, 0));
  EXPECT_FALSE(scene.world.fog);
}

TEST_F(SceneFiles, ExtendsIsAMergePatch) {
  directory.write("base.json",
                  R"({"camera": {"fov": 40, "near": 2}, "fog": {"end": 9}, "objects": {"a": {}, "b": {}}})");
  const std::string child =
      R"({"extends": "base.json", "camera": {"fov": 50}, "fog": null, "objects": {"a": null}})";
  EXPECT_EQ(value("camera.fov", child), "50");
  EXPECT_EQ(value("camera.near", child), "2");
  EXPECT_EQ(value("fog.end", child), "none");
  EXPECT_EQ(directory.load_scene(child).objects.size(), 1);
}

TEST_F(SceneFiles, NewEffectFogModeOrSkyFormReplacesObject) {
  directory.write("base.json",
                  R"({"layers": {"l": {"effect": "lens_drops", "_GridCount": 9}}, "sky": {"color": [1, 0, 0]},
    "fog": {"end": 9, "color": [1, 0, 0]}, "camera": {"look_at": [1, 0, 0]}})");
  const std::string child = R"({"extends": "base.json", "layers": {"l": {"effect": "rain_curtain"}},
    "sky": {"zenith": [0, 0, 1]}, "fog": {"mode": "exp"}, "camera": {"rotation": [5, 0, 0]}})";
  EXPECT_EQ(value("layers.l._GridCount", child), "none");
  EXPECT_EQ(value("sky.color", child), "none");
  EXPECT_EQ(value("fog.color", child), "[0.5,0.5,0.5,1]");
  EXPECT_EQ(value("camera.look_at", child), "none");
  EXPECT_EQ(
      value("layers.l._GridCount", R"({"extends": "base.json", "layers": {"l": {"effect": "Lens_Drops"}}})"),
      "9");
  EXPECT_EQ(value("fog.color", R"({"extends": "base.json"})", {"fog.density=0.1", "fog.mode=exp"}),
            "[1,0,0,1]");
}

TEST_F(SceneFiles, PrecedenceIsDefaultParentPresetKeysSet) {
  directory.write("base.json",
                  R"({"layers": {"l": {"effect": "lens_drops", "_GridCount": 9, "_Stretch": 2}}})");
  const std::string child =
      R"({"extends": "base.json", "layers": {"l": {"preset": "mobile", "resolution_scale": 0.25}}})";
  EXPECT_EQ(value("layers.l._Lifetime", child), "3");
  EXPECT_EQ(value("layers.l._Stretch", child), "2");
  EXPECT_EQ(value("layers.l._GridCount", child), "25");
  EXPECT_EQ(value("layers.l.resolution_scale", child), "0.25");
  EXPECT_EQ(value("layers.l._GridCount", child, {"layers.l._GridCount=30", "layers.l.preset=desktop"}), "30");
  EXPECT_EQ(value("layers.l._GridCount", child, {"layers.l.preset=desktop"}), "40");
  EXPECT_EQ(value("layers.l.resolution_scale", child, {"layers.l.preset=desktop"}), "0.25");
}

TEST_F(SceneFiles, SetResolvesListIndicesDottedNamesAndNewEntries) {
  const std::string scene = R"({"objects": {"lamp.001": {"position": [1, 2, 3]}}})";
  EXPECT_EQ(value("objects.lamp.001.position", scene, {"objects.lamp.001.position[1]=7"}), "[1,7,3]");
  EXPECT_EQ(value("objects.lamp.001.position", scene, {"objects.lamp.001.position.0=7"}), "[7,2,3]");
  EXPECT_EQ(value("sky.color", scene, {"sky.color=#FF000033"}), R"("#ff000033")");
  EXPECT_EQ(
      value("layers.new.radius", scene, {"layers.new.preset=auxiliary", "layers.new.effect=rain_curtain"}),
      "15");
  EXPECT_EQ(directory.get_scene_error(scene, {"objects.lamb.scale=2"}),
            "--set: objects.lamb.scale: lamb is not defined in objects; choose from lamp.001");
  EXPECT_THAT(directory.get_scene_error(scene, {"objects.lamp.001.position.3=7"}),
              HasSubstr("is a list of 3"));
  EXPECT_EQ(directory.get_scene_error(scene, {"camera.fov=wide"}),
            R"(--set: camera.fov: expected a number, but found "wide")");
}

TEST_F(SceneFiles, HexColorEqualsLevelsOver255) {
  const Scene scene =
      directory.load_scene(R"({"image": {"color_space": "gamma"}, "sky": {"color": "#Ff00Cc33"}})");
  EXPECT_EQ(scene.world.sky.color->rgba, Vec4(1, 0, 0.8F, 0.2F));
}

TEST_F(SceneFiles, PathsAndErrorsAreRelativeToDefiningFile) {
  directory.write_image("lib/тек стуры/雨.png", Image::generate({1, 1}, [](int, int) { return Vec4(1); }));
  directory.write("lib/base.json",
                  R"({"materials": {"m": {"_MainTex": "тек стуры\\雨.png"}}, "sun": {"intensity": -1}})");
  EXPECT_EQ(
      directory.get_scene_error(
          R"({"extends": "lib\\base.json", "materials": {"m": {"_Cutoff": 1}}, "sun": {"intensity": 1}})"),
      "");
  EXPECT_EQ(directory.get_scene_error(R"({"extends": "lib/base.json", "sun": {"color": [1, 0, 0]}})"),
            "lib/base.json: sun.intensity: -1 is out of range; it must be at least 0");
}

TEST_F(SceneFiles, ExtensionInOtherDirectoryRebasesPathsInLists) {
  directory.write_image("face.exr",
                        Image::generate({1, 1}, [](int, int) { return Vec4(0.25, 0.5, 0.75, 1); }));
  const Override sky{"sky.cubemap", to_json_text(StringList(6, "face.exr")), {"--set", directory / "."}};
  write_extension(Document(directory.write("base.json", "{}"), {sky}, get_effect_catalog()),
                  directory / "out/new.json");
  EXPECT_COLOR(directory.render(R"({"extends": "out/new.json", "image": {"size": [1, 1]}})").at(0, 0),
               glm::dvec4(0.25, 0.5, 0.75, 1), 0);
}

TEST_F(SceneFiles, BomCrlfAndCommentsDoNotChangeRender) {
  const Image clean = directory.render(
      R"({"image": {"size": [96, 54]}, "time": 2, "layers": {"d": {"effect": "lens_drops", "preset": "mobile"}}})");
  const Image messy = directory.render(
      "\xEF\xBB\xBF// капли\r\n{\r\n\t\"layers\": {\"水 滴\": {\"preset\": \"MOBILE\", /* ! */ \"effect\": "
      "\"Lens_Drops\"}},\r\n"
      "\"time\": 2e0, \"version\": 1.0, \"image\": {\"size\": [96.0, 54.0], \"color_space\": "
      "\"Linear\"}}\r\n// end");
  EXPECT_EQ(compute_max_difference(clean, messy), 0);
}

TEST_F(SceneFiles, KeysInterpolateLinearOrHermiteAndClamp) {
  const auto rain_at = [&](const std::string& keys, double time) {
    return directory
        .load_scene(R"({"weather": {"rain": {"keys": )" + keys + "}}}", {fmt::format("time={}", time)})
        .world.weather.rain;
  };
  EXPECT_EQ(rain_at("[[2, 0.25], [10, 0.75]]", 0), 0.25F);
  EXPECT_EQ(rain_at("[[2, 0.25], [10, 0.75]]", 4), 0.375F);
  EXPECT_EQ(rain_at("[[2, 0.25], [10, 0.75]]", 99), 0.75F);
  // The Hermite basis at t = 1/4 is 27/32, 9/64, 5/32 and -3/64; the span is 2 s.
  EXPECT_FLOAT_EQ(rain_at("[[1, 1, 9, 3], [3, 2, -1, 9]]", 1.5),
                  27.0F / 32 + 9.0F / 64 * 6 + 5.0F / 32 * 2 + 3.0F / 64 * 2);
  EXPECT_EQ(rain_at(R"([[0, 0.5, 0, "Infinity"], [2, 1, 0, 0]])", 1.9), 0.5F);
  EXPECT_EQ(rain_at("[[0, 0, 0, -9], [2, 1, 0, 0]]", 0.5), 0) << "an overshoot stays in range";
  EXPECT_EQ(
      value("sky.color", R"({"time": 1, "sky": {"color": {"keys": [[0, "#000000"], [2, [1, 0.5, 0]]]}}})"),
      "[0.5,0.25,0,1]");
}

TEST_F(SceneFiles, ErrorsReportLocationCauseAndFix) {
  directory.write("loop.json", R"({"extends": "./scene.json"})");
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"({"layers": {"drops": {"effect": "lens_drops", "_GridCont": 3}}})",
       "scene.json: layers.drops._GridCont: unknown property of lens_drops; did you mean _GridCount?"},
      {R"({"camra": {}})", "scene.json: camra: unknown key of a scene; did you mean camera?"},
      {R"({"camera": {"fov": 1, "fov": 2}})", "scene.json: camera.fov: duplicate key"},
      {R"({"camera": {"fov": "60"}})", R"(camera.fov: expected a number, but found "60")"},
      {R"({"camera": {"near": 5, "far": 2}})", "camera.near: near (5) must be less than far (2)"},
      {R"({"camera": {"position": [1, 2]}})",
       "camera.position: expected a list of 3 numbers, but found [1,2]"},
      {R"({"camera": {"position": [1, 2, 1e39]}})", "camera.position[2]: 1e+39 does not fit in 32 bits"},
      {R"({"camera": {"look_at": [1, 0, 0], "rotation": [0, 0, 0]}})", "look_at and rotation are both set"},
      {"{\n\"time\": 1e999}", "scene.json:2: time: a number is too large to be finite"},
      {"{\n\n\"time\": NaN}", "scene.json:3: time: not valid JSON"},
      {"{\"time\": 1,\n}", "a comma after the last item"},
      {R"({"extends": "lib\street.json"})", "a lone backslash"},
      {R"({"extends": "lib\town.json"})", "for each backslash"},
      {"{\"time\": 1, “seed”: 2}", "a curly quote"},
      {"{\"caf\xE9\": 1}", "save it as UTF-8"},
      {std::string("{\0}\0", 4), "UTF-16 without a byte order mark"},
      {"", "the file is empty"},
      {"[]", "scene.json: expected an object"},
      {R"({"version": 2, "future": 1})", "version: 2 is newer than version 1"},
      {R"({"extends": "gone.json"})", "scene.json: extends: gone.json: cannot read"},
      {R"({"extends": "loop.json"})", "makes a cycle"},
      {R"({"image": {"size": [96.5, 54]}})", "image.size[0]: expected an integer"},
      {R"({"sky": {"color": "#12345"}})", "is not a color"},
      {R"({"sky": {"color": "#123456", "zenith": "#123456"}})", "different forms of sky"},
      {R"({"fog": {"density": 0.1}})", R"(fog.density: a linear fog has no density; set "mode")"},
      {R"({"sun": {"direction": [0, 0, 0]}})", "must not be [0, 0, 0]"},
      {R"({"weather": {"rain": {"keys": [[2, 0], [1, 1]]}}})",
       "weather.rain.keys[1]: time 1 comes after time 2"},
      {R"({"layers": {"l": {}}})", R"(layers.l: "effect" is missing)"},
      {R"({"layers": {"l": {"effect": "lit"}}})", R"(lit belongs under "materials")"},
      {R"({"layers": {"l": {"effect": "lens_drops", "preset": "mobil"}}})", "did you mean mobile?"},
      {R"({"materials": {"m": {"blend": ["One", "Won"]}}})", R"(materials.m.blend[1]: "Won" is unknown)"},
      {R"({"materials": {"m": {"_MainTex": "gone.png"}}})", "materials.m._MainTex: gone.png: cannot read"},
      {R"({"materials": {"m": {"_MainTex": "loop.json"}}})", "loop.json: cannot decode the image"},
      {R"({"materials": {"m": {"_MainTex": "builtin:nois"}}})", "did you mean noise?"},
      {R"({"materials": {"stone": {}}, "objects": {"o": {"material": "stoen"}}})", "did you mean stone?"},
      {R"({"objects": {"o": {"mesh": "spher"}}})", "did you mean sphere?"},
      {R"({"objects": {"o": {"mesh": "gone.glb"}}})", "objects.o.mesh: gone.glb: cannot read"},
  };
  for (const auto& [json, message] : cases)
    EXPECT_THAT(directory.get_scene_error(json), HasSubstr(message)) << json;
}

TEST_F(SceneFiles, ExceededLimitsAreRejectedByName) {
  EXPECT_THAT(directory.get_scene_error(R"({"image": {"size": [16385, 1]}})"),
              HasSubstr("image.size[0]: 16385 is out of range; it must be from 1 to 16384"));
  EXPECT_THAT(directory.get_scene_error(R"({"image": {"size": [9000, 1], "supersample": 2}})"),
              HasSubstr("image.supersample: 2 makes 18000 pixels a side; the limit is 16384"));
  EXPECT_THAT(
      directory.get_scene_error(
          R"({"objects": {"a": {"mesh": "plane", "subdivisions": 4000}, "b": {"mesh": "plane", "subdivisions": 4000}}})"),
      HasSubstr("objects.b.subdivisions: the scene has 64000000 triangles with this object; the limit is "
                "50000000"));
  EXPECT_THAT(directory.get_scene_error(std::string(100'000, '[')), HasSubstr("the limit is 64 levels"));
  resize_file(directory.write("huge.json", "{}"), (64 << 20) + 1);
  EXPECT_THAT(directory.get_scene_error(R"({"extends": "huge.json"})"), HasSubstr("the limit is 64 MiB"));
}

}  // namespace
}  // namespace squall::test
