// Assembles SPIR-V text, and runs it on the interpreter without the rasterizer.
#pragma once

#include <gmock/gmock.h>

#include <bit>
#include <cctype>
#include <map>
#include <spirv-tools/libspirv.hpp>
#include <string>
#include <vector>

#include "backend/cpu/interpreter/lowering.h"
#include "backend/cpu/interpreter/machine.h"
#include "core/error.h"
#include "core/text.h"

namespace squall::test {

// `body` is the entry point after its first label and before its last OpReturn. It may start with variables.
// In all the text, `#3` is an unsigned constant and `#3.0` a float constant.
struct SpirvSource {
  std::string body;
  std::string functions;
  std::string declarations;
  std::string decorations;
  std::string interface = "%in %out";
  bool is_vertex_stage = false;
  std::string execution_modes;
};

// Replaces each `#number` with an ID, and returns the declarations of those IDs.
inline std::string extract_constants(std::string& text) {
  std::map<std::string, std::string> declarations;
  std::string replaced;
  std::size_t copied = 0;
  for (std::size_t start = text.find('#'); start != std::string::npos; start = text.find('#', copied)) {
    const std::size_t end = text.find_first_of(" \n", start);
    const std::string literal = text.substr(start + 1, end - start - 1);
    const bool is_float = literal.contains('.');
    const std::string id =
        is_float ? fmt::format("%f{}", std::bit_cast<std::uint32_t>(std::stof(literal))) : "%u" + literal;
    declarations[id] = fmt::format("{} = OpConstant {} {}\n", id, is_float ? "%float" : "%uint", literal);
    replaced += text.substr(copied, start - copied) + id;
    copied = end;
  }
  text = replaced + text.substr(copied);
  std::string result;
  for (const auto& [id, declaration] : declarations) result += declaration;
  return result;
}

inline std::vector<std::uint32_t> assemble_spirv(const SpirvSource& source, bool validates = true) {
  std::string code = R"(
    %ptr_float = OpTypePointer Function %float
    %ptr_uint = OpTypePointer Function %uint
    %ptr_input = OpTypePointer Input %vec4
    %ptr_output = OpTypePointer Output %vec4
    %in = OpVariable %ptr_input Input
    %out = OpVariable %ptr_output Output

    %uniform_array = OpTypeArray %vec4 #4
    %uniform_block = OpTypeStruct %uniform_array
    %ptr_uniform_block = OpTypePointer Uniform %uniform_block
    %ptr_uniform = OpTypePointer Uniform %float
    %uniforms = OpVariable %ptr_uniform_block Uniform

    %image_type = OpTypeImage %float 2D 0 0 0 1 Unknown
    %cube_type = OpTypeImage %float Cube 0 0 0 1 Unknown
    %sampler_type = OpTypeSampler
    %sampled_image_type = OpTypeSampledImage %image_type
    %sampled_cube_type = OpTypeSampledImage %cube_type
    %ptr_image = OpTypePointer UniformConstant %image_type
    %ptr_cube = OpTypePointer UniformConstant %cube_type
    %ptr_sampler = OpTypePointer UniformConstant %sampler_type
    %image = OpVariable %ptr_image UniformConstant
    %cube = OpVariable %ptr_cube UniformConstant
    %sampler = OpVariable %ptr_sampler UniformConstant
    )" + source.declarations +
                     "\n%main = OpFunction %void None %main_type\n%entry = OpLabel\n" + source.body +
                     "\nOpReturn\nOpFunctionEnd\n" + source.functions + "\n";
  const std::string constants = extract_constants(code);
  const std::string text = fmt::format(
      R"(
    OpCapability Shader
    OpCapability ImageQuery
    OpCapability DerivativeControl
    OpCapability Geometry
    OpCapability DemoteToHelperInvocation
    OpExtension "SPV_EXT_demote_to_helper_invocation"
    %glsl = OpExtInstImport "GLSL.std.450"
    OpMemoryModel Logical GLSL450
    OpEntryPoint {} %main "main" {}
    {} {}
    %file = OpString "Assets/Test.shader"
    OpDecorate %in Location 0
    OpDecorate %out Location 0
    OpDecorate %uniform_array ArrayStride 16
    OpDecorate %uniform_block Block
    OpMemberDecorate %uniform_block 0 Offset 0
    OpDecorate %uniforms Binding 0
    OpDecorate %image Binding 1
    OpDecorate %cube Binding 1
    OpDecorate %sampler Binding 2
    {}
    %void = OpTypeVoid
    %main_type = OpTypeFunction %void
    %bool = OpTypeBool
    %uint = OpTypeInt 32 0
    %float = OpTypeFloat 32
    %uvec2 = OpTypeVector %uint 2
    %vec2 = OpTypeVector %float 2
    %vec3 = OpTypeVector %float 3
    %vec4 = OpTypeVector %float 4
    {} {})",
      source.is_vertex_stage ? "Vertex" : "Fragment", source.interface,
      source.is_vertex_stage ? "" : "OpExecutionMode %main OriginUpperLeft", source.execution_modes,
      source.decorations, constants, code);

  spvtools::SpirvTools tools(SPV_ENV_UNIVERSAL_1_3);
  tools.SetMessageConsumer([&](spv_message_level_t, const char*, const spv_position_t&, const char* message) {
    ADD_FAILURE() << message << "\n" << text;
  });
  std::vector<std::uint32_t> words;
  if (!tools.Assemble(text, &words) || (validates && !tools.Validate(words)))
    throw std::logic_error("the test's SPIR-V is invalid");
  return words;
}

