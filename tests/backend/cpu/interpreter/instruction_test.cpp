// Single instructions against the C++ library, double precision, and the Direct3D 11.3 functional
// specification.
#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <glm/glm.hpp>
#include <limits>

#include "backend/cpu/interpreter/spirv_fixture.h"
#include "simd/scalar.h"

namespace squall::test {
namespace {

using Uint = std::uint32_t;
using Uint4 = std::array<Uint, 4>;

Uint get_bits(float x) { return std::bit_cast<Uint>(x); }

// `code` computes the uint %result from %a, %b, %c and %d. They are loaded from a buffer, which keeps their
// bits, at an index that differs in each lane.
std::vector<Uint> run_on_uints(const std::string& code, const std::vector<Uint4>& operands) {
  SpirvSource source{.body = get_input_loads() + "%lane = OpConvertFToU %uint %x\n",
                     .declarations = R"(
        %uvec4 = OpTypeVector %uint 4
        %elements = OpTypeRuntimeArray %uvec4
        %block = OpTypeStruct %elements
        %ptr_block = OpTypePointer StorageBuffer %block
        %ptr_word = OpTypePointer StorageBuffer %uint
        %buffer = OpVariable %ptr_block StorageBuffer)",
                     .decorations = R"(
        OpDecorate %elements ArrayStride 16
        OpDecorate %block Block
        OpMemberDecorate %block 0 Offset 0
        OpDecorate %buffer Binding 3)"};
  for (int index = 0; index < 4; ++index) {
    source.body += fmt::format(R"(%p{0} = OpAccessChain %ptr_word %buffer #0 %lane #{0}
                                  %{1} = OpLoad %uint %p{0}
                                  %{1}_float = OpBitcast %float %{1}
                               )",
                               index, "abcd"[index]);
  }
  source.body +=
      code +
      "\n%r = OpBitcast %float %result\n%color = OpCompositeConstruct %vec4 %r %r %r %r\nOpStore %out %color";

  LaneRunner runner;
  std::vector<Vec4> inputs;
  for (const Uint4& words : operands) {
    inputs.emplace_back(static_cast<float>(inputs.size()));
    runner.buffer.words.append_range(words);
  }
  std::vector<Uint> results;
  for (const Vec4& color : runner.run(source, inputs)) results.push_back(get_bits(color.x));
  return results;
}

void expect_uint_results(const std::string& instruction, const std::vector<Uint4>& operands,
                         const std::function<Uint(Uint, Uint, Uint, Uint)>& reference) {
  const std::vector<Uint> actual =
      run_on_uints(instruction.contains('=') ? instruction : "%result = " + instruction, operands);
  for (std::size_t lane = 0; lane < operands.size(); ++lane)
    ASSERT_EQ(actual[lane], std::apply(reference, operands[lane]))
        << instruction << " on " << testing::PrintToString(operands[lane]);
}

std::vector<Uint4> make_integer_pairs() {
  constexpr std::array<Uint, 14> kValues{
      0, 1, 2, 7, 31, 32, 33, 0x1000001, 0x12345678, 0x7FFFFFFF, 0x80000000, 0xDEADBEEF, 0U - 7, ~0U};
  std::vector<Uint4> pairs;
  for (const Uint a : kValues) {
    for (const Uint b : kValues) pairs.push_back({a, b, a % 13, b % 20});
  }
  return pairs;
}

std::int64_t to_signed(Uint a) { return static_cast<std::int32_t>(a); }

