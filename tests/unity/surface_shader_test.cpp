#include "unity/shaderlab/surface_shader.h"

#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include "support/workspace.h"

namespace squall::test {
namespace {

// A quad at 2 m that fills the image. It faces the camera, and its tangent is +X.
constexpr const char* kSurfaceScene = R"({"image": {"size": [8, 8]},
  "camera": {"ortho_size": 0.5}, "sky": {"color": [0, 0, 0]}, "ambient": [0, 0, 0],
  "sun": {"direction": [0, -0.6, 0.8], "color": [1, 1, 1]},
  "materials": {"m": {"shader": "Surface.shader"}},
  "objects": {"quad": {"mesh": "quad", "material": "m", "position": [0, 0, 2]}}})";

class SurfaceShaders : public testing::Test {
 protected:
  // The world position of the pixel that render_pixel returns.
  static constexpr glm::dvec3 kPosition{-0.3125, 0.1875, 2};

  // The pragma is on line 3, and `code` starts on line 4.
  void write_shader(const std::string& directive, const std::string& code) const {
    workspace.write(
        "Surface.shader",
        "Shader \"S\" { Properties { _MainTex (\"\", 2D) = \"white\" {} _Cutoff (\"\", Float) = 0.5 }\n"
        "SubShader { CGPROGRAM\n#pragma surface surf " +
            directive + "\n" + code + "\nENDCG } }");
  }

  glm::dvec4 render_pixel(const std::string& directive, const std::string& code,
                          const StringList& assignments = {}) const {
    write_shader(directive, code);
    return workspace.render(kSurfaceScene, assignments).at(1, 2);
  }

  std::string get_compile_error(const std::string& directive, const std::string& code) const {
    write_shader(directive, code);
    return workspace.get_scene_error(kSurfaceScene);
  }

  static std::string make_surface(const std::string& body, const std::string& members = "float3 worldPos;",
                                  const std::string& output = "SurfaceOutput") {
    return "struct Input { " + members + " };\nvoid surf(Input IN, inout " + output + " o) { " + body +
           " }\n";
  }

  Workspace workspace;
};

TEST_F(SurfaceShaders, OptionsSelectPassesAndBlending) {
  const std::pair<std::string, std::string> cases[]{
      {"Lambert", "ForwardBase; ForwardAdd One One"},
      {"Lambert noforwardadd addshadow", "ForwardBase; ShadowCaster"},
      {"Lambert alpha", "ForwardBase SrcAlpha OneMinusSrcAlpha; ForwardAdd SrcAlpha One"},
      {"Standard alpha", "ForwardBase One OneMinusSrcAlpha; ForwardAdd One One"},
      {"Standard \\\n alpha:fade", "ForwardBase SrcAlpha OneMinusSrcAlpha; ForwardAdd SrcAlpha One"},
      {"Lambert decal:add", "ForwardBase One One; ForwardAdd One One"},
      {"Lambert exclude_path:deferred exclude_path:forward", ""}};
  for (const auto& [directive, expected] : cases) {
    StringList descriptions;
    for (ShaderPass& pass : generate_surface_passes({.code = "#pragma surface surf " + directive})) {
      descriptions.push_back(pass.tags.at("lightmode"));
      for (const Token& factor : pass.state["blend"]) descriptions.back() += " " + factor.text;
    }
    EXPECT_EQ(join(descriptions, "; "), expected) << directive;
  }
}

