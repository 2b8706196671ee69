// Scalar operations with Direct3D 11's results. Where SPIR-V leaves a result undefined, such as an integer
// division by zero, the generated code handles that case itself, so every back end gives the same value.
#pragma once

#include "hlsl/semantic/tree.h"
#include "hlsl/spirv/module_builder.h"

namespace squall::hlsl {

constexpr Id get_spirv_type(ScalarKind kind) {
  if (kind == ScalarKind::kBool) return kBoolType;
  return is_floating(kind) ? kFloatType : kIntegerType;
}

constexpr std::string_view kDynamicResourceError =
    "the choice of a texture, sampler or buffer must be known at compile time";

// A resource component is not a SPIR-V value, but a handle from ResourceBindings. Its zero is "unassigned".
Id get_zero(ModuleBuilder& module, ScalarKind kind);

// kind is that of the operands. right is 0 for a unary operation.
Id emit_operation(ModuleBuilder& module, Operation operation, ScalarKind kind, Id left, Id right = 0);
Id emit_conversion(ModuleBuilder& module, ScalarKind from, ScalarKind to, Id value);
Id emit_bitcast(ModuleBuilder& module, ScalarKind from, ScalarKind to, Id value);
Id emit_select(ModuleBuilder& module, ScalarKind kind, Id condition, Id if_true, Id if_false);

}  // namespace squall::hlsl