TEST(InterpreterInstruction, IntegerDivisionAndShiftsFollowDirect3D) {
  const std::vector<Uint4> pairs = make_integer_pairs();
  const auto expect = [&](const std::string& opcode, const auto& reference) {
    expect_uint_results(opcode + " %uint %a %b", pairs,
                        [&](Uint a, Uint b, Uint, Uint) { return static_cast<Uint>(reference(a, b)); });
  };
  // 22.12.16: udiv gives 0xffffffff as both quotient and remainder of a division by 0.
  expect("OpUDiv", [](Uint a, Uint b) { return b == 0 ? ~0U : a / b; });
  expect("OpUMod", [](Uint a, Uint b) { return b == 0 ? ~0U : a % b; });
  expect("OpSDiv", [](Uint a, Uint b) {
    return b != 0 ? to_signed(a) / to_signed(b) : to_signed(a) < 0 ? 1 : -1;
  });
  expect("OpSRem", [](Uint a, Uint b) {
    return b != 0 ? to_signed(a) % to_signed(b) : to_signed(a) < 0 ? 1 : -1;
  });
  expect("OpShiftLeftLogical", [](Uint a, Uint b) { return a << b % 32; });
  expect("OpShiftRightLogical", [](Uint a, Uint b) { return a >> b % 32; });
  expect("OpShiftRightArithmetic", [](Uint a, Uint b) { return to_signed(a) >> b % 32; });

  std::vector<Uint4> nonzero_divisors = pairs;
  std::erase_if(nonzero_divisors, [](const Uint4& operands) { return operands[1] == 0; });
  expect_uint_results("OpSMod %uint %a %b", nonzero_divisors, [](Uint a, Uint b, Uint, Uint) {
    return static_cast<Uint>((to_signed(a) % to_signed(b) + to_signed(b)) % to_signed(b));
  });
}

TEST(InterpreterInstruction, IntegerFunctionsMatchStandardLibrary) {
  const std::vector<Uint4> pairs = make_integer_pairs();
  const auto expect = [&](const std::string& instruction, const auto& reference) {
    expect_uint_results(instruction, pairs,
                        [&](Uint a, Uint b, Uint, Uint) { return static_cast<Uint>(reference(a, b)); });
  };
  const std::string glsl = "OpExtInst %uint %glsl ";
  expect("OpBitCount %uint %a", [](Uint a, Uint) { return std::popcount(a); });
  expect("OpBitReverse %uint %a", [](Uint a, Uint) { return glm::bitfieldReverse(a); });
  expect(glsl + "FindILsb %a", [](Uint a, Uint) { return a == 0 ? -1 : std::countr_zero(a); });
  expect(glsl + "FindUMsb %a", [](Uint a, Uint) { return std::bit_width(a) - 1; });
  expect(glsl + "FindSMsb %a", [](Uint a, Uint) { return std::bit_width(to_signed(a) < 0 ? ~a : a) - 1; });
  expect(glsl + "SAbs %a", [](Uint a, Uint) { return std::abs(to_signed(a)); });
  expect(glsl + "SSign %a", [](Uint a, Uint) { return std::clamp<std::int64_t>(to_signed(a), -1, 1); });
  expect(glsl + "SMin %a %b", [](Uint a, Uint b) { return std::min(to_signed(a), to_signed(b)); });
  expect(glsl + "SMax %a %b", [](Uint a, Uint b) { return std::max(to_signed(a), to_signed(b)); });
  expect(glsl + "UClamp %a #5 %b", [](Uint a, Uint b) { return std::min(std::max(a, 5U), b); });
  expect("%r1 = OpSLessThanEqual %bool %a %b\n%result = OpSelect %uint %r1 #1 #0",
         [](Uint a, Uint b) { return to_signed(a) <= to_signed(b); });
  expect("%r1 = OpUGreaterThan %bool %a %b\n%result = OpSelect %uint %r1 #1 #0", std::greater());
  expect("%r1 = OpConvertUToF %float %a\n%result = OpBitcast %uint %r1",
         [](Uint a, Uint) { return get_bits(static_cast<float>(a)); });

  const auto extract = [](Uint a, Uint, Uint offset, Uint count) {
    return a >> offset & ((1U << count) - 1);
  };
  expect_uint_results("OpBitFieldUExtract %uint %a %c %d", pairs, extract);
  expect_uint_results("OpBitFieldSExtract %uint %a %c %d", pairs,
                      [&](Uint a, Uint b, Uint offset, Uint count) {
                        const Uint field = extract(a, b, offset, count);
                        return count > 0 && field >> (count - 1) != 0 ? field - (1U << count) : field;
                      });
  expect_uint_results(
      "OpBitFieldInsert %uint %a %b %c %d", pairs, [&](Uint a, Uint b, Uint offset, Uint count) {
        return a - (extract(a, 0, offset, count) << offset) + (extract(b, 0, 0, count) << offset);
      });
}

