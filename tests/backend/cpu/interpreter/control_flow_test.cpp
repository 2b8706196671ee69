// What the scalar evaluator of random_program_test.cpp cannot check: derivatives, and the limits on loops.
#include <gtest/gtest.h>

#include "backend/cpu/interpreter/spirv_fixture.h"

namespace squall::test {
namespace {

// for (float i = 0; i < limit; i += 1) body, at `line`. It needs the variable %NAME.
std::string make_loop(const std::string& name, const std::string& limit, int line, const std::string& body) {
  return fmt::format(R"(
      OpStore %{0} #0.0
      OpBranch %{0}_header
      %{0}_header = OpLabel
      OpLine %file {2} 0
      %{0}_value = OpLoad %float %{0}
      %{0}_repeats = OpFOrdLessThan %bool %{0}_value {1}
      OpLoopMerge %{0}_merge %{0}_step None
      OpBranchConditional %{0}_repeats %{0}_body %{0}_merge
      %{0}_body = OpLabel
      {3}
      OpBranch %{0}_step
      %{0}_step = OpLabel
      %{0}_next = OpFAdd %float %{0}_value #1.0
      OpStore %{0} %{0}_next
      OpBranch %{0}_header
      %{0}_merge = OpLabel
  )",
                     name, limit, line, body);
}

// Counts the iterations of nested loops with the given limits, from the outermost, which is at line 10.
SpirvSource make_counting_program(const StringList& limits) {
  std::string variables = "%count = OpVariable %ptr_float Function\n";
  std::string code = "%old = OpLoad %float %count\n%new = OpFAdd %float %old #1.0\nOpStore %count %new";
  for (auto depth = static_cast<int>(limits.size()); depth-- > 0;) {
    variables += fmt::format("%i{} = OpVariable %ptr_float Function\n", depth);
    code = make_loop(fmt::format("i{}", depth), limits[depth], 10 + depth, code);
  }
  return {variables + get_input_loads() + code +
          "%n = OpLoad %float %count\n%color = OpCompositeConstruct %vec4 %n %n %n %n\nOpStore %out %color"};
}

TEST(InterpreterLoop, LongLoopsRunToCompletion) {
  EXPECT_THAT(LaneRunner().run(make_counting_program({"%x"}), {Vec4(100'000), Vec4(0), Vec4(3)}),
              testing::ElementsAre(Vec4(100'000), Vec4(0), Vec4(3)));
  // Too long to unroll whole.
  EXPECT_THAT(LaneRunner().run(make_counting_program({"#3.0", "#5000.0"}), {Vec4(0)}),
              testing::ElementsAre(Vec4(15'000)));
}

TEST(InterpreterLoop, EndlessLoopIsAnErrorWithItsLine) {
  LaneRunner runner;
  runner.lanes_per_batch = 32;
  // A float counter stops increasing at 2^24.
  EXPECT_THAT([&] { runner.run(make_counting_program({"%x"}), {Vec4(1), Vec4(1e30F)}); },
              throws_error("the loop at Test.shader:10 did not terminate"));
}

TEST(InterpreterLoop, LoopWithoutExitIsAnErrorOnlyIfALaneEntersIt) {
  const SpirvSource source{get_input_loads() + R"(
      %enters = OpFOrdGreaterThan %bool %x #0.0
      OpSelectionMerge %after None
      OpBranchConditional %enters %header %after
      %header = OpLabel
      OpLoopMerge %merge %header None
      OpBranch %header
      %merge = OpLabel
      OpUnreachable
      %after = OpLabel
      OpStore %out %v)"};
  LaneRunner runner;
  runner.lanes_per_batch = 32;
  EXPECT_THAT(runner.run(source, {Vec4(-2)}), testing::ElementsAre(Vec4(-2)));
  EXPECT_THAT([&] { runner.run(source, {Vec4(2)}); }, throws_error("a loop did not terminate"));
}

TEST(InterpreterLoop, LimitCoversAllNestingLevels) {
  LaneRunner runner;
  runner.lanes_per_batch = 32;
  for (const std::string limit : {"%x", "#100.0"})
    EXPECT_THAT([&] { runner.run(make_counting_program(StringList(12, limit)), {Vec4(100)}); },
                throws_error("did not terminate"));
}

TEST(InterpreterLoop, FrameBudgetCoversAllBatches) {
  LaneRunner runner;
  runner.lanes_per_batch = 32;
  runner.budget.limit = 10'000'000;
  const SpirvSource source = make_counting_program({"%x"});
  EXPECT_NO_THROW(runner.run(source, std::vector(32, Vec4(1000))));
  EXPECT_THAT([&] { runner.run(source, std::vector(32'000, Vec4(1000))); },
              throws_error("exceeded the limit of 10000000 instructions in loops for each frame"));
}

// One quad: top left, top right, bottom left, bottom right.
std::vector<Vec4> make_quad_inputs() { return {Vec4(1), Vec4(2), Vec4(4), Vec4(8)}; }

TEST(InterpreterDerivative, CoarseAndFineDifferWithinAQuad) {
  const SpirvSource source{get_input_loads() + R"(
      %a = OpDPdx %float %x
      %b = OpDPdy %float %x
      %c = OpDPdxFine %float %x
      %d = OpFwidthFine %float %x
      %color = OpCompositeConstruct %vec4 %a %b %c %d
      OpStore %out %color)"};
  LaneRunner runner;
  EXPECT_THAT(runner.run(source, make_quad_inputs()),
              testing::ElementsAre(Vec4(1, 3, 1, 4), Vec4(1, 3, 1, 7), Vec4(1, 3, 4, 7), Vec4(1, 3, 4, 10)));
  runner.perturbation.has_fine_derivatives = true;
  EXPECT_EQ(runner.run(source, make_quad_inputs())[3], Vec4(4, 6, 4, 10));
}

TEST(InterpreterDerivative, DivergentBranchUsesTheValuesOfAllLanes) {
  const SpirvSource source{get_input_loads() + R"(
      %is_last = OpFOrdGreaterThan %bool %x #5.0
      OpSelectionMerge %after None
      OpBranchConditional %is_last %then %after
      %then = OpLabel
      %square = OpFMul %vec4 %v %v
      %color = OpDPdx %vec4 %square
      OpStore %out %color
      OpBranch %after
      %after = OpLabel)"};
  EXPECT_THAT(LaneRunner().run(source, make_quad_inputs()),
              testing::ElementsAre(Vec4(0), Vec4(0), Vec4(0), Vec4(3)));
}

TEST(InterpreterDerivative, DiscardedLanesKeepRunning) {
  for (const std::string discard : {"OpKill", "OpDemoteToHelperInvocation\nOpBranch %after"}) {
    const SpirvSource source{"%i = OpVariable %ptr_float Function" + get_input_loads() + R"(
        %is_first = OpFOrdLessThan %bool %x #1.5
        OpSelectionMerge %after None
        OpBranchConditional %is_first %then %after
        %then = OpLabel
        )" + discard + "\n%after = OpLabel" +
                             make_loop("i", "%x", 1, "") + R"(
        %dx = OpDPdx %float %i_value
        %color = OpCompositeConstruct %vec4 %dx %dx %dx %dx
        OpStore %out %color)"};
    LaneRunner runner;
    EXPECT_EQ(runner.run(source, make_quad_inputs())[3], Vec4(1)) << discard;
    EXPECT_THAT(runner.is_discarded, testing::ElementsAre(true, false, false, false));
  }
}

}  // namespace
}  // namespace squall::test
