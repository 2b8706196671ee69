#include <algorithm>
#include <bit>
#include <limits>
#include <numeric>

#include "hlsl/preprocessor/lexer.h"
#include "hlsl/semantic/checker.h"

namespace squall::hlsl {
namespace {

using ComponentList = std::vector<std::uint32_t>;

// Returns an empty list if text is not a swizzle, such as xzy or rg, of a vector of the given size.
ComponentList parse_vector_swizzle(std::string_view text, std::uint32_t size) {
  const std::string_view letters = std::string_view("xyzw").contains(text[0]) ? "xyzw" : "rgba";
  ComponentList components;
  for (const char letter : text) {
    const std::size_t component = letters.find(letter);
    if (component >= size) return {};
    components.push_back(static_cast<std::uint32_t>(component));
  }
  return components;
}

// The same for _m00_m11, which counts from 0, and _11_22, which counts from 1.
ComponentList parse_matrix_swizzle(std::string_view text, const Type& matrix) {
  const std::string_view prefix = text.starts_with("_m") ? "_m" : "_";
  const char first_digit = prefix.size() == 2 ? '0' : '1';
  ComponentList components;
  for (; !text.empty(); text.remove_prefix(prefix.size() + 2)) {
    if (!text.starts_with(prefix) || text.size() < prefix.size() + 2) return {};
    const auto row = static_cast<std::uint32_t>(text[prefix.size()] - first_digit);
    const auto column = static_cast<std::uint32_t>(text[prefix.size() + 1] - first_digit);
    if (row >= matrix.row_count || column >= matrix.column_count) return {};
    components.push_back(row * matrix.column_count + column);
  }
  return components;
}

std::optional<std::pair<ScalarKind, float>> parse_float_literal(std::string_view text) {
  constexpr float kInfinity = std::numeric_limits<float>::infinity();
  if (text == "1.#INF") return std::pair(ScalarKind::kLiteralFloat, kInfinity);
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  const std::string suffix = to_lowercase(text.substr(end - text.data()));
  if (error != std::errc() || (suffix.empty() && text.find_first_of(".eE") == std::string_view::npos))
    return std::nullopt;
  constexpr double kFloatOverflow = 0x1.ffffffp127;  // The least value that rounds to infinity.
  const float rounded = value >= kFloatOverflow ? kInfinity : static_cast<float>(value);
  if (suffix.empty() || suffix == "l") return std::pair(ScalarKind::kLiteralFloat, rounded);
  if (suffix == "f") return std::pair(ScalarKind::kFloat, rounded);
  if (suffix == "h") return std::pair(ScalarKind::kHalf, rounded);
  return std::nullopt;
}

}  // namespace

Expression* Checker::make_expression(Expression::Kind kind, const Type* type, SourceLocation location,
                                     ExpressionList operands) {
  count_components(type->size(), location);
  return &stage_.expressions.emplace_back(Expression{kind, type, location, std::move(operands)});
}

const Expression* Checker::make_constant(ScalarKind kind, std::uint32_t bits, SourceLocation location) {
  Expression* constant = make_expression(Expression::Kind::kConstant, types_.get_scalar(kind), location);
  constant->bits = bits;
  return constant;
}

const Expression* Checker::make_reference(Variable* variable, SourceLocation location) {
  Expression* reference = make_expression(Expression::Kind::kVariable, variable->type, location);
  reference->variable = variable;
  return reference;
}

// The consecutive components of operand from first_component on, as a value of the given type.
const Expression* Checker::make_components(const Expression* operand, const Type* type,
                                           std::uint32_t first_component, SourceLocation location) {
  Expression* selection = make_expression(Expression::Kind::kComponents, type, location, {operand});
  selection->components.resize(type->size());
  std::ranges::iota(selection->components, first_component);
  return selection;
}

const Expression* Checker::convert(const Expression* operand, const Type* type, bool is_explicit) {
  const Type& from = *operand->type;
  if (&from == type) return operand;
  if (!(is_explicit ? is_explicitly_convertible(from, *type) : is_implicitly_convertible(from, *type))) {
    sources_.fail(operand->location, "cannot convert {} to {}{}", from.name, type->name,
                  is_explicitly_convertible(from, *type) ? " without a cast" : "");
  }
  Expression* conversion = make_expression(Expression::Kind::kConvert, type, operand->location, {operand});
  conversion->components = map_components(from, *type);
  return conversion;
}

const Expression* Checker::check_expression(const syntax::Expression& expression) {
  using enum syntax::Expression::Kind;
  const DepthGuard guard = enter_level(expression.location);
  switch (expression.kind) {
    case kNumber: return check_number(expression);
    case kString: sources_.fail(expression.location, "strings are not supported in expressions");
    case kName: return check_name(expression);
    case kPrefix:
    case kPostfix: return check_unary(expression);
    case kBinary: {
      const ExpressionList operands = check_expressions(expression.operands);
      return make_binary(expression.text, operands[0], operands[1], expression.location);
    }
    case kAssignment: return check_assignment(expression);
    case kTernary: return check_ternary(expression);
    case kMember: return check_member(expression);
    case kIndex: return check_index(expression);
    case kCall: return check_call(expression);
    case kMethodCall: return check_method_call(expression);
    case kConstructor: {
      const Type* type = resolve_type(*expression.type);
      if (!type->is_numeric())
        sources_.fail(expression.location, "{} has no constructor; use a cast or an initializer list",
                      type->name);
      return make_construct(type, check_expressions(expression.operands), expression.location);
    }
    case kCast: {
      const Type* type =
          apply_array_sizes(resolve_type(*expression.type), expression.array_sizes, expression.location);
      return convert(check_expression(*expression.operands[0]), type, true);
    }
    case kList: break;  // The parser makes lists only in initializers.
  }
  std::unreachable();
}

Checker::ExpressionList Checker::check_expressions(std::span<const syntax::Expression* const> expressions) {
  ExpressionList checked;
  checked.reserve(expressions.size());
  for (const syntax::Expression* expression : expressions) checked.push_back(check_expression(*expression));
  return checked;
}

const Expression* Checker::check_number(const syntax::Expression& literal) {
  const std::string_view text = literal.text;
  if (text == "true" || text == "false")
    return make_constant(ScalarKind::kBool, text == "true", literal.location);
  if (const std::optional<IntegerLiteral> integer = parse_integer_literal(text)) {
    const auto bits = static_cast<std::uint32_t>(integer->value);
    // Above INT_MAX, a hexadecimal literal is unsigned and a decimal one wraps.
    const bool is_uint = integer->is_unsigned || (text.starts_with('0') && bits >> 31 != 0);
    const ScalarKind signed_kind = integer->is_long ? ScalarKind::kInt : ScalarKind::kLiteralInt;
    return make_constant(is_uint ? ScalarKind::kUint : signed_kind, bits, literal.location);
  }
  const auto number = parse_float_literal(text);
  if (!number) sources_.fail(literal.location, "invalid number '{}'", text);
  return make_constant(number->first, std::bit_cast<std::uint32_t>(number->second), literal.location);
}

const Expression* Checker::check_name(const syntax::Expression& name) {
  if (const LocalSymbol* local = find_local(name.text); local != nullptr && local->variable != nullptr)
    return make_reference(local->variable, name.location);
  if (context_->function != nullptr && context_->function->object != nullptr) {
    const Expression* object = make_reference(context_->function->object, name.location);
    if (name.text == "this") return object;
    if (const Expression* field = find_field(object, name.text, name.location)) return field;
  }
  if (const SymbolList symbols = find_symbols(name.text, SymbolKind::kVariable); !symbols.empty())
    return make_reference(resolve_global_variable(*symbols[0]), name.location);
  if (const auto keyword = options_.keyword_values.find(std::string(name.text));
      keyword != options_.keyword_values.end())
    return make_constant(ScalarKind::kBool, keyword->second, name.location);
  fail_undeclared(name.location, name.text, SymbolKind::kVariable);
}

const Expression* Checker::find_field(const Expression* object, std::string_view name,
                                      SourceLocation location) {
  const auto found = std::ranges::find_last(object->type->fields, name,
                                            [](const Field& field) { return field.declarator->name; });
  return found.empty() ? nullptr : make_components(object, found[0].type, found[0].first_component, location);
}

const Expression* Checker::check_member(const syntax::Expression& member) {
  const Expression* object = check_expression(*member.operands[0]);
  const Type& type = *object->type;
  if (type.is_struct()) {
    if (const Expression* field = find_field(object, member.text, member.location)) return field;
    std::vector<std::string> names;
    names.reserve(type.fields.size());
    for (const Field& field : type.fields) names.emplace_back(field.declarator->name);
    sources_.fail(member.location, "{} has no field '{}'; {}", type.name, member.text,
                  suggest_name(member.text, names));
  }
  if (type.is_array() && member.text == "Length")
    return make_constant(ScalarKind::kUint, type.length, member.location);
  if (!type.is_numeric()) sources_.fail(member.location, "{} has no member '{}'", type.name, member.text);

  ComponentList components = type.is_matrix() ? parse_matrix_swizzle(member.text, type)
                                              : parse_vector_swizzle(member.text, type.size());
  if (components.empty() || components.size() > 4)
    sources_.fail(member.location, "'{}' is not a valid swizzle of {}", member.text, type.name);
  const Type* result_type =
      types_.get_scalar_or_vector(type.get_scalar_kind(), static_cast<std::uint32_t>(components.size()));
  Expression* swizzle =
      make_expression(Expression::Kind::kComponents, result_type, member.location, {object});
  swizzle->components = std::move(components);
  return swizzle;
}

const Expression* Checker::check_index(const syntax::Expression& expression) {
  const ExpressionList operands = check_expressions(expression.operands);
  const Type& type = *operands[0]->type;
  if (type.resource != nullptr) return make_resource_index(operands[0], operands[1], expression.location);
  const Type* element = type.element;
  if (type.is_matrix()) element = types_.get_vector(type.get_scalar_kind(), type.column_count);
  if (type.kind == Type::Kind::kVector) element = types_.get_scalar(type.get_scalar_kind());
  if (element == nullptr) sources_.fail(expression.location, "{} cannot be indexed", type.name);
  if (operands[1]->type->size() != 1)
    sources_.fail(operands[1]->location, "an index must be a scalar, not {}", operands[1]->type->name);
  const Expression* index = convert(operands[1], types_.get_scalar(ScalarKind::kUint));
  return make_expression(Expression::Kind::kIndex, element, expression.location, {operands[0], index});
}

// Nested braces have no meaning: only the sequence of components counts.
void Checker::flatten_initializer(const syntax::Expression& initializer, ExpressionList& elements) {
  if (initializer.kind != syntax::Expression::Kind::kList)
    return elements.push_back(check_expression(initializer));
  for (const syntax::Expression* operand : initializer.operands) flatten_initializer(*operand, elements);
}

const Expression* Checker::check_initializer(const syntax::Expression& initializer, const Type* type) {
  if (initializer.kind != syntax::Expression::Kind::kList)
    return convert(check_expression(initializer), type);
  ExpressionList elements;
  flatten_initializer(initializer, elements);
  return make_construct(type, std::move(elements), initializer.location);
}

const Expression* Checker::make_construct(const Type* type, ExpressionList elements,
                                          SourceLocation location) {
  std::size_t component_count = 0;
  for (const Expression* element : elements) {
    bool is_convertible = !element->type->is_void();
    for (const ScalarKind kind : element->type->components) {
      if (component_count < type->size())
        is_convertible &=
            (kind == ScalarKind::kResource) == (type->components[component_count] == ScalarKind::kResource);
      ++component_count;
    }
    if (!is_convertible)
      sources_.fail(element->location, "{} cannot initialize this part of {}", element->type->name,
                    type->name);
  }
  if (component_count != type->size()) {
    sources_.fail(location, "{} has {}, but the arguments supply {}", type->name,
                  pluralize(type->size(), "component"), component_count);
  }
  return make_expression(Expression::Kind::kConstruct, type, location, std::move(elements));
}

}  // namespace squall::hlsl
