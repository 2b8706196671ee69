// Interpreted shaders in the rasterizer: interpolation, system values and depth output.
#include <gtest/gtest.h>

#include "backend/cpu/interpreter/spirv_fixture.h"
#include "backend/cpu/raster/rasterizer.h"
#include "frame_graph/builder.h"
#include "support/workspace.h"

namespace squall::test {
namespace {

constexpr Size kTargetSize{32, 32};

// Passes the vertex color to %out. The position is (x, y, w) in clip space, with a clip z of 0.5.
SpirvSource make_vertex_source(const std::string& extra_code = "") {
  return {.body = R"(
      %p = OpLoad %vec4 %position_in
      %half = OpCompositeConstruct %vec2 #0.5 #0.5
      %clip = OpVectorShuffle %vec4 %p %half 0 1 4 2
      OpStore %position %clip
      %color = OpLoad %vec4 %in
      OpStore %out %color
      )" + extra_code,
          .declarations = R"(
      %ptr_input_uint = OpTypePointer Input %uint
      %vertex_index = OpVariable %ptr_input_uint Input
      %position_in = OpVariable %ptr_input Input
      %position = OpVariable %ptr_output Output)",
          .decorations = R"(
      OpDecorate %vertex_index BuiltIn VertexIndex
      OpDecorate %position_in Location 1
      OpDecorate %position BuiltIn Position)",
          .interface = "%in %out %vertex_index %position_in %position",
          .is_vertex_stage = true};
}

// The code can read %frag_coord, %front_facing and %primitive.
SpirvSource make_fragment_source(const std::string& code, const std::string& decorations = "") {
  return {.body = get_input_loads() + code,
          .declarations = R"(
      %ptr_input_bool = OpTypePointer Input %bool
      %ptr_input_uint = OpTypePointer Input %uint
      %frag_coord = OpVariable %ptr_input Input
      %front_facing = OpVariable %ptr_input_bool Input
      %primitive = OpVariable %ptr_input_uint Input)",
          .decorations = R"(
      OpDecorate %frag_coord BuiltIn FragCoord
      OpDecorate %front_facing BuiltIn FrontFacing
      OpDecorate %primitive BuiltIn PrimitiveId
      )" + decorations,
          .interface = "%in %out %frag_coord %front_facing %primitive"};
}

DrawCall make_draw(Mesh mesh, const SpirvSource& fragment, const SpirvSource& vertex = make_vertex_source(),
                   const std::string& semantic = "COLOR0") {
  auto program = std::make_shared<ShaderProgram>();
  program->stages = {assemble_spirv(vertex), assemble_spirv(fragment)};
  program->resources = SpirvBindings::get_resources();
  program->attributes = {{semantic, 0}, {"POSITION0", 1}};
  program->location = "Test.shader:3";
  return {.mesh = std::make_shared<const Mesh>(std::move(mesh)),
          .program = ProgramPtr(program),
          .state = {.cull = Cull::kOff},
          .bindings = SpirvBindings().get_bindings()};
}

Image render_draws(const std::vector<DrawCall>& draws) {
  FrameGraphBuilder builder(kTargetSize, Format::kFloat, Vec4(-1));
  for (const DrawCall& draw : draws) builder.draw(draw);
  return rasterize(std::move(builder).finish());
}

// Clockwise, over the whole target. On the screen, its second vertex is twice the target's height above the
// first, and its third twice the width to the right. Color channel n is 1 at vertex n.
Mesh make_covering_triangle(Vec3 clip_w) {
  Mesh mesh{.triangles = {{0, 1, 2}}};
  const std::array<Vec2, 3> corners{{{-1, -1}, {-1, 3}, {3, -1}}};
  for (int index = 0; index < 3; ++index)
    mesh.vertices.push_back(
        {.position = Vec3(corners[index], 1) * clip_w[index], .uv = corners[index], .color = Mat4(1)[index]});
  return mesh;
}

glm::dvec3 get_screen_weights(int x, int y) {
  const glm::dvec2 weights = glm::dvec2(kTargetSize.height - y - 0.5, x + 0.5) / (2.0 * kTargetSize.width);
  return {1 - weights.x - weights.y, weights.x, weights.y};
}

// The third vertex is in front of the near plane, so the triangle is clipped, although outside the target.
TEST(InterpretedDraw, InterpolationModesSurviveClipping) {
  const Vec3 clip_w(1, 4, 0.4F);
  const auto render = [&](const std::string& code, const std::string& decorations) {
    return render_draws({make_draw(make_covering_triangle(clip_w), make_fragment_source(code, decorations))});
  };
  const Image perspective = render("OpStore %out %v", "");
  const Image linear = render("OpStore %out %v", "OpDecorate %in NoPerspective");
  const Image flat = render("OpStore %out %v", "OpDecorate %in Flat");
  const Image position = render("%position = OpLoad %vec4 %frag_coord\nOpStore %out %position", "");
  // Clipped vertices are snapped to 1/256 of a pixel.
  constexpr double kTolerance = 3e-4;
  for_each_pixel(kTargetSize, [&](int x, int y) {
    const glm::dvec3 weights = get_screen_weights(x, y);
    const double inverse_w = glm::dot(weights, 1.0 / glm::dvec3(clip_w));
    EXPECT_COLOR(perspective.at(x, y), glm::dvec4(weights / glm::dvec3(clip_w) / inverse_w, 0), kTolerance);
    EXPECT_COLOR(linear.at(x, y), glm::dvec4(weights, 0), kTolerance);
    EXPECT_COLOR(flat.at(x, y), glm::dvec4(1, 0, 0, 0), 0);
    EXPECT_COLOR(position.at(x, y), glm::dvec4(x + 0.5, y + 0.5, 0.5 * inverse_w, inverse_w), kTolerance);
  });
}

