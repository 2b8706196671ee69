#include "unity/shader_graph/shader_graph.h"

#include <gmock/gmock.h>

#include <random>

#include "core/error.h"
#include "effects/catalog.h"
#include "import/json/document.h"
#include "support/graph_builder.h"
#include "support/unity_project.h"
#include "unity/assets/project.h"

namespace squall::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

constexpr const char* kBaseColorBlock = "SurfaceDescription.BaseColor";
constexpr const char* kAlphaBlock = "SurfaceDescription.Alpha";

class ShaderGraph : public testing::Test {
 protected:
  // Completes an unlit graph whose color is `color`.
  static std::string format_unlit(GraphBuilder& graph, GraphBuilder::Output color,
                                  const std::string& options = "") {
    graph.set_block(kBaseColorBlock, color);
    graph.add_target("UniversalUnlitSubTarget", options);
    return graph.format();
  }

  static std::string format_subgraph(GraphBuilder& graph, GraphBuilder::Output value,
                                     const std::string& fields = "") {
    graph.set_subgraph_output("Vector3", value);
    return graph.format(fields);
  }

  static std::string format_caller(const std::string& subgraph) {
    GraphBuilder graph;
    const int node = graph.add_subgraph(Project::get_guid(subgraph), {}, R"("m_Name": "Ripple")");
    return format_unlit(graph, {node, 1});
  }

  // A quad that fills the view in front of a red sky, lit by a white sun along the view.
  static std::string format_scene(const std::string& material) {
    return fmt::format(R"({{"image": {{"size": [4, 4]}}, "sky": {{"color": [1, 0, 0]}}, "ambient": [0, 0, 0],
      "reflections": {{"intensity": 0}}, "camera": {{"position": [0, 0, -5], "ortho_size": 0.5}},
      "sun": {{"direction": [0, 0, 1]}}, "materials": {{"m": {{{}}}}},
      "objects": {{"quad": {{"mesh": "quad", "material": "m"}}}}}})",
                       material);
  }

  Image render_graph(const std::string& text, const StringList& assignments = {}) const {
    project.write_asset("Water.shadergraph", text);
    return project.render(format_scene(R"("shader": "Assets/Water.shadergraph")"), assignments);
  }

  // Returns the color of a pixel, with alpha 1.
  Vec4 shade(const std::string& text, const StringList& assignments = {}) const {
    return {Vec3(render_graph(text, assignments).at(1, 1)), 1};
  }

  Vec4 shade_material(const std::string& text, const std::string& saved, const std::string& head = "") const {
    project.write_asset("Water.shadergraph", text);
    project.write_asset(
        "Lake.mat",
        Project::make_material(saved, Project::make_reference("m_Shader", "Water.shadergraph") + head));
    return {Vec3(project.render(format_scene(R"("from": "Assets/Lake.mat")")).at(1, 1)), 1};
  }

  GeneratedShader translate(const std::string& text) const {
    UnityProject::clear_cache();
    return translate_shader_graph(text, project / "Assets/Water.shadergraph", {});
  }

  std::string get_error(const std::string& text) const {
    try {
      translate(text);
    } catch (const Error& error) {
      return error.what();
    }
    return "";
  }

  void write_texture(const std::string& name, Vec4 color) const {
    project.write_meta(name);
    project.write_image("Assets/" + name, Image::generate({1, 1}, [&](int, int) { return color; }));
  }

  // A graph with most kinds of objects.
  static GraphBuilder make_varied_graph() {
    GraphBuilder graph;
    const auto tint =
        graph.add_input("ColorShaderProperty", "_Tint", R"("m_Value": {"r": 0, "g": 1, "b": 1, "a": 1})");
    const int sample =
        graph.add_node("SampleTexture2DNode", R"("m_DrawState": {"m_Position": {"x": 100.0}})");
    graph.connect(graph.add_input("Texture2DShaderProperty", "_Map"), sample, 1);
    graph.add_slot(sample, 2, "UV", R"("m_Channel": 0)");
    const auto keyword = graph.add_input("ShaderKeyword", "_FOAM_ON");
    graph.connect(graph.add_operation("MultiplyNode", {tint, {sample}}), keyword.node, 2);
    const auto color = graph.add_function("Scale", {"Vector3 In", "Vector3 Out"}, "Out = In / 2;", {keyword});
    graph.connect(color, graph.add_node("UnlitMasterNode"), 0);
    return graph;
  }

  Project project;
};

