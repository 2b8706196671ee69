// Which shader runs for a material, and with which values. Each shader outputs the value under test.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "effects/catalog.h"
#include "import/json/preview.h"
#include "support/unity_project.h"
#include "unity/assets/project.h"

namespace squall::test {
namespace {

using glm::dvec4;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

constexpr double kDecodedHalf = 0.21404114;  // sRGB 0.5 in linear light.

class MaterialShaders : public testing::Test {
 protected:
  // The code starts on line 3.
  static std::string make_pass(const std::string& declarations, const std::string& color,
                               const std::string& state = "") {
    return fmt::format(
        "Pass {{ {} CGPROGRAM\n#include \"UnityCG.cginc\"\n{}\nfloat4 frag(v2f_img i) : SV_Target {{ return "
        "{}; }}\n"
        "#pragma vertex vert_img\n#pragma fragment frag\nENDCG }}",
        state, declarations, color);
  }

  void write_shader(const std::string& properties, const std::string& passes,
                    const std::string& name = "Test/Mine") const {
    project.write_asset(
        "Mine.shader",
        fmt::format("Shader \"{}\" {{ Properties {{ {} }} SubShader {{ {} }} }}", name, properties, passes));
  }

  void write_material(const std::string& saved, const std::string& head = "") const {
    project.write_asset(
        "Mine.mat", Project::make_material(saved, Project::make_reference("m_Shader", "Mine.shader") + head));
  }

  // A quad that fills the image, in front of a black sky.
  static std::string make_scene(const std::string& material, const std::string& other_keys = "") {
    return fmt::format(
        R"({{"image": {{"size": [4, 4]}}, "time": 1, "camera": {{"ortho_size": 0.5}}, "sky": {{"color": [0, 0, 0, 0]}}, {}
        "objects": {{"quad": {{"mesh": "quad", "material": "m", "position": [0, 0, 2]}}}}, "materials": {{"m": {}}}}})",
        other_keys, material);
  }

  Vec4 render_pixel(const std::string& material, const StringList& overrides = {},
                    const std::string& other_keys = "") const {
    return project.render(make_scene(material, other_keys), overrides).at(1, 2);
  }

  KeyPath get_preview_subject(const std::string& file, const StringList& assignments = {}) const {
    std::vector<Override> overrides;
    for (const std::string& assignment : assignments)
      overrides.push_back(Override::parse(assignment, {"--set"}));
    return Document(project / file, overrides, get_effect_catalog()).get_preview_subject();
  }

  static constexpr const char* kFromMaterial = R"({"from": "Assets/Mine.mat"})";
  static constexpr const char* kFromShader = R"({"shader": "Assets/Mine.shader"})";
  const std::string tint = "    m_Colors:\n    - _Tint: {r: 0.5, g: 1, b: 0, a: 0.25}\n";
  Project project;
};

TEST_F(MaterialShaders, ExplicitKeysOverrideMaterialValuesWhichOverrideParentAndDefaults) {
  write_shader(R"(_A ("", Float) = 1 _B ("", Float) = 2 _C ("", Float) = 3 _D ("", Float) = 4)",
               make_pass("float _A, _B, _C, _D;", "float4(_A, _B, _C, _D)"));
  write_material(Project::make_floats({"_A: 10", "_B: 20", "_Stale: NaN"}));
  project.write("parent.json", R"({"materials": {"m": {"_A": -1, "_C": -3}}})");
  EXPECT_COLOR(render_pixel(R"({"from": "Assets/Mine.mat", "_B": 200})", {}, R"("extends": "parent.json",)"),
               dvec4(10, 200, -3, 4), 0);
  EXPECT_THAT(project.get_scene_error(make_scene(kFromMaterial), {"materials.m._Stale=1"}),
              HasSubstr("unknown property of Mine.shader"));
}

TEST_F(MaterialShaders, SavedInfinityIsTheLargestFloat) {
  write_shader(R"(_Fade ("", Vector) = (0, 0, 0, 0))",
               make_pass("float4 _Fade;", "clamp(_Fade, -1e30, 1e30)"));
  write_material("    m_Colors:\n    - _Fade: {r: 0, g: Infinity, b: -Infinity, a: 1}\n");
  EXPECT_EQ(render_pixel(kFromMaterial), Vec4(0, 1e30F, -1e30F, 1));
}

