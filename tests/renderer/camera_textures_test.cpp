#include "support/pipeline_fixture.h"

namespace squall::test {
namespace {

using glm::dvec4;

// A quad at 2 m fills the image. Behind it, a tilted quad at 5 m covers the upper half, before a wall at 8 m.
constexpr const char* kLayeredScene = R"({"image": {"size": [8, 8], "color_space": "gamma"},
  "camera": {"ortho_size": 1, "near": 1, "far": 11}, "sky": {"color": [0, 0, 0]},
  "materials": {"reader": {"shader": "Reader.shader", "queue": 3000}, "upper": {"shader": "Upper.shader"},
                "wall": {"effect": "unlit", "_Color": [0, 0, 1]}},
  "objects": {
    "reader": {"mesh": "quad", "material": "reader", "position": [0, 0, 2], "scale": 4},
    "upper": {"mesh": "quad", "material": "upper", "position": [0.125, 2, 5], "rotation": [0, 30, 0], "scale": 4},
    "wall": {"mesh": "quad", "material": "wall", "position": [0, 0, 8], "scale": 4}}})";
constexpr double kUpperDepth = 0.6;
constexpr double kWallDepth = 0.3;
dvec4 get_upper_normal() { return {-0.5, 0, -std::sqrt(0.75), 1}; }

class CameraTexturesTest : public PipelineFixture {
 protected:
  void SetUp() override { write_upper_shader("", ""); }

  // The quad is red, and has a second pass with `light_mode` unless that is empty.
  void write_upper_shader(const std::string& light_mode, const std::string& declarations) const {
    const std::string second_pass = make_pass("return float4(i.normal, 0);", declarations,
                                              R"(Tags { "LightMode" = ")" + light_mode + "\" }");
    write_shader("Upper", R"(Tags { "RenderType" = "Opaque" })" +
                              make_pass("return float4(1, 0, 0, 1);", declarations) +
                              (light_mode.empty() ? "" : second_pass));
  }

  Image read_texture(const std::string& name, const std::string& declarations,
                     const StringList& assignments = {}) const {
    write_shader("Reader", make_pass("return tex2Dproj(" + name + ", ComputeScreenPos(i.clip));",
                                     declarations + "sampler2D " + name + ";", "ZWrite Off"));
    return render_and_compare(directory.load_scene(kLayeredScene, assignments));
  }
};

TEST_F(CameraTexturesTest, BuiltinDepthComesFromShadowCasterPasses) {
  EXPECT_NEAR(read_texture("_CameraDepthTexture", "").at(4, 1).r, kWallDepth, 1e-5);
  write_upper_shader("ShadowCaster", "");
  // The texture is complete before the first opaque draw.
  const Image depths = read_texture("_CameraDepthTexture", "",
                                    {"materials.reader.queue=1000", "materials.reader.zwrite=true"});
  EXPECT_NEAR(depths.at(4, 1).r, kUpperDepth, 1e-3);
  EXPECT_NEAR(depths.at(4, 6).r, kWallDepth, 1e-5);
}

TEST_F(CameraTexturesTest, UrpCopiesDepthForTransparentsAndDrawsDepthOnlyForOpaques) {
  const StringList as_opaque{"materials.reader.queue=1000", "materials.reader.zwrite=true"};
  write_upper_shader("", kUrpLighting);
  EXPECT_NEAR(read_texture("_CameraDepthTexture", kUrpLighting).at(4, 1).r, kUpperDepth, 1e-3);
  EXPECT_NEAR(read_texture("_CameraDepthTexture", kUrpLighting, as_opaque).at(4, 1).r, kWallDepth, 1e-5);
  write_upper_shader("DepthOnly", kUrpLighting);
  EXPECT_NEAR(read_texture("_CameraDepthTexture", kUrpLighting, as_opaque).at(4, 1).r, kUpperDepth, 1e-3);
}

TEST_F(CameraTexturesTest, NormalsTexturesHoldUsersShaders) {
  write_shader("Reader", make_pass(R"(float depth; float3 normal;
    DecodeDepthNormal(tex2Dproj(_CameraDepthNormalsTexture, ComputeScreenPos(i.clip)), depth, normal);
    return float4(normal.xy, -normal.z, depth * 11 / 5);)",
                                   "sampler2D _CameraDepthNormalsTexture;"));
  const Scene scene = directory.load_scene(kLayeredScene);
  EXPECT_COLOR(render_and_compare(scene, 0.03).at(4, 1), get_upper_normal(), 0.02);
  EXPECT_COLOR(render_and_compare(scene, 1e-5, {Aov::Kind::kNormal}).at(4, 1), get_upper_normal(), 1e-5);

  write_upper_shader("", kUrpLighting);
  EXPECT_COLOR(read_texture("_CameraNormalsTexture", kUrpLighting).at(4, 1), dvec4(0, 0, -1, 0), 1e-5);
  write_upper_shader("DepthNormals", kUrpLighting);
  EXPECT_COLOR(read_texture("_CameraNormalsTexture", kUrpLighting).at(4, 1),
               get_upper_normal() - dvec4(0, 0, 0, 1), 1e-5);
  EXPECT_COLOR(render(directory.load_scene(kLayeredScene), {Aov::Kind::kNormal}).at(4, 1), get_upper_normal(),
               1e-5);
}