TEST_F(SurfaceShaders, ErrorsNameTheLineInTheUsersFile) {
  using testing::HasSubstr;
  EXPECT_THAT(get_compile_error("Lambert", make_surface("o.Albedo = undeclared;")),
              HasSubstr("Surface.shader:5:"));
  EXPECT_THAT(get_compile_error("Lambert", make_surface("{")), HasSubstr("Surface.shader:"));
  EXPECT_THAT(get_compile_error("Toon", make_surface("")),
              HasSubstr("Surface.shader:3: #pragma surface: the function LightingToon is not defined"));
  EXPECT_THAT(get_compile_error("Toon", "half4 LightingToon_Deferred() { return 0; }" + make_surface("")),
              HasSubstr("Surface.shader:3: #pragma surface: the shader has only deferred lighting"));
  EXPECT_THAT(get_compile_error("Lambert finalcolor:surf", make_surface("")),
              HasSubstr("Surface.shader:3: #pragma surface: surf has 2 parameters, but must have 3"));
  EXPECT_THAT(get_compile_error("Standard", make_surface("")), HasSubstr("Surface.shader:3"));
  EXPECT_THAT(get_compile_error("", ""), HasSubstr("Surface.shader:3: #pragma surface needs a function and"));
}

TEST(SurfaceShaderFiles, AcceptTheRemainsOfUnitysUpgrader) {
  const ShaderLab shader = ShaderLab::parse(R"(Shader "Old" {
      #warning Upgrade NOTE: SubShader commented out
      SubShader { CGPROGRAM
        #pragma surface surf Lambert
        ENDCG
        #LINE 7
      }
      Fallback "VertexLit", 1 })",
                                            "Old.shader");
  EXPECT_EQ(shader.auxiliary_passes.back().tags.at("lightmode"), "ShadowCaster");
}

TEST_F(SurfaceShaders, InputMembersFollowTheirNamesAndSemantics) {
  const std::string members = R"(float2 uv_MainTex; float3 worldPos, worldNormal, worldRefl; float4 screenPos;
      float4 tint : COLOR; float facing : VFACE; float custom[2];)";
  const std::string vertex_function =
      "void vert(inout appdata_full v, out Input o) { o = (Input)0; o.custom[1] = v.vertex.x; }";
  const std::pair<std::string, glm::dvec3> cases[]{
      {"float3(IN.uv_MainTex, IN.facing)", {2 * 0.1875 + 0.25, 0.6875, 1}},
      {"IN.worldPos", kPosition},
      {"IN.worldNormal", {0, 0, -1}},
      {"IN.worldRefl", {kPosition.x, kPosition.y, -kPosition.z}},
      {"float3(IN.screenPos.xy / IN.screenPos.w, IN.custom[1] * IN.tint.g)", {0.1875, 0.6875, kPosition.x}}};
  for (const auto& [expression, expected] : cases) {
    SCOPED_TRACE(expression);
    EXPECT_COLOR(
        render_pixel(
            "Lambert vertex:vert",
            make_surface(fmt::format("o.Emission = {};", expression), members).append(vertex_function),
            {R"(materials.m._MainTex={"scale": [2, 1], "offset": [0.25, 0]})"}),
        glm::dvec4(expected, 1), 1e-5);
  }
}

TEST_F(SurfaceShaders, WritingTheNormalSelectsTangentSpace) {
  const glm::dvec3 to_camera = glm::normalize(-kPosition);
  const std::string helpers = R"(void SetUp(out float3 normal) { normal = float3(0, 0, 1); }
      void Flatten(inout SurfaceOutput surface) { surface.Normal.xy = 0; }
      float3 Read(float3 normal) { return normal; })";
  const std::pair<std::string, bool> cases[]{{"o.Normal = float3(0, 0, 1);", true},
                                             {"SetUp(o.Normal);", true},
                                             {"Flatten(o);", true},
                                             {"Read(o.Normal); if (o.Normal.x == 2) return;", false},
                                             {"\n#ifdef UNSET\no.Normal = 1;\n#endif\n", false}};
  for (const auto& [statement, writes_normal] : cases) {
    SCOPED_TRACE(statement);
    EXPECT_COLOR(
        render_pixel("Lambert", helpers + make_surface(fmt::format("{}o.Emission = IN.viewDir;", statement),
                                                       "float3 viewDir;")),
        glm::dvec4(to_camera.x, to_camera.y, writes_normal ? -to_camera.z : to_camera.z, 1), 1e-5);
  }
  // This normal points at the sun.
  EXPECT_COLOR(
      render_pixel("Lambert", make_surface("o.Normal = float3(0, 0.6, 0.8); o.Albedo = float3(1, 0, 0);"
                                           "o.Emission.gb = WorldNormalVector(IN, o.Normal).yz;",
                                           "float3 worldNormal; INTERNAL_DATA")),
      glm::dvec4(1, 0.6, -0.8, 1), 1e-5);
}