TEST_F(MaterialShaders, OverrideChangesOnePartOfASavedValue) {
  write_shader(R"(_Tint ("", Vector) = (0, 0, 0, 0) _Map ("", 2D) = "white" {})",
               make_pass("float4 _Tint, _Map_ST;", "float4(_Tint.xy, _Map_ST.xz)"));
  write_material(tint + Project::make_texture("_Map", "", "{x: 3, y: 1}"));
  EXPECT_COLOR(render_pixel(kFromMaterial, {"materials.m._Tint[1]=7", "materials.m._Map.offset=[5, 0]"}),
               dvec4(0.5, 7, 3, 5), 0);
}

TEST_F(MaterialShaders, ColorsAreDecodedUnlessHdrAndFloatsOnlyIfGamma) {
  write_shader(
      R"(_Tint ("", Color) = (0, 0, 0, 0) [HDR] _Glow ("", Color) = (0.5, 0, 0, 0) [Gamma] _G ("", Float) = 0.5 _F ("", Float) = 0.5)",
      make_pass("float4 _Tint, _Glow; float _G, _F;", "float4(_Tint.r, _Glow.r, _G, _F)"));
  write_material(tint);
  EXPECT_COLOR(render_pixel(kFromMaterial), dvec4(kDecodedHalf, 0.5, kDecodedHalf, 0.5), 1e-6);
  EXPECT_COLOR(render_pixel(kFromMaterial, {"materials.m._Glow=[4, 0, 0]", "materials.m._G=1"}),
               dvec4(kDecodedHalf, 4, 1, 0.5), 1e-6);
  EXPECT_COLOR(render_pixel(kFromMaterial, {"image.color_space=gamma"}), dvec4(0.5), 0);
}

TEST_F(MaterialShaders, SavedKeywordsSelectTheVariantUntilAToggleIsSet) {
  write_shader(R"([Toggle(_A_ON)] _A ("", Float) = 0 [KeywordEnum(Low, High)] _Quality ("", Float) = 0)",
               make_pass("#pragma shader_feature _A_ON\n#pragma multi_compile _QUALITY_LOW _QUALITY_HIGH\n"
                         "#pragma multi_compile _ _GLOBAL\n#pragma multi_compile_local _ _LOCAL\n"
                         "static const float4 kEnabled = float4(\n"
                         "#if _A_ON\n1 +\n#endif\n0,\n#if _QUALITY_HIGH\n1 +\n#endif\n0,\n"
                         "#if _GLOBAL\n1 +\n#endif\n0,\n#if _LOCAL\n1 +\n#endif\n0);",
                         "kEnabled"));
  write_material(Project::make_floats({"_A: 0", "_Quality: 0"}), "  m_ShaderKeywords: _A_ON _QUALITY_HIGH\n");
  EXPECT_COLOR(render_pixel(kFromMaterial), dvec4(1, 1, 0, 0), 0);
  EXPECT_COLOR(render_pixel(kFromMaterial, {"materials.m._A=false", "materials.m._Quality=0"}), dvec4(0), 0);
  EXPECT_COLOR(render_pixel(kFromShader, {}, R"("keywords": ["_GLOBAL", "_LOCAL"],)"), dvec4(0, 0, 1, 0), 0);
  EXPECT_COLOR(render_pixel(kFromMaterial, {R"(materials.m.keywords=["_LOCAL"])"}), dvec4(0, 0, 0, 1), 0);
}

TEST_F(MaterialShaders, QueueStateAndDisabledPassesComeFromTheMaterial) {
  write_shader(R"(_Dst ("", Float) = 0)", make_pass("", "1", R"(Tags { "LightMode" = "ForwardBase" })") +
                                              make_pass("", "2", "Blend One [_Dst]"));
  write_material(Project::make_floats({"_Dst: 1"}), "  m_CustomRenderQueue: 2750\n");
  EXPECT_COLOR(render_pixel(kFromMaterial), dvec4(3), 0);
  EXPECT_EQ(project.load_scene(make_scene(kFromMaterial)).objects[0].parts[0].materials[0].shader->queue,
            2750);
  write_material(Project::make_floats({"_Dst: 1"}), "  disabledShaderPasses:\n  - ALWAYS\n");
  EXPECT_COLOR(render_pixel(kFromMaterial), dvec4(1), 0);
}

