#include <algorithm>

#include "hlsl/preprocessor/lexer.h"
#include "hlsl/semantic/checker.h"
#include "hlsl/syntax/parse.h"

namespace squall::hlsl {
namespace {

constexpr std::string_view kIntrinsicsSource =
#include "intrinsics.inc"
    ;

// intrinsics.hlsl describes these.
constexpr std::string_view kGenericTypeNames[] = {
    "__any",    "__number", "__float",   "__integer", "__number_vector", "__float_vector",
    "__float3", "__scalar", "__as_bool", "__as_int",  "__as_uint",       "__as_float"};

// The functions that intrinsics.hlsl declares without a body.
constexpr std::pair<std::string_view, Operation> kPrimitives[] = {{"abs", Operation::kAbs},
                                                                  {"min", Operation::kMin},
                                                                  {"max", Operation::kMax},
                                                                  {"saturate", Operation::kSaturate},
                                                                  {"floor", Operation::kFloor},
                                                                  {"ceil", Operation::kCeil},
                                                                  {"trunc", Operation::kTrunc},
                                                                  {"round", Operation::kRound},
                                                                  {"frac", Operation::kFrac},
                                                                  {"sqrt", Operation::kSqrt},
                                                                  {"rsqrt", Operation::kRsqrt},
                                                                  {"exp2", Operation::kExp2},
                                                                  {"log2", Operation::kLog2},
                                                                  {"pow", Operation::kPow},
                                                                  {"sin", Operation::kSin},
                                                                  {"cos", Operation::kCos},
                                                                  {"isnan", Operation::kIsNan},
                                                                  {"isinf", Operation::kIsInf},
                                                                  {"ddx_coarse", Operation::kDdxCoarse},
                                                                  {"ddx_fine", Operation::kDdxFine},
                                                                  {"ddy_coarse", Operation::kDdyCoarse},
                                                                  {"ddy_fine", Operation::kDdyFine},
                                                                  {"countbits", Operation::kCountBits},
                                                                  {"reversebits", Operation::kReverseBits},
                                                                  {"firstbitlow", Operation::kFirstBitLow},
                                                                  {"firstbithigh", Operation::kFirstBitHigh},
                                                                  {"f32tof16", Operation::kFloatToHalfBits},
                                                                  {"f16tof32", Operation::kHalfBitsToFloat},
                                                                  {"asfloat", Operation::kBitcast},
                                                                  {"asint", Operation::kBitcast},
                                                                  {"asuint", Operation::kBitcast},
                                                                  {"__get_texture", Operation::kBitcast},
                                                                  {"__reduce_add", Operation::kAdd},
                                                                  {"__reduce_or", Operation::kOr},
                                                                  {"__reduce_and", Operation::kAnd}};

bool is_deduced_type(std::string_view name) {
  return name.starts_with("__") && name != "__scalar" && !name.starts_with("__as_");
}

ScalarKind constrain_scalar(ScalarKind kind, std::string_view generic_name) {
  if (generic_name.starts_with("__float") && !is_floating(kind))
    return kind == ScalarKind::kLiteralInt ? ScalarKind::kLiteralFloat : ScalarKind::kFloat;
  if (generic_name == "__integer" && !is_integer(kind)) return ScalarKind::kUint;
  return generic_name != "__any" && kind == ScalarKind::kBool ? ScalarKind::kInt : kind;
}

}  // namespace

std::unique_ptr<syntax::TranslationUnit> parse_intrinsics(SourceManager& sources) {
  const std::uint32_t file = sources.add_file({"intrinsics.hlsl", std::string(kIntrinsicsSource), true});
  return parse(tokenize(sources.get_file(file).text, file), sources, kGenericTypeNames);
}

const Type* Checker::resolve_generic_type(std::string_view name) {
  const Type& generic = *context_->generic;
  if (is_deduced_type(name)) return &generic;
  if (name == "__scalar") return types_.get_scalar(generic.get_scalar_kind());
  return types_.get_with_shape(parse_numeric_type_name(name.substr(name.rfind('_') + 1))->scalar, generic);
}

// Returns void if function is not generic, and null if the arguments do not fit.
const Type* Checker::deduce_generic_type(const syntax::Function& function, const ExpressionList& arguments) {
  const Type* deduced = types_.get_void();
  std::string_view generic_name;
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    const syntax::Declarator& parameter = *function.parameters[index];
    if (!is_deduced_type(parameter.type->name) || parameter.modifiers.is_out) continue;
    const Type* argument = arguments[index]->type;
    if (!argument->is_numeric()) return nullptr;
    generic_name = parameter.type->name;
    deduced = deduced->is_void() ? argument : get_common_type(*deduced, *argument, types_);
    if (deduced == nullptr) return nullptr;
  }
  if (deduced->is_void()) return deduced;
  const ScalarKind scalar = constrain_scalar(deduced->get_scalar_kind(), generic_name);
  if (generic_name == "__float3") return types_.get_vector(scalar, 3);
  if (generic_name.ends_with("_vector") && deduced->row_count > 1 && deduced->column_count > 1)
    return nullptr;
  return types_.get_with_shape(scalar, *deduced);
}

