#include "import/model/model_asset.h"

#include <gmock/gmock.h>

#include "import/model/model_file.h"
#include "support/workspace.h"

namespace squall::test {
namespace {

class ModelImport : public testing::Test {
 protected:
  // One triangle with the vertices (1, 2, 3), (2, 2, 3) and (1, 3, 3), in a node called Rock.
  static std::string make_fbx(const std::string& global_settings, const std::string& node_properties,
                              bool has_second_node = false) {
    return fmt::format(R"(; FBX 7.4.0 project file
FBXHeaderExtension: {{
 FBXVersion: 7400
}}
GlobalSettings: {{
 Version: 1000
 Properties70: {{
  {}
 }}
}}
Objects: {{
 Geometry: 1, "Geometry::shape", "Mesh" {{
  Vertices: *9 {{
   a: 1,2,3,2,2,3,1,3,3
  }}
  PolygonVertexIndex: *3 {{
   a: 0,1,-3
  }}
 }}
 Model: 2, "Model::Rock", "Mesh" {{
  Version: 232
  Properties70: {{
   {}
  }}
 }}
 Model: 3, "Model::Marker", "Null" {{
  Version: 232
 }}
}}
Connections: {{
 C: "OO",2,0
 C: "OO",1,2
 {}
}}
)",
                       global_settings, node_properties, has_second_node ? R"(C: "OO",3,0)" : "");
  }

  static std::string make_property(const std::string& name, const std::string& type,
                                   const std::string& value) {
    return fmt::format("P: \"{}\", \"{}\", \"\", \"\",{}\n", name, type, value);
  }

  void write_meta(const std::string& model, const std::string& settings) const {
    directory.write(model + ".meta",
                    "fileFormatVersion: 2\nModelImporter:\n  serializedVersion: 23\n" + settings);
  }

  ModelAsset load_asset(const std::string& name) const {
    AssetCache assets;
    return *load_model_asset(assets, directory / name).value;
  }

  Model load_flattened(const std::string& name, bool with_materials = false) const {
    AssetCache assets;
    return *load_model(assets, directory / name, ColorSpace::kLinear, with_materials).value;
  }

  static Vec4 get_world_position(const Model::Part& part, int vertex = 0) {
    return part.surface.transform * Vec4(part.surface.mesh->vertices[vertex].position, 1);
  }

  // `members` are inserted into the top-level object. Accessor 0 has three positions as normalized int16,
  // with a stride of 8 bytes; accessors 1 and 2 have UVs as normalized uint8; accessor 3 has two float
  // translations.
  void write_gltf(const std::string& members) const {
    const std::array<std::int16_t, 12> positions{32767, 0, 0, 0, 0, -32767, 0, 0, 0, 0, 32767, 0};
    const std::array<std::uint8_t, 12> uvs{255, 0, 0, 51, 255, 0, 0, 51, 255, 0, 0, 51};
    const std::array<float, 6> translations{10, 0, 0, 0, 20, 0};
    const auto to_bytes = [](const auto& array) {
      return std::string(reinterpret_cast<const char*>(array.data()), sizeof(array));
    };
    directory.write("data.bin", to_bytes(positions) + to_bytes(uvs) + to_bytes(translations));
    directory.write_image("white.png", Image::generate({1, 1}, [](int, int) { return Vec4(1); }));
    directory.write("m.gltf", R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
      "buffers": [{"uri": "data.bin", "byteLength": 60}], "images": [{"uri": "white.png"}],
      "textures": [{"source": 0, "sampler": 0}], "samplers": [{"wrapS": 33071, "wrapT": 33648}],
      "bufferViews": [{"buffer": 0, "byteLength": 24, "byteStride": 8},
        {"buffer": 0, "byteOffset": 24, "byteLength": 12, "byteStride": 4}, {"buffer": 0, "byteOffset": 36, "byteLength": 24}],
      "accessors": [{"bufferView": 0, "componentType": 5122, "normalized": true, "count": 3, "type": "VEC3"},
        {"bufferView": 1, "componentType": 5121, "normalized": true, "count": 3, "type": "VEC2"},
        {"bufferView": 1, "byteOffset": 2, "componentType": 5121, "normalized": true, "count": 3, "type": "VEC2"},
        {"bufferView": 2, "componentType": 5126, "count": 2, "type": "VEC3"}],
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1, "TEXCOORD_1": 2}, "material": 1}]}],)" +
                                  members + "}");
  }

  Workspace directory;
  const std::string meters = make_property("UnitScaleFactor", "double", "100");
  const std::string z_up = make_property("UpAxis", "int", "2") + make_property("FrontAxis", "int", "1") +
                           make_property("FrontAxisSign", "int", "-1");
};