TEST_F(MaterialShaders, NamedEffectReplacesTheShaderUnlessAShaderIsNamedToo) {
  write_shader(R"(_Color ("", Color) = (0, 0, 0, 0) _Gain ("", Float) = 0)",
               make_pass("float4 _Color; float _Gain;", "_Color * _Gain"));
  write_material(Project::make_floats({"_Gain: 3"}) +
                 "    m_Colors:\n    - _Color: {r: 1, g: 0, b: 0, a: 1}\n");
  const dvec4 effect_color(1, 0, 0, 1);
  EXPECT_COLOR(render_pixel(kFromMaterial), 3.0 * effect_color, 0);
  EXPECT_COLOR(render_pixel(R"({"from": "Assets/Mine.mat", "effect": "unlit"})"), effect_color, 0);
  EXPECT_COLOR(render_pixel(kFromMaterial, {"materials.m.effect=unlit"}), effect_color, 0);
  EXPECT_COLOR(
      render_pixel(R"({"from": "Assets/Mine.mat", "effect": "unlit", "shader": "Assets/Mine.shader"})"),
      3.0 * effect_color, 0);
  project.write("ProjectSettings/squall.json", R"({"effects": {"Test/Mine": "unlit"}})");
  EXPECT_COLOR(render_pixel(kFromMaterial), effect_color, 0);
}

TEST_F(MaterialShaders, MissingShaderNeedsAnEffectThatReadsEveryProperty) {
  const auto get_error = [&](const StringList& floats, const StringList& overrides = {}) {
    project.write_asset("Caustics.mat",
                        Project::make_material(Project::make_floats(floats),
                                               Project::make_reference("m_Shader", "Gone.shader")));
    return project.get_scene_error(make_scene(R"({"from": "Assets/Caustics.mat"})"), overrides);
  };
  EXPECT_EQ(get_error({"_Intensity: 1"}), "");
  EXPECT_THAT(get_error({"_Intensity: 1", "_Murk: 2"}),
              AllOf(HasSubstr(Project::get_guid("Gone.shader")), HasSubstr("_Murk"), HasSubstr("--effect")));
  EXPECT_EQ(get_error({"_Intensity: 1", "_Murk: 2"}, {"materials.m.effect=caustics"}), "");
}

TEST_F(MaterialShaders, UnityUnlitShadersIgnoreStaleProperties) {
  const auto render_builtin = [&](const std::string& shader) {
    project.write_asset(
        "Mine.mat", Project::make_material(Project::make_floats({"_Mode: 3", "_Cutoff: 2", "_DstBlend: 10"}) +
                                               "    m_Colors:\n    - _Color: {r: 0.5, g: 1, b: 0, a: 0.25}\n"
                                               "    - _BaseColor: {r: 0, g: 0.5, b: 1, a: 0.25}\n",
                                           "  m_Shader: " + shader + "\n"));
    return render_pixel(kFromMaterial);
  };
  EXPECT_COLOR(render_builtin("{fileID: 10755, guid: 0000000000000000f000000000000000}"),
               dvec4(kDecodedHalf, 1, 0, 1), 1e-6);
  EXPECT_COLOR(render_builtin("{fileID: 10752, guid: 0000000000000000f000000000000000}"), dvec4(1), 0);
  EXPECT_COLOR(render_builtin("{fileID: 10750, guid: 0000000000000000f000000000000000}"), dvec4(1), 0);
  EXPECT_COLOR(render_builtin("{fileID: 10751, guid: 0000000000000000f000000000000000}"), dvec4(0), 0);
  EXPECT_COLOR(render_builtin("{fileID: 4800000, guid: 650dd9526735d5b46b79224bc6e94025}"),
               dvec4(0, kDecodedHalf, 1, 1), 1e-6);
}

