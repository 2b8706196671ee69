#include "unity_scene/scene_fixture.h"

namespace squall::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class UnityPrefab : public UnitySceneTest {
 protected:
  UnityPrefab() {
    project.write_asset("Boat.prefab", SceneText()
                                           .add_object(10, "Boat")
                                           .add_renderer(10, SceneText::kCube, {"Red.mat"})
                                           .add_object(20, "Sail", {.position = {0, 1, 0}}, 10)
                                           .add_renderer(20, SceneText::kQuad, {"Red.mat"})
                                           .text());
  }

  static std::string make_override(std::int64_t target, const std::string& path, const std::string& value) {
    return SceneText::make_override(target, path, value);
  }
};

TEST_F(UnityPrefab, OverridesMatchEquivalentJsonPixelForPixel) {
  scene.add_object(10, "Harbor", {.position = {0, -1, 0}})
      .add_instance(100, "Boat.prefab",
                    {make_override(10, "m_Name", "Ferry"), make_override(11, "m_LocalPosition.x", "-2"),
                     make_override(21, "m_LocalScale.x", "2"),
                     make_override(23, "m_Materials.Array.data[0]", SceneText::make_reference("Blue.mat"))},
                    10)
      .add_instance(200, "Boat.prefab",
                    {make_override(11, "m_LocalPosition.x", "2"), make_override(20, "m_IsActive", "0")});
  const Image expected = project.render(R"({
    "image": {"size": [48, 32]}, "camera": {"position": [0, 0, -6]}, "sky": {"color": [0, 0, 0]},
    "materials": {"red": {"from": "Assets/Red.mat"}, "blue": {"from": "Assets/Blue.mat"}},
    "objects": {"a": {"material": "red", "position": [-2, -1, 0]}, "b": {"material": "red", "position": [2, 0, 0]},
                "c": {"mesh": "quad", "material": "blue", "position": [-2, 0, 0], "scale": [2, 1, 1]}}})");
  const Document document = open_scene(scene);
  EXPECT_THAT(get_keys(document.root().json()["objects"]),
              ElementsAre("Boat", "Harbor/Ferry", "Harbor/Ferry/Sail"));
  const Image actual = render(evaluate_scene(document));
  EXPECT_EQ(compute_max_difference(actual, expected), 0);
  EXPECT_COLOR(actual.at(14, 15), Vec4(0, 0, 1, 1), 0);
}

TEST_F(UnityPrefab, OnlyMovedTransformWithAnUnknownFileIdIsTheRoot) {
  const auto move = [](std::int64_t target) { return make_override(target, "m_LocalPosition.x", "-2"); };
  scene.add_instance(100, "Boat.prefab", {move(777)})
      .add_instance(200, "Boat.prefab", {move(777), move(778)});
  const Document document = open_scene(scene);
  EXPECT_EQ(document.root().json()["objects"]["Boat"]["position"][0], -2);
  EXPECT_THAT(document.get_warnings(), ElementsAre(HasSubstr("the instance's transform is not applied")));
}

TEST_F(UnityPrefab, OutermostOverrideWinsThroughVariantsAndNesting) {
  constexpr std::int64_t kVariantInstance = -7'000'000'000'000'000'123;
  constexpr std::int64_t kNestedInstance = 5'555'555'555'555'555'555;
  project.write_asset("Yacht.prefab", SceneText()
                                          .add_instance(kVariantInstance, "Boat.prefab",
                                                        {make_override(10, "m_Name", "Yacht"),
                                                         make_override(21, "m_LocalPosition.y", "2"),
                                                         make_override(21, "m_LocalPosition.z", "5")})
                                          .text());
  project.write_asset(
      "Fleet.prefab",
      SceneText().add_object(10, "Fleet").add_instance(kNestedInstance, "Yacht.prefab", {}, 10).text());
  const std::int64_t sail = (21 ^ kVariantInstance ^ kNestedInstance) & INT64_MAX;
  scene.add_instance(
      100, "Fleet.prefab",
      {make_override(sail, "m_LocalPosition.y", "3"), make_override(11, "m_LocalPosition.x", "1")});
  EXPECT_EQ(convert_scene(scene)["objects"]["Fleet/Yacht/Sail"]["position"], Json({1, 3, 5}));
}

