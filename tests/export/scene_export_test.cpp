#include "export/scene_export.h"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "effects/catalog.h"
#include "support/unity_project.h"
#include "unity/assets/material_file.h"

namespace squall::test {
namespace {

using testing::Contains;
using testing::HasSubstr;

// Every effect, with settings that are not shader properties and with each kind of texture.
constexpr const char* kTunedScene = R"({
  "image": {"size": [80, 50]}, "time": 1.3, "seed": 7,
  "camera": {"position": [0, 1.5, -4], "rotation": [20, 0, 0]},
  "sky": {"cubemap": "sky.png"}, "sun": {"shadows": "hard", "shadow_resolution": 256, "shadow_distance": 10},
  "fog": {"mode": "exp", "density": 0.03}, "weather": {"rain_color": [1, 0.7, 0.5], "snow_cover": 0.2},
  "materials": {
    "floor": {"effect": "lit", "_Color": [0.8, 0.6, 0.4], "_EmissionColor": [0.1, 0, 0.2],
              "_MainTex": {"file": "pattern.png", "scale": [3, 2], "offset": [0.3, 0], "wrap_v": "mirror", "mip_bias": 1}},
    "sign": {"effect": "unlit", "_Color": [1.5, 0.5, 0.5], "_MainTex": {"file": "pattern.png", "filter": "point"}},
    "glow": {"effect": "unlit", "_Color": [0, 1, 0, 0.5], "blend": ["SrcAlpha", "One"], "zwrite": false, "queue": 2950},
    "baked": {"effect": "caustics", "mode": "modulate", "water_level": 0,
              "flipbook": {"texture": "sheet.exr", "columns": 2, "rows": 2, "duration": 2}},
    "lake": {"effect": "water", "foam_style": "outline", "_Sparkle": 1, "_RampTex": [[0, "#40c0ff"], [1, "#102080"]],
             "waves": [{"amplitude": 0.1, "wavelength": 2, "omega": 3}, {"amplitude": 0.05, "wavelength": 1, "direction": [-1, 2]}],
             "ripples": [{"position": [-1, 0], "strength": 0.1}], "wake": [[0, -2, -1], [2, 2, 0]]}},
  "objects": {
    "floor": {"mesh": "plane", "material": ["floor", "baked"], "position": [0, -1, 0]},
    "sign": {"mesh": "cube", "material": "sign", "position": [1, 0.2, 0]},
    "glow": {"mesh": "cube", "material": "glow", "position": [-2, 1, 1]},
    "lake": {"mesh": "plane", "material": "lake", "position": [0, 0.1, 0]}},
  "layers": {
    "drops": {"effect": "lens_drops", "_GridCount": 8}, "haze": {"effect": "heat_haze", "_Strength": 0.1},
    "sheet": {"effect": "rain_sheet", "density": 1}, "tint": {"effect": "sky_tint", "_Color": [0.1, 0, 0, 0.8]},
    "curtain": {"effect": "rain_curtain", "quads": 5, "radius": 3}, "box": {"effect": "rain_box", "drops": 300},
    "streaks": {"effect": "rain_particles", "count": 200}, "snow": {"effect": "snowfall", "rate": 50},
    "below": {"effect": "underwater"}}})";

// Removes the layers whose mesh or passes come from a script in Unity.
StringList make_layer_removals() {
  return {"layers.curtain=null", "layers.box=null", "layers.streaks=null", "layers.snow=null",
          "layers.below=null"};
}

class SceneExportTest : public testing::Test {
 protected:
  SceneExportTest() {
    const auto get_color = [](int x, int y) { return Vec4(x % 3, y % 2 * 2, (x + y) % 5, 4) / 4.0F; };
    project_.write_image("pattern.png", Image::generate({6, 5}, get_color));
    project_.write_image("sky.png", Image::generate({24, 4}, get_color));
    project_.write_image("sheet.exr", Image::generate({8, 8}, get_color));
    project_.write("tuned.json", kTunedScene);
    project_.write("plain.json",
                   R"({"materials": {"wall": {"effect": "unlit", "_Color": [0.8, 0.25, 1.5]}}})");
    project_.write("Assets/.keep", "");
  }

  SceneExport export_tuned_scene(RenderPipeline pipeline) const {
    return export_scene(Document(project_ / "tuned.json", {}, get_effect_catalog()), {.pipeline = pipeline},
                        "tuned", project_ / "Assets");
  }

  // Writes `exported`, and returns tuned.json with nothing but a .mat file for each material and layer.
  std::string write_exported_scene(const SceneExport& exported) const {
    write_new_files(project_ / "Assets", exported.files, /*overwrite=*/true);
    UnityProject::clear_cache();
    Json scene = Json::parse(kTunedScene);
    for (const auto& [label, file] : exported.materials) {
      const StringList path = split(label, '.');
      scene[path[0]][path[1]] = {{"from", "Assets/" + file}};
    }
    scene["layers"]["drops"]["pass"] = 0;
    return scene.dump();
  }