TEST_F(MaterialShaders, GlobalsSetUniformsOutsideProperties) {
  write_shader(R"(_Own ("", Float) = 9)",
               make_pass("float _Wet, _Own, _List[3]; float4x4 _Wind; float4 _Drops[2]; sampler2D _Ripples;",
                         "float4(_Wet + _Own + _List[2], mul(_Wind, float4(0, 0, 0, 1)).x, _Drops[1].y, "
                         "tex2D(_Ripples, i.uv).r)"));
  project.write_image("ripples.exr", Image::generate({2, 2}, [](int, int) { return Vec4(0.25); }));
  const std::string globals =
      R"("globals": {"_Wet": {"keys": [[0, 0], [4, 2]]}, "_Own": 100, "_List": [0, 0, 10], "_Ripples": "ripples.exr",
      "_Wind": [1, 0, 0, 7, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1], "_Drops": [[0, 0], {"keys": [[0, [0, 0]], [2, [0, 6]]]}]},)";
  EXPECT_COLOR(render_pixel(kFromShader, {}, globals), dvec4(19.5, 7, 3, 0.25), 0);
  EXPECT_COLOR(render_pixel(kFromShader, {"materials.m._Wet=2"}, globals), dvec4(21, 7, 3, 0.25), 0);
  EXPECT_THAT(project.get_scene_error(make_scene(kFromShader, globals), {"globals._List=[1, 2, 3, 4]"}),
              HasSubstr("globals._List: uniform _List has 3 elements, but the scene supplies 4"));
  EXPECT_THAT(project.get_scene_error(make_scene(kFromShader, globals), {"globals._Wind=[1, 2]"}),
              HasSubstr("16 numbers"));
}

TEST_F(MaterialShaders, UnsetUniformsAndUnreadGlobalsAreWarnings) {
  write_shader("", make_pass("float _Wet; sampler2D _Ripples;",
                             "float4(_Wet + _Time.y, tex2D(_Ripples, i.uv).r, 0, 1)"));
  const auto get_warnings = [&](const std::string& globals) {
    project.write("s.json", make_scene(kFromShader, R"("globals": )" + globals + ","));
    return Json::parse(project.run({"render", "s.json", "-o", "a.png", "--json"}).out)
        .at("warnings")
        .get<StringList>();
  };
  EXPECT_THAT(get_warnings(R"({"_Wte": 1})"),
              ElementsAre(HasSubstr("globals._Wte"), HasSubstr("reads _Ripples"), HasSubstr("reads _Wet")));
  EXPECT_THAT(get_warnings(R"({"_Wet": 1, "_Ripples": "builtin:black"})"), IsEmpty());
  EXPECT_COLOR(render_pixel(kFromShader), dvec4(1, kDecodedHalf, 0, 1), 1e-6);
}

TEST_F(MaterialShaders, FogMacroBlendsTowardTheFogColor) {
  write_shader("", R"(Pass { CGPROGRAM
    #pragma vertex vert
    #pragma fragment frag
    #pragma multi_compile_fog
    #include "UnityCG.cginc"
    struct Varyings { float4 position : SV_POSITION; UNITY_FOG_COORDS(0) };
    Varyings vert(float4 p : POSITION) { Varyings o; o.position = UnityObjectToClipPos(p); UNITY_TRANSFER_FOG(o, o.position); return o; }
    float4 frag(Varyings i) : SV_Target { float4 color = float4(1, 0, 0, 1); UNITY_APPLY_FOG(i.fogCoord, color); return color; }
    ENDCG })");
  // The fog distance is far * (z - near) / (far - near).
  const double visibility = 1 - 1000 * (2 - 0.3) / (1000 - 0.3) / 4;
  EXPECT_COLOR(render_pixel(kFromShader, {"camera.ortho_size=null", "objects.quad.scale=4"},
                            R"("fog": {"color": [0, 1, 0], "end": 4},)"),
               dvec4(visibility, 1 - visibility, 0, 1), 1e-3);
}

TEST_F(MaterialShaders, PipelineSelectsTheSubShader) {
  project.write_asset("Mine.shader",
                      R"(Shader "A" { SubShader { Tags { "RenderPipeline" = "UniversalPipeline" } )" +
                          make_pass("", "1") + "} SubShader { " + make_pass("", "2") + "} }");
  EXPECT_COLOR(render_pixel(kFromShader), dvec4(1), 0);
  project.write("ProjectSettings/GraphicsSettings.asset",
                "GraphicsSettings:\n  m_CustomRenderPipeline: {fileID: 0}\n");
  UnityProject::clear_cache();
  EXPECT_COLOR(render_pixel(kFromShader), dvec4(2), 0);
  AssetCache assets;
  const Document document(project / "scene.json", {}, get_effect_catalog());
  EXPECT_COLOR(render(read_scene(document, {.pipeline = RenderPipeline::kUrp}, assets)).at(1, 2), dvec4(1),
               0);
}

