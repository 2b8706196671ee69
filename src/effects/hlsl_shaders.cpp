#include "effects/hlsl_shaders.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <regex>

#include "effects/catalog.h"
#include "unity/shaderlab/pass_state.h"

namespace squall {
namespace {

std::string indent_lines(const std::string& text, int depth) {
  std::string result;
  for (const std::string& line : split(text, '\n'))
    result += line.empty() ? "\n" : std::string(4L * depth, ' ') + line + "\n";
  return result.substr(0, result.find_last_not_of('\n') + 1);
}

// Converts a key to an inspector label: "_FoamMinDepth" to "Foam Min Depth", "foam_style" to "Foam Style".
std::string format_label(const std::string& key) {
  return std::regex_replace(to_pascal_case(key == to_uppercase(key) ? to_lowercase(key) : key),
                            std::regex("([a-z])([A-Z0-9])"), "$1 $2");
}

// The properties that are computed from the parameters of an effect, and their ShaderLab types.
constexpr std::pair<const char*, std::string_view> kDerivedProperties[] = {
    {"_Cutoff", "Float"},       {"_FlipbookTexture", "2D"},     {"_FlipbookColumns", "Float"},
    {"_FlipbookRows", "Float"}, {"_FlipbookDuration", "Float"}, {"_FlipbookCurrent", "2D"},
    {"_FlipbookNext", "2D"},    {"_FlipbookBlend", "Float"},    {"_Lanes", "Float"},
    {"_WaterHeight", "Float"},  {"_WaterExtent", "Vector"},     {"_WaveTable", "2D"},
    {"_WaveCount", "Float"},    {"_RippleCount", "Float"},      {"_WakeCount", "Float"}};

// Builds the Properties block, the UnityPerMaterial buffer and the keyword pragmas for the parameters that
// `code` references.
class DeclarationBuilder {
 public:
  explicit DeclarationBuilder(std::string code) : code_(std::move(code)) {}

  void add(const ParameterSchema& schema, const Properties& defaults) {
    for (const Parameter& parameter : schema.parameters()) {
      const std::string name = get_property_name(parameter.name);
      if (!declared_names_.insert(name).second) continue;
      if (parameter.default_value && parameter.default_value->is_null())
        add_toggle(get_presence_toggle_name(parameter.name), false);
      const float number = defaults.number(name).value_or(0);
      if (parameter.type == ParameterType::kBool) {
        add_toggle(name, number != 0);
      } else if (parameter.type == ParameterType::kEnum) {
        add_keyword_enum(name, parameter.constraints.choices, number);
      } else if (is_referenced(name)) {
        add_value(parameter, name, defaults);
      }
    }
  }

  void add_derived_properties() {
    add_toggle("_UseWaveTable", false);
    for (const auto& [name, type] : kDerivedProperties) {
      if (is_referenced(name) && declared_names_.insert(name).second) add_property(name, type, Vec4(0));
    }
  }

  // Adds a toggle for each shader feature that `body` declares itself.
  void add_body_keywords(const std::string& body) {
    const std::regex pattern(R"(#pragma shader_feature_local (\w+)\n)");
    for (auto found = std::sregex_iterator(body.begin(), body.end(), pattern);
         found != std::sregex_iterator(); ++found) {
      const std::string name = to_pascal_case(to_lowercase(found->str(1)));
      properties +=
          fmt::format("[Toggle({})] _With{} (\"{}\", Float) = 0\n", found->str(1), name, format_label(name));
    }
  }

  void add_state(const RenderState& state) {
    Properties values;
    set_state_properties(state, values);
    properties += "[Header(Render state)]\n";
    for (const auto& [name, value] : values.values) {
      const char* enum_type = name.starts_with("_BlendOp") ? "BlendOp"
                              : name.contains("Blend")     ? "BlendMode"
                              : name == "_Cull"            ? "CullMode"
                              : name == "_ZTest"           ? "CompareFunction"
                                                           : nullptr;
      if (enum_type != nullptr) properties += fmt::format("[Enum(UnityEngine.Rendering.{})] ", enum_type);
      properties += fmt::format("{} (\"{}\", Float) = {}\n", name, format_label(name), *values.number(name));
    }
    uniforms += "float _DstBlend;\nfloat _BlendOp;\n";
  }

  std::string properties;
  std::string uniforms;  // The members of UnityPerMaterial.
  std::string pragmas;

 private:
  bool is_referenced(const std::string& name) const {
    return find_identifier(code_, name) != std::string::npos;
  }

  void add_toggle(const std::string& name, bool is_enabled) {
    const std::string keyword = name.starts_with('_') ? to_uppercase(name) + "_ON" : name;
    if (!is_referenced(keyword)) return;
    properties += fmt::format("[Toggle({})] {} (\"{}\", Float) = {}\n", keyword, name, format_label(name),
                              is_enabled ? 1 : 0);
    pragmas += "#pragma shader_feature_local " + keyword + "\n";
  }