TEST_F(ModelImport, MetaScaleAndFileScaleMultiply) {
  directory.write("m.fbx", make_fbx(make_property("UnitScaleFactor", "double", "10"),
                                    make_property("Lcl Translation", "Lcl Translation", "9,0,0")));
  EXPECT_COLOR(get_world_position(load_flattened("m.fbx").parts[0]), glm::dvec4(-1, 0.2, 0.3, 1), 1e-6);
  write_meta("m.fbx", "  meshes:\n    globalScale: 2\n    useFileScale: 1\n");
  EXPECT_COLOR(get_world_position(load_flattened("m.fbx").parts[0]), glm::dvec4(-2, 0.4, 0.6, 1), 1e-6);
  write_meta("m.fbx", "  meshes:\n    globalScale: 2\n    useFileScale: 0\n");
  EXPECT_COLOR(get_world_position(load_flattened("m.fbx").parts[0]), glm::dvec4(-20, 4, 6, 1), 1e-6);
  write_meta("m.fbx", "  meshes:\n    globalScale: zero\n");
  EXPECT_THAT([&] { load_asset("m.fbx"); },
              testing::ThrowsMessage<Error>(testing::HasSubstr("m.fbx.meta:5: globalScale")));
}

TEST_F(ModelImport, ZUpFileRotatesItsRootUnlessTheConversionIsBaked) {
  directory.write("m.fbx", make_fbx(meters + z_up, ""));
  EXPECT_COLOR(get_world_position(load_flattened("m.fbx").parts[0]), glm::dvec4(-1, 3, -2, 1), 1e-6);
  const ModelAsset asset = load_asset("m.fbx");
  EXPECT_EQ(asset.meshes[0].submeshes[0].surface.mesh->vertices[0].position, Vec3(-1, 2, 3));
  EXPECT_COLOR(asset.nodes[0].rotation, glm::dvec4(-std::sqrt(0.5), 0, 0, std::sqrt(0.5)), 1e-6);

  write_meta("m.fbx", "  meshes:\n    bakeAxisConversion: 1\n");
  const ModelAsset baked = load_asset("m.fbx");
  EXPECT_EQ(baked.nodes[0].transform, Mat4(1));
  const Vertex& vertex = baked.meshes[0].submeshes[0].surface.mesh->vertices[0];
  EXPECT_EQ(vertex.position, Vec3(1, 3, 2));
  EXPECT_EQ(vertex.normal, Vec3(0, 1, 0));
}

TEST_F(ModelImport, OriginMovesToThePivotAndVerticesKeepTheirWorldPosition) {
  directory.write("m.fbx", make_fbx(meters, make_property("RotationPivot", "Vector3D", "1,0,0") +
                                                make_property("Lcl Rotation", "Lcl Rotation", "0,0,90") +
                                                make_property("GeometricTranslation", "Vector3D", "0,0,4")));
  // (1, 2, 7) turns about (1, 0, 0) to (-1, 0, 7).
  EXPECT_COLOR(get_world_position(load_flattened("m.fbx").parts[0]), glm::dvec4(1, 0, 7, 1), 1e-5);
  const ModelAsset asset = load_asset("m.fbx");
  ASSERT_EQ(asset.nodes.size(), 1);
  EXPECT_EQ(asset.nodes[0].position, Vec3(-1, 0, 0));
}

// The hashed IDs are those that scenes saved by Unity use for the root of any model.
TEST_F(ModelImport, FileIdsAreHashedUnlessTheMetaPinsThem) {
  directory.write("m.fbx", make_fbx(meters, ""));
  const ModelAsset::Node root = load_asset("m.fbx").nodes[0];
  EXPECT_EQ(root.name, "m");
  EXPECT_EQ(root.game_object_id, 919132149155446097);
  EXPECT_EQ(root.transform_id, -8679921383154817045);
  EXPECT_EQ(root.renderer_id, -7511558181221131132);

  // The values are those that Unity 2019 saves for the root of any model.
  for (const char* settings : {"", "  meshes:\n    fileIdsGeneration: 1\n"}) {
    write_meta("m.fbx", settings);
    EXPECT_EQ(load_asset("m.fbx").nodes[0].game_object_id, -927199367670048503);
    EXPECT_EQ(load_asset("m.fbx").nodes[0].transform_id, -4216859302048453862);
  }
  write_meta("m.fbx", "  meshes:\n    fileIdsGeneration: 2\n");
  EXPECT_EQ(load_asset("m.fbx").nodes[0].transform_id, root.transform_id);

  directory.write("m.fbx", make_fbx(meters, "", /*has_second_node=*/true));
  write_meta("m.fbx",
             "  fileIDToRecycleName:\n    400000: //RootNode\n    400004: Rock\n"
             "  internalIDToNameTable:\n  - first:\n      43: -77\n    second: Rock\n");
  const ModelAsset asset = load_asset("m.fbx");
  ASSERT_EQ(asset.nodes.size(), 3);
  EXPECT_EQ(asset.nodes[0].transform_id, 400000);
  EXPECT_EQ(asset.nodes[1].transform_id, 400004);
  EXPECT_EQ(asset.meshes[0].file_id, -77);
}