TEST(InterpretedDraw, SystemValuesIdentifyTheTriangleAndItsFirstVertex) {
  const SpirvSource vertex = make_vertex_source(R"(
      %index = OpLoad %uint %vertex_index
      %float_index = OpConvertUToF %float %index
      %indices = OpCompositeInsert %vec4 %float_index %color 0
      OpStore %out %indices)");
  const SpirvSource fragment = make_fragment_source(R"(
      %is_front = OpLoad %bool %front_facing
      %facing = OpSelect %float %is_front #1.0 #-1.0
      %index = OpLoad %uint %primitive
      %float_index = OpConvertUToF %float %index
      %color = OpCompositeConstruct %vec4 %x %float_index %facing #0.0
      OpStore %out %color)",
                                                    "OpDecorate %in Flat");

  // The only visible triangle is beyond the first task of the vertex stage and of triangle set-up.
  Mesh mesh{.vertices = std::vector<Vertex>(2503), .triangles = std::vector<TriangleIndices>(5000)};
  std::ranges::copy(make_covering_triangle(Vec3(1)).vertices, &mesh.vertices[2500]);
  mesh.triangles.push_back({2501, 2502, 2500});
  EXPECT_EQ(render_draws({make_draw(mesh, fragment, vertex)}).at(5, 5), Vec4(2501, 5000, 1, 0));
  mesh.triangles.back() = {2502, 2501, 2500};
  EXPECT_EQ(render_draws({make_draw(mesh, fragment, vertex)}).at(5, 5), Vec4(2502, 5000, -1, 0));
}

TEST(InterpretedDraw, AttributesHaveTangentsAndDefaultComponents) {
  Mesh mesh = make_covering_triangle(Vec3(1));
  for (Vertex& vertex : mesh.vertices) vertex.normal = {0, 0, -1};
  const auto read_attribute = [&](const std::string& semantic) {
    return render_draws({make_draw(mesh, make_fragment_source("OpStore %out %v", "OpDecorate %in Flat"),
                                   make_vertex_source(), semantic)})
        .at(0, 0);
  };
  EXPECT_EQ(read_attribute("TEXCOORD0"), Vec4(-1, -1, 0, 1));
  EXPECT_EQ(read_attribute("NORMAL0"), Vec4(0, 0, -1, 1));
  EXPECT_EQ(read_attribute("TANGENT0"), Vec4(1, 0, 0, -1));
}

// The shader's triangle is at depth 0.125, behind the plane at 0.25. Its depth output is nearer in the right
// half.
TEST(InterpretedDraw, DepthOutputIsTestedAndWritten) {
  SpirvSource fragment = make_fragment_source(
      "OpStore %depth %z\n%white = OpCompositeConstruct %vec4 #1.0 #1.0 #1.0 #1.0\nOpStore %out %white",
      "OpDecorate %in NoPerspective\nOpDecorate %depth BuiltIn FragDepth");
  fragment.declarations +=
      "\n%ptr_output_float = OpTypePointer Output %float\n%depth = OpVariable %ptr_output_float Output";
  fragment.interface += " %depth";
  fragment.execution_modes = "OpExecutionMode %main DepthReplacing";
  DrawCall ramp = make_draw(make_covering_triangle(Vec3(4)), fragment);
  const DrawCall plane = make_draw(make_covering_triangle(Vec3(2)), make_fragment_source(""));

  const auto expect_right_half = [](const Image& image, float value) {
    for_each_pixel(kTargetSize, [&](int x, int y) {
      ASSERT_EQ(image.at(x, y).x, x >= kTargetSize.width / 2 ? value : 0) << x << ", " << y;
    });
  };
  expect_right_half(render_draws({plane, ramp}), 1);
  expect_right_half(render_draws({ramp, plane}), 1);
  ramp.state.zwrite = false;
  expect_right_half(render_draws({plane, ramp}), 1);
  expect_right_half(render_draws({ramp, plane}), 0);
}

TEST(InterpretedDraw, ErrorNamesThePass) {
  const SpirvSource endless = make_fragment_source(R"(
      OpBranch %header
      %header = OpLabel
      OpLine %file 21 0
      OpLoopMerge %merge %header None
      OpBranch %header
      %merge = OpLabel)");
  EXPECT_THAT([&] { render_draws({make_draw(make_covering_triangle(Vec3(1)), endless)}); },
              throws_error("Test.shader:3: the loop at Test.shader:21 did not terminate"));
}

}  // namespace
}  // namespace squall::test