TEST_F(ShaderGraph, PropertiesHaveDefaultsThatMaterialsOverride) {
  GraphBuilder graph;
  const auto tint =
      graph.add_input("ColorShaderProperty", "Color_1F",
                      R"("m_OverrideReferenceName": "_Tint", "m_Value": {"r": 0.5, "g": 1, "b": 0})");
  const auto glow =
      graph.add_input("ColorShaderProperty", "_Glow", R"("m_ColorMode": 1, "m_Value": {"r": 0, "b": 0.5})");
  const auto scale = graph.add_input("Vector1ShaderProperty", "_Scale", R"("m_Value": 2)");
  const auto global =
      graph.add_input("Vector1ShaderProperty", "_Rain", R"("m_Value": 9, "m_GeneratePropertyBlock": false)");
  const auto sum = graph.add_operation("AddNode", {graph.add_operation("AddNode", {tint, glow}), global});
  const std::string text = format_unlit(graph, graph.add_operation("MultiplyNode", {sum, scale}));
  EXPECT_COLOR(shade(text), Vec4(0.428082, 2, 1, 1), 1e-5);
  EXPECT_COLOR(shade(text, {"materials.m._Tint=[0,0,0]", "globals._Rain=1"}), Vec4(2, 2, 3, 1), 1e-5);
  EXPECT_COLOR(shade_material(text, Project::make_floats({"_Scale: 1"})), Vec4(0.214041, 1, 0.5, 1), 1e-5);
}

TEST_F(ShaderGraph, DefaultTextureAppliesUnlessMaterialSavesTheProperty) {
  write_texture("Green.exr", {0, 0.5, 0, 1});
  GraphBuilder graph;
  const int sample = graph.add_node("SampleTexture2DNode");
  const std::string reference =
      fmt::format(R"({{"texture": {{"fileID": 2800000, "guid": "{}"}}}})", Project::get_guid("Green.exr"));
  graph.connect(
      graph.add_input("Texture2DShaderProperty", "_Map",
                      R"("m_Value": {"m_SerializedTexture": )" + GraphBuilder::quote(reference) + "}"),
      sample, 1);
  const std::string text = format_unlit(graph, {sample});
  EXPECT_COLOR(shade(text), Vec4(0, 0.5, 0, 1), 0);
  EXPECT_COLOR(shade_material(text, Project::make_floats({"_Other: 1"})), Vec4(0, 0.5, 0, 1), 0);
  EXPECT_COLOR(shade_material(text, Project::make_texture("_Map", "")), Vec4(1), 0);
}

TEST_F(ShaderGraph, UnconnectedSlotsUseTheirStoredValuesAndBindings) {
  GraphBuilder graph;
  const int lerp = graph.add_node("LerpNode");
  graph.connect(graph.add_constant({0, 0, 0}), lerp, 0);
  graph.add_slot(lerp, 1, "DynamicVector", R"("m_Value": {"x": 1, "y": 2, "z": 3, "w": 4})");
  graph.add_slot(lerp, 2, "DynamicVector", R"("m_Value": {"x": 0.5, "y": 0.5, "z": 1, "w": 0})");
  const auto product = graph.add_operation("MultiplyNode", {{lerp, 3}});
  graph.add_slot(product.node, 1, "DynamicValue", R"("m_Value": {"e00": 1, "e01": 3, "e02": 1, "e10": 9})");
  const auto sum = graph.add_function("Sum", {"Vector3 In", "Vector3 Out"},
                                      "Out = In + Color + float3(0, 0, UV.x);", {{product.node, 2}});
  graph.add_slot(sum.node, 7, "ColorRGB",
                 R"("m_ShaderOutputName": "Color", "m_Value": {"x": 0.5, "y": 0, "z": 0})");
  graph.add_slot(sum.node, 8, "UV", R"("m_ShaderOutputName": "UV")");
  EXPECT_COLOR(shade(format_unlit(graph, sum)), Vec4(0.714041, 3, 3.375, 1), 1e-5);
}

