// Where variables live, and how their components are addressed, loaded and stored.
#pragma once

#include <memory>

#include "hlsl/spirv/resource_bindings.h"

namespace squall::hlsl {

// One scalar, or resource handle, for each component of a type.
using Value = std::vector<Id>;

struct Storage {
  enum class Kind {
    kValue,    // Immutable, and without memory.
    kScalars,  // A variable for each component.
    kArrays,   // An array for each SPIR-V type, each with an element for every component, for dynamic
               // indexing.
    kUniform,
    kBuffer,  // One element of a structured buffer.
  };

  Kind kind = Kind::kValue;
  const Type* type = nullptr;
  // All components of kValue, the last known ones of kScalars, and the resource handles of any kind.
  Value values;
  // For each component, the block in which `values` was set. In any other block it must be loaded.
  std::vector<Id> value_blocks;
  std::vector<Id> variables;
  spv::StorageClass storage_class = spv::StorageClassFunction;
  std::vector<std::uint32_t> addresses;  // In words, for each component of kUniform and kBuffer.
  UniformLayout* uniform_layout = nullptr;
};

// Some components of a Storage, seen as a value of `type`.
struct Reference {
  // A dynamic index into a vector has one alternative for each possible value. If no condition holds, the
  // index is out of range: a load gives zero and a store does nothing.
  struct Alternative {
    Id condition = 0;
    std::vector<std::uint32_t> components;
  };

  std::shared_ptr<Storage> storage;
  const Type* type = nullptr;
  std::vector<Alternative> alternatives;
  Id dynamic_offset = 0;       // Added to each component's address. Never out of range.
  bool is_stored_type = true;  // False once a cast has rearranged or converted the components.
};

class Memory {
 public:
  Memory(ModuleBuilder& module, ResourceBindings& bindings) : module_(module), bindings_(bindings) {}

  Value get_zeros(const Type& type);

  Reference make_constant(const Type& type, Value value);
  // The variable is uninitialized.
  Reference make_variable(const Type& type);
  Reference make_uniform(const Variable& variable);
  Reference make_buffer_element(const Type& buffer_type, std::uint32_t handle, Id index);
  Id emit_buffer_length(const Type& buffer_type, std::uint32_t handle);

  static Reference select_components(Reference base, const Type& type,
                                     std::span<const std::uint32_t> components);
  Reference select_element(Reference base, const Type& element, Id index);

  Value load(const Reference& reference);
  void store(const Reference& reference, const Value& value);
  void store_zeros(const Reference& variable);

 private:
  Reference make_reference(Storage storage);
  Reference make_addressable(const Reference& constant);
  Id emit_pointer(const Reference& reference, std::uint32_t component);
  Id load_component(const Reference& reference, std::uint32_t component);
  void store_component(const Reference& reference, std::uint32_t component, Id value);

  ModuleBuilder& module_;
  ResourceBindings& bindings_;
  std::map<Id, Id> lookup_tables_;  // The variable for each constant array.
};

}  // namespace squall::hlsl