  // The scenes share `assets_`, so that each shader is compiled once.
  Scene load_scene(const std::string& json, const StringList& assignments) const {
    std::vector<Override> overrides;
    for (const std::string& assignment : assignments) overrides.push_back(Override::parse(assignment, {}));
    return read_scene(Document(project_.write("scene.json", json), overrides, get_effect_catalog()), {},
                      assets_);
  }

  // The reference is drawn by the effects' C++ shaders, which share no code with the exported ones.
  int count_different_pixels(const std::string& exported_scene, StringList assignments, const char* pipeline,
                             float render_scale) const {
    assignments.push_back(
        fmt::format(R"(rendering={{"pipeline": "{}", "render_scale": {}}})", pipeline, render_scale));
    const Image expected = render(load_scene(kTunedScene, assignments));
    const Image actual = render(load_scene(exported_scene, assignments));
    int pixel_count = 0;
    for_each_pixel(expected.size(), [&](int x, int y) {
      pixel_count += compute_max_difference(expected.at(x, y), actual.at(x, y)) > 1.0 / 255 ? 1 : 0;
    });
    return pixel_count;
  }

  // Without the tag, a shader runs like any other: it receives only the values and keywords of its .mat file.
  static SceneExport remove_effect_tags(SceneExport exported) {
    for (auto& [name, text] : exported.files) {
      if (name.ends_with(".shader")) text.replace(text.find("SquallTwin"), 1, "_");
    }
    return exported;
  }

  std::string get_guid(const std::string& asset) const {
    return Yaml::read(project_ / (asset + ".meta"))["guid"].text;
  }

  Project project_;
  mutable AssetCache assets_;
};

TEST_F(SceneExportTest, UrpExportReproducesSceneAtEachRenderScale) {
  SceneExport exported = export_tuned_scene(RenderPipeline::kUrp);
  ASSERT_EQ(exported.materials.size(), 14);
  const std::string scene = write_exported_scene(exported);
  for (const Material& layer : load_scene(scene, {R"(rendering={"pipeline": "urp"})"}).layers)
    EXPECT_TRUE(layer.shader && layer.shader->source->pipeline == RenderPipeline::kUrp) << layer.name;
  EXPECT_EQ(count_different_pixels(scene, {}, "urp", 1), 0);
  EXPECT_EQ(count_different_pixels(scene, {}, "urp", 0.8F), 0);
  EXPECT_EQ(count_different_pixels(scene, {"camera.position=[0,-0.5,-4]"}, "urp", 0.8F), 0) << "underwater";
}

// Shows that the comparison detects the defect: _ScreenParams is the target's size only at a render scale
// of 1.
TEST_F(SceneExportTest, ScreenParamsInPlaceOfScaledScreenParamsFailsBelowFullScale) {
  SceneExport exported = export_tuned_scene(RenderPipeline::kUrp);
  std::string& include = exported.files.at("Squall.hlsl");
  include.erase(include.find("_ScaledScreenParams") + 1, std::string_view("Scaled").size());
  std::erase_if(exported.materials, [](const auto& entry) { return entry.first != "layers.drops"; });
  const std::string scene = write_exported_scene(exported);
  EXPECT_EQ(count_different_pixels(scene, {}, "urp", 1), 0);
  EXPECT_GT(count_different_pixels(scene, {}, "urp", 0.8F), 2000);
}

TEST_F(SceneExportTest, UrpMaterialsNeedNoValuesFromEffects) {
  const std::string scene =
      write_exported_scene(remove_effect_tags(export_tuned_scene(RenderPipeline::kUrp)));
  EXPECT_EQ(count_different_pixels(scene, make_layer_removals(), "urp", 1), 0);
  EXPECT_EQ(count_different_pixels(scene, make_layer_removals(), "urp", 0.8F), 0);
}

TEST_F(SceneExportTest, BuiltinMaterialsNeedNoValuesFromEffects) {
  const std::string scene =
      write_exported_scene(remove_effect_tags(export_tuned_scene(RenderPipeline::kBuiltin)));
  StringList assignments = make_layer_removals();
  assignments.emplace_back("sun.shadows=none");  // The shaders read URP's shadow map.
  EXPECT_EQ(count_different_pixels(scene, assignments, "builtin", 1), 0);
}

