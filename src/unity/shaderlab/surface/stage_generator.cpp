#include "unity/shaderlab/surface/stage_generator.h"

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

#include "core/error.h"
#include "core/files.h"
#include "core/text.h"

namespace squall {
namespace {

// "uv2_BumpMap" is UV set 1 with the tiling of _BumpMap.
struct TextureCoordinateName {
  std::string stream;
  std::string texture;
};

std::optional<TextureCoordinateName> parse_texture_coordinate_name(const std::string& name) {
  for (const auto& [prefix, stream] : {std::pair<std::string, std::string>{"uv", "texcoord"},
                                       {"uv2", "texcoord1"},
                                       {"uv3", "texcoord2"},
                                       {"uv4", "texcoord3"}}) {
    if (name.starts_with(prefix + "_")) return {{stream, name.substr(prefix.size())}};
  }
  return std::nullopt;
}

class StageGenerator {
 public:
  StageGenerator(const SurfaceDirective& directive, const DeclarationIndex& declarations)
      : directive_(directive),
        declarations_(declarations),
        writes_normal_(declarations.writes_output_member(directive.surface_function, "Normal")) {}

  SurfaceStageCode generate() && {
    define_vertex_function();
    define_surface_function();
    define_lighting_function();
    define_tessellation();
    define_options();
    add_line("#include \"SquallSurfaceStages.cginc\"");
    return {writes_normal_ ? "#define SQUALL_WRITES_NORMAL 1\n" : "", std::move(code_)};
  }

 private:
  [[noreturn]] void throw_error(const std::string& message) const {
    fail("{}:{}: #pragma surface: {}", Path(directive_.file).filename().string(), directive_.line,
         escape_control_characters(message));
  }

  void add_line(const std::string& text) {
    code_ += fmt::format("\n#line {} \"{}\"\n{}\n", directive_.line, directive_.file, text);
  }

  void define_macro(const std::string& name, const std::string& value = "1") {
    add_line("#define SQUALL_" + name + " " + value);
  }

  void declare_uniform(const std::string& type, const std::string& name) {
    if (!declarations_.has_global(name) && uniforms_.insert(name).second) add_line(type + " " + name + ";");
  }

  const VariableDeclarations& get_parameters(const std::string& function,
                                             std::initializer_list<std::size_t> allowed_counts) const {
    const FunctionDefinition* definition = declarations_.find_function(function);
    if (definition == nullptr) throw_error("the function " + function + " is not defined");
    if (!std::ranges::contains(allowed_counts, definition->parameters.size())) {
      StringList counts;
      for (const std::size_t count : allowed_counts) counts.push_back(std::to_string(count));
      throw_error(fmt::format("{} has {}, but must have {}", function,
                              pluralize(definition->parameters.size(), "parameter"), join(counts, " or ")));
    }
    return definition->parameters;
  }

  const VariableDeclarations& get_members(const std::string& type) const {
    const VariableDeclarations* members = declarations_.find_struct(type);
    if (members == nullptr) throw_error("the struct " + type + " is not defined");
    return *members;
  }

  bool has_member(const std::string& type, const std::string& name) const {
    return std::ranges::contains(get_members(type), name, &VariableDeclaration::name);
  }

  // A custom vertex struct may lack a stream that the shader does not use.
  std::string get_stream(const std::string& name, const std::string& default_value) const {
    return has_member(vertex_type_, name) ? "v." + name : default_value;
  }

  void define_vertex_function() {
    std::string call;
    if (const std::string function = directive_.get_value("vertex"); !function.empty()) {
      const VariableDeclarations& parameters = get_parameters(function, {1, 2});
      vertex_type_ = parameters[0].type;
      has_custom_data_ = parameters.size() == 2;
      call = function + (has_custom_data_ ? "(v, custom)" : "(v)");
    } else if (const std::string tessellate = directive_.get_value("tessellate"); !tessellate.empty()) {
      if (const auto& corners = get_parameters(tessellate, {0, 3}); !corners.empty())
        vertex_type_ = corners[0].type;
    }
    define_macro("APPDATA", vertex_type_);
    define_macro("MODIFY_VERTEX", call);
    define_macro("NORMAL", get_stream("normal", "float3(0, 0, 1)"));
    define_macro("TANGENT", get_stream("tangent", "float4(1, 0, 0, 1)"));
  }

  // The value of a member of Input that is computed for each pixel, or an empty string.
  std::string get_pixel_expression(const VariableDeclaration& member) const {
    if (member.semantic == "VFACE") return "isFrontFace ? 1 : -1";
    if (member.semantic == "SV_ISFRONTFACE") return "isFrontFace";
    if (member.name == "worldPos") return "varyings.position";
    if (member.name == "lightDir") return "toLight";
    // A shader that writes the normal gets the world-space vectors from WorldNormalVector and
    // WorldReflectionVector.
    if (member.name == "worldNormal") return writes_normal_ ? "0" : "varyings.normal";
    if (member.name == "worldRefl" && writes_normal_) return "-toCamera";
    if (member.name == "viewDir") return writes_normal_ ? "mul(worldToTangent, toCamera)" : "toCamera";
    if (member.name.starts_with("internalSurfaceTtoW"))
      return fmt::format("transpose(worldToTangent)[{}]", member.name.back());
    return "";
  }

