// Compares random typed expressions, compiled and run, with an evaluator that shares no code with the
// compiler.
#include <random>

#include "hlsl/compile_support.h"

namespace squall::test {
namespace {

enum class NumberKind { kBool, kInt, kUint, kFloat };  // In order of promotion.
constexpr const char* kKindNames[] = {"bool", "int", "uint", "float"};

// An expression's source and value. A double holds every number of each kind exactly.
struct RandomExpression {
  std::string text;
  NumberKind kind = NumberKind::kFloat;
  std::vector<double> values;

  // A scalar is broadcast.
  double get_value(std::size_t index) const { return values[index % values.size()]; }
};

// Rounds a float, and wraps an integer to 32 bits.
double fit_to_kind(double value, NumberKind kind) {
  if (kind == NumberKind::kBool) return value != 0 ? 1 : 0;
  if (kind == NumberKind::kFloat) return static_cast<float>(value);
  const auto bits = static_cast<std::uint32_t>(static_cast<std::int64_t>(value));
  return kind == NumberKind::kInt ? static_cast<double>(static_cast<std::int32_t>(bits)) : bits;
}

RandomExpression convert_expression(RandomExpression expression, NumberKind kind) {
  for (double& value : expression.values) {
    if (expression.kind == NumberKind::kFloat && kind == NumberKind::kInt)
      value = std::clamp(value, -0x1p31, 0x1p31 - 1);
    if (expression.kind == NumberKind::kFloat && kind == NumberKind::kUint)
      value = std::clamp(value, 0.0, 0x1p32 - 1);
    value = fit_to_kind(value, kind);
  }
  expression.kind = kind;
  return expression;
}

// The longer vector is truncated.
std::size_t get_common_size(std::size_t left, std::size_t right) {
  return left == 1 || right == 1 ? left * right : std::min(left, right);
}

double apply_integer_operator(std::string_view op, std::int64_t a, std::int64_t b) {
  const auto low_bits = [](std::uint64_t bits) { return static_cast<double>(bits & 0xFFFFFFFF); };
  if (op == "*") return low_bits(static_cast<std::uint64_t>(a) * static_cast<std::uint64_t>(b));
  if (op == "/") return low_bits(a / b);
  if (op == "%") return low_bits(a % b);
  if (op == "<<") return low_bits(static_cast<std::uint64_t>(a) << (b & 31));
  if (op == ">>") return low_bits(a >> (b & 31));
  if (op == "&") return low_bits(a & b);
  return low_bits(op == "|" ? a | b : a ^ b);
}

double apply_operator(std::string_view op, NumberKind kind, double a, double b) {
  if (op == "+") return a + b;
  if (op == "-") return a - b;
  if (op == "<") return a < b;
  if (op == ">=") return a >= b;
  if (op == "==") return a == b;
  if (op == "&&") return a != 0 && b != 0;
  if (op == "||") return a != 0 || b != 0;
  if (op == "min") return std::min(a, b);
  if (op == "max") return std::max(a, b);
  if (kind == NumberKind::kFloat) return op == "*" ? a * b : a / b;
  return apply_integer_operator(op, static_cast<std::int64_t>(a), static_cast<std::int64_t>(b));
}

class ExpressionGenerator {
 public:
  RandomExpression make_expression(int depth) {
    if (depth == 0) return make_leaf();
    RandomExpression operand = make_expression(depth - 1);
    switch (draw_integer(8)) {
      case 0: return make_cast(std::move(operand));
      case 1: return make_swizzle(operand);
      case 2: return make_negation(std::move(operand));
      case 3: return make_ternary(operand, depth - 1);
      default: return make_binary(std::move(operand), make_expression(draw_integer(depth)));
    }
  }

 private:
  int draw_integer(std::size_t count) { return static_cast<int>(random_() % count); }

  // Half of the leaves depend on a uniform, so both the constant folder and the generated code are compared.
  RandomExpression make_leaf() {
    RandomExpression leaf{.kind = static_cast<NumberKind>(draw_integer(4))};
    leaf.values.resize(1 + draw_integer(4));
    StringList arguments;
    for (double& value : leaf.values) {
      const int number = draw_integer(41) - 20;
      value = fit_to_kind(leaf.kind == NumberKind::kFloat ? number / 4.0 : number, leaf.kind);
      arguments.push_back(leaf.kind == NumberKind::kFloat ? fmt::format("{:.2f}", value)
                                                          : std::to_string(number));
    }
    if (draw_integer(2) == 0) arguments[0] += " + _IntZero";
    leaf.text = fmt::format("{}{}({})", kKindNames[static_cast<int>(leaf.kind)], leaf.values.size(),
                            join(arguments, ", "));
    return leaf;
  }

