// Random programs, on the interpreter and on a scalar evaluator that branches and loops as C++ does.
#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <random>
#include <spirv-tools/optimizer.hpp>

#include "backend/cpu/interpreter/spirv_fixture.h"
#include "simd/isa.h"
#include "simd/scalar.h"

namespace squall::test {
namespace {

constexpr std::uint32_t kVariableCount = 6;
constexpr std::uint32_t kArrayLength = 5;

// The variables of one invocation. The first four are its input, and later its output.
struct Invocation {
  std::array<float, kVariableCount> variables{};
  std::array<float, kArrayLength> array{};
  std::array<Vec4, 4> uniforms{};
  bool is_discarded = false;
};

enum class Flow { kNext, kBreak, kContinue, kReturn };
using Statement = std::function<Flow(Invocation&)>;

// An expression as a SPIR-V ID, and as a function.
template <class T>
struct Term {
  std::string id;
  std::function<T(const Invocation&)> evaluate;
};

// Where a statement is. A label is empty if the statement cannot branch there.
struct Scope {
  int depth = 0;
  std::string break_label;
  std::string continue_label;
};

std::uint32_t to_uint_as_direct3d(float x) {
  return x >= 0x1p32F ? ~0U : x > 0 ? static_cast<std::uint32_t>(x) : 0;
}

// Each generate_* function appends SPIR-V to the current function, and returns what that code computes.
class ProgramGenerator {
 public:
  explicit ProgramGenerator(unsigned seed) : random_(seed) {
    source_.declarations = fmt::format(R"(
        %array_type = OpTypeArray %float #{}
        %ptr_private = OpTypePointer Private %float
        %ptr_array = OpTypePointer Private %array_type
        %array = OpVariable %ptr_array Private
        %callee_type = OpTypeFunction %void{})",
                                       kArrayLength, format_variables(" %ptr_float"));
    for (std::uint32_t index = 0; index < kVariableCount; ++index)
      function_.locals += fmt::format("%main_var{} = OpVariable %ptr_float Function %zero\n", index);
    source_.declarations += "\n%zero = OpConstantNull %float";
    function_.name = "%main";
    function_.code =
        get_input_loads() +
        "OpStore %main_var0 %x\nOpStore %main_var1 %y\nOpStore %main_var2 %z\nOpStore %main_var3 %w\n";
    main_ = generate_block({}, 6);
    emit_output();
    source_.body = function_.locals + function_.code;
  }

  const SpirvSource& get_source() const { return source_; }
  void evaluate(Invocation& invocation) const { main_(invocation); }

 private:
  struct Function {
    std::string name;
    std::string locals;
    std::string code;
  };

  std::uint32_t choose(std::uint32_t count) { return random_() % count; }
  std::string make_id() { return fmt::format("%t{}", ++id_count_); }
  void emit(const std::string& line) { function_.code += line + "\n"; }
  std::string get_variable(std::uint32_t index) const {
    return fmt::format("{}_var{}", function_.name, index);
  }

  std::string emit_value(const std::string& instruction) {
    std::string id = make_id();
    emit(id + " = " + instruction);
    return id;
  }

  static std::string format_variables(const std::string& pattern) {
    std::string text;
    for (std::uint32_t index = 0; index < kVariableCount; ++index)
      text += fmt::format(fmt::runtime(pattern), index);
    return text;
  }

  void emit_output() {
    std::string components;
    for (std::uint32_t index = 0; index < 4; ++index)
      components += " " + emit_value("OpLoad %float " + get_variable(index));
    emit("OpStore %out " + emit_value("OpCompositeConstruct %vec4" + components));
  }

  template <class Result, class... Operands>
  Term<Result> combine(const std::string& instruction, auto function, const Term<Operands>&... operands) {
    return {
        emit_value((instruction + ... + (" " + operands.id))),
        [=](const Invocation& invocation) -> Result { return function(operands.evaluate(invocation)...); }};
  }

