#include "hlsl/semantic/conversions.h"

#include <algorithm>
#include <span>

namespace squall::hlsl {
namespace {

bool is_single_number(const Type& type) { return type.is_numeric() && type.size() == 1; }

// False only for a matrix with several rows and several columns.
bool is_one_dimensional(const Type& type) { return type.row_count == 1 || type.column_count == 1; }

bool is_resource_convertible(const Type& from, const Type& to) {
  const auto is_sampler = [](const Type& type) {
    return type.resource->kind <= ResourceKind::kCombinedSampler;
  };
  if (is_sampler(from) && is_sampler(to) &&
      (from.is_resource(ResourceKind::kSampler) || to.is_resource(ResourceKind::kSampler)))
    return true;
  return from.is_resource(ResourceKind::kTexture) && to.is_resource(ResourceKind::kTexture) &&
         from.resource->dimension == to.resource->dimension &&
         from.resource->is_array == to.resource->is_array && from.element->size() == to.element->size();
}

bool is_shape_convertible(const Type& from, const Type& to) {
  if (from.is_matrix() && to.is_matrix())
    return from.row_count >= to.row_count && from.column_count >= to.column_count;
  const bool is_truncatable = is_one_dimensional(from) && is_one_dimensional(to);
  return from.size() == to.size() || (is_truncatable && from.size() > to.size());
}

bool is_derived_from(const Type& derived, const Type& base) {
  const Type* ancestor = &derived;
  while (ancestor != nullptr && ancestor != &base) ancestor = ancestor->base;
  return ancestor != nullptr;
}

int get_bit_count(ScalarKind kind) {
  switch (kind) {
    case ScalarKind::kMin10Float: return 10;
    case ScalarKind::kMin12Int: return 12;
    case ScalarKind::kMin16Int:
    case ScalarKind::kMin16Uint:
    case ScalarKind::kMin16Float: return 16;
    case ScalarKind::kHalf: return 24;  // Stored in 32 bits, but ranked below float.
    case ScalarKind::kDouble: return 64;
    default: return 32;
  }
}

void add_scalar_conversion(ScalarKind from, ScalarKind to, ConversionCost& cost) {
  const bool is_same_category = is_floating(from) == is_floating(to) && is_integer(from) == is_integer(to);
  if (!is_same_category) ++cost.category_count;
  if (from == ScalarKind::kLiteralInt || from == ScalarKind::kLiteralFloat) {
    if (to != ScalarKind::kInt && to != ScalarKind::kFloat) ++cost.literal_count;
  } else if (is_same_category) {
    if (get_bit_count(to) < get_bit_count(from)) ++cost.demotion_count;
    if (get_bit_count(to) > get_bit_count(from)) ++cost.promotion_count;
    if (is_unsigned(from) != is_unsigned(to)) ++cost.sign_count;
  } else if (get_bit_count(to) != 32) {
    ++cost.demotion_count;  // An int argument selects f(float) over f(half).
  }
}

}  // namespace

bool is_implicitly_convertible(const Type& from, const Type& to) {
  if (is_derived_from(from, to)) return true;
  if (from.is_void() || to.is_void()) return false;
  if (from.resource != nullptr && to.resource != nullptr) return is_resource_convertible(from, to);
  if (from.is_numeric() && to.is_numeric())
    return from.size() == 1 || to.size() == 1 || is_shape_convertible(from, to);
  const auto is_same_kind = [](ScalarKind a, ScalarKind b) {
    return a == b || (is_floating(a) && is_floating(b));
  };
  const auto is_aggregate = [](const Type& type) { return type.is_array() || type.is_struct(); };
  return is_aggregate(from) && is_aggregate(to) &&
         std::ranges::equal(from.components, to.components, is_same_kind);
}

bool is_explicitly_convertible(const Type& from, const Type& to) {
  if (is_implicitly_convertible(from, to)) return true;
  if (from.is_void() || to.is_void() || to.resource != nullptr) return false;
  if (is_single_number(from)) return true;
  const auto is_resource = [](ScalarKind kind) { return kind == ScalarKind::kResource; };
  return from.resource == nullptr && is_shape_convertible(from, to) &&
         std::ranges::equal(std::span(from.components).first(to.size()), to.components, {}, is_resource,
                            is_resource);
}

std::vector<std::uint32_t> map_components(const Type& from, const Type& to) {
  std::vector<std::uint32_t> indices(to.size());
  if (from.size() == 1) return indices;
  const bool is_submatrix = from.is_matrix() && to.is_matrix();
  for (std::uint32_t index = 0; index < to.size(); ++index)
    indices[index] =
        is_submatrix ? index / to.column_count * from.column_count + index % to.column_count : index;
  return indices;
}

ScalarKind get_common_scalar(ScalarKind left, ScalarKind right) {
  const auto [lower, higher] = std::minmax(left, right);
  if (higher == ScalarKind::kInt && is_unsigned(lower)) return ScalarKind::kUint;
  if (higher == ScalarKind::kLiteralFloat && lower > ScalarKind::kLiteralInt && lower != higher)
    return ScalarKind::kFloat;
  return higher;
}

const Type* get_common_type(const Type& left, const Type& right, TypeTable& types) {
  const ScalarKind scalar = get_common_scalar(left.get_scalar_kind(), right.get_scalar_kind());
  if (right.size() == 1) return types.get_with_shape(scalar, left);
  if (left.size() == 1) return types.get_with_shape(scalar, right);
  if (left.is_matrix() && right.is_matrix()) {
    return types.get_matrix(scalar, std::min(left.row_count, right.row_count),
                            std::min(left.column_count, right.column_count));
  }
  if (is_shape_convertible(right, left)) return types.get_with_shape(scalar, left);
  return is_shape_convertible(left, right) ? types.get_with_shape(scalar, right) : nullptr;
}

void ConversionCost::add_conversion(const Type& from, const Type& to) {
  if (&from == &to) return;
  if (!from.is_numeric() || !to.is_numeric()) {
    ++aggregate_count;
    return;
  }
  if (to.size() < from.size()) ++truncation_count;
  if (to.size() > from.size()) ++broadcast_count;
  if (from.is_matrix() != to.is_matrix()) ++reshape_count;
  add_scalar_conversion(from.get_scalar_kind(), to.get_scalar_kind(), *this);
}

}  // namespace squall::hlsl