TEST_F(ModelImport, ObjHasOneSubmeshForEachMaterialWithItsRemap) {
  directory.write("m.mtl", "newmtl sand\nKd 1 0.5 0\nnewmtl water\n");
  directory.write(
      "m.obj",
      "mtllib m.mtl\no First\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl sand\nf 1 2 3\nusemtl water\nf 1 2 3\n"
      "o Second\nusemtl sand\nf 3 2 1\n");
  const Path sand_file = directory.write("Materials/sand.mat", "");
  write_meta("m.obj",
             "  externalObjects:\n  - first:\n      type: UnityEngine:Material\n      name: water\n"
             "    second: {fileID: 2100000, guid: abc123, type: 2}\n  materials:\n    materialLocation: 0\n");
  const ModelAsset asset = load_asset("m.obj");
  ASSERT_EQ(asset.meshes.size(), 1);
  EXPECT_EQ(asset.meshes[0].name, "default");
  const auto& submeshes = asset.meshes[0].submeshes;
  ASSERT_EQ(submeshes.size(), 2);
  EXPECT_EQ(submeshes[0].surface.mesh->triangles.size(), 2);
  EXPECT_EQ(asset.materials[submeshes[0].material].color, Vec4(1, 0.5, 0, 1));
  EXPECT_EQ(asset.materials[submeshes[0].material].external_file, get_real_path(sand_file));
  EXPECT_EQ(asset.materials[submeshes[1].material].remap_guid, "abc123");
}

TEST_F(ModelImport, CalculatedNormalsAreSmoothedWithinTheAngle) {
  // A roof whose two faces differ by 90 degrees.
  directory.write("m.obj", "v 0 1 0\nv 0 1 1\nv 1 0 0\nv -1 0 0\nf 1 2 3\nf 2 1 4\n");
  for (const auto& [angle, expected] :
       {std::pair{80, glm::dvec4(-std::sqrt(0.5), std::sqrt(0.5), 0, 0)}, {100, {0, 1, 0, 0}}}) {
    write_meta("m.obj", fmt::format("  tangentSpace:\n    normalSmoothAngle: {}\n", angle));
    EXPECT_COLOR(Vec4(load_flattened("m.obj").parts[0].surface.mesh->vertices[0].normal, 0), expected, 1e-6);
  }
}

TEST_F(ModelImport, GltfAppliesQuantizationInstancingAndVisibility) {
  write_gltf(
      R"("materials": [{}, {}], "extensionsRequired": ["KHR_mesh_quantization"], "nodes": [{"children": [1, 2]},
    {"mesh": 0, "scale": [2, 2, 2], "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 3}}}},
    {"children": [3], "extensions": {"KHR_node_visibility": {"visible": false}}}, {"mesh": 0}])");
  const Model model = load_flattened("m.gltf");
  ASSERT_EQ(model.parts.size(), 2);
  EXPECT_EQ(get_world_position(model.parts[0]), Vec4(-22, 0, 0, 1));
  EXPECT_EQ(get_world_position(model.parts[1], 2), Vec4(0, 38, 0, 1));
  EXPECT_EQ(model.parts[0].surface.mesh->vertices[0].uv, Vec2(1, 1));
  EXPECT_COLOR(model.parts[0].surface.mesh->texcoords[1][0], glm::dvec4(0, 0.8, 0, 1), 1e-6);
}

TEST_F(ModelImport, GltfMaterialAppliesUvSetRotationWrapAndEmissiveStrength) {
  write_gltf(R"("nodes": [{"mesh": 0}], "materials": [{}, {"name": "lamp", "emissiveFactor": [1, 0.5, 0],
    "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4}},
    "pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "texCoord": 1,
      "extensions": {"KHR_texture_transform": {"rotation": 1.5707963, "scale": [1, 2], "offset": [0, 0.25]}}}}}])");
  const Model model = load_flattened("m.gltf", /*with_materials=*/true);
  const FileMaterial& material = model.materials[model.parts[0].material];
  EXPECT_EQ(material.name, "lamp");
  EXPECT_EQ(material.emission.rgb(), Vec3(4, 2, 0));
  EXPECT_EQ(material.texture->texture->sampling().wrap.u, Wrap::kClamp);
  EXPECT_EQ(material.texture->texture->sampling().wrap.v, Wrap::kMirror);
  EXPECT_EQ(material.texture->scale, Vec2(1));
  // (0, 0.2) scales to (0, 0.4), turns to (0.4, 0), and moves to (0.4, 0.25), with v downward.
  EXPECT_COLOR(Vec4(model.parts[0].surface.mesh->vertices[0].uv, 0, 0), glm::dvec4(0.4, 0.75, 0, 0), 1e-6);
}

TEST_F(ModelImport, GltfErrorsNameTheirCause) {
  const auto expect_error = [&](const char* expected) {
    EXPECT_THAT([&] { load_flattened("m.gltf"); },
                testing::ThrowsMessage<Error>(testing::HasSubstr(expected)));
  };
  write_gltf(
      R"("materials": [{}, {}], "nodes": [{"mesh": 0}], "extensionsRequired": ["EXT_meshopt_compression"])");
  expect_error("requires EXT_meshopt_compression");
  write_gltf(R"("materials": [{}, {}], "nodes": [{"mesh": 0}])");
  directory.write("data.bin", "short");
  expect_error("the data ends before byte");
}

}  // namespace
}  // namespace squall::test