  Term<float> generate_leaf() {
    const std::uint32_t index = choose(kVariableCount);
    switch (choose(8)) {
      case 0: {
        const float value = std::array{0.0F, 1.0F, -2.0F, 0.5F, 3.25F, 0.1F}[index];
        return {fmt::format("#{:.3f}", value), [=](const Invocation&) { return value; }};
      }
      case 1:
      case 2: {
        const std::uint32_t element = choose(4);
        const std::string pointer =
            emit_value(fmt::format("OpAccessChain %ptr_uniform %uniforms #0 #{} #{}", element, index % 4));
        return {emit_value("OpLoad %float " + pointer), [=](const Invocation& invocation) {
                  return invocation.uniforms[element][static_cast<int>(index % 4)];
                }};
      }
      default:
        return {emit_value("OpLoad %float " + get_variable(index)),
                [=](const Invocation& invocation) { return invocation.variables[index]; }};
    }
  }

  Term<float> generate_indexed_load(int depth) {
    const Term<std::uint32_t> index = generate_small_uint(depth);
    if (choose(2) == 0) {
      const std::string pointer = emit_value("OpAccessChain %ptr_uniform %uniforms #0 " + index.id + " #1");
      return {emit_value("OpLoad %float " + pointer), [=](const Invocation& invocation) {
                const std::uint32_t element = index.evaluate(invocation);
                return element < 4 ? invocation.uniforms[element].y : 0.0F;
              }};
    }
    return {emit_value("OpLoad %float " + emit_value("OpAccessChain %ptr_private %array " + index.id)),
            [=](const Invocation& invocation) {
              const std::uint32_t element = index.evaluate(invocation);
              return element < kArrayLength ? invocation.array[element] : 0.0F;
            }};
  }

  Term<float> generate_float(int depth) {
    if (depth <= 0) return generate_leaf();
    const std::uint32_t kind = choose(17);
    if (kind == 0) return generate_indexed_load(depth - 1);
    if (kind == 1) {
      return combine<float>(
          "OpConvertUToF %float", [](std::uint32_t a) { return static_cast<float>(a); },
          generate_small_uint(depth));
    }
    const Term<float> a = generate_float(depth - 1);
    switch (kind) {
      case 2: return combine<float>("OpExtInst %float %glsl Floor", [](float x) { return std::floor(x); }, a);
      case 3: return combine<float>("OpExtInst %float %glsl Sin", [](float x) { return math::sin(x); }, a);
      case 4: return combine<float>("OpFNegate %float", std::negate(), a);
      default: break;
    }
    const Term<float> b = generate_float(depth - 1);
    switch (kind) {
      case 5: return combine<float>("OpFDiv %float", std::divides(), a, b);
      case 6:
        return combine<float>(
            "OpExtInst %float %glsl NMax", [](float x, float y) { return x > y || std::isnan(y) ? x : y; }, a,
            b);
      case 7:
        return combine<float>(
            "OpExtInst %float %glsl NMin", [](float x, float y) { return x < y || std::isnan(y) ? x : y; }, a,
            b);
      case 8:
        return combine<float>(
            "OpSelect %float", [](bool c, float x, float y) { return c ? x : y; },
            generate_condition(depth - 1), a, b);
      case 9:
        return combine<float>(
            "OpExtInst %float %glsl FMix", [](float x, float y, float t) { return x + (y - x) * t; }, a, b,
            generate_leaf());
      case 10:
      case 11: return combine<float>("OpFSub %float", std::minus(), a, b);
      case 12:
      case 13: return combine<float>("OpFMul %float", std::multiplies(), a, b);
      default: return combine<float>("OpFAdd %float", std::plus(), a, b);
    }
  }

  Term<std::uint32_t> generate_uint(int depth) {
    const Term<float> source = generate_float(depth - 1);
    Term<std::uint32_t> a = combine<std::uint32_t>("OpConvertFToU %uint", to_uint_as_direct3d, source);
    if (depth <= 0) return a;
    const Term<std::uint32_t> b = generate_uint(depth - 1);
    switch (choose(5)) {
      case 0: return combine<std::uint32_t>("OpIMul %uint", std::multiplies(), a, b);
      case 1: return combine<std::uint32_t>("OpISub %uint", std::minus(), a, b);
      case 2:
        return combine<std::uint32_t>(
            "OpUDiv %uint", [](std::uint32_t x, std::uint32_t y) { return y == 0 ? ~0U : x / y; }, a, b);
      case 3:
        return combine<std::uint32_t>(
            "OpShiftLeftLogical %uint", [](std::uint32_t x, std::uint32_t y) { return x << y % 32; }, a, b);
      default: return combine<std::uint32_t>("OpIAdd %uint", std::plus(), a, b);
    }
  }