// 22.13.3 and 22.13.4: ftoi and ftou truncate, saturate, and convert NaN to 0.
TEST(InterpreterInstruction, FloatToIntegerConversionSaturates) {
  std::vector<Uint4> operands;
  for (const float x : {-1.75F, 1.75F, 3e9F, -3e9F, 5e9F, kInfinity, -kInfinity, kNan})
    operands.push_back({get_bits(x)});
  EXPECT_THAT(run_on_uints("%result = OpConvertFToS %uint %a_float", operands),
              testing::ElementsAre(~0U, 1, 0x7FFFFFFF, 0x80000000, 0x7FFFFFFF, 0x7FFFFFFF, 0x80000000, 0));
  EXPECT_THAT(run_on_uints("%result = OpConvertFToU %uint %a_float", operands),
              testing::ElementsAre(0, 1, 3'000'000'000, 0, ~0U, ~0U, 0, 0));
}

TEST(InterpreterInstruction, IdiomsComputeTheSameBitsAsTheirSteps) {
  expect_uint_results("%shifted = OpShiftRightLogical %uint %a %b\n%result = OpBitwiseXor %uint %a %shifted",
                      make_integer_pairs(), [](Uint a, Uint b, Uint, Uint) { return a ^ a >> b % 32; });
  expect_uint_results(R"(%shifted = OpShiftRightLogical %uint %a %b
                         %number = OpConvertSToF %float %shifted
                         %result = OpBitcast %uint %number)",
                      make_integer_pairs(), [](Uint a, Uint b, Uint, Uint) {
                        return get_bits(static_cast<float>(to_signed(a >> b % 32)));
                      });

  std::vector<Uint4> floats;
  for (const float x : {-1.75F, 0.1F, 0.7F, 3e9F, -3e9F, kInfinity, kNan}) floats.push_back({get_bits(x)});
  expect_uint_results(
      "%number = OpExtInst %float %glsl SmoothStep #0.0 #1.0 %a_float\n%result = OpBitcast %uint %number",
      floats, [](Uint a, Uint, Uint, Uint) {
        const float t = math::saturate(std::bit_cast<float>(a));
        return get_bits(t * t * (3 - 2 * t));
      });
  EXPECT_THAT(run_on_uints(R"(%is_number = OpFOrdEqual %bool %a_float %a_float
                              %overflows = OpFOrdGreaterThanEqual %bool %a_float #2147483648.0
                              %clamped = OpExtInst %float %glsl NClamp %a_float #-2147483648.0 #2147483520.0
                              %converted = OpConvertFToS %uint %clamped
                              %saturated = OpSelect %uint %overflows #2147483647 %converted
                              %result = OpSelect %uint %is_number %saturated #0)",
                           floats),
              testing::ElementsAre(~0U, 0, 0, 0x7FFFFFFF, 0x80000000, 0x7FFFFFFF, 0));
}

TEST(InterpreterInstruction, BitcastCanonicalizesOnlyComputedNans) {
  const std::vector<Uint4> operands{{0xFFC12345, 0x7FC00001}};
  EXPECT_EQ(run_on_uints("%result = OpBitcast %uint %a_float", operands)[0], 0xFFC12345);
  EXPECT_EQ(
      run_on_uints("%sum = OpFAdd %float %a_float %b_float\n%result = OpBitcast %uint %sum", operands)[0],
      get_bits(kNan));
}

TEST(InterpreterInstruction, HalfConversionsMatchFloat16) {
  const auto to_half = [](Uint bits) {
    return std::bit_cast<std::uint16_t>(static_cast<_Float16>(std::bit_cast<float>(bits)));
  };
  const auto to_float = [](Uint half) {
    return get_bits(static_cast<float>(std::bit_cast<_Float16>(static_cast<std::uint16_t>(half))));
  };
  std::vector<Uint4> halves;
  std::vector<Uint4> floats{{get_bits(kInfinity), get_bits(-1e9F)}, {get_bits(65519.0F), get_bits(65520.0F)}};
  for (Uint half = 0; half < 0x7C00; half += half < 0x410 ? 1 : 13) {
    halves.push_back({half | (half + 1 + 0x8000) << 16U});
    const Uint tie =
        get_bits((std::bit_cast<float>(to_float(half)) + std::bit_cast<float>(to_float(half + 1))) / 2);
    floats.push_back({tie, (tie - 1) | 0x80000000});
  }
  expect_uint_results(
      "%pair = OpCompositeConstruct %vec2 %a_float %b_float\n%result = OpExtInst %uint %glsl PackHalf2x16 "
      "%pair",
      floats, [&](Uint a, Uint b, Uint, Uint) { return to_half(a) | Uint{to_half(b)} << 16U; });
  for (const Uint index : {0U, 1U}) {
    expect_uint_results(fmt::format(R"(%pair = OpExtInst %vec2 %glsl UnpackHalf2x16 %a
                                       %half = OpCompositeExtract %float %pair {}
                                       %result = OpBitcast %uint %half)",
                                    index),
                        halves, [&](Uint a, Uint, Uint, Uint) { return to_float(a >> (16 * index)); });
  }
}

