// The spellings of HLSL's built-in types. The parser needs them to tell a cast from an expression.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace squall::hlsl {

// In order of rank: an operation on two kinds has the later one. A literal adopts the other operand's
// precision.
enum class ScalarKind : std::uint8_t {
  kBool,
  kLiteralInt,
  kMin12Int,
  kMin16Int,
  kMin16Uint,
  kInt,
  kUint,
  kLiteralFloat,
  kMin10Float,
  kMin16Float,
  kHalf,
  kFloat,
  kDouble,
  kResource,  // Not a number: the one component of a texture, sampler or buffer.
};

enum class ResourceKind : std::uint8_t {
  kSampler,
  kComparisonSampler,
  kCombinedSampler,  // Direct3D 9's sampler2D and its siblings.
  kTexture,
  kStructuredBuffer,
  kByteAddressBuffer,
  kPatch,        // The control points of a hull or domain stage.
  kStream,       // The output of a geometry stage.
  kUnsupported,  // May be declared, but not used.
};

enum class TextureDimension : std::uint8_t { kNone, k1D, k2D, k3D, kCube };

struct NumericTypeName {
  ScalarKind scalar = ScalarKind::kFloat;
  int row_count = 0;     // 0 unless it is a matrix.
  int column_count = 0;  // 0 for a scalar.
};

struct ResourceTypeName {
  std::string_view name;
  ResourceKind kind = ResourceKind::kUnsupported;
  TextureDimension dimension = TextureDimension::kNone;
  bool is_array = false;
};

// Accepts names such as int, half3 and float4x4, and also vector and matrix, which are float4 and float4x4.
std::optional<NumericTypeName> parse_numeric_type_name(std::string_view name);

const ResourceTypeName* find_resource_type_name(std::string_view name);

std::string_view get_scalar_name(ScalarKind kind);

}  // namespace squall::hlsl
