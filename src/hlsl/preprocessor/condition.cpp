#include "hlsl/preprocessor/condition.h"

#include "hlsl/limits.h"
#include "hlsl/preprocessor/lexer.h"

namespace squall::hlsl {
namespace {

class ConditionEvaluator {
 public:
  ConditionEvaluator(std::span<const Token> tokens, SourceLocation directive, const SourceManager& sources)
      : tokens_(tokens), end_{"end of line", directive}, sources_(sources) {}

  // Like Unity, it ignores tokens after a complete expression, such as a semicolon.
  std::int64_t evaluate_ternary(bool is_evaluated) {
    const DepthGuard guard(depth_, limits::kNestingDepth, sources_, peek().location);
    const std::int64_t condition = evaluate_binary(1, is_evaluated);
    if (!peek().is("?")) return condition;
    next();
    const std::int64_t if_true = evaluate_ternary(is_evaluated && condition != 0);
    expect(":");
    const std::int64_t if_false = evaluate_ternary(is_evaluated && condition == 0);
    return condition != 0 ? if_true : if_false;
  }

 private:
  const Token& peek() const { return index_ < tokens_.size() ? tokens_[index_] : end_; }

  const Token& next() {
    const Token& token = peek();
    ++index_;
    return token;
  }

  void expect(std::string_view spelling) {
    if (const Token& token = next(); !token.is(spelling))
      sources_.fail(token.location, "expected '{}' in #if, found '{}'", spelling, token.text);
  }

  // is_evaluated is false in an operand that &&, || or ?: skips, where division by zero is no error.
  std::int64_t evaluate_binary(int min_precedence, bool is_evaluated) {
    std::int64_t left = evaluate_unary(is_evaluated);
    while (get_binary_precedence(peek()) >= min_precedence) {
      const Token& op = next();
      const bool is_skipped = op.is(left != 0 ? "||" : "&&");
      const std::int64_t right = evaluate_binary(get_binary_precedence(op) + 1, is_evaluated && !is_skipped);
      if (right == 0 && (op.is("/") || op.is("%"))) {
        if (is_evaluated) sources_.fail(op.location, "division by zero in #if");
      } else {
        left = apply_operator(op, left, right);
      }
    }
    return left;
  }

  static std::int64_t apply_operator(const Token& op, std::int64_t left, std::int64_t right) {
    // Unsigned arithmetic wraps where signed would overflow.
    const auto a = static_cast<std::uint64_t>(left);
    const auto b = static_cast<std::uint64_t>(right);
    if (op.is("+")) return static_cast<std::int64_t>(a + b);
    if (op.is("-")) return static_cast<std::int64_t>(a - b);
    if (op.is("*")) return static_cast<std::int64_t>(a * b);
    if (op.is("/")) return right == -1 ? static_cast<std::int64_t>(0 - a) : left / right;
    if (op.is("%")) return right == -1 ? 0 : left % right;
    if (op.is("<<")) return static_cast<std::int64_t>(a << (b & 63));
    if (op.is(">>")) return left >> (b & 63);
    if (op.is("&")) return left & right;
    if (op.is("|")) return left | right;
    if (op.is("^")) return left ^ right;
    if (op.is("&&")) return left != 0 && right != 0;
    if (op.is("||")) return left != 0 || right != 0;
    if (op.is("!=")) return left != right;
    return left == right ? op.text.ends_with('=') : op.text.starts_with(left < right ? '<' : '>');
  }

  std::int64_t evaluate_unary(bool is_evaluated) {
    const Token& token = next();
    const DepthGuard guard(depth_, limits::kNestingDepth, sources_, token.location);
    if (token.is("!")) return evaluate_unary(is_evaluated) == 0;
    if (token.is("~")) return ~evaluate_unary(is_evaluated);
    if (token.is("-") || token.is("+")) return apply_operator(token, 0, evaluate_unary(is_evaluated));
    if (token.is("(")) {
      const std::int64_t value = evaluate_ternary(is_evaluated);
      expect(")");
      return value;
    }
    if (token.is_identifier()) {
      if (peek().is("(")) sources_.fail(token.location, "{} is not a defined macro", token.text);
      return token.is("true");
    }
    const std::optional<IntegerLiteral> literal = parse_integer_literal(token.text);
    if (!literal) sources_.fail(token.location, "expected an integer in #if, found '{}'", token.text);
    return static_cast<std::int64_t>(literal->value);
  }

  std::span<const Token> tokens_;
  Token end_;
  const SourceManager& sources_;
  std::size_t index_ = 0;
  int depth_ = 0;
};

}  // namespace

bool evaluate_condition(std::span<const Token> tokens, SourceLocation directive,
                        const SourceManager& sources) {
  return ConditionEvaluator(tokens, directive, sources).evaluate_ternary(true) != 0;
}

}  // namespace squall::hlsl