TEST(InterpreterInstruction, StorageBufferHasItsBoundLengthAndReadsZeroBeyondIt) {
  EXPECT_THAT(run_on_uints(R"(%length = OpArrayLength %uint %buffer 0
                              %next = OpIAdd %uint %lane #1
                              %p = OpAccessChain %ptr_word %buffer #0 %next #1
                              %word = OpLoad %uint %p
                              %result = OpIAdd %uint %word %length)",
                           {{0, 10}, {0, 20}, {0, 30}}),
              testing::ElementsAre(23, 33, 3));
}

std::vector<Vec4> make_float_inputs() {
  std::vector<Vec4> inputs;
  inputs.reserve(64);
  for (int lane = 0; lane < 64; ++lane)
    inputs.push_back(Vec4(2, 6, 4, 1) * math::hash(lane, 0, 0, 0) - Vec4(1, 3, -0.25F, 0));
  return inputs;
}

// x is in (-1, 1), y in (-3, 3), z in (0.25, 4.25) and w in (0, 1).
TEST(InterpreterInstruction, FloatFunctionsMatchDoublePrecision) {
  using Args = glm::dvec4;
  const std::vector<std::pair<std::string, double (*)(Args)>> cases{
      {"Trunc %y", [](Args a) { return std::trunc(a.y); }},
      {"Ceil %y", [](Args a) { return std::ceil(a.y); }},
      {"RoundEven %y", [](Args a) { return std::nearbyint(a.y); }},
      {"Fract %y", [](Args a) { return a.y - std::floor(a.y); }},
      {"FSign %y", [](Args a) { return std::copysign(1.0, a.y); }},
      {"Radians %y", [](Args a) { return glm::radians(a.y); }},
      {"Degrees %y", [](Args a) { return glm::degrees(a.y); }},
      {"Cos %y", [](Args a) { return std::cos(a.y); }},
      {"Tan %x", [](Args a) { return std::tan(a.x); }},
      {"Asin %x", [](Args a) { return std::asin(a.x); }},
      {"Acos %x", [](Args a) { return std::acos(a.x); }},
      {"Atan %y", [](Args a) { return std::atan(a.y); }},
      {"Atan2 %y %x", [](Args a) { return std::atan2(a.y, a.x); }},
      {"Sinh %y", [](Args a) { return std::sinh(a.y); }},
      {"Cosh %y", [](Args a) { return std::cosh(a.y); }},
      {"Tanh %y", [](Args a) { return std::tanh(a.y); }},
      {"Pow %z %y", [](Args a) { return std::pow(a.z, a.y); }},
      {"Exp %y", [](Args a) { return std::exp(a.y); }},
      {"Log %z", [](Args a) { return std::log(a.z); }},
      {"InverseSqrt %z", [](Args a) { return 1 / std::sqrt(a.z); }},
      {"NClamp %y #-1.0 #2.0", [](Args a) { return std::clamp(a.y, -1.0, 2.0); }},
      {"Step %x %y", [](Args a) { return glm::step(a.x, a.y); }},
      {"SmoothStep #-2.0 %z %y", [](Args a) { return glm::smoothstep(-2.0, a.z, a.y); }},
      {"Fma %x %y %z", [](Args a) { return a.x * a.y + a.z; }},
      {"Ldexp %y #3", [](Args a) { return 8 * a.y; }},
      {"Modf %y %whole", [](Args a) { return std::fmod(a.y, 1); }},
      {"Frexp %y %exponent", [](Args a) { return std::scalbn(a.y, -1 - std::ilogb(a.y)); }},
      {"Length %v", [](Args a) { return glm::length(a); }},
      {"Distance %x %y", [](Args a) { return std::abs(a.x - a.y); }},
  };
  const std::vector<Vec4> inputs = make_float_inputs();
  for (const auto& [call, reference] : cases) {
    const std::vector<Vec4> actual = LaneRunner().run(
        SpirvSource{"%whole = OpVariable %ptr_float Function\n%exponent = OpVariable %ptr_uint Function" +
                    get_input_loads() + "%r = OpExtInst %float %glsl " + call +
                    "\n%color = OpCompositeConstruct %vec4 %r %r %r %r\nOpStore %out %color"},
        inputs);
    for (std::size_t lane = 0; lane < inputs.size(); ++lane) {
      const double expected = reference(inputs[lane]);
      ASSERT_NEAR(actual[lane].x, expected, 2e-6 * std::max(1.0, std::abs(expected)))
          << call << ", lane " << lane;
    }
  }
}

