#include <algorithm>

#include "hlsl/preprocessor/lexer.h"
#include "hlsl/syntax/parser.h"

namespace squall::hlsl::syntax {
namespace {

constexpr std::string_view kAssignmentOperators[] = {
    "=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>="};
constexpr std::string_view kPrefixOperators[] = {"-", "!", "+", "~", "++", "--"};

}  // namespace

Expression* Parser::make_expression(Expression::Kind kind, const Token& token,
                                    std::vector<const Expression*> operands) {
  Expression& expression =
      unit_.expressions.emplace_back(Expression{kind, token.location, token.text, std::move(operands)});
  for (const Expression* operand : expression.operands)
    expression.height = std::max(expression.height, operand->height + 1);
  // A chain such as a + b + c deepens the tree without any recursion in the parser.
  if (expression.height > limits::kNestingDepth)
    sources_.fail(token.location, "nesting exceeds the limit of {} levels", limits::kNestingDepth);
  return &expression;
}

const Expression* Parser::parse_expression() {
  const Expression* left = parse_assignment();
  while (peek().is(",")) {
    const Token& comma = next();
    left = make_expression(Expression::Kind::kBinary, comma, {left, parse_assignment()});
  }
  return left;
}

const Expression* Parser::parse_assignment() {
  const DepthGuard guard = enter_level();
  const Expression* left = parse_binary(1);
  const Token& op = peek();
  if (accept("?")) {
    const Expression* if_true = parse_expression();
    expect(":");
    return make_expression(Expression::Kind::kTernary, op, {left, if_true, parse_assignment()});
  }
  if (!std::ranges::contains(kAssignmentOperators, op.text)) return left;
  next();
  return make_expression(Expression::Kind::kAssignment, op, {left, parse_assignment()});
}

const Expression* Parser::parse_binary(int min_precedence) {
  const Expression* left = parse_unary();
  for (int precedence = 0; (precedence = get_binary_precedence(peek())) >= min_precedence;) {
    const Token& op = next();
    const DepthGuard guard = enter_level();
    left = make_expression(Expression::Kind::kBinary, op, {left, parse_binary(precedence + 1)});
  }
  return left;
}

bool Parser::is_cast() const {
  if (!peek().is("(")) return false;
  for (const std::string_view word : {"const", "struct", "unsigned", "row_major", "column_major"}) {
    if (peek(1).is(word)) return true;
  }
  std::size_t end = skip_name(1);
  // In (Name) x, the name can only be meant as a type, so that the error for an unknown one says so.
  if (end > 1 && peek(end).is(")") &&
      (peek(end + 1).is_identifier() || peek(end + 1).kind == TokenKind::kNumber))
    return true;
  if (!is_type_name(1)) return false;
  if (peek(end).is("<")) {
    constexpr std::size_t kMaxTemplateTokens = 32;
    while (!peek(end).is(">") && end < kMaxTemplateTokens) ++end;
    ++end;
  }
  return peek(end).is(")") || peek(end).is("[");
}

const Expression* Parser::parse_unary() {
  const Token& token = peek();
  if (token.kind == TokenKind::kPunctuator && std::ranges::contains(kPrefixOperators, token.text)) {
    const DepthGuard guard = enter_level();
    next();
    return make_expression(Expression::Kind::kPrefix, token, {parse_unary()});
  }
  if (!is_cast()) return parse_postfix();
  const DepthGuard guard = enter_level();
  next();
  const Type* type = parse_specifiers().type;
  ArraySizes array_sizes = parse_array_sizes();
  expect(")");
  Expression* cast = make_expression(Expression::Kind::kCast, token, {parse_unary()});
  cast->type = type;
  cast->array_sizes = std::move(array_sizes);
  return cast;
}

const Expression* Parser::parse_postfix() {
  using enum Expression::Kind;
  const Expression* expression = parse_primary();
  for (;;) {
    const Token& token = peek();
    if (accept(".")) {
      const Token& member = expect_identifier("a member name");
      expression = peek().is("(") ? make_expression(kMethodCall, member, parse_arguments({expression}))
                                  : make_expression(kMember, member, {expression});
    } else if (accept("[")) {
      expression = make_expression(kIndex, token, {expression, parse_expression()});
      expect("]");
    } else if (accept("++") || accept("--")) {
      expression = make_expression(kPostfix, token, {expression});
    } else {
      return expression;
    }
  }
}

const Expression* Parser::parse_primary() {
  using enum Expression::Kind;
  Token token = peek();
  if (token.is("(")) return parse_parenthesized();
  if (token.kind == TokenKind::kNumber || token.is("true") || token.is("false"))
    return make_expression(kNumber, next());
  if (token.kind == TokenKind::kString) return make_expression(kString, next());

  const Token& after_name = peek(skip_name(0));
  if (token.is("unsigned") || ((after_name.is("(") || after_name.is("<")) && is_type_name(0))) {
    const Type* type = parse_type();
    Expression* constructor = make_expression(kConstructor, token, parse_arguments());
    constructor->type = type;
    return constructor;
  }
  token.text = parse_name("an expression");
  return peek().is("(") ? make_expression(kCall, token, parse_arguments()) : make_expression(kName, token);
}

// Appends the arguments in parentheses to operands.
std::vector<const Expression*> Parser::parse_arguments(std::vector<const Expression*> operands) {
  expect("(");
  if (accept(")")) return operands;
  do {
    operands.push_back(parse_assignment());
  } while (accept(","));
  if (!accept(")")) fail_expected("',' or ')'");
  return operands;
}

}  // namespace squall::hlsl::syntax