// Returns null if no intrinsic of that name takes the arguments.
const Expression* Checker::make_intrinsic_call(std::string_view name, const ExpressionList& arguments,
                                               SourceLocation location) {
  const auto found = intrinsics_.find(std::string(name));
  if (found == intrinsics_.end()) return nullptr;
  // The result types of these two depend on the dimensions of the arguments.
  if (name == "mul")
    return arguments.size() == 2 ? make_product(arguments[0], arguments[1], location) : nullptr;
  if (name == "transpose") return arguments.size() == 1 ? make_transpose(arguments[0], location) : nullptr;

  std::vector<Candidate> candidates;
  for (Symbol* symbol : found->second) {
    const syntax::Function& declaration = *symbol->declaration->function;
    if (declaration.parameters.size() != arguments.size()) continue;
    const Type* generic = deduce_generic_type(declaration, arguments);
    if (generic == nullptr) continue;
    Function*& instance = intrinsic_instances_[{symbol, generic}];
    if (instance == nullptr) {
      instance = make_signature(*symbol, generic);
      if (declaration.body != nullptr) check_body(*symbol, *instance, generic);
    }
    candidates.push_back({symbol, instance});
  }
  const Candidate* selected = select_overload(candidates, arguments, location);
  if (selected == nullptr) return nullptr;
  if (selected->function->body != nullptr) return make_call(*selected, arguments, nullptr, location);
  return make_primitive(name, selected->function->return_type, convert_arguments(*selected, arguments),
                        location);
}

const Expression* Checker::make_primitive(std::string_view name, const Type* type, ExpressionList arguments,
                                          SourceLocation location) {
  Expression* primitive =
      make_expression(name.starts_with("__reduce") ? Expression::Kind::kReduce : Expression::Kind::kOperation,
                      type, location, std::move(arguments));
  primitive->operation =
      std::ranges::find(kPrimitives, name, &std::pair<std::string_view, Operation>::first)->second;
  return primitive;
}

// A vector is a row on the left and a column on the right. The longer of the two shared dimensions is
// truncated.
const Expression* Checker::make_product(const Expression* left, const Expression* right,
                                        SourceLocation location) {
  const Type& left_type = *left->type;
  const Type& right_type = *right->type;
  if (!left_type.is_numeric() || !right_type.is_numeric()) return nullptr;
  if (left_type.kind == Type::Kind::kScalar || right_type.kind == Type::Kind::kScalar)
    return make_binary("*", left, right, location);

  const ScalarKind scalar = constrain_scalar(
      get_common_scalar(left_type.get_scalar_kind(), right_type.get_scalar_kind()), "__number");
  const std::uint32_t row_count = left_type.row_count;
  const std::uint32_t column_count = right_type.is_matrix() ? right_type.column_count : 1;
  const std::uint32_t shared_size =
      std::min(left_type.column_count, right_type.is_matrix() ? right_type.row_count : right_type.size());
  const Type* type = types_.get_matrix(scalar, row_count, column_count);
  if (!left_type.is_matrix() || !right_type.is_matrix()) type = types_.get_vector(scalar, type->size());
  if (!left_type.is_matrix() && !right_type.is_matrix()) type = types_.get_scalar(scalar);

  return make_expression(Expression::Kind::kProduct, type, location,
                         {convert(left, types_.get_matrix(scalar, row_count, shared_size)),
                          convert(right, types_.get_matrix(scalar, shared_size, column_count))});
}

const Expression* Checker::make_transpose(const Expression* matrix, SourceLocation location) {
  const Type& type = *matrix->type;
  if (type.kind == Type::Kind::kScalar) return matrix;
  if (!type.is_matrix()) return nullptr;
  Expression* transposed = make_expression(
      Expression::Kind::kComponents,
      types_.get_matrix(type.get_scalar_kind(), type.column_count, type.row_count), location, {matrix});
  for (std::uint32_t index = 0; index < type.size(); ++index)
    transposed->components.push_back(index % type.row_count * type.column_count + index / type.row_count);
  return make_expression(Expression::Kind::kSequence, transposed->type, location,
                         {transposed});  // Not assignable.
}

}  // namespace squall::hlsl