TEST(InterpreterInstruction, VectorAndMatrixInstructionsMatchGlm) {
  using glm::dvec3;
  // %a, %b and %c are three rotations of (x, y, z), and the columns of %m.
  const std::string operands = get_input_loads() + R"(
      %a = OpVectorShuffle %vec3 %v %v 0 1 2
      %b = OpVectorShuffle %vec3 %v %v 1 6 3
      %c = OpVectorShuffle %vec3 %v %v 2 3 4
      %m = OpCompositeConstruct %mat3 %a %b %c
  )";
  using Reference = dvec3 (*)(const glm::dmat3&);
  const std::vector<std::pair<std::string, Reference>> cases{
      {"%r = OpExtInst %vec3 %glsl Cross %a %b", [](const glm::dmat3& m) { return glm::cross(m[0], m[1]); }},
      {"%r = OpExtInst %vec3 %glsl Normalize %a", [](const glm::dmat3& m) { return glm::normalize(m[0]); }},
      {"%r = OpExtInst %vec3 %glsl Reflect %a %b",
       [](const glm::dmat3& m) { return glm::reflect(m[0], m[1]); }},
      {"%r = OpExtInst %vec3 %glsl Refract %a %b #1.5",
       [](const glm::dmat3& m) { return glm::refract(m[0], m[1], 1.5); }},
      {"%r = OpExtInst %vec3 %glsl FaceForward %a %b %c",
       [](const glm::dmat3& m) { return glm::faceforward(m[0], m[1], m[2]); }},
      {"%d = OpExtInst %float %glsl Determinant %m\n%r = OpVectorTimesScalar %vec3 %a %d",
       [](const glm::dmat3& m) { return m[0] * glm::determinant(m); }},
      {"%r = OpMatrixTimesVector %vec3 %m %b", [](const glm::dmat3& m) { return m * m[1]; }},
      {"%r = OpVectorTimesMatrix %vec3 %b %m", [](const glm::dmat3& m) { return m[1] * m; }},
      {"%t = OpTranspose %mat3 %m\n%p = OpMatrixTimesMatrix %mat3 %m %t\n%r = OpCompositeExtract %vec3 %p 1",
       [](const glm::dmat3& m) { return dvec3((m * glm::transpose(m))[1]); }},
      {"%p = OpOuterProduct %mat3 %a %b\n%r = OpCompositeExtract %vec3 %p 2",
       [](const glm::dmat3& m) { return m[0] * m[1].z; }},
      {"%r = OpFRem %vec3 %a %c", [](const glm::dmat3& m) { return m[0] - m[2] * glm::trunc(m[0] / m[2]); }},
      {"%i = OpConvertFToU %uint %z\n%e = OpVectorExtractDynamic %float %b %i\n%r = OpVectorInsertDynamic "
       "%vec3 %a %e %i",
       [](const glm::dmat3& m) {
         dvec3 result = m[0];
         if (const auto index = static_cast<int>(m[0].z); index < 3) result[index] = m[1][index];
         return result;
       }},
  };
  const std::vector<Vec4> inputs = make_float_inputs();
  for (const auto& [code, reference] : cases) {
    const std::vector<Vec4> actual = LaneRunner().run(
        SpirvSource{
            .body = operands + code + "\n%color = OpCompositeConstruct %vec4 %r %w\nOpStore %out %color",
            .declarations = "%mat3 = OpTypeMatrix %vec3 3"},
        inputs);
    for (std::size_t lane = 0; lane < inputs.size(); ++lane) {
      const glm::dvec4 v = inputs[lane];
      const dvec3 expected = reference({dvec3(v), dvec3(v.y, v.z, v.w), dvec3(v.z, v.w, v.x)});
      ASSERT_LE(glm::distance(dvec3(actual[lane]), expected), 2e-5 * std::max(1.0, glm::length(expected)))
          << code << ", lane " << lane;
    }
  }
}