  RandomExpression make_cast(RandomExpression operand) {
    const int kind = draw_integer(4);
    operand.values.resize(1 + draw_integer(operand.values.size()));
    operand.text = fmt::format("(({}{}){})", kKindNames[kind], operand.values.size(), operand.text);
    return convert_expression(std::move(operand), static_cast<NumberKind>(kind));
  }

  RandomExpression make_swizzle(const RandomExpression& operand) {
    RandomExpression result{operand.text + ".", operand.kind};
    for (int count = draw_integer(4); count >= 0; --count) {
      const int component = draw_integer(operand.values.size());
      result.text += "xyzw"[component];
      result.values.push_back(operand.values[component]);
    }
    return result;
  }

  static RandomExpression make_negation(RandomExpression operand) {
    operand.kind = std::max(operand.kind, NumberKind::kInt);
    for (double& value : operand.values) value = fit_to_kind(-value, operand.kind);
    operand.text = "(-" + operand.text + ")";
    return operand;
  }

  RandomExpression make_ternary(const RandomExpression& condition, int depth) {
    const std::array branches{make_expression(depth), make_expression(depth)};
    RandomExpression result{fmt::format("({} ? {} : {})", condition.text, branches[0].text, branches[1].text),
                            std::max(branches[0].kind, branches[1].kind)};
    const std::size_t size = get_common_size(
        condition.values.size(), get_common_size(branches[0].values.size(), branches[1].values.size()));
    for (std::size_t index = 0; index < size; ++index)
      result.values.push_back(
          convert_expression(branches[condition.get_value(index) != 0 ? 0 : 1], result.kind)
              .get_value(index));
    return result;
  }

  RandomExpression make_binary(RandomExpression left, RandomExpression right) {
    constexpr std::string_view kOperators[] = {"<",   ">=",  "==", "&&", "||", "+", "-",  "*", "/",
                                               "min", "max", "%",  "&",  "|",  "^", "<<", ">>"};
    constexpr int kBoolOperatorCount = 5;
    constexpr int kFloatOperatorCount = 11;
    NumberKind kind = std::max({left.kind, right.kind, NumberKind::kInt});
    const int choice = draw_integer(kind == NumberKind::kFloat ? kFloatOperatorCount : std::size(kOperators));
    std::string_view op = kOperators[choice];
    if ((op == "/" || op == "%") && std::ranges::contains(right.values, 0)) op = "-";
    if (op == "<<" || op == ">>") kind = std::max(left.kind, NumberKind::kInt);
    left = convert_expression(std::move(left), kind);
    right = convert_expression(std::move(right), kind);

    RandomExpression result{op.starts_with('m') ? fmt::format("{}({}, {})", op, left.text, right.text)
                                                : fmt::format("({} {} {})", left.text, op, right.text),
                            choice < kBoolOperatorCount ? NumberKind::kBool : kind};
    for (std::size_t index = 0; index < get_common_size(left.values.size(), right.values.size()); ++index)
      result.values.push_back(
          fit_to_kind(apply_operator(op, kind, left.get_value(index), right.get_value(index)), result.kind));
    return result;
  }

  std::mt19937 random_{16};
};

TEST(HlslRandomExpressions, MatchScalarEvaluator) {
  constexpr int kExpressionCount = 600;
  ExpressionGenerator generator;
  std::vector<RandomExpression> expressions;
  StringList codes;
  for (int index = 0; index < kExpressionCount; ++index) {
    const RandomExpression& expression = expressions.emplace_back(generator.make_expression(1 + index % 4));
    // The overload checks the type. An integer leaves in two halves, as a float cannot hold all of its bits.
    codes.push_back(fmt::format("float4 run() {{ return encode({}); }}", expression.text));
  }
  std::string encoders;
  for (const char* size : {"1", "2", "3", "4"}) {
    for (int kind = 0; kind < 4; ++kind) {
      encoders += fmt::format(
          "float4 encode({0}{1} v) {{ {0} x = v[min(int(pixel.y) * 3, {1} - 1)]; return float4({2}, {3}, "
          "{1}); }}\n",
          kKindNames[kind], size, kind == 3 ? "x, 0" : "x & 0xFFFF, x >> 16", kind);
    }
  }

  const Image image = render(ShaderCases(encoders, codes).load_scene());
  for (int index = 0; index < kExpressionCount; ++index) {
    const RandomExpression& expression = expressions[index];
    // The bottom row has the first component, and the top row the last.
    for (const int row : {0, 1}) {
      const glm::dvec4 pixel = image.at(index, row);
      ASSERT_EQ(pixel.z, static_cast<int>(expression.kind)) << expression.text;
      ASSERT_EQ(pixel.w, expression.values.size()) << expression.text;
      ASSERT_EQ(pixel.x + 65536 * pixel.y, row == 0 ? expression.values.back() : expression.values.front())
          << expression.text;
    }
  }
}

}  // namespace
}  // namespace squall::test