TEST_F(UnityPrefab, ObjectsAndComponentsAreAddedAndRemoved) {
  scene
      .add_instance(100, "Boat.prefab",
                    {make_override(11, "m_LocalPosition.x", "4"),
                     "    m_RemovedComponents:\n    - {fileID: 13, guid: 0}"})
      .add_stripped("GameObject", 110, 100, 20)
      .add_stripped("Transform", 111, 100, 21)
      .add_component("Light", 112, 110, {"m_Type: 2"})
      .add_object(120, "Flag", {.position = {0, 1, 0}}, 110)
      .add_renderer(120, SceneText::kQuad, {"Blue.mat"})
      .add_instance(
          200, "Boat.prefab",
          {make_override(10, "m_Name", "Hull"), "    m_RemovedGameObjects:\n    - {fileID: 20, guid: 0}"});
  const Json json = convert_scene(scene);
  EXPECT_THAT(get_keys(json["objects"]), ElementsAre("Boat/Sail", "Boat/Sail/Flag", "Hull"));
  EXPECT_EQ(json["objects"]["Boat/Sail/Flag"]["position"], Json({4, 2, 0}));
  EXPECT_EQ(json["lights"]["Boat/Sail"]["position"], Json({4, 1, 0}));
}

TEST_F(UnityPrefab, OverriddenReferenceResolvesInTheInstancesFile) {
  // The scene's material has the fileID of an object of the prefab.
  scene
      .add_document("Material", "20",
                    {"m_Name: Embedded", "m_Shader: {fileID: 10755, guid: 0000000000000000f000000000000000}"})
      .add_instance(100, "Boat.prefab",
                    {make_override(13, "m_Materials.Array.data[1]", "{fileID: 20}"),
                     make_override(13, "m_Materials.Array.size", "2"),
                     make_override(13, "m_Materials.Array.data[2]", SceneText::make_reference("Blue.mat"))});
  EXPECT_EQ(convert_scene(scene)["objects"]["Boat"]["material"], Json({"Red", "Embedded"}));
}

TEST_F(UnityPrefab, FormatsBeforeUnity2018AreRead) {
  project.write_asset("Old.prefab",
                      SceneText()
                          .add_document("Prefab", "100100000",
                                        {"m_ParentPrefab: {fileID: 0}", "m_RootGameObject: {fileID: 10}",
                                         "m_IsPrefabParent: 1"})
                          .add_object(10, "Old")
                          .add_renderer(10, SceneText::kCube, {"Red.mat"})
                          .text());
  const std::string source = "m_ParentPrefab: " + SceneText::make_reference("Old.prefab", 100100000);
  scene
      .add_document(
          "Prefab", "100",
          {source, "m_Modification:", "  m_Modifications:\n" + make_override(11, "m_LocalPosition.x", "3")})
      .add_document("Transform", "111 stripped",
                    {"m_PrefabParentObject: {fileID: 11, guid: 0}", "m_PrefabInternal: {fileID: 100}"})
      .add_object(120, "Child", {}, 110)
      .add_renderer(120, SceneText::kCube, {"Red.mat"})
      // Unity 4 stores the objects of an instance in the scene.
      .add_document("Prefab", "200", {source, "m_RootGameObject: {fileID: 210}"})
      .add_object(210, "Stored")
      .add_renderer(210, SceneText::kCube, {"Red.mat"});
  const Json objects = convert_scene(scene)["objects"];
  EXPECT_THAT(get_keys(objects), ElementsAre("Old", "Old/Child", "Stored"));
  EXPECT_EQ(objects["Old/Child"]["position"][0], 3);
}