  // Up to 7, so some indices are out of range.
  Term<std::uint32_t> generate_small_uint(int depth) {
    const Term<std::uint32_t> mask{"#7", [](const Invocation&) { return 7U; }};
    return combine<std::uint32_t>("OpBitwiseAnd %uint", std::bit_and(), generate_uint(depth), mask);
  }

  Term<bool> generate_condition(int depth) {
    if (choose(4) == 0) {
      const Term<bool> a = generate_condition(depth - 1);
      const Term<bool> b = generate_condition(depth - 1);
      return choose(2) == 0 ? combine<bool>("OpLogicalAnd %bool", std::logical_and(), a, b)
                            : combine<bool>("OpLogicalOr %bool", std::logical_or(), a, b);
    }
    const Term<float> a = generate_float(depth);
    const Term<float> b = generate_leaf();
    return choose(2) == 0
               ? combine<bool>("OpFOrdLessThan %bool", std::less(), a, b)
               : combine<bool>("OpFUnordLessThan %bool", [](float x, float y) { return !(x >= y); }, a, b);
  }

  Statement generate_assignment() {
    const Term<float> value = generate_float(3);
    if (choose(5) == 0) {
      const Term<std::uint32_t> index = generate_small_uint(0);
      emit("OpStore " + emit_value("OpAccessChain %ptr_private %array " + index.id) + " " + value.id);
      return [=](Invocation& invocation) {
        const std::uint32_t element = index.evaluate(invocation);
        if (element < kArrayLength) invocation.array[element] = value.evaluate(invocation);
        return Flow::kNext;
      };
    }
    const std::uint32_t index = choose(kVariableCount);
    emit("OpStore " + get_variable(index) + " " + value.id);
    return [=](Invocation& invocation) {
      invocation.variables[index] = value.evaluate(invocation);
      return Flow::kNext;
    };
  }

  // A block that ends in a terminator: a branch to `next_label`, or a jump.
  Statement generate_terminated_block(const Scope& scope, const std::string& next_label) {
    const Statement block = generate_block(scope, choose(3));
    const std::uint32_t kind = choose(16);
    Flow flow = Flow::kNext;
    if (kind < 3 && !scope.break_label.empty()) flow = Flow::kBreak;
    if ((kind == 3 || kind == 4) && !scope.continue_label.empty()) flow = Flow::kContinue;
    if (kind == 5) flow = Flow::kReturn;
    const bool discards = kind == 6 && choose(3) == 0;

    if (flow == Flow::kReturn && function_.name == "%main") emit_output();
    if (discards && choose(2) == 0) {
      emit("OpKill");
    } else {
      if (discards) emit("OpDemoteToHelperInvocation");
      emit(std::array<std::string, 4>{"OpBranch " + next_label, "OpBranch " + scope.break_label,
                                      "OpBranch " + scope.continue_label,
                                      "OpReturn"}[std::to_underlying(flow)]);
    }
    return [=](Invocation& invocation) {
      const Flow inner_flow = block(invocation);
      if (inner_flow != Flow::kNext) return inner_flow;
      invocation.is_discarded |= discards;
      return flow;
    };
  }

  Statement generate_if(const Scope& scope) {
    const Term<bool> condition = generate_condition(1);
    const std::array labels{make_id(), make_id(), make_id()};
    emit(fmt::format("OpSelectionMerge {2} None\nOpBranchConditional {3} {0} {1}", labels[0], labels[1],
                     labels[2], condition.id));
    std::array<Statement, 2> branches;
    for (std::size_t index = 0; index < branches.size(); ++index) {
      emit(labels[index] + " = OpLabel");
      branches[index] = generate_terminated_block(scope, labels[2]);
    }
    emit(labels[2] + " = OpLabel");
    return
        [=](Invocation& invocation) { return branches[condition.evaluate(invocation) ? 0 : 1](invocation); };
  }