TEST_F(ShaderGraph, KeywordsSelectBranches) {
  GraphBuilder graph;
  const auto foam = graph.add_input("ShaderKeyword", "_FOAM_ON", R"("m_Value": 1)");
  graph.connect(graph.add_constant({10}), foam.node, 1);
  graph.connect(graph.add_constant({20}), foam.node, 2);
  const auto quality =
      graph.add_input("ShaderKeyword", "_WAVES", R"("m_KeywordType": 1, "m_Value": 1, "m_Entries": [
      {"id": 4, "referenceName": "CALM"}, {"id": 2, "referenceName": "ROUGH"}, {"id": 7, "referenceName": "STORM"}])");
  for (const int slot : {4, 2, 7})
    graph.connect(graph.add_constant({static_cast<double>(slot)}), quality.node, slot);
  const std::string text = format_unlit(graph, graph.add_operation("AddNode", {foam, quality}));
  EXPECT_EQ(shade(text).r, 12);
  EXPECT_EQ(shade(text, {"materials.m._FOAM=0", "materials.m._WAVES=0"}).r, 24);
  EXPECT_EQ(shade_material(text, "", "  m_ValidKeywords:\n  - _WAVES_STORM\n").r, 27);
}

TEST_F(ShaderGraph, SubgraphsReceiveArgumentsDropdownsAndConnectionStates) {
  GraphBuilder subgraph;
  const auto offset = subgraph.add_input("Vector1ShaderProperty", "Offset", R"("m_Value": 100)");
  const auto branch =
      subgraph.add_operation("BranchOnInputConnectionNode", {offset, offset, subgraph.add_constant({-1})});
  const auto mode =
      subgraph.add_input("ShaderDropdown", "Mode",
                         R"("m_Entries": [{"id": 1, "displayName": "A"}, {"id": 2, "displayName": "B"}])");
  subgraph.connect(subgraph.add_constant({5}), mode.node, 1);
  subgraph.connect(subgraph.add_constant({6}), mode.node, 2);
  const auto redirect = subgraph.add_operation("RedirectNodeData", {offset});
  const int combine = subgraph.add_operation("CombineNode", {redirect, branch, mode}).node;
  project.write_asset("Ripple.shadersubgraph", format_subgraph(subgraph, {combine, 5}));

  const std::string guid = Project::get_guid("Ripple.shadersubgraph");
  GraphBuilder graph;
  const int with_defaults = graph.add_subgraph(guid);
  const int with_arguments =
      graph.add_subgraph(guid, {"Offset"}, R"("m_Dropdowns": ["Mode"], "m_DropdownSelectedEntries": ["B"])");
  graph.connect(graph.add_constant({3, 4}), with_arguments, 10);
  const std::string text =
      format_unlit(graph, graph.add_operation("AddNode", {{with_defaults, 1}, {with_arguments, 1}}));
  EXPECT_COLOR(shade(text), Vec4(103, 2, 11, 1), 0);
}

TEST_F(ShaderGraph, PrecisionSelectsTheFunctionOfAFile) {
  project.write_asset(
      "Waves.hlsl",
      "void Height_float(out float3 Out) { Out = 1; }\nvoid Height_half(out half3 Out) { Out = 2; }\n");
  const auto shade_with = [&](int graph_precision, int node_precision) {
    GraphBuilder graph;
    const int node = graph.add_node(
        "CustomFunctionNode",
        fmt::format(R"("m_FunctionName": "Height", "m_FunctionSource": "{}", "m_Precision": {})",
                    Project::get_guid("Waves.hlsl"), node_precision));
    graph.add_named_slot(node, 0, "Vector3", "Out", true);
    graph.set_block(kBaseColorBlock, {node});
    graph.add_target("UniversalUnlitSubTarget");
    return shade(graph.format(fmt::format(R"("m_GraphPrecision": {})", graph_precision))).r;
  };
  EXPECT_EQ(shade_with(0, 0), 1);
  EXPECT_EQ(shade_with(2, 0), 2);
  EXPECT_EQ(shade_with(2, 1), 1);
}

