// From a texture's .meta file or asset, through a material, to what a shader reads.
#include <gmock/gmock.h>

#include "image/encode.h"
#include "image/image_file.h"
#include "renderer/inline_sampler.h"
#include "support/shader_text.h"
#include "support/unity_project.h"
#include "unity/assets/texture_import.h"

namespace squall::test {
namespace {

class TextureImportSettings : public testing::Test {
 protected:
  static constexpr const char* kScene = R"({"image": {"size": [2, 2]}, "camera": {"position": [0, 0, -1]},
      "materials": {"m": {"from": "Assets/Test.mat"}}, "objects": {"quad": {"mesh": "quad", "scale": 10, "material": "m"}}})";

  void write_texture(const Image& image, const std::string& importer) const {
    project_.write("Assets/texture.exr", encode_image_file("texture.exr", to_float_bitmap(image)));
    project_.write_meta("texture.exr", "TextureImporter:\n" + importer + "\n");
  }

  // `type` is that of the property _Tex, and `hlsl_type` that of its declaration.
  void write_material(const std::string& expression, const std::string& type = "2D",
                      const std::string& hlsl_type = "Texture2D",
                      const std::string& asset = "texture.exr") const {
    project_.write_asset(
        "Test.shader",
        ShaderText{.properties = fmt::format(R"(_Tex ("", {}) = "" {{}})", type),
                   .declarations = hlsl_type + " _Tex; SamplerState sampler_Tex; float4 _Tex_TexelSize;",
                   .color = expression}
            .format());
    project_.write_asset("Test.mat",
                         Project::make_material(Project::make_texture("_Tex", asset),
                                                Project::make_reference("m_Shader", "Test.shader")));
  }

  glm::dvec4 render_pixel() const { return project_.render(kScene).at(0, 0); }

  Project project_;
};

TEST_F(TextureImportSettings, ChannelsMatchUnity) {
  const std::pair<const char*, glm::dvec4> cases[] = {
      {"  alphaUsage: 1", {0.1, 0.2, 0.6, 0.4}},
      {"  alphaUsage: 0", {0.1, 0.2, 0.6, 1}},
      {"  alphaUsage: 2", {0.1, 0.2, 0.6, 0.3}},
      {"  grayScaleToAlpha: 1", {0.1, 0.2, 0.6, 0.3}},
      {"  swizzle: 117964802", {0.6, 0.1, 0, 0.6}},  // B, R, Zero, OneMinusA.
      {"  textureType: 1", {1, 0.2, 1, 0.1}},
      {"  textureType: 1\n  bumpmap:\n    flipGreenChannel: 1", {1, 0.8, 1, 0.1}},
      {"  textureType: 1\n  bumpmap:\n    convertToNormalMap: 1", {1, 0.5, 1, 0.5}},
      {"  textureType: 5\n  bumpmap:\n    externalNormalMap: 1", {1, 0.2, 1, 0.1}},
      {"  textureType: 0\n  textureShape: 1\n  bumpmap:\n    externalNormalMap: 1", {0.1, 0.2, 0.6, 0.4}},
      {"  textureType: 10\n  singleChannelComponent: 1", {0.1, 0, 0, 1}},
      {"  textureType: 10\n  singleChannelComponent: 0\n  alphaUsage: 2", {0, 0, 0, 0.3}},
      {"  platformSettings:\n  - buildTarget: DefaultTexturePlatform\n    textureFormat: 63",
       {0.1, 0, 0, 1}}};
  write_material("_Tex.Sample(sampler_Tex, 0.5)");
  for (const auto& [importer, expected] : cases) {
    SCOPED_TRACE(importer);
    write_texture(Image::generate({2, 2}, [](int, int) { return Vec4(0.1F, 0.2F, 0.6F, 0.4F); }), importer);
    EXPECT_COLOR(render_pixel(), expected, 1e-6);
  }
}