TEST_F(MaterialShaders, SkyboxReceivesTheViewDirectionBehindOpaqueObjects) {
  write_shader("", R"(Cull Off ZWrite Off Pass { CGPROGRAM
    #pragma vertex vert
    #pragma fragment frag
    float4 vert(float4 p : POSITION, float3 uv : TEXCOORD0, out float3 direction : TEXCOORD0) : SV_POSITION { direction = uv; return UnityObjectToClipPos(p); }
    float4 frag(float3 direction : TEXCOORD0) : SV_Target { return float4(normalize(direction), 1); }
    ENDCG })");
  const Image image = project.render(
      R"({"image": {"size": [4, 4]}, "camera": {"position": [5, 0, 0], "fov": 90}, "sky": {"material": "sky"},
      "materials": {"sky": {"shader": "Assets/Mine.shader"}, "white": {"effect": "unlit"}},
      "objects": {"wall": {"mesh": "quad", "material": "white", "position": [505, 0, 990], "scale": 1000}}})");
  EXPECT_COLOR(image.at(0, 0), dvec4(glm::normalize(glm::dvec3(-0.75, 0.75, 1)), 1), 1e-3);
  EXPECT_COLOR(image.at(2, 1), dvec4(1), 0);
}

TEST_F(MaterialShaders, ShaderPassOverAnEffectOnOneSurfaceLosesNoPixelToDepthTies) {
  write_shader("", make_pass("", "float4(0, 1, 0, 0)", "Blend One One ZWrite Off"));
  const Image image = project.render(
      R"({"image": {"size": [64, 64]}, "camera": {"position": [0.3, 3.1, -1.7], "rotation": [70, 13, 0]},
      "materials": {"base": {"effect": "unlit", "_Color": [1, 0, 0]}, "m": {"shader": "Assets/Mine.shader"}},
      "objects": {"floor": {"mesh": "plane", "material": ["base", "m"], "position": [0.37, 0.11, 0.7], "rotation": [3, 27, 1], "scale": 3.3}}})");
  EXPECT_EQ(
      compute_max_difference(image, Image::generate({64, 64}, [](int, int) { return Vec4(1, 1, 0, 1); })), 0);
}

TEST_F(MaterialShaders, UvScaleMultipliesTextureCoordinates) {
  write_shader("", make_pass("", "float4(i.uv, 0, 1)"));
  EXPECT_COLOR(render_pixel(kFromShader, {"objects.quad.uv_scale=[8, 16]"}), dvec4(3, 6, 0, 1), 1e-5);
}

TEST_F(MaterialShaders, WaterPreviewHasEqualObjectAndWorldSpaces) {
  write_shader("", make_pass("", "1"), "Custom/Lit Waves");
  AssetCache assets;
  const Scene scene = read_scene({project / "Assets/Mine.shader", {}, get_effect_catalog()}, {}, assets);
  const auto water = std::ranges::find(scene.objects, "water", &Object::name);
  ASSERT_NE(water, scene.objects.end());
  const Surface& surface = water->parts.at(0).surface;
  EXPECT_EQ(surface.transform, Mat4(1));
  EXPECT_EQ(surface.bounds.high, Vec3(100, 0, 100));
  for (const Vertex& vertex : {surface.mesh->vertices.front(), surface.mesh->vertices[1000]}) {
    EXPECT_NEAR(vertex.uv.x, 0.5 - vertex.position.x / 40, 1e-5);
    EXPECT_NEAR(vertex.uv.y, 0.5 - vertex.position.z / 40, 1e-5);
  }
}