TEST_F(ShaderGraph, CustomFunctionsSeeTheGraphsSamplers) {
  GraphBuilder graph;
  graph.add_input("SamplerStateShaderProperty", "_Clamp", R"("m_Value": {"m_wrap": 1})");
  const GraphBuilder::Output sample{graph.add_node("SampleTexture2DNode")};
  const auto sum = graph.add_function("Sum", {"Vector3 color", "Texture2DInput map", "Vector3 Out"},
                                      "Out = color + map.Sample(SamplerState_Linear_Clamp, color.xy).rgb + "
                                      "map.Sample(SamplerState_Linear_Repeat, color.xy).rgb;",
                                      {sample});
  EXPECT_EQ(shade(format_unlit(graph, sum)).r, 3);
}

TEST_F(ShaderGraph, MasterNodeRunsInBothFormatsAndPipelines) {
  const GraphBuilder graph = make_varied_graph();
  EXPECT_COLOR(shade(graph.format_single_object()), Vec4(0, 0.5, 0.5, 1), 1e-6);
  EXPECT_COLOR(shade(graph.format(), {"rendering.pipeline=builtin"}), Vec4(0, 0.5, 0.5, 1), 1e-6);
}

// The GUID and the name are those of a property that Unity saved.
TEST_F(ShaderGraph, MissingReferenceNameIsDerivedFromTheGuid) {
  GraphBuilder graph;
  graph.add_input("FloatShaderProperty", "e1f132b2-9fd9-4299-9be9-6b123f82464c",
                  R"("m_DefaultReferenceName": "")");
  graph.add_node("PBRMasterNode");
  EXPECT_THAT(translate(graph.format_single_object()).text, HasSubstr("float Vector1_2EE2CB80;"));
}

TEST_F(ShaderGraph, SurfaceOptionsSetTheRenderState) {
  const auto format_graph = [](const std::string& subtarget, const std::string& options) {
    GraphBuilder graph;
    graph.set_block(kBaseColorBlock, graph.add_constant({0.5, 1, 0}));
    graph.set_block(kAlphaBlock, graph.add_constant({0.25}));
    graph.set_block("SurfaceDescription.AlphaClipThreshold", graph.add_constant({0.3}));
    graph.add_target(subtarget, options);
    return graph.format();
  };
  const Vec4 sky(1, 0, 0, 1);
  const std::pair<const char*, Vec4> cases[] = {
      {"", {0.5, 1, 0, 1}},
      {R"("m_SurfaceType": 1)", {0.875, 0.25, 0, 1}},
      {R"("m_SurfaceType": 1, "m_AlphaMode": 1)", {1.25, 1, 0, 1}},
      {R"("m_SurfaceType": 1, "m_AlphaMode": 2)", {1.125, 0.25, 0, 1}},
      {R"("m_SurfaceType": 1, "m_AlphaMode": 3)", {0.875, 0, 0, 1}},
      {R"("m_SurfaceType": 1, "m_AllowMaterialOverride": true)", {0.875, 0.25, 0, 1}},
      {R"("m_AlphaClip": true)", sky},
      {R"("m_RenderFace": 1)", sky},
      {R"("m_ZTestMode": 5)", sky}};
  for (const auto& [options, expected] : cases) {
    SCOPED_TRACE(options);
    EXPECT_COLOR(shade(format_graph("UniversalUnlitSubTarget", options)), expected, 1e-6);
  }
  EXPECT_COLOR(shade(format_graph("UniversalSpriteUnlitSubTarget", "")), Vec4(0.875, 0.25, 0, 1), 1e-6);
  EXPECT_COLOR(shade_material(format_graph("UniversalUnlitSubTarget", R"("m_AllowMaterialOverride": true)"),
                              Project::make_floats({"_SrcBlend: 5", "_DstBlend: 1"}),
                              "  m_ValidKeywords:\n  - _SURFACE_TYPE_TRANSPARENT\n"),
               Vec4(1.125, 0.25, 0, 1), 1e-6);
}

