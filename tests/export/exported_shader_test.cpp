#include <gmock/gmock.h>

#include "effects/catalog.h"
#include "export/export.h"
#include "support/shader_text.h"
#include "support/workspace.h"
#include "unity/shaderlab/variant.h"

namespace squall::test {
namespace {

// Returns the names that `code` declares in UnityPerMaterial.
std::set<std::string> parse_material_buffer(const std::string& code) {
  const std::size_t start = code.find("CBUFFER_START(UnityPerMaterial)");
  std::set<std::string> names;
  for (const std::string& token : split_tokens(code.substr(start, code.find("CBUFFER_END") - start))) {
    EXPECT_FALSE(token.starts_with('#')) << "the buffer depends on the variant";
    if (token.ends_with(';')) names.insert(token.substr(0, token.size() - 1));
  }
  return names;
}

bool is_material_uniform(const ShaderLab& shader, const std::string& name) {
  const bool is_texture_uniform = name.ends_with("_ST") || name.ends_with("_TexelSize");
  return shader.find(is_texture_uniform ? name.substr(0, name.rfind('_')) : name) != nullptr;
}

// The SRP Batcher's rule: in every pass, the buffer has each property that is read, and only properties.
TEST(ExportedShaders, UnityPerMaterialHoldsExactlyTheProperties) {
  for (const EffectType& type : get_effect_catalog().types) {
    SCOPED_TRACE(type.name);
    const ShaderLab& shader = get_effect_shader(type.name, RenderPipeline::kUrp);
    const std::set<std::string> members = parse_material_buffer(shader.passes[0].code);
    for (const std::string& name : members) EXPECT_TRUE(is_material_uniform(shader, name)) << name;
    for (const ShaderPass& pass : shader.passes) EXPECT_EQ(parse_material_buffer(pass.code), members);
    for (const ShaderPass& pass : shader.auxiliary_passes)
      EXPECT_EQ(parse_material_buffer(pass.code), members);

    KeywordSet keywords{"_ADDITIONAL_LIGHTS", "_MAIN_LIGHT_SHADOWS", "FOG_EXP"};
    for (const ShaderProperty& property : shader.properties) update_keywords(property, 1, keywords);
    const ProgramPtr program = compile_pass(shader, shader.passes[0], {keywords, keywords});
    for (const hlsl::Resource& resource : program->resources) {
      for (const hlsl::Uniform& uniform : resource.uniforms)
        EXPECT_EQ(members.contains(uniform.name), is_material_uniform(shader, uniform.name)) << uniform.name;
    }
  }
}

// _ProjectionParams.x is 1 on the back buffer, and -1 on a render texture.
TEST(ExportedShaders, GrabPassUvMatchesComputeGrabScreenPos) {
  const Workspace directory;
  directory.write("Squall.hlsl", get_effect_files().at("Squall.hlsl"));
  directory.write(
      "Grab.shader",
      ShaderText{.declarations =
                     "#include \"UnityCG.cginc\"\nfloat _DstBlend, _BlendOp;\n#include \"Squall.hlsl\"\n"
                     "static const float4 CLIP = float4(0.5, 0.5, 0, 1);",
                 .color = "float4(GetOpaqueTextureUv(ComputeScreenPos(CLIP).xy).y, ComputeScreenPos(CLIP).y, "
                          "ComputeGrabScreenPos(CLIP).y, 1)"}
          .format());
  for (const int sign : {1, -1}) {
    const Image image =
        directory.render(R"({"image": {"size": [2, 2]}, "layers": {"grab": {"shader": "Grab.shader"}}})",
                         {fmt::format("layers.grab._ProjectionParams=[{},0.3,1000,0.001]", sign)});
    EXPECT_COLOR(image.at(0, 0), glm::dvec4(0.25, 0.5 + 0.25 * sign, 0.25, 1), 0);
  }
}

}  // namespace
}  // namespace squall::test