TEST_F(SurfaceShaders, StandardMatchesDisneyDiffuseAndGgx) {
  const glm::dvec3 normal(0, 0, -1);
  const glm::dvec3 to_light(0, 0.6, -0.8);
  const glm::dvec3 to_camera = glm::normalize(-kPosition);
  const glm::dvec3 half_vector = glm::normalize(to_light + to_camera);
  const double cos_light = glm::dot(normal, to_light);
  const double cos_view = glm::dot(normal, to_camera);
  const double cos_difference = glm::dot(to_light, half_vector);
  const double alpha = 0.25;  // For a smoothness of 0.5.
  const auto schlick = [](double f0, double f90, double cosine) {
    return f0 + (f90 - f0) * std::pow(1 - cosine, 5);
  };
  const double f90 = 0.5 + cos_difference * cos_difference;
  const double diffuse = 0.96 * schlick(1, f90, cos_light) * schlick(1, f90, cos_view);
  const double distribution =
      alpha * alpha /
      (std::numbers::pi * std::pow(1 + std::pow(glm::dot(normal, half_vector), 2) * (alpha * alpha - 1), 2));
  const double visibility = 0.5 / (2 * cos_light * cos_view * (1 - alpha) + alpha * (cos_light + cos_view));
  const double specular = std::numbers::pi * distribution * visibility * schlick(0.04, 1, cos_difference);

  EXPECT_COLOR(render_pixel("Standard\n#pragma target 3.0",
                            make_surface("o.Albedo = float3(1, 0.5, 0); o.Smoothness = 0.5;",
                                         "float3 worldPos;", "SurfaceOutputStandard")),
               glm::dvec4(cos_light * (glm::dvec3(1, 0.5, 0) * diffuse + specular), 1), 1e-4);
}

TEST_F(SurfaceShaders, OcclusionAndNoambientScaleAmbientLight) {
  const auto render_ambient = [&](const std::string& options, const std::string& body) {
    return render_pixel("Standard " + options + "\n#pragma target 3.0",
                        make_surface("o.Albedo = 1;" + body, "float3 worldPos;", "SurfaceOutputStandard"),
                        {"ambient=[1,1,1]", "sun.intensity=0"})
        .r;
  };
  EXPECT_NEAR(render_ambient("", ""), 0.96, 1e-4);
  EXPECT_NEAR(render_ambient("", "o.Occlusion = 0.25;"), 0.24, 1e-4);
  EXPECT_NEAR(render_ambient("noambient", ""), 0, 1e-6);
}

TEST_F(SurfaceShaders, CustomLightingFunctionsGetTheirArguments) {
  EXPECT_COLOR(
      render_pixel("Own", make_surface("") +
                              "half4 LightingOwn(SurfaceOutput s, half3 light, half3 view, half atten) {"
                              "return half4(light.y, view.z, atten, 0); }"),
      glm::dvec4(0.6, glm::normalize(-kPosition).z, 1, 1), 1e-5);
  EXPECT_COLOR(render_pixel("Own keepalpha", make_surface("") + R"(
      void LightingOwn_GI(inout SurfaceOutput s, UnityGIInput data, inout UnityGI gi) { s.Albedo = data.worldPos; }
      half4 LightingOwn(SurfaceOutput s, UnityGI gi) { return half4(s.Albedo, gi.light.dir.y); })"),
               glm::dvec4(kPosition, 0.6), 1e-5);
}