// With roughness 1, URP's specular term is 1 / 6 at normal incidence, and the built-in pipeline's is 1 / 4.
TEST_F(ShaderGraph, LitTargetsMatchTheirBrdf) {
  const auto shade_lit = [&](const char* subtarget, const std::vector<double>& normal,
                             const char* options = "") {
    GraphBuilder graph;
    graph.set_block(kBaseColorBlock, graph.add_constant({0.5, 0, 0}));
    graph.set_block("SurfaceDescription.Specular", graph.add_constant({0, 0, 0}));
    graph.set_block("SurfaceDescription.Smoothness", graph.add_constant({0}));
    graph.set_block("SurfaceDescription.Emission", graph.add_constant({0, 0, 2}));
    graph.set_block("SurfaceDescription.NormalTS", graph.add_constant(normal));
    graph.add_target(subtarget, options);
    return shade(graph.format());
  };
  const Vec4 diffuse(0.48, 0, 2, 1);
  EXPECT_COLOR(shade_lit("UniversalLitSubTarget", {0, 0, 1}), diffuse + Vec4(Vec3(0.04 / 6), 0), 1e-4);
  EXPECT_COLOR(shade_lit("UniversalLitSubTarget", {0.6, 0, 0.8}, R"("m_WorkflowMode": 0)"),
               Vec4(0.4, 0, 2, 1), 1e-4);
  // The built-in pipeline's view direction is perspective even for an orthographic camera.
  EXPECT_COLOR(shade_lit("BuiltInLitSubTarget", {0, 0, 1}), diffuse + Vec4(Vec3(0.01), 0), 1e-3);
}

TEST_F(ShaderGraph, CustomInterpolatorCarriesVertexValues) {
  GraphBuilder graph;
  const GraphBuilder::Output position{graph.add_node("PositionNode", R"("m_Space": 0)")};
  const GraphBuilder::Output vertex_id{graph.add_node("VertexIDNode")};
  graph.set_block("VertexDescription.Position",
                  graph.add_operation("AddNode", {position, graph.add_constant({0.5, 0, 0})}));
  graph.set_block("VertexDescription.Rest#2",
                  graph.add_function("Pack", {"Vector1 x", "Vector1 id", "Vector2 Out"},
                                     "Out = float2(x, id);", {position, vertex_id}));
  const int rest =
      graph.add_node("CustomInterpolatorNode", R"("customBlockNodeName": "Rest", "serializedType": 2)");
  const Image image = render_graph(format_unlit(graph, {rest}));
  EXPECT_EQ(image.at(1, 1).r, 1) << "the quad moved to the right half";
  EXPECT_NEAR(image.at(3, 1).r, -0.125, 1e-6);
  EXPECT_THAT(image.at(3, 1).g, AllOf(testing::Gt(0), testing::Lt(3)));
}

// The caster is outside the view until its vertex stage moves it, and clips its upper half.
TEST_F(ShaderGraph, ShadowFollowsDisplacementAndAlphaClip) {
  for (const std::string pipeline : {"Universal", "BuiltIn"}) {
    GraphBuilder caster;
    const GraphBuilder::Output position{caster.add_node("PositionNode", R"("m_Space": 0)")};
    caster.set_block("VertexDescription.Position",
                     caster.add_operation("AddNode", {position, caster.add_constant({-1, 0, 0})}));
    const int split = caster.add_operation("SplitNode", {{caster.add_node("UVNode")}}).node;
    caster.set_block(kAlphaBlock, caster.add_operation("OneMinusNode", {{split, 2}}));
    caster.add_target(pipeline + "UnlitSubTarget", R"("m_AlphaClip": true)");
    project.write_asset("Caster.shadergraph", caster.format());
    GraphBuilder receiver;
    receiver.add_target(pipeline + "LitSubTarget");
    const Image image = render_graph(
        receiver.format(),
        {"sun.shadows=hard", "sun.direction=[1,0,1]", "camera.far=10",
         R"(materials.caster={"shader": "Assets/Caster.shadergraph"})",
         R"(objects.caster={"mesh": "quad", "material": "caster", "position": [0, 0, -2], "scale": 2})"});
    EXPECT_GT(image.at(1, 0).g, 0.1) << pipeline;
    EXPECT_LT(image.at(1, 3).g, 0.01) << pipeline;
  }
}