TEST_F(TextureImportSettings, SizeFollowsStandaloneOverride) {
  const std::string platforms =
      "  maxTextureSize: 4\n  platformSettings:\n  - buildTarget: DefaultTexturePlatform\n    "
      "maxTextureSize: 32\n    overridden: 0\n"
      "  - buildTarget: Android\n    maxTextureSize: 2\n    overridden: 1\n  - buildTarget: Standalone\n    "
      "maxTextureSize: 16\n    overridden: ";
  const std::pair<std::string, Vec2> cases[] = {{"  nPOTScale: 0", {40, 14}},
                                                {"  nPOTScale: 1", {32, 16}},
                                                {"  nPOTScale: 2", {64, 16}},
                                                {"  nPOTScale: 3", {32, 8}},
                                                {"  nPOTScale: 1\n  textureType: 8", {40, 14}},
                                                {"  maxTextureSize: 20", {20, 7}},
                                                {platforms + "0", {32, 11}},
                                                {platforms + "1", {16, 6}}};
  write_material("float4(_Tex_TexelSize.zw, 0, 0)");
  for (const auto& [importer, size] : cases) {
    SCOPED_TRACE(importer);
    write_texture(Image::generate({40, 14}, [](int, int) { return Vec4(1); }), importer);
    EXPECT_COLOR(render_pixel(), glm::dvec4(size, 0, 0), 0);
  }
}

TEST_F(TextureImportSettings, SamplerHasAxisModesAndBias) {
  const Image image = Image::generate({4, 4}, [](int x, int y) { return Vec4(x, 3 - y, 0, 0); });
  write_material("_Tex.SampleLevel(sampler_Tex, float2(-0.125, -0.375), 0)");
  const std::pair<const char*, Vec2> cases[] = {
      {"  textureSettings:\n    wrapU: 0\n    wrapV: 3\n    mipBias: -100", {3, 1}},
      {"  textureSettings:\n    wrapU: 1\n    wrapV: -1", {0, 2}},
      {"  textureSettings:\n    wrapMode: 1", {0, 0}},
      {"  textureSettings:\n    mipBias: 2", {1.5F, 1.5F}}};
  for (const auto& [importer, expected] : cases) {
    SCOPED_TRACE(importer);
    write_texture(image, importer);
    EXPECT_COLOR(render_pixel(), glm::dvec4(expected, 0, 0), 0);
  }
  write_texture(image,
                "  serializedVersion: 4\n  mipmaps:\n    fadeOut: 1\n  textureSettings:\n    mipBias: -1");
  const TextureImport old_settings = TextureImport::load(project_ / "Assets/texture.exr");
  EXPECT_EQ(old_settings.mip_bias, 0);
  EXPECT_THAT(old_settings.ignored, testing::ElementsAre("mips that fade to gray"));
}

TEST_F(TextureImportSettings, FlipbookSlicesStartAtTopLeft) {
  const Image sheet = Image::generate({6, 4}, [](int x, int y) {
    const int tile_index = x / 2 + y / 2 * 3;
    return Vec4(static_cast<float>(tile_index));
  });
  write_texture(sheet, "  textureShape: 4\n  flipbookColumns: 3\n  flipbookRows: 2");
  write_material("_Tex.Sample(sampler_Tex, float3(0.5, 0.5, 4))", "2DArray", "Texture2DArray");
  EXPECT_COLOR(render_pixel(), glm::dvec4(4), 0);

  write_material("_Tex.Sample(sampler_Tex, 0.5)", "3D", "Texture3D");
  EXPECT_THAT([&] { render_pixel(); }, testing::ThrowsMessage<Error>(testing::HasSubstr(
                                           "reads _Tex as a 3D texture, but it is a texture array")));
  write_texture(sheet, "  textureShape: 8\n  flipbookColumns: 3\n  flipbookRows: 2");
  EXPECT_COLOR(render_pixel(), glm::dvec4(2.5), 0);

  write_material("_Tex.Sample(sampler_Tex, 0.5)", "3D", "Texture3D", "");
  EXPECT_COLOR(render_pixel(), glm::dvec4(0.21404, 0.21404, 0.21404, 0.5), 1e-5);
}