// The code that loads %in into %v, and its components into %x, %y, %z and %w.
inline std::string get_input_loads() {
  return R"(
    %v = OpLoad %vec4 %in
    %x = OpCompositeExtract %float %v 0
    %y = OpCompositeExtract %float %v 1
    %z = OpCompositeExtract %float %v 2
    %w = OpCompositeExtract %float %v 3
)";
}

// The resources of every test program. Resource n has binding n; the last is for a buffer that a test
// declares.
struct SpirvBindings {
  static std::vector<hlsl::Resource> get_resources() {
    return {{.binding = 0}, {.binding = 1}, {.binding = 2}, {.binding = 3}};
  }

  ShaderBindings get_bindings() const {
    const auto words = std::bit_cast<std::array<std::uint32_t, 16>>(uniforms);
    return {BufferBinding{{words.begin(), words.end()}}, image, sampler, buffer};
  }

  std::array<Vec4, 4> uniforms{};
  ResourceBinding image;
  SamplerBinding sampler;
  BufferBinding buffer;
};

struct LaneRunner : SpirvBindings {
  std::vector<TargetView> targets;
  Perturbation perturbation;
  int lanes_per_batch = interpreter::kMaxLaneCount;
  interpreter::LoopBudget budget;
  std::vector<bool> is_discarded;  // By lane, after run().

  // Each input is the value of %in in one lane, and each result that of %out. Four consecutive lanes are a
  // quad.
  std::vector<Vec4> run(const std::vector<std::uint32_t>& words, const std::vector<Vec4>& inputs) {
    using namespace interpreter;
    const SpirvModule module(words);
    const std::vector<hlsl::Resource> resources = get_resources();
    const ShaderBindings bindings = get_bindings();
    GraphBuilder builder;
    const StageOutputs stage = lower_stage(
        module, {resources, bindings, targets, {}, perturbation},
        [&](const InterfaceComponent& input) { return builder.add_input(input.component); }, builder);
    std::vector<NodeId> outputs;
    outputs.reserve(5);
    for (std::uint32_t component = 0; component < 4; ++component)
      outputs.push_back(stage.get_or_zero({.component = component}));
    outputs.push_back(stage.is_discarded);
    const Executable executable = build_executable(std::move(builder).finish(), outputs);

    std::vector<Vec4> results;
    is_discarded.clear();
    for (std::size_t first = 0; first < inputs.size(); first += lanes_per_batch) {
      Machine machine(executable, lanes_per_batch);
      for (const auto& [component, input] : executable.inputs) {
        for (int lane = 0; lane < lanes_per_batch; ++lane)
          machine.get_input_lanes(input)[lane] =
              inputs[std::min(first + lane, inputs.size() - 1)][static_cast<int>(component)];
      }
      machine.run(targets, budget);
      for (int lane = 0; lane < lanes_per_batch && results.size() < inputs.size(); ++lane) {
        const auto read = [&](std::size_t output) { return machine.get_output_lanes(output)[lane]; };
        results.emplace_back(read(0), read(1), read(2), read(3));
        is_discarded.push_back(std::bit_cast<std::uint32_t>(read(4)) != 0);
      }
    }
    return results;
  }

  std::vector<Vec4> run(const SpirvSource& source, const std::vector<Vec4>& inputs) {
    return run(assemble_spirv(source), inputs);
  }
};

inline auto throws_error(const std::string& expected_text) {
  return testing::ThrowsMessage<Error>(testing::HasSubstr(expected_text));
}

}  // namespace squall::test