TEST_F(ShaderGraph, FullscreenTargetReadsTheScreen) {
  GraphBuilder graph;
  const GraphBuilder::Output source{graph.add_node("UniversalSampleBufferNode", R"("m_BufferType": 2)"), 2};
  graph.set_block(
      kBaseColorBlock,
      graph.add_function("Shade", {"Vector3 color", "Vector2 uv", "Vector3 position", "Vector3 Out"},
                         "Out = float3(color.g * 2, uv.y, position.y);",
                         {source, {graph.add_node("UVNode")}, {graph.add_node("PositionNode")}}));
  graph.add_target("UniversalFullscreenSubTarget");
  project.write_asset("Lens.shadergraph", graph.format());
  GraphBuilder backdrop;
  const GraphBuilder::Output uv{backdrop.add_node("UVNode")};
  const Image image =
      render_graph(format_unlit(backdrop, uv), {R"(layers.lens={"shader": "Assets/Lens.shadergraph"})"});
  EXPECT_COLOR(image.at(1, 0), Vec4(1.75, 0.875, 0.375, 1), 1e-3);
}

TEST_F(ShaderGraph, PreviewFollowsTheTarget) {
  const auto get_preview_section = [&](const char* subtarget, const char* options) {
    GraphBuilder graph;
    graph.add_target(subtarget, options);
    const Document document(project.write_asset("Rain.shadergraph", graph.format()), {},
                            get_effect_catalog());
    return document.get_preview_subject()[0];
  };
  EXPECT_EQ(get_preview_section("UniversalLitSubTarget", ""), "materials");
  EXPECT_EQ(get_preview_section("UniversalLitSubTarget", R"("m_SurfaceType": 1)"), "layers");
  EXPECT_EQ(get_preview_section("UniversalFullscreenSubTarget", ""), "layers");
}

TEST_F(ShaderGraph, InvalidGraphsAreRejectedByName) {
  const auto format_node = [](const std::string& type, const std::string& fields = "") {
    GraphBuilder graph;
    const int node = graph.add_node(type, fields);
    return format_unlit(graph, {node});
  };
  EXPECT_EQ(get_error(format_node("WarpNode")),
            "Water.shadergraph:2: node Warp node0: the node type UnityEditor.ShaderGraph.WarpNode is not "
            "supported");
  EXPECT_THAT(get_error(format_node("UVNode", R"("m_OutputChannel": 9)")),
              HasSubstr(":2: m_OutputChannel is 9; the supported values are 0 to 3"));
  EXPECT_THAT(get_error(format_node("PropertyNode")), HasSubstr("its entry in the blackboard is missing"));
  EXPECT_THAT(get_error(format_node("AddNode")), HasSubstr("the output slot 0, which does not exist"));
  EXPECT_THAT(get_error(format_node("GradientNode")), HasSubstr("takes a float3, but receives a Gradient"));
  EXPECT_THAT(get_error(format_caller("Missing.shadersubgraph")),
              AllOf(HasSubstr("node Ripple"), HasSubstr(Project::get_guid("Missing.shadersubgraph"))));

  GraphBuilder cycle;
  const auto negation = cycle.add_operation("NegateNode", {{0, 1}});
  EXPECT_THAT(get_error(format_unlit(cycle, negation)),
              HasSubstr("node Negate node0: the node depends on its own output"));

  GraphBuilder recursive;
  const int call = recursive.add_subgraph(Project::get_guid("Loop.shadersubgraph"));
  project.write_asset("Loop.shadersubgraph", format_subgraph(recursive, {call, 1}));
  EXPECT_THAT(get_error(format_caller("Loop.shadersubgraph")),
              HasSubstr("Loop.shadersubgraph contains itself"));

  GraphBuilder decal;
  decal.add_target("UniversalDecalSubTarget");
  decal.add_target("HDLitSubTarget");
  EXPECT_THAT(get_error(decal.format()),
              HasSubstr("its targets are UniversalDecalSubTarget, HDLitSubTarget"));
  EXPECT_THAT(get_error(std::string(100, '{')), HasSubstr("nested too deeply"));
}