  void add_keyword_enum(const std::string& name, const StringList& choices, float default_index) {
    StringList keywords;
    StringList labels;
    for (const std::string& choice : choices) {
      keywords.push_back(to_uppercase(join({name, choice}, "_")));
      labels.push_back(to_pascal_case(choice));
    }
    if (std::ranges::none_of(keywords, [&](const std::string& keyword) { return is_referenced(keyword); }))
      return;
    properties += fmt::format("[KeywordEnum({})] {} (\"{}\", Float) = {}\n", join(labels, ", "), name,
                              format_label(name), default_index);
    pragmas += "#pragma shader_feature_local " + join(keywords, " ") + "\n";
  }

  void add_value(const Parameter& parameter, const std::string& name, const Properties& defaults) {
    if (parameter.type == ParameterType::kColor)
      return add_property(name, "Color", std::get<Properties::Numbers>(defaults.values.at(name))[0]);
    if (parameter.type == ParameterType::kTexture || parameter.type == ParameterType::kRamp)
      return add_property(name, "2D", {});
    if (parameter.type == ParameterType::kCubeMap) return add_property(name, "Cube", {});
    // SquallCapture.cs uses the name of each Range property as a scene key.
    const Range& range = parameter.constraints.recommended_range;
    const bool is_range = range.is_bounded() && name == parameter.name;
    add_property(name, is_range ? fmt::format("Range({}, {})", range.min, range.max) : "Float",
                 Vec4(defaults.number(name).value_or(0)));
  }

  void add_property(const std::string& name, std::string_view type, Vec4 value) {
    properties += fmt::format("{} (\"{}\", {}) = ", name, format_label(name), type);
    if (type == "Cube") {
      properties += "\"\" {}\n";
    } else if (type == "2D") {
      properties += "\"white\" {}\n";
      uniforms += fmt::format("float4 {0}_ST;\nfloat4 {0}_TexelSize;\n", name);
    } else if (type == "Color" || type == "Vector") {
      properties += fmt::format("({}, {}, {}, {})\n", value.x, value.y, value.z, value.w);
      uniforms += "float4 " + name + ";\n";
    } else {
      properties += fmt::format("{}\n", value.x);
      uniforms += "float " + name + ";\n";
    }
  }

  std::string code_;
  std::set<std::string> declared_names_;
};

std::string generate_passes(const std::string& body, const DeclarationBuilder& declarations,
                            bool is_forward_base) {
  const std::regex entry_point_pattern(R"(float4 (\w+)Fragment\()");
  std::string passes;
  for (auto found = std::sregex_iterator(body.begin(), body.end(), entry_point_pattern);
       found != std::sregex_iterator(); ++found) {
    passes += fmt::format(
        "\nPass\n{{\n    Name \"{0}\"\n{1}    HLSLPROGRAM\n    #pragma vertex {2}\n    #pragma fragment "
        "{0}Fragment\n{3}    ENDHLSL\n}}\n",
        found->str(1), is_forward_base ? "    Tags { \"LightMode\" = \"ForwardBase\" }\n" : "",
        find_identifier(body, "Vertex") == std::string::npos ? "ScreenVertex" : "Vertex",
        declarations.pragmas.empty() ? "" : indent_lines(declarations.pragmas, 1) + "\n");
  }
  return passes;
}

// The passes of Prepasses.hlsl.
std::string generate_prepasses(const DeclarationBuilder& declarations, RenderPipeline pipeline) {
  std::string passes;
  for (const std::string_view light_mode : {"ShadowCaster", "DepthOnly", "DepthNormals"}) {
    if (pipeline == RenderPipeline::kBuiltin && light_mode != "ShadowCaster") break;
    passes += fmt::format(R"(
Pass
{{
    Name "{0}"
    Tags {{ "LightMode" = "{0}" }}
    Blend Off
    ZWrite On
    ZTest LEqual
    ColorMask {1}
    HLSLPROGRAM
    #pragma vertex {2}
    #pragma fragment WriteNormal
{3}
    ENDHLSL
}}
)",
                          light_mode, light_mode == "DepthNormals" ? "RGBA" : "0",
                          light_mode == "ShadowCaster" ? "TransformForShadow" : "TransformForCamera",
                          indent_lines(declarations.pragmas, 1));
  }
  return passes;
}

std::string format_queue(int queue) {
  const auto [name, base] = queue >= queue::kOverlay     ? std::pair("Overlay", queue::kOverlay)
                            : queue > queue::kLastOpaque ? std::pair("Transparent", queue::kTransparent)
                                                         : std::pair("Geometry", queue::kGeometry);
  return queue == base ? name : fmt::format("{}{:+}", name, queue - base);
}

}  // namespace

const SourceFiles& get_effect_files() {
  static const SourceFiles kFiles{
#include "effect_files.inc"
  };
  return kFiles;
}