TEST_F(SurfaceShaders, AdditionalLightAddsWithoutEmission) {
  EXPECT_COLOR(
      render_pixel("Lambert", make_surface("o.Albedo = float3(0.5, 0, 0); o.Emission.g = 1;"),
                   {R"(lights.fill={"type": "directional", "direction": [0, 0, 1], "color": [1, 1, 1]})"}),
      glm::dvec4(0.5 * (0.8 + 1), 1, 0, 2), 1e-5);
}

TEST_F(SurfaceShaders, AlphaOptionsClipAndBlend) {
  const std::string code = make_surface("o.Emission = 1; o.Alpha = 0.25;");
  EXPECT_NEAR(render_pixel("Lambert", code).r, 1, 1e-6);
  EXPECT_NEAR(render_pixel("Lambert alpha:fade", code, {"materials.m.queue=3000"}).r, 0.25, 1e-6);
  EXPECT_NEAR(render_pixel("Lambert alphatest:_Cutoff", code).r, 0, 1e-6);
  EXPECT_NEAR(render_pixel("Lambert alphatest:_Cutoff", code, {"materials.m._Cutoff=0.2"}).r, 1, 1e-6);
}

TEST_F(SurfaceShaders, FogAppliesUnlessDisabledOrReplaced) {
  const StringList fog{R"(fog={"mode": "linear", "start": 0, "end": 4, "color": [0, 0, 0]})",
                       R"(camera={"ortho_size": null, "fov": 20, "near": 0.01, "far": 100})"};
  const std::string code =
      make_surface("o.Emission = 1;") + "void Scale(Input IN, SurfaceOutput o, inout half4 c) { c *= 3; }";
  const double visibility = 1 - 100 * (2 - 0.01) / (100 - 0.01) / 4;
  EXPECT_NEAR(render_pixel("Lambert", code, fog).r, visibility, 1e-4);
  EXPECT_NEAR(render_pixel("Lambert\n#pragma target 3.0", code, fog).r, visibility, 1e-4);
  EXPECT_NEAR(render_pixel("Lambert nofog", code, fog).r, 1, 1e-6);
  EXPECT_NEAR(render_pixel("Lambert finalcolor:Scale", code, fog).r, 3, 1e-6);
}

TEST_F(SurfaceShaders, VertexFunctionRunsOnTessellatedVertices) {
  // The quad's corners all have x^2 = 0.25, so only new vertices can follow the parabola.
  const std::string code = make_surface("o.Emission = IN.worldPos.z;") + R"(
      struct Corner { float4 vertex : POSITION; float3 normal : NORMAL; };
      float4 GetFactors(Corner a, Corner b, Corner c) { return 31; }
      void Displace(inout Corner v) { v.vertex.z += v.vertex.x * v.vertex.x; })";
  EXPECT_NEAR(render_pixel("Lambert vertex:Displace", code).r, 2.25, 1e-5);
  EXPECT_NEAR(render_pixel("Lambert vertex:Displace tessellate:GetFactors", code).r,
              2 + kPosition.x * kPosition.x, 1e-3);
}

TEST_F(SurfaceShaders, PhongTessellationRoundsASphere) {
  // A facet's center is inside the sphere. Its projections onto the tangent planes are as far outside.
  const std::string code = make_surface("o.Emission = distance(IN.worldPos, float3(0, 0, 2)) - 0.5;") +
                           "float4 GetFactors() { return 5; }";
  const auto measure_radius_error = [&](const std::string& options) {
    write_shader("Lambert tessellate:GetFactors " + options, code);
    return std::abs(
        compute_mean(workspace.render(kSurfaceScene, {"objects.quad.mesh=sphere", "camera.ortho_size=0.3"})));
  };
  EXPECT_LT(measure_radius_error("tessphong:_Cutoff"), 0.2 * measure_radius_error(""));
}

}  // namespace
}  // namespace squall::test