TEST(InterpreterInstruction, BufferMatrixFollowsItsLayoutDecorations) {
  for (const bool is_row_major : {false, true}) {
    LaneRunner runner;
    for (int index = 0; index < 20; ++index)
      runner.buffer.words.push_back(get_bits(static_cast<float>(index)));
    const SpirvSource source{.body = get_input_loads() + R"(
                                 %column = OpConvertFToU %uint %x
                                 %p = OpAccessChain %ptr_column %buffer #0 %column
                                 %color = OpLoad %vec4 %p
                                 OpStore %out %color)",
                             .declarations = R"(
                                 %mat4 = OpTypeMatrix %vec4 4
                                 %block = OpTypeStruct %mat4
                                 %ptr_block = OpTypePointer Uniform %block
                                 %ptr_column = OpTypePointer Uniform %vec4
                                 %buffer = OpVariable %ptr_block Uniform)",
                             .decorations = fmt::format(R"(
                                 OpDecorate %block Block
                                 OpMemberDecorate %block 0 Offset 16
                                 OpMemberDecorate %block 0 MatrixStride 16
                                 OpMemberDecorate %block 0 {}
                                 OpDecorate %buffer Binding 3)",
                                                        is_row_major ? "RowMajor" : "ColMajor")};
    EXPECT_THAT(runner.run(source, {Vec4(1), Vec4(4)}),
                testing::ElementsAre(is_row_major ? Vec4(5, 9, 13, 17) : Vec4(8, 9, 10, 11), Vec4(0)));
  }
}

TEST(InterpreterInstruction, UnsupportedInstructionIsAnErrorWithItsLine) {
  const SpirvSource source{get_input_loads() +
                           "OpLine %file 7 0\n%r = OpExtInst %uint %glsl PackUnorm4x8 %v"};
  EXPECT_THAT([&] { LaneRunner().run(source, {Vec4(0)}); },
              throws_error("GLSL.std.450 instruction 55 at Test.shader:7"));
}

TEST(InterpreterInstruction, SinePerturbationShiftsTheAngle) {
  LaneRunner runner;
  runner.perturbation.sine = 0.25F;
  EXPECT_NEAR(runner
                  .run(SpirvSource{get_input_loads() + "%r = OpExtInst %vec4 %glsl Sin %v\nOpStore %out %r"},
                       {Vec4(1)})[0]
                  .x,
              std::sin(1.25), 1e-6);
}

}  // namespace
}  // namespace squall::test