TEST_F(UnityPrefab, ModelInstanceHasRemappedMaterialsAndOverrides) {
  project.write("Assets/Dock.obj",
                "g Deck\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 0\nusemtl Wood\nf 1 2 3\nusemtl Rope\nf 2 4 3\n");
  project.write_meta("Dock.obj",
                     "ModelImporter:\n  fileIDToRecycleName:\n    400000: //RootNode\n    2300000: Deck\n  "
                     "externalObjects:\n"
                     "  - first:\n      type: UnityEngine:Material\n      name: Wood\n    second: " +
                         SceneText::make_reference("Green.mat") + "\n");
  scene.add_instance(
      100, "Dock.obj",
      {make_override(400000, "m_LocalPosition.y", "2"),
       make_override(2300000, "m_Materials.Array.data[1]", SceneText::make_reference("Blue.mat"))});
  const Document document = open_scene(scene);
  const Json deck = document.root().json()["objects"]["Dock/Deck"];
  EXPECT_EQ(deck["position"], Json({0, 2, 0}));
  EXPECT_EQ(deck["submeshes"], Json({{"0", "Green"}, {"1", "Blue"}}));
  EXPECT_EQ(evaluate_scene(document).objects.at(0).parts.size(), 2);
}

TEST_F(UnityPrefab, UnavailablePrefabIsSkippedWithItsChildren) {
  project.write_asset("Binary.prefab", std::string("\0\0\0\x16", 4));
  project.write_asset("Pointer.fbx", "version https://git-lfs.github.com/spec/v1\noid sha256:0\n");
  scene.add_instance(100, "Deleted.prefab", {make_override(10, "m_Name", "A")})
      .add_stripped("Transform", 111, 100, 11)
      .add_object(120, "Child", {}, 110)
      .add_renderer(120, SceneText::kCube, {"Red.mat"})
      .add_instance(200, "Binary.prefab", {make_override(10, "m_Name", "B")})
      .add_instance(300, "Pointer.fbx", {make_override(10, "m_Name", "C")});
  EXPECT_THAT(format_skipped(open_scene(scene)),
              ElementsAre(HasSubstr("A: its prefab is missing: no .meta file in the project has the GUID " +
                                    Project::get_guid("Deleted.prefab")),
                          HasSubstr("A/Child: its parent is missing"),
                          HasSubstr("B: its prefab Assets/Binary.prefab is binary"),
                          HasSubstr("C: its prefab Assets/Pointer.fbx is a Git LFS pointer")));
}

TEST_F(UnityPrefab, SelfContainingPrefabIsRejected) {
  project.write_asset("Loop.prefab",
                      SceneText().add_object(10, "Loop").add_instance(20, "Loop.prefab", {}, 10).text());
  EXPECT_THAT(get_error(scene.add_instance(100, "Loop.prefab")),
              HasSubstr("Loop.prefab: the prefab contains an instance of itself"));
}

TEST_F(UnityPrefab, CameraFramesPrefabAtAnyAspectRatio) {
  const SceneText tower = SceneText()
                              .add_object(10, "Tower", {.position = {500, 0, 0}, .scale = {40, 90, 40}})
                              .add_renderer(10, SceneText::kCube, {"Red.mat"});
  for (const Size size : {Size{64, 24}, Size{24, 64}}) {
    const Image image =
        render(evaluate_scene(open_scene(tower, {"sky.color=#000000"}, "Tower.prefab"), size));
    int covered_count = 0;
    for_each_pixel(size, [&](int x, int y) {
      const bool is_border = x == 0 || y == 0 || x == size.width - 1 || y == size.height - 1;
      EXPECT_FALSE(is_border && image.at(x, y).r > 0);
      covered_count += image.at(x, y).r > 0 ? 1 : 0;
    });
    EXPECT_GT(covered_count, 24 * 24 / 4);
  }
}

}  // namespace
}  // namespace squall::test