TEST_F(ShaderGraph, TruncatedFilesAreRejected) {
  for (const std::string& text : {make_varied_graph().format(), make_varied_graph().format_single_object()}) {
    for (std::size_t size = 0; size + 1 < text.size(); ++size) {
      if (size % 61 != 0 && text[size] != '\n') continue;
      EXPECT_THAT(get_error(text.substr(0, size)), testing::AnyOf(HasSubstr("truncated"), HasSubstr("empty")))
          << size;
    }
  }
}

TEST_F(ShaderGraph, MutatedFilesTranslateOrThrowError) {
  const StringList texts{make_varied_graph().format(), make_varied_graph().format_single_object()};
  const StringList values{"-1",        "1",    "3",  "99", "1e99", "NaN",
                          "-Infinity", "null", "[]", "{}", "true", "[0]"};
  std::mt19937 random(1);
  int translated_count = 0;
  for (int trial = 0; trial < 600; ++trial) {
    std::string text = texts[trial % 2];
    const std::size_t offset = random() % text.size();
    if (const std::size_t start = text.find(": ", offset); trial % 3 != 0 && start != std::string::npos) {
      text.replace(start + 1, text.find_first_of(",}", start) - start - 1, values[random() % values.size()]);
    } else {
      text[offset] = text[random() % text.size()];
    }
    translated_count += get_error(text).empty() ? 1 : 0;
  }
  EXPECT_THAT(translated_count, AllOf(testing::Gt(30), testing::Lt(570)));
}

TEST_F(ShaderGraph, NamesDoNotBecomeCode) {
  const std::string name = GraphBuilder::quote("a\", Float) = 1 } */ ENDHLSL\n#error injected\n\\");
  GraphBuilder graph;
  const auto scale = graph.add_input("Vector1ShaderProperty", "_Scale", R"("m_Value": 2, "m_Name": )" + name);
  graph.set_block(kBaseColorBlock, graph.add_operation("NegateNode", {scale}, R"("m_Name": )" + name));
  graph.add_target("UniversalUnlitSubTarget");
  EXPECT_EQ(shade(graph.format(R"("m_Path": )" + name)).r, -2);

  graph.add_input("Vector1ShaderProperty", "x; float y");
  EXPECT_THAT(get_error(graph.format()),
              HasSubstr("the reference name \"x; float y\" is not an HLSL identifier"));
}