TEST_F(MaterialShaders, MeshFileUsesTheMaterialRemapsOfItsMetaFile) {
  write_shader(R"(_Color ("", Color) = (0, 1, 0, 1))", make_pass("float4 _Color;", "_Color", "Cull Off"));
  write_material("");
  project.write("Assets/Pond.obj", "v -9 -9 0\nv 9 -9 0\nv 0 9 0\nusemtl water\nf 1 2 3\n");
  const auto remap_to = [&](const std::string& asset) {
    project.write_meta("Pond.obj",
                       "ModelImporter:\n  serializedVersion: 23\n  externalObjects:\n  - first: {type: "
                       "'UnityEngine:Material', name: water}\n    second: {fileID: 2100000, guid: " +
                           Project::get_guid(asset) + ", type: 2}\n");
  };
  const std::string scene = R"({"image": {"size": [4, 4]}, "camera": {"position": [0, 0, -2]},
    "materials": {"red": {"effect": "unlit", "_Color": [1, 0, 0], "cull": "off"}},
    "objects": {"pond": {"mesh": "Assets/Pond.obj"}}})";
  remap_to("Mine.mat");
  EXPECT_EQ(project.render(scene).at(2, 2), Vec4(0, 1, 0, 1));
  EXPECT_EQ(project.render(scene, {"objects.pond.material=red"}).at(2, 2), Vec4(1, 0, 0, 1));

  remap_to("Deleted.mat");
  EXPECT_THAT(project.get_scene_error(scene), HasSubstr("remaps the material water to GUID"));
  EXPECT_EQ(project.render(scene, {"objects.pond.submeshes.water=red"}).at(2, 2), Vec4(1, 0, 0, 1));
}

TEST_F(MaterialShaders, PreviewExplainsAnErrorOfOnlyTheFogVariant) {
  const auto get_error = [&](const std::string& declarations) {
    write_shader("", make_pass("#pragma multi_compile_fog\n" + declarations, "1"));
    return project.run({"render", "Assets/Mine.shader", "-o", "out.png"}).err;
  };
  EXPECT_THAT(get_error("#ifdef FOG_LINEAR\n#error broken\n#endif"), HasSubstr("--set fog=null"));
  EXPECT_THAT(get_error("#error broken"), AllOf(HasSubstr("broken"), Not(HasSubstr("fog=null"))));
}

TEST_F(MaterialShaders, OtherUnityAssetsAreRejectedByKind) {
  for (const auto& [name, message] : {std::pair("Sim.compute", "compute shaders are not supported"),
                                      std::pair("Waves.HLSL", "a .hlsl file cannot be drawn alone")}) {
    project.write(name, "float4 f();");
    EXPECT_THAT(project.get_scene_error(fmt::format(R"({{"extends": "{}"}})", name)), HasSubstr(message));
  }
}

TEST_F(MaterialShaders, PreviewIsChosenByNameUnlessOverridden) {
  write_shader("", make_pass("", "1"));
  write_material(tint);
  EXPECT_THAT(get_preview_subject("Assets/Mine.mat"), ElementsAre("materials", "material"));
  EXPECT_THAT(get_preview_subject("Assets/Mine.shader", {"preview=screen"}),
              ElementsAre("layers", "material"));
  write_shader("", make_pass("", "1"), "FX/Toon Water");
  EXPECT_THAT(get_preview_subject("Assets/Mine.mat"), ElementsAre("materials", "water"));
  EXPECT_THAT(get_preview_subject("Assets/Mine.shader", {"preview=object"}),
              ElementsAre("materials", "water"));
  write_shader("", make_pass("", "1"), "FX/Rain Particle");
  EXPECT_THAT(get_preview_subject("Assets/Mine.shader"), ElementsAre("layers", "rain_particles"));
  write_shader(R"(_MainTex ("", 2D) = "white" {})", make_pass("", "1", "Cull Off ZWrite Off ZTest Always"));
  EXPECT_THAT(get_preview_subject("Assets/Mine.shader"), ElementsAre("layers", "material"));
}