  // Cases 0 and 1, each of which may fall through, and then the default.
  Statement generate_switch(Scope scope) {
    const Term<std::uint32_t> selector = generate_small_uint(0);
    const std::array labels{make_id(), make_id(), make_id(), make_id()};
    scope.break_label = labels[3];
    emit(fmt::format("OpSelectionMerge {3} None\nOpSwitch {4} {2} 0 {0} 1 {1}", labels[0], labels[1],
                     labels[2], labels[3], selector.id));
    std::array<Statement, 3> cases;
    std::array<bool, 3> falls_through{};
    for (std::size_t index = 0; index < cases.size(); ++index) {
      emit(labels[index] + " = OpLabel");
      falls_through[index] = index < 2 && choose(2) == 0;
      cases[index] = generate_terminated_block(scope, labels[falls_through[index] ? index + 1 : 3]);
    }
    emit(labels[3] + " = OpLabel");
    return [=](Invocation& invocation) {
      for (std::uint32_t index = std::min(selector.evaluate(invocation), 2U);; ++index) {
        const Flow flow = cases[index](invocation);
        if (flow != Flow::kNext || !falls_through[index]) return flow == Flow::kBreak ? Flow::kNext : flow;
      }
    };
  }

  Statement generate_loop(const Scope& scope) {
    const std::uint32_t constant_count = choose(4);
    const Term<std::uint32_t> count =
        choose(2) == 0 ? generate_small_uint(0)
                       : Term<std::uint32_t>{fmt::format("#{}", constant_count),
                                             [=](const Invocation&) { return constant_count; }};
    const auto [counter, header, body, step, merge] =
        std::array{make_id(), make_id(), make_id(), make_id(), make_id()};
    function_.locals += counter + " = OpVariable %ptr_uint Function\n";
    emit(fmt::format("OpStore {0} #0\nOpBranch {1}\n{1} = OpLabel", counter, header));
    const std::string iteration = emit_value("OpLoad %uint " + counter);
    const std::string repeats = emit_value(fmt::format("OpULessThan %bool {} {}", iteration, count.id));
    emit(fmt::format("OpLoopMerge {0} {1} None\nOpBranchConditional {2} {3} {0}\n{3} = OpLabel", merge, step,
                     repeats, body));
    const Scope inner_scope{scope.depth, merge, step};
    const Statement first_part = generate_block(inner_scope, 1);
    const Statement second_part = generate_terminated_block(inner_scope, step);
    emit(step + " = OpLabel");
    emit("OpStore " + counter + " " + emit_value("OpIAdd %uint #1 " + emit_value("OpLoad %uint " + counter)));
    emit(fmt::format("OpBranch {}\n{} = OpLabel", header, merge));

    // A value from inside the loop is used after it, without a phi.
    const std::uint32_t index = choose(kVariableCount);
    emit("OpStore " + get_variable(index) + " " + emit_value("OpConvertUToF %float " + iteration));
    return [=](Invocation& invocation) {
      std::uint32_t completed = 0;
      for (const std::uint32_t limit = count.evaluate(invocation); completed < limit; ++completed) {
        Flow flow = first_part(invocation);
        if (flow == Flow::kNext) flow = second_part(invocation);
        if (flow == Flow::kReturn) return flow;
        if (flow == Flow::kBreak) break;
      }
      invocation.variables[index] = static_cast<float>(completed);
      return Flow::kNext;
    };
  }

  // The callee takes pointers to all the variables.
  Statement generate_call(const Scope& scope) {
    const std::string name = make_id();
    emit_value("OpFunctionCall %void " + name + format_variables(" " + function_.name + "_var{}"));
    const Function caller = std::exchange(function_, {name});
    const Statement body = generate_block({scope.depth}, 2);
    source_.functions += fmt::format(
        "{0} = OpFunction %void None %callee_type\n{1}{0}_entry = OpLabel\n{2}{3}OpReturn\nOpFunctionEnd\n",
        name, format_variables(name + "_var{} = OpFunctionParameter %ptr_float\n"), function_.locals,
        function_.code);
    function_ = caller;
    return [=](Invocation& invocation) {
      body(invocation);
      return Flow::kNext;
    };
  }

  Statement generate_statement(Scope scope) {
    constexpr int kMaxDepth = 3;
    switch (++scope.depth > kMaxDepth ? 0 : choose(9)) {
      case 1:
      case 2: return generate_if(scope);
      case 3:
      case 4: return generate_loop(scope);
      case 5: return generate_switch(scope);
      case 6: return generate_call(scope);
      default: return generate_assignment();
    }
  }