TEST_F(CameraTexturesTest, BuiltinNormalsTextureHoldsViewSpaceNormals) {
  // View space has z toward the camera. The camera is rolled, so the world's -x is the view's +y.
  const Image normals = read_texture("_CameraNormalsTexture", "",
                                     {"camera.rotation=[0,0,90]", "objects.upper.position=[0,0,5]"});
  EXPECT_COLOR(normals.at(4, 4), dvec4(0, 0.5, std::sqrt(0.75), 0), 1e-5);
}

TEST_F(CameraTexturesTest, ColorTexturesAreUpright) {
  for (const char* name : {"_CameraOpaqueTexture", "_CameraColorTexture"}) {
    const Image colors = read_texture(name, kUrpLighting);
    EXPECT_COLOR(colors.at(4, 3), dvec4(1, 0, 0, 1), 1e-3);
    EXPECT_COLOR(colors.at(4, 4), dvec4(0, 0, 1, 1), 1e-3);
  }
  // The center of row 3 is 3/8 of the way from the upper texel to the lower one.
  EXPECT_COLOR(
      read_texture("_CameraOpaqueTexture", kUrpLighting, {"rendering.opaque_downsampling=4x_box"}).at(4, 3),
      dvec4(0.625, 0, 0.375, 1), 1e-3);

  write_shader("Reader",
               "GrabPass {}" + make_pass("return tex2Dproj(_GrabTexture, ComputeGrabScreenPos(i.clip));",
                                         "sampler2D _GrabTexture;"));
  EXPECT_COLOR(render_and_compare(directory.load_scene(kLayeredScene)).at(4, 1), dvec4(1, 0, 0, 1), 1e-3);
}

TEST_F(CameraTexturesTest, ClipSpaceIsFlippedAsInADirect3DRenderTexture) {
  write_shader("Reader",
               make_pass("return float4(i.clip.y, i.pos.y, _ProjectionParams.x, UNITY_MATRIX_P._m11);"));
  EXPECT_COLOR(render_and_compare(directory.load_scene(kLayeredScene)).at(4, 0), dvec4(-0.875, 7.5, -1, -1),
               1e-5);
}

TEST_F(CameraTexturesTest, RenderScaleChangesOnlyTheScaledScreenSizeInUrp) {
  write_shader("Reader", make_pass("return float4(_ScreenParams.x, _ScaledScreenParams.x, "
                                   "GetNormalizedScreenSpaceUV(i.pos));",
                                   kUrpLighting));
  const Image image = render_and_compare(directory.load_scene(kLayeredScene, {"rendering.render_scale=0.5"}));
  EXPECT_EQ(image.size(), (Size{8, 8}));
  EXPECT_COLOR(image.at(2, 3), dvec4(8, 4, 2.5 / 8, 4.5 / 8), 1e-5);
}

TEST_F(CameraTexturesTest, FixedFunctionPassesFollowTheirCommands) {
  const std::string properties =
      R"(Properties { _Tex ("", 2D) = "red" {} _Tint ("", Color) = (0.5, 0.25, 0.5, 0.25) })";
  const std::vector<std::pair<std::string, dvec4>> cases{
      {"Color (0.1, 0.2, 0.3)", {0.1, 0.2, 0.3, 1}},
      {"Color [_Tint] SetTexture [_Tex] { combine primary * one-texture DOUBLE, primary }",
       {0, 0.5, 1, 0.25}},
      {"Color (0, 1, 0, 1) SetTexture [_Tex] { combine texture } "
       "SetTexture [_Tex] { constantColor [_Tint] combine previous lerp (constant) primary }",
       {0.25, 0.75, 0, 0.75}},
      {"Color [_Tint] AlphaTest Greater 0.3", {1, 0, 0, 1}},
      // Half of the ambient light and of the sun, which has a cosine of 0.8.
      {R"(Tags { "LightMode" = "Vertex" } Lighting On Material { Diffuse [_Tint] Ambient (1, 0, 0) Emission (0, 0, 0.1) })",
       {0.3, 0.1, 0.3, 0.25}}};
  for (const auto& [commands, expected] : cases) {
    SCOPED_TRACE(commands);
    write_shader("Reader", "Pass { " + commands + " }", properties);
    EXPECT_COLOR(directory.render(kLayeredScene, {"sun.direction=[0,-0.6,0.8]"}).at(4, 1), expected, 1e-4);
  }
}

}  // namespace
}  // namespace squall::test