TEST_F(MaterialShaders, EveryPreviewShowsTheShader) {
  const auto count_magenta_pixels = [&](const StringList& assignments) {
    std::vector<Override> overrides;
    for (const std::string& assignment : assignments)
      overrides.push_back(Override::parse(assignment, {"--set"}));
    AssetCache assets;
    const Document document(project / "Assets/Mine.mat", overrides, get_effect_catalog());
    const Image image = render(read_scene(document, {.size = Size{64, 36}}, assets));
    return std::ranges::count_if(image.pixels(), [](Vec4 color) { return color.r > 20 && color.g < 2; });
  };
  write_shader("", make_pass("", "float4(100, 0, 100, 1)", "Cull Off"));
  write_material(tint);
  for (const std::string& name : get_preview_names())
    EXPECT_GT(count_magenta_pixels({"preview=" + name}), 100) << name;

  // A Projector shader gets coordinates within the unit square.
  write_shader("", make_pass("float4x4 unity_Projector;",
                             "float4(100, 0, 100, 1) * (mul(unity_Projector, float4(4, 0, 0, 1)).x > 0.8)"));
  EXPECT_GT(count_magenta_pixels({}), 100);

  // A particle shader draws on the effect's sprites, not on the whole screen.
  write_shader("", make_pass("", "float4(100, 0, 100, 1)", "Cull Off"), "FX/Rain Particle");
  EXPECT_THAT(count_magenta_pixels({}), AllOf(testing::Gt(20), testing::Lt(64 * 36)));
}

TEST_F(MaterialShaders, CompileErrorIsReportedEvenIfNothingUsesTheMaterial) {
  write_shader("", make_pass("", "undeclared"));
  write_material(tint);
  EXPECT_THAT(project.get_scene_error(R"({"materials": {"unused": {"from": "Assets/Mine.mat"}}})"),
              HasSubstr("Mine.shader:4"));
  write_shader("", "Pass { Blned One One }");
  EXPECT_THAT(project.get_scene_error(R"({"materials": {"unused": {"from": "Assets/Mine.mat"}}})"),
              HasSubstr("Mine.shader:1: Blned"));
}

TEST_F(MaterialShaders, EachEditFailsTheGoldenAndNamesItsCause) {
  const std::string properties = R"(_Tint ("", Color) = (0, 0, 0, 0) _Map ("", 2D) = "white" {})";
  const std::string declarations = "#include \"Lib/Gain.cginc\"\nfloat4 _Tint; sampler2D _Map;";
  const auto write_texture = [&](float level) {
    project.write_image("Assets/map.png", Image::generate({2, 2}, [&](int, int) { return Vec4(level); }));
  };
  const auto restore_project = [&] {
    write_shader(properties, make_pass(declarations, "_Tint * tex2D(_Map, i.uv) * GAIN"));
    write_material(tint + Project::make_texture("_Map", "map.png"));
    project.write("Assets/Lib/Gain.cginc", "#define GAIN 1\n");
    write_texture(0.5);
  };
  const auto run_test = [&](int expected_exit_code) {
    const ProcessResult result = project.run({"test", "suite.json"});
    EXPECT_EQ(result.exit_code, expected_exit_code) << result.out << result.err;
    restore_project();
    return result.out;
  };
  restore_project();
  project.write_meta("map.png");
  project.write("suite.json", R"({"cases": {"all": {"scene": "Assets/*.mat", "size": [32, 18]}}})");
  ASSERT_EQ(project.run({"approve", "suite.json"}).exit_code, 0);
  EXPECT_THAT(run_test(0), Not(HasSubstr("did not run")));

  write_material("    m_Colors:\n    - _Tint: {r: 1, g: 0, b: 0, a: 1}\n" +
                 Project::make_texture("_Map", "map.png"));
  EXPECT_THAT(run_test(1), HasSubstr("materials.material._Tint"));
  write_shader(properties, make_pass(declarations, "float4(1, 0, 1, 1)"));
  EXPECT_THAT(run_test(1), HasSubstr("materials.material.shader Mine.shader"));
  write_shader(properties, make_pass(declarations, "_Tint +"));
  EXPECT_THAT(run_test(2), HasSubstr("Mine.shader:5"));
  project.write("Assets/Lib/Gain.cginc", "#define GAIN 2\n");
  EXPECT_THAT(run_test(1), HasSubstr("materials.material.shader.includes.Lib/Gain.cginc"));
  write_texture(0.75);
  EXPECT_THAT(run_test(1), HasSubstr("materials.material._Map map.png"));
}

}  // namespace
}  // namespace squall::test