TEST_F(SceneExportTest, AppliesSceneOptionsAndReportsOmissions) {
  project_.write("Packages/manifest.json",
                 R"({"dependencies": {"com.unity.render-pipelines.universal": "14.0.8"}})");
  project_.write("ProjectSettings/GraphicsSettings.asset",
                 "GraphicsSettings:\n  m_CustomRenderPipeline: {fileID: 11400000}\n");
  project_.write("Own.shader", R"(Shader "Own" { SubShader { Pass { } } })");
  project_.write("look.json",
                 R"({"extends": "plain.json", "weather": {"rain": 0.25, "rain_color": [0.5, 1, 1]},
    "materials": {"own": {"shader": "Own.shader"}, "off": {"enabled": false}, "../WALL: 'x'": {"effect": "unlit"}},
    "objects": {"box": {"mesh": "cube"}},
    "layers": {"Wall": {"effect": "sky_tint", "lightning": {}},
               "drops": {"effect": "lens_drops", "resolution_scale": 0.5, "_GridCount": {"keys": [[0, 10], [4, 30]]}}}})");
  const ProcessResult result = project_.run({"export", "look.json", "-o", "Assets", "--json", "--time", "1",
                                             "--set", "materials.wall._Cutoff=0.5"});
  ASSERT_EQ(result.exit_code, 0) << result.err;
  const Json json = Json::parse(result.out);
  StringList skipped;
  for (const Json& entry : json["skipped"]) skipped.push_back(entry["object"]);
  EXPECT_THAT(skipped, testing::UnorderedElementsAre("materials.own", "materials.off", "objects.box",
                                                     "layers.Wall.lightning", "layers.drops.resolution_scale",
                                                     "layers.drops._GridCount"));
  EXPECT_EQ(json["materials"]["layers.Wall"], "Assets/look/Wall 2.mat");
  EXPECT_EQ(MaterialFile::read(project_ / "Assets/look/%2E.%2FWALL%3A 'x'.mat").queue, 2000);

  const MaterialFile wall = MaterialFile::read(project_ / "Assets/look/wall.mat");
  EXPECT_EQ(wall.properties.at("_Color").value, glm::dvec4(0.8, 0.25, 1.5, 1));
  EXPECT_THAT(wall.keywords, testing::ElementsAre("_ALPHATEST_ON"));
  EXPECT_EQ(wall.queue, 2450);
  EXPECT_EQ(MaterialFile::read(project_ / "Assets/look/drops.mat").properties.at("_GridCount").value.x, 15);
  EXPECT_THAT(project_.read("Assets/Unlit.shader"), HasSubstr("UniversalPipeline"));

  const Yaml weather = Yaml::read(project_ / "Assets/look/Weather.prefab")["MonoBehaviour"];
  EXPECT_EQ(weather["m_Script"].get_reference().guid, get_guid("Assets/SquallWeather.cs"));
  EXPECT_EQ(weather["rain"].number(), 0.25);
  EXPECT_EQ(weather["rainColor"].get_color(), glm::dvec4(0.5, 1, 1, 1));
}

TEST_F(SceneExportTest, GuidsAreStableAndUnique) {
  const auto export_plain_scene = [&](const std::string& directory, const std::string& color = "[1,1,1]") {
    return project_
        .run({"export", "plain.json", "-o", directory, "--force", "--set", "materials.wall._Color=" + color})
        .exit_code;
  };
  ASSERT_EQ(export_plain_scene("Assets/A"), 0);
  const std::string material_guid = get_guid("Assets/A/plain/wall.mat");
  std::filesystem::remove_all(project_ / "Assets/A");

  // Unity has assigned a GUID to the shader of `squall export unlit`.
  project_.write_meta("A/Unlit.shader", "ShaderImporter:\n  userData: mine\n");
  ASSERT_EQ(export_plain_scene("Assets/A", "[1,0,0]"), 0);
  EXPECT_EQ(get_guid("Assets/A/plain/wall.mat"), material_guid);
  EXPECT_EQ(MaterialFile::read(project_ / "Assets/A/plain/wall.mat").shader.guid,
            Project::get_guid("A/Unlit.shader"));
  EXPECT_THAT(project_.read("Assets/A/Unlit.shader.meta"), HasSubstr("mine"));

  ASSERT_EQ(export_plain_scene("Assets/B"), 0);
  EXPECT_THAT(project_.list_files("Assets/B"), testing::Not(Contains("SquallWeather.cs")));
  std::set<std::string> guids;
  for (const std::string& name : project_.list_files("Assets")) {
    if (name == ".keep" || name.ends_with(".meta")) continue;
    EXPECT_TRUE(guids.insert(get_guid("Assets/" + name)).second) << name;
  }
  EXPECT_THAT(guids, testing::Each(testing::SizeIs(32)));
}

TEST_F(SceneExportTest, RejectedExportWritesNothing) {
  project_.write("Assets/plain/wall.mat", "mine");
  project_.write("empty.json", "{}");
  const std::pair<StringList, const char*> cases[] = {{{"plain.json"}, "wall.mat already exists"},
                                                      {{"empty.json"}, "nothing to export"},
                                                      {{"water", "--set", "time=1"}, "water is not a scene"}};
  for (auto [arguments, expected_error] : cases) {
    arguments.insert(arguments.begin(), {"export", "-o", "Assets"});
    const ProcessResult result = project_.run(arguments);
    EXPECT_EQ(result.exit_code, 2);
    EXPECT_THAT(result.err, HasSubstr(expected_error));
  }
  EXPECT_THAT(project_.list_files("Assets"), testing::ElementsAre(".keep", "plain/wall.mat"));
  EXPECT_EQ(project_.read("Assets/plain/wall.mat"), "mine");
}

}  // namespace
}  // namespace squall::test