StringList find_effect_includes(const std::string& source) {
  StringList names;
  for (const auto& [name, text] : get_effect_files()) {
    if (source.contains("#include \"" + name + "\"")) names.push_back(name);
  }
  return names;
}

std::string generate_effect_shader(const EffectType* type, RenderPipeline pipeline) {
  const bool is_urp = pipeline == RenderPipeline::kUrp;
  const std::string name = type != nullptr ? type->name : "screen";
  const bool is_particles = !get_effect_files().contains(name + ".hlsl");
  const std::string& body = get_effect_files().at(is_particles ? "unlit.hlsl" : name + ".hlsl");
  std::string code = body;
  for (const std::string& include : find_effect_includes(body)) code += get_effect_files().at(include);

  DeclarationBuilder declarations(code);
  Placement placement;
  if (!is_urp && body.contains("DECLARE_SOURCE")) {
    declarations.properties = "[HideInInspector] _MainTex (\"Source\", 2D) = \"white\" {}\n";
  }
  static AssetCache assets;
  if (type != nullptr) {
    // A shader that evaluates the waves also needs the properties of the water effect.
    for (const EffectType* source_type :
         {type, code.contains("EvaluateWaves(") ? get_effect_catalog().find_by_name("water") : type}) {
      Properties defaults;
      source_type->bind_properties(*source_type->create_default(assets, ColorSpace::kGamma), defaults);
      declarations.add(*source_type->schema, defaults);
    }
    declarations.add_derived_properties();
    placement = type->create_default(assets)->get_placement();
  }
  declarations.add_body_keywords(body);
  declarations.add_state(placement.state);

  const bool has_vertex_shader = find_identifier(body, "Vertex") != std::string::npos;
  if (has_vertex_shader) declarations.pragmas += "#pragma multi_compile_instancing\n";
  const bool has_prepasses = !is_particles && body.contains("Prepasses.hlsl");
  const bool needs_grab_pass = !is_urp && find_identifier(body, "_CameraOpaqueTexture") != std::string::npos;
  std::string passes = generate_passes(body, declarations, !is_urp && has_vertex_shader);
  if (has_prepasses) passes += generate_prepasses(declarations, pipeline);
  return fmt::format(
      R"(// {summary}
Shader "Squall/{label}"
{{
    Properties
    {{
{properties}
    }}

    HLSLINCLUDE
    #pragma target 3.5
{defines}    #include "{pipeline_include}"

    // The SRP Batcher requires the same buffer in every pass and variant.
    CBUFFER_START(UnityPerMaterial)
{uniforms}
    CBUFFER_END

    #include "Squall.hlsl"

{body}
    ENDHLSL

    SubShader
    {{
        Tags {{ "Queue" = "{queue}" {render_type}{urp}"SquallTwin" = "{name}" }}
{state}
{grab}{passes}
    }}
}}
)",
      fmt::arg("summary", type != nullptr ? type->summary : ""), fmt::arg("label", format_label(name)),
      fmt::arg("name", name), fmt::arg("properties", indent_lines(declarations.properties, 2)),
      fmt::arg("defines", std::string(is_urp ? "    #define SQUALL_URP\n" : "") +
                              (is_particles ? "    #define SQUALL_PARTICLES\n" : "")),
      fmt::arg(
          "pipeline_include",
          is_urp ? "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl" : "UnityCG.cginc"),
      fmt::arg("uniforms", indent_lines(declarations.uniforms, 2)),
      fmt::arg("render_type", has_prepasses ? R"("RenderType" = "Opaque" )" : ""),
      fmt::arg("body", indent_lines(body, 1)), fmt::arg("queue", format_queue(placement.queue)),
      fmt::arg("urp", is_urp ? R"("RenderPipeline" = "UniversalPipeline" )" : ""),
      fmt::arg("state", indent_lines(kStateFromProperties, 2)),
      fmt::arg("grab", needs_grab_pass ? "\n        GrabPass { \"_CameraOpaqueTexture\" }\n" : ""),
      fmt::arg("passes", indent_lines(passes, 2)));
}

const ShaderLab& get_effect_shader(const std::string& name, RenderPipeline pipeline) {
  static std::mutex mutex;
  static std::map<std::pair<std::string, RenderPipeline>, ShaderLab> shaders;
  const std::scoped_lock lock(mutex);
  if (const auto found = shaders.find({name, pipeline}); found != shaders.end()) return found->second;

  const std::string source = generate_effect_shader(get_effect_catalog().find_by_name(name), pipeline);
  ShaderLab shader = ShaderLab::parse(source, to_pascal_case(name) + ".shader");
  for (const std::string& include : find_effect_includes(source))
    shader.includes[include] = get_effect_files().at(include);
  return shaders.emplace(std::pair(name, pipeline), std::move(shader)).first->second;
}

}  // namespace squall
