// A schema declares each key of a record once: its name, field, default, description and constraints.
// Parsing, error messages, golden records and the reference pages are derived from it.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "config/property_binding.h"

namespace squall {

class ParameterSchema;

using TextureVisitor = std::function<void(TextureBinding&)>;

struct Parameter {
  std::string name;
  ParameterType type = ParameterType::kObject;
  ParameterType element_type = type;  // Differs from `type` only for a list.
  std::string type_name;
  std::shared_ptr<const Json> default_value;  // Null if the key is required.
  std::string help;
  Constraints constraints;
  const ParameterSchema* members = nullptr;  // The nested schema of a record or a list of records.
  std::function<void(void* record, const Node&, const ParseContext&, const Constraints&)> read;
  std::function<void(const void* record, Properties&)> bind_properties;
  std::function<void(void* record, const TextureVisitor&)> visit_textures;
};

// The `default_json` of a parameter that has no default.
constexpr const char* kRequired = nullptr;

class ParameterSchema {
 public:
  // `key_description` completes the error for an unrecognized key: "unknown KEY_DESCRIPTION".
  explicit ParameterSchema(std::string key_description) : key_description_(std::move(key_description)) {}

  const std::vector<Parameter>& parameters() const { return parameters_; }
  StringList names() const;

 protected:
  void append(Parameter parameter, const char* default_json);
  void read_fields(void* record, const Node& node, const ParseContext& parse_context) const;
  void check_keys(const Node& node, const StringList& other_keys) const;

  std::vector<Parameter> parameters_;

 private:
  std::string key_description_;
};

template <class T>
concept HasSchema = requires { T::get_schema(); };

template <HasSchema T>
void read_value(T& value, const Node& node, const ParseContext& parse_context, const Constraints& /*rules*/) {
  T::get_schema().read(value, node, parse_context);
}

template <class T>
void read_value(std::vector<T>& value, const Node& node, const ParseContext& parse_context,
                const Constraints& constraints) {
  const std::vector<Node> items = node.items();
  if (items.empty()) parse_context.record_value(node, "[]");
  value.resize(items.size());
  for (std::size_t i = 0; i < items.size(); ++i) read_value(value[i], items[i], parse_context, constraints);
}

template <class T>
void read_value(std::optional<T>& value, const Node& node, const ParseContext& parse_context,
                const Constraints& constraints) {
  if (!node.is_null()) read_value(value.emplace(), node, parse_context, constraints);
}

// Calls `visit` for each 2D texture in `value`.
template <class T>
void visit_textures(T& value, const TextureVisitor& visit) {
  if constexpr (std::is_same_v<T, TextureBinding>) {
    visit(value);
  } else if constexpr (get_parameter_type<T>() == ParameterType::kRamp) {
    visit(value.texture);
  } else if constexpr (requires { value.has_value(); }) {
    if (value) visit_textures(*value, visit);
  } else if constexpr (HasSchema<T>) {
    for (const Parameter& parameter : T::get_schema().parameters()) parameter.visit_textures(&value, visit);
  }
}

template <class Record>
class SchemaOf : public ParameterSchema {
 public:
  using ParameterSchema::ParameterSchema;

  // `default_json` is parsed like a user's value.
  template <class T, class Owner>
  SchemaOf& add(const char* name, T Owner::* field, const char* default_json, const char* help,
                Constraints constraints = {}) {
    Parameter parameter{.name = name, .help = help, .constraints = std::move(constraints)};
    describe_type(parameter, static_cast<T*>(nullptr));
    parameter.read = [field](void* record, const Node& node, const ParseContext& parse_context,
                             const Constraints& field_constraints) {
      read_value(static_cast<Record*>(record)->*field, node, parse_context, field_constraints);
    };
    parameter.bind_properties = [field, name](const void* record, Properties& properties) {
      squall::bind_properties(static_cast<const Record*>(record)->*field, name, properties);
    };
    parameter.visit_textures = [field](void* record, const TextureVisitor& visit) {
      squall::visit_textures(static_cast<Record*>(record)->*field, visit);
    };
    append(std::move(parameter), default_json);
    return *this;
  }

  // Adds the parameters of `field`'s schema to this one, without nesting.
  template <HasSchema Part>
  SchemaOf& include(Part Record::* field) {
    for (Parameter parameter : Part::get_schema().parameters()) {
      parameter.read = [field, read = parameter.read](void* record, const Node& node,
                                                      const ParseContext& parse_context,
                                                      const Constraints& field_constraints) {
        read(&(static_cast<Record*>(record)->*field), node, parse_context, field_constraints);
      };
      parameter.bind_properties = [field, bind_properties = parameter.bind_properties](
                                      const void* record, Properties& properties) {
        bind_properties(&(static_cast<const Record*>(record)->*field), properties);
      };
      parameter.visit_textures = [field, visit_part = parameter.visit_textures](void* record,
                                                                                const TextureVisitor& visit) {
        visit_part(&(static_cast<Record*>(record)->*field), visit);
      };
      parameters_.push_back(std::move(parameter));
    }
    return *this;
  }

  // `other_keys` are also allowed in `node`; the caller reads them.
  void read(Record& record, const Node& node, const ParseContext& parse_context,
            const StringList& other_keys = {}) const {
    check_keys(node, other_keys);
    read_fields(&record, node, parse_context);
    // Checks constraints between parameters, such as near < far.
    if constexpr (requires { record.check(node); }) record.check(node);
  }

  void bind_properties(const Record& record, Properties& properties) const {
    for (const Parameter& parameter : parameters_) parameter.bind_properties(&record, properties);
  }

 private:
  template <class T>
  static void describe_type(Parameter& parameter, T* /*tag*/) {
    parameter.type = parameter.element_type = get_parameter_type<T>();
    parameter.type_name = get_type_name<T>();
    if constexpr (HasSchema<T>) parameter.members = &T::get_schema();
  }
  template <class T>
  static void describe_type(Parameter& parameter, std::optional<T>* /*tag*/) {
    describe_type(parameter, static_cast<T*>(nullptr));
  }
  template <class T>
  static void describe_type(Parameter& parameter, std::vector<T>* /*tag*/) {
    describe_type(parameter, static_cast<T*>(nullptr));
    parameter.type = ParameterType::kList;
    parameter.type_name.insert(0, "list of ");
  }
};

// The keys of a texture object other than "file".
const ParameterSchema& get_texture_schema();

// Reading a record from it gives the defaults.
const Json& get_empty_object();

}  // namespace squall