  // The value of a member of Input that is interpolated, or an empty string if it stays 0.
  std::string get_vertex_expression(const VariableDeclaration& member) {
    if (const auto name = parse_texture_coordinate_name(member.name);
        name && has_member(vertex_type_, name->stream)) {
      declare_uniform("float4", name->texture + "_ST");
      const std::string tiled = fmt::format("TRANSFORM_TEX(v.{}, {})", name->stream, name->texture);
      if (member.type.ends_with('3')) return fmt::format("float3({}, v.{}.z)", tiled, name->stream);
      return member.type.ends_with('4') ? fmt::format("float4({}, v.{}.zw)", tiled, name->stream) : tiled;
    }
    if (member.name == "screenPos") return "ComputeScreenPos(output.pos)";
    if (member.name == "worldRefl") return "reflect(-UnityWorldSpaceViewDir(output.position), output.normal)";
    const std::string custom_value = has_custom_data_ ? "custom." + member.name : "";
    return member.semantic == "COLOR" || member.semantic == "COLOR0" ? get_stream("color", custom_value)
                                                                     : custom_value;
  }

  void define_surface_function() {
    const VariableDeclarations& parameters = get_parameters(directive_.surface_function, {2});
    std::string varyings;
    std::string stores;
    std::string loads = has_member(parameters[1].type, "Occlusion") ? "surface.Occlusion = 1; " : "";
    for (const VariableDeclaration& member : get_members(parameters[0].type)) {
      if (const std::string pixel_value = get_pixel_expression(member); !pixel_value.empty()) {
        loads += fmt::format("input.{} = {}; ", member.name, pixel_value);
      } else if (const std::string vertex_value = get_vertex_expression(member); !vertex_value.empty()) {
        varyings += fmt::format("{0}{1} input_{2}{3} : INPUT_{2}_; ", member.modifiers, member.type,
                                member.name, member.array_size);
        stores += fmt::format("output.input_{} = {}; ", member.name, vertex_value);
        loads += fmt::format("input.{0} = varyings.input_{0}; ", member.name);
      }
    }
    define_macro("SURFACE", directive_.surface_function);
    define_macro("INPUT", parameters[0].type);
    define_macro("OUTPUT", parameters[1].type);
    define_macro("VARYINGS", varyings);
    define_macro("STORE_INPUT", stores);
    define_macro("LOAD_INPUT", loads);
  }

  void define_lighting_function() {
    const std::string function = "Lighting" + directive_.lighting_model;
    if (declarations_.find_function(function) == nullptr &&
        declarations_.find_function(function + "_Deferred") != nullptr)
      throw_error("the shader has only deferred lighting, which is not supported");
    const VariableDeclarations& parameters = get_parameters(function, {2, 3, 4});
    if (parameters.back().type != "UnityGI") {
      const bool takes_view = get_parameters(function, {3, 4}).size() == 4;
      define_macro("LIGHTING", function + (takes_view ? "(surface, toLight, toCamera, attenuation)"
                                                      : "(surface, toLight, attenuation)"));
      return;
    }
    get_parameters(function + "_GI", {3});
    define_macro("LIGHTING_TAKES_GI");
    define_macro("LIGHTING_GI", function + "_GI");
    define_macro("LIGHTING", function + (parameters.size() == 2 ? "(surface, lighting)"
                                                                : "(surface, toCamera, lighting)"));
  }

  void define_tessellation() {
    const std::string function = directive_.get_value("tessellate");
    if (function.empty()) return;
    std::string members;
    std::string interpolations;
    for (const VariableDeclaration& member : get_members(vertex_type_)) {
      members += fmt::format("{0} {1} : CONTROL_{1}_; ", member.type, member.name);
      interpolations += fmt::format("SQUALL_INTERPOLATE({}) ", member.name);
    }
    define_macro("TESSELLATE", function + (get_parameters(function, {0, 3}).empty() ? "()" : "(a, b, c)"));
    define_macro("CONTROL_POINT_MEMBERS", members);
    define_macro("INTERPOLATE_MEMBERS", interpolations);
  }

  void define_options() {
    for (const std::string option : {"alphatest", "tessphong"}) {
      const std::string uniform = directive_.get_value(option);
      if (uniform.empty()) continue;
      if (!parse_number<float>(uniform)) declare_uniform("half", uniform);
      define_macro(to_uppercase(option), uniform);
    }
    if (const std::string function = directive_.get_value("finalcolor"); !function.empty()) {
      get_parameters(function, {3});
      define_macro("FINALCOLOR", function);
    }
    for (const std::string option : {"keepalpha", "nofog", "halfasview", "interpolateview"}) {
      if (directive_.options.contains(option)) define_macro(to_uppercase(option));
    }
    using enum SurfaceDirective::Transparency;
    if (directive_.get_transparency() != kNone) define_macro("BLENDS");
    if (directive_.get_transparency() == kAdditiveDecal) define_macro("IS_ADDITIVE");
  }

  const SurfaceDirective& directive_;
  const DeclarationIndex& declarations_;
  bool writes_normal_;  // The surface function then works in tangent space.
  bool has_custom_data_ = false;
  std::string vertex_type_ = "appdata_full";
  std::set<std::string> uniforms_;
  std::string code_;
};

}  // namespace

SurfaceStageCode generate_surface_stages(const SurfaceDirective& directive,
                                         const DeclarationIndex& declarations) {
  return StageGenerator(directive, declarations).generate();
}

}  // namespace squall