  Statement generate_block(const Scope& scope, std::uint32_t statement_count) {
    std::vector<Statement> statements(statement_count);
    for (Statement& statement : statements) statement = generate_statement(scope);
    return [=](Invocation& invocation) {
      Flow flow = Flow::kNext;
      for (std::size_t index = 0; index < statements.size() && flow == Flow::kNext; ++index)
        flow = statements[index](invocation);
      return flow;
    };
  }

  std::mt19937 random_;
  int id_count_ = 0;
  Function function_;
  SpirvSource source_;
  Statement main_;
};

// Replaces local variables with phis, which changes no arithmetic.
std::vector<std::uint32_t> convert_to_ssa(std::vector<std::uint32_t> words) {
  spvtools::Optimizer optimizer(SPV_ENV_UNIVERSAL_1_3);
  optimizer.RegisterPass(spvtools::CreateSSARewritePass());
  EXPECT_TRUE(optimizer.Run(words.data(), words.size(), &words, {}, /*skip_validation=*/true));
  return words;
}

bool have_same_bits(float a, float b) {
  return std::bit_cast<std::uint32_t>(a) == std::bit_cast<std::uint32_t>(b) ||
         (std::isnan(a) && std::isnan(b));
}

// The first lanes are equal and the next ones close, so that some batches have uniform registers and skip
// branches.
std::vector<Vec4> generate_inputs(int seed) {
  std::vector<Vec4> inputs;
  for (int lane = 0; lane < 128; ++lane) {
    const float spread = lane < 32 ? 0.0F : lane < 64 ? 0.01F : 1.0F;
    inputs.push_back(8.0F * glm::mix(math::hash(seed, 0, 0, 0), math::hash(seed, lane, 1, 0), spread) - 2.0F);
  }
  return inputs;
}

void expect_lanes_match(const std::vector<Vec4>& actual, const std::vector<bool>& is_discarded,
                        const std::vector<Invocation>& expected) {
  for (std::size_t lane = 0; lane < expected.size(); ++lane) {
    ASSERT_EQ(is_discarded[lane], expected[lane].is_discarded) << "lane " << lane;
    for (int index = 0; index < 4 && !expected[lane].is_discarded; ++index)
      ASSERT_PRED2(have_same_bits, actual[lane][index], expected[lane].variables[index]) << "lane " << lane;
  }
}

TEST(Interpreter, RandomProgramsMatchScalarEvaluator) {
  constexpr int kProgramCount = 200;
  const StringList isas = get_available_isas();
  std::size_t lane_count = 0;
  std::size_t finite_count = 0;
  for (int seed = 0; seed < kProgramCount && !HasFailure(); ++seed) {
    const ProgramGenerator program(seed);
    // spirv-val wrongly rejects a continue in a switch that is unreachable.
    const std::vector<std::uint32_t> words = assemble_spirv(program.get_source(), /*validates=*/false);
    const std::vector<Vec4> inputs = generate_inputs(seed);
    LaneRunner runner;
    for (int index = 0; index < 4; ++index)
      runner.uniforms[index] = 6.0F * math::hash(seed, index, 2, 0) - 1.0F;
    std::vector<Invocation> expected;
    for (const Vec4& input : inputs) {
      program.evaluate(
          expected.emplace_back(Invocation{{input.x, input.y, input.z, input.w}, {}, runner.uniforms}));
      finite_count += !expected.back().is_discarded && std::isfinite(expected.back().variables[0]) ? 1 : 0;
    }
    lane_count += inputs.size();

    for (int variant = 0; variant < 4; ++variant) {
      select_isa(isas[(seed + variant) % isas.size()]);
      runner.lanes_per_batch = variant < 2 ? 32 : 256;
      SCOPED_TRACE(fmt::format("seed {}, variant {}", seed, variant));
      const std::vector<Vec4> actual = runner.run(variant % 2 == 0 ? words : convert_to_ssa(words), inputs);
      expect_lanes_match(actual, runner.is_discarded, expected);
    }
  }
  select_isa("auto");
  EXPECT_GT(finite_count, lane_count * 3 / 4) << "too few lanes have a result that can differ";
}

}  // namespace
}  // namespace squall::test
