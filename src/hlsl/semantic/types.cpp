#include "hlsl/semantic/types.h"

#include <algorithm>

namespace squall::hlsl {

const Type* TypeTable::get_numeric(Type::Kind kind, ScalarKind scalar, std::uint32_t row_count,
                                   std::uint32_t column_count) {
  Type& type = numeric_types_[{kind, scalar, row_count, column_count}];
  if (!type.is_void()) return &type;
  type = {kind, std::string(get_scalar_name(scalar)),
          std::vector<ScalarKind>(row_count * column_count, scalar), row_count, column_count};
  if (kind == Type::Kind::kMatrix) type.name += fmt::format("{}x", row_count);
  if (kind != Type::Kind::kScalar) type.name += std::to_string(column_count);
  return &type;
}

const Type* TypeTable::get_array(const Type& element, std::uint32_t length) {
  Type& type = arrays_[{&element, length}];
  if (!type.is_void()) return &type;
  type = {.kind = Type::Kind::kArray,
          .name = element.name,
          .element = &element,
          .length = length,
          .height = element.height + 1};
  type.name.insert(std::min(type.name.find('['), type.name.size()), fmt::format("[{}]", length));
  for (std::uint32_t index = 0; index < length; ++index) type.components.append_range(element.components);
  return &type;
}

const Type* TypeTable::get_resource(const ResourceTypeName& resource, const Type* element) {
  Type& type = resources_[{&resource, element}];
  if (!type.is_void()) return &type;
  type = {.kind = Type::Kind::kResource,
          .name = std::string(resource.name),
          .components = {ScalarKind::kResource},
          .element = element,
          .resource = &resource};
  if (element != nullptr && element->name != "float4" && resource.kind != ResourceKind::kByteAddressBuffer)
    type.name += fmt::format("<{}>", element->name);
  return &type;
}

}  // namespace squall::hlsl