TEST_F(TextureImportSettings, TextureAssetsAreDecoded) {
  const auto write_asset = [&](const std::string& text) {
    project_.write_asset("texture.asset", "%YAML 1.1\n--- !u!117 &11700000\n" + text + "\n");
  };
  const std::string volume =
      "Texture3D:\n  serializedVersion: 3\n  m_Width: 1\n  m_Height: 2\n  m_Depth: 2\n  m_TextureSettings:\n "
      "   m_FilterMode: 0\n";
  write_material("_Tex.Sample(sampler_Tex, float3(0, 0.4, 0.6))", "3D", "Texture3D", "texture.asset");
  write_asset(
      volume +
      "  m_Format: 45\n  _typelessdata: 003c0040004200440000");  // The halves 1, 2, 3 and 4, and a mip.
  EXPECT_COLOR(render_pixel(), glm::dvec4(3, 0, 0, 1), 0);

  for (const auto& [tail, message] :
       {std::pair{"  m_Format: 101\n  _typelessdata: 00", "m_Format 101 is not supported"},
        {"  m_Format: 5\n  _typelessdata: 00", "has 1 bytes, but 2 slices of 1x2 texels need 4"},
        {"  m_Format: 5\n  _typelessdata: 0000000x", "not a hexadecimal digit"}}) {
    write_asset(volume + tail);
    EXPECT_THAT(project_.get_scene_error(kScene), testing::HasSubstr(message));
  }

  write_material("_Tex.Sample(sampler_Tex, float3(0, -1, 0))", "Cube", "TextureCube", "texture.asset");
  write_asset(
      "Cubemap:\n  m_Width: 1\n  m_Height: 1\n  m_TextureFormat: 5\n  m_ColorSpace: 1\n  _typelessdata: " +
      std::string(24, '0') + "33ff8000" + std::string(16, '0'));
  EXPECT_COLOR(render_pixel(), glm::dvec4(1, 0.21586, 0, 0.2), 1e-5);

  write_asset("CustomRenderTexture:\n  m_Width: 256");
  EXPECT_NEAR(render_pixel().a, 0.5, 0);
  write_material("_Tex.Sample(sampler_Tex, 0.5)", "2D", "Texture2D", "texture.asset");
  EXPECT_EQ(render_pixel(), glm::dvec4(0));
}

TEST(TextureKeys, ContradictoryKeysAreRejected) {
  for (const auto& [keys, message] :
       {std::pair{R"("shape": "3d", "rows": 2)", "_MainTex: expected a 2D texture"},
        {R"("columns": 2)", R"(columns: it needs "shape")"},
        {R"("shape": "array", "columns": 9999)", "the limit is 2048"},
        {R"("swizzle": ["r"])", "expected 4 channels, but found 1"},
        {R"("mapping": "sphere")", "only a cube map has this setting"}}) {
    const std::string scene = fmt::format(
        R"({{"materials": {{"m": {{"effect": "unlit", "_MainTex": {{"file": "builtin:checker", {}}}}}}},
        "objects": {{"quad": {{"mesh": "quad", "material": "m"}}}}}})",
        keys);
    EXPECT_THAT(Workspace().get_scene_error(scene), testing::HasSubstr(message));
  }
}

TEST(InlineSampler, ParsesFilterAndAxisModes) {
  using enum Wrap;
  const std::tuple<const char*, WrapModes, Filter> cases[] = {
      {"my_point_clamp_sampler", kClamp, Filter::kPoint},
      {"SamplerState_Trilinear_MirrorOnce_Aniso4", kMirrorOnce, Filter::kTrilinear},
      {"Linear_ClampU_RepeatV", {kClamp, kRepeat, kRepeat}, Filter::kBilinear},
      {"sampler_linear_mirror_mirroroncev_clampw", {kMirror, kMirrorOnce, kClamp}, Filter::kBilinear}};
  for (const auto& [name, wrap, filter] : cases) {
    EXPECT_TRUE(parse_inline_sampler(name).wrap == wrap) << name;
    EXPECT_EQ(parse_inline_sampler(name).filter, filter) << name;
  }
}

}  // namespace
}  // namespace squall::test