TEST_F(ShaderGraph, ChainOfTenThousandNodesTranslates) {
  GraphBuilder graph;
  const auto step = graph.add_input("Vector1ShaderProperty", "_Step", R"("m_Value": 1)");
  auto sum = step;
  for (int count = 1; count < 10'000; ++count) sum = graph.add_operation("AddNode", {sum, step});
  EXPECT_THAT(translate(format_unlit(graph, sum)).text, HasSubstr("float add_9999 = add_9998 + _Step;"));
}

TEST_F(ShaderGraph, CompileErrorNamesTheSubgraphAndTheNode) {
  GraphBuilder subgraph;
  const auto output =
      subgraph.add_function("Foam", {"Vector3 Out"}, "Out = 1;\nOut += missing;", {}, R"("m_Name": "Foam")");
  project.write_asset("Ripple.shadersubgraph", format_subgraph(subgraph, output));
  project.write_asset("Water.shadergraph", format_caller("Ripple.shadersubgraph"));
  EXPECT_THAT(
      project.get_scene_error(format_scene(R"("shader": "Assets/Water.shadergraph")")),
      AllOf(HasSubstr("Ripple.shadersubgraph:2:"), HasSubstr("node Foam node0"), HasSubstr("missing")));
}

TEST_F(ShaderGraph, ProbeAndLintNameTheNodeOfANaN) {
  GraphBuilder graph;
  const auto depth = graph.add_input("Vector1ShaderProperty", "_Depth", R"("m_Value": -1)");
  const auto root = graph.add_operation("SquareRootNode", {depth}, R"("m_Name": "Square Root")");
  const int noise = graph.add_node("NoiseNode", R"("m_Name": "Simple Noise")");
  project.write_asset("Water.shadergraph",
                      format_unlit(graph, graph.add_operation("AddNode", {root, {noise, 2}})));
  project.write("scene.json", format_scene(R"("shader": "Assets/Water.shadergraph")"));
  EXPECT_THAT(project.run({"probe", "scene.json", "--pixel", "1,1"}).out,
              HasSubstr("Water.shadergraph:3 (node Square Root node1)"));
  EXPECT_THAT(project.run({"lint", "scene.json"}).out,
              AllOf(HasSubstr("frame.non-finite"), HasSubstr("Water.shadergraph"),
                    HasSubstr("node Square Root node1")));
}

TEST_F(ShaderGraph, LintNamesTheNodeOfAHazard) {
  GraphBuilder graph;
  const auto wave = graph.add_function("Crest", {"Vector3 Out"}, "Out = pow(sin(_Time.y), 1.5);", {},
                                       R"("m_Name": "Crest")");
  project.write_asset("Water.shadergraph", format_unlit(graph, wave));
  project.write("scene.json", format_scene(R"("shader": "Assets/Water.shadergraph")"));
  EXPECT_THAT(
      project.run({"lint", "scene.json"}).out,
      AllOf(HasSubstr("Assets/Water.shadergraph:"), HasSubstr("node Crest node0"), HasSubstr("[shader.")));
}

TEST_F(ShaderGraph, FingerprintsChangeOnlyWithTheCodeOfTheirFile) {
  const auto record_assets = [&](double value, const std::string& layout) {
    GraphBuilder subgraph;
    // An unconnected node shifts the lines and the IDs of the others.
    if (!layout.empty()) subgraph.add_node("WarpNode");
    const auto output = subgraph.add_operation("SineNode", {subgraph.add_constant({value})}, layout);
    project.write_asset("Ripple.shadersubgraph", format_subgraph(subgraph, output));
    project.write_asset("Water.shadergraph",
                        std::string(layout.size(), '\n') + format_caller("Ripple.shadersubgraph"));
    SceneInputs inputs;
    project.load_scene(format_scene(R"("shader": "Assets/Water.shadergraph")"), {}, &inputs);
    return inputs.assets;
  };
  const auto original = record_assets(1, "");
  EXPECT_EQ(record_assets(1, R"("m_DrawState": {"m_Position": {"x": 40.0, "y": NaN}})"), original);
  auto edited = record_assets(2, "");
  std::erase_if(edited, [&](const auto& asset) { return original.at(asset.first) == asset.second; });
  EXPECT_THAT(edited, testing::ElementsAre(testing::Pair(testing::_, HasSubstr("Ripple.shadersubgraph"))));
}

TEST_F(ShaderGraph, ExportedShaderDrawsTheSamePixels) {
  write_texture("Green.exr", {0, 0.5, 0, 1});
  GraphBuilder graph;
  const int sample = graph.add_node("SampleTexture2DNode", R"("m_Name": "Sample Texture 2D")");
  graph.add_slot(sample, 1, "Texture2DInput",
                 fmt::format(R"("m_Texture": {{"m_Guid": "{}"}})", Project::get_guid("Green.exr")));
  graph.set_block(kBaseColorBlock, {sample});
  graph.add_target("UniversalLitSubTarget");
  const Image expected = render_graph(graph.format());
  ASSERT_EQ(project.run({"export", "Assets/Water.shadergraph", "-o", "Assets/Export"}).exit_code, 0);
  EXPECT_THAT(project.read("Assets/Export/Water.shader"),
              AllOf(HasSubstr("sample_texture_2d"), Not(HasSubstr("#line"))));
  EXPECT_THAT(project.list_files("Assets/Export"), testing::Contains("SquallGraph/Nodes.hlsl"));
  EXPECT_EQ(compute_max_difference(project.render(format_scene(R"("shader": "Assets/Export/Water.shader")")),
                                   expected),
            0);
  EXPECT_GT(expected.at(1, 1).g, 2 * expected.at(1, 1).r);
}

}  // namespace
}  // namespace squall::test
