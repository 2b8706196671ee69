#include "unity/shader_graph/target.h"

#include <algorithm>

#include "core/error.h"
#include "core/text.h"
#include "unity/shaderlab/subshader_selection.h"

namespace squall::shader_graph {
namespace {

using enum Target::Kind;
using enum Target::BlendMode;

// Unity's BlendMode enum.
constexpr int kZero = 0;
constexpr int kOne = 1;
constexpr int kDstColor = 2;
constexpr int kSrcAlpha = 5;
constexpr int kOneMinusSrcAlpha = 10;

constexpr int kCullOff = 0;
constexpr int kCullBack = 2;
constexpr int kCompareFunctionCount = 9;
constexpr int kAlwaysPasses = 8;

struct TargetType {
  std::string_view name;
  Target::Kind kind;
  RenderPipeline pipeline = RenderPipeline::kUrp;
};

// In order of preference.
constexpr TargetType kTargetTypes[] = {{"UniversalLitSubTarget", kLit},
                                       {"UniversalUnlitSubTarget", kUnlit},
                                       {"UniversalSpriteLitSubTarget", kSprite},
                                       {"UniversalSpriteCustomLitSubTarget", kSprite},
                                       {"UniversalSpriteUnlitSubTarget", kSprite},
                                       {"UniversalFullscreenSubTarget", kFullscreen},
                                       {"BuiltInLitSubTarget", kLit, RenderPipeline::kBuiltin},
                                       {"BuiltInUnlitSubTarget", kUnlit, RenderPipeline::kBuiltin}};

constexpr TargetType kMasterNodeTypes[] = {{"PBRMaster", kLit},
                                           {"UnlitMaster", kUnlit},
                                           {"SpriteLitMaster", kSprite},
                                           {"SpriteUnlitMaster", kSprite}};

// `is_scaled_by_alpha` is false if the shader's color is not to be multiplied by its alpha.
std::array<int, 4> get_blend_factors(Target::BlendMode mode, bool is_scaled_by_alpha) {
  const int source = is_scaled_by_alpha && mode != kPremultiply ? kSrcAlpha : kOne;
  if (mode == kMultiply) return {kDstColor, kZero, kZero, kOne};
  if (mode == kAdditive) return {source, kOne, kOne, kOne};
  return {source, kOneMinusSrcAlpha, kOne, kOneMinusSrcAlpha};
}

// Reads the options that a target shares with a master node. `lit_fields` has those of the Lit subtarget.
void read_surface_options(const SerializedObject& fields, const SerializedObject& lit_fields,
                          const EngineSettings& engine, Target& target) {
  const bool is_sprite = target.kind == kSprite;
  target.is_transparent = is_sprite || fields.get_boolean("m_SurfaceType");
  target.blend_mode = static_cast<Target::BlendMode>(fields.get_enum("m_AlphaMode", 4));
  target.clips_alpha = fields.get_boolean("m_AlphaClip");
  target.writes_depth =
      std::array{!target.is_transparent, true, false}[fields.get_enum("m_ZWriteControl", 3)];
  target.depth_test = fields.get_enum("m_ZTestMode", kCompareFunctionCount, target.depth_test);
  target.cull_mode =
      is_sprite ? kCullOff
                : fields.get_enum("m_RenderFace", 3, fields.get_boolean("m_TwoSided") ? kCullOff : kCullBack);
  target.casts_shadows = !is_sprite && fields.get_boolean("m_CastShadows", true);
  target.receives_shadows = fields.get_boolean("m_ReceiveShadows", true);
  target.allows_material_override = !is_sprite && fields.get_boolean("m_AllowMaterialOverride");
  target.has_color_tint = !fields.get_boolean("m_DisableTint");

  const bool is_urp_lit = target.kind == kLit && target.pipeline == RenderPipeline::kUrp;
  const char* workflow_key = lit_fields.contains("m_Model") ? "m_Model" : "m_WorkflowMode";
  target.uses_specular_workflow = is_urp_lit && !lit_fields.get_boolean(workflow_key, true);
  target.has_clear_coat = lit_fields.get_boolean("m_ClearCoat");
  target.normal_space = static_cast<Target::NormalSpace>(lit_fields.get_enum("m_NormalDropOffSpace", 3));
  if (!target.is_transparent) return;

  // Since Unity 2022, Premultiply means that the graph has multiplied, and Preserve Specular is an option.
  const bool has_preserve_option = is_urp_lit && lit_fields.get_integer("m_SGVersion") > 0;
  const bool is_graph_premultiplied = is_sprite || (target.pipeline == RenderPipeline::kUrp && !is_urp_lit &&
                                                    engine.unity_version[0] >= 2022);
  target.premultiplies_alpha = has_preserve_option
                                   ? (target.blend_mode == kAlpha || target.blend_mode == kAdditive) &&
                                         lit_fields.get_boolean("m_BlendModePreserveSpecular", true)
                                   : target.blend_mode == kPremultiply && !is_graph_premultiplied;
  const bool ignores_alpha = target.blend_mode == kAdditive && engine.unity_version < Version{2020, 2, 0};
  target.blend_factors = get_blend_factors(target.blend_mode, !target.premultiplies_alpha && !ignores_alpha);
}

void read_fullscreen_options(const SerializedObject& fields, Target& target) {
  if (fields.get_boolean("m_DepthWrite") || fields.get_boolean("m_EnableStencil"))
    fields.throw_error("the Depth Write and Stencil options of a Fullscreen graph are not supported");
  if (fields.get_boolean("m_AllowMaterialOverride"))
    target.warnings.emplace_back("the render state is the graph's; a material's overrides are not applied");
  target.cull_mode = kCullOff;
  target.writes_depth = false;
  target.depth_test = fields.get_enum("m_DepthTestMode", kCompareFunctionCount, kAlwaysPasses);
  constexpr int kCustom = 5;
  const int mode = fields.get_enum("m_BlendMode", kCustom + 1);
  if (mode == kCustom) {
    constexpr int kFactorCount = 11;
    constexpr int kOperationCount = 5;
    target.blend_factors = {fields.get_enum("m_SrcColorBlendMode", kFactorCount),
                            fields.get_enum("m_DstColorBlendMode", kFactorCount),
                            fields.get_enum("m_SrcAlphaBlendMode", kFactorCount),
                            fields.get_enum("m_DstAlphaBlendMode", kFactorCount)};
    target.blend_operations = {fields.get_enum("m_ColorBlendOperation", kOperationCount),
                               fields.get_enum("m_AlphaBlendOperation", kOperationCount)};
  } else if (mode != 0) {
    target.blend_factors = get_blend_factors(static_cast<Target::BlendMode>(mode - 1), true);
  }
}

struct BlockType {
  std::string_view descriptor;
  std::string_view member;
  ValueType type;
  int master_slot_id;
  bool is_active;
};

// A block that the options do not use is not translated, so it may depend on another pipeline's nodes.
std::vector<BlockType> list_block_types(const Target& target) {
  using enum ValueType;
  const bool is_mesh = target.kind != kFullscreen;
  const bool is_lit = target.kind == kLit;
  const bool is_overridable = target.allows_material_override;
  const bool clips_alpha = target.clips_alpha || is_overridable;
  const auto has_normal_in = [&](Target::NormalSpace space) {
    return is_lit && target.normal_space == space;
  };
  constexpr int kNoSlot = -1;
  return {{"VertexDescription.Position", "Position", kFloat3, 9, is_mesh},
          {"VertexDescription.Normal", "Normal", kFloat3, 10, is_mesh},
          {"VertexDescription.Tangent", "Tangent", kFloat3, 11, is_mesh},
          {"SurfaceDescription.BaseColor", "BaseColor", kFloat3, target.kind == kSprite ? kNoSlot : 0, true},
          {"SurfaceDescription.SpriteColor", "SpriteColor", kFloat4, 0, target.kind == kSprite},
          {"SurfaceDescription.NormalTS", "Normal", kFloat3, 1, has_normal_in(Target::NormalSpace::kTangent)},
          {"SurfaceDescription.NormalOS", "Normal", kFloat3, 1, has_normal_in(Target::NormalSpace::kObject)},
          {"SurfaceDescription.NormalWS", "Normal", kFloat3, 1, has_normal_in(Target::NormalSpace::kWorld)},
          {"SurfaceDescription.Metallic", "Metallic", kFloat, 2,
           is_lit && (!target.uses_specular_workflow || is_overridable)},
          {"SurfaceDescription.Specular", "Specular", kFloat3, 3,
           is_lit && (target.uses_specular_workflow || is_overridable)},
          {"SurfaceDescription.Emission", "Emission", kFloat3, 4, is_lit},
          {"SurfaceDescription.Smoothness", "Smoothness", kFloat, 5, is_lit},
          {"SurfaceDescription.Occlusion", "Occlusion", kFloat, 6, is_lit},
          {"SurfaceDescription.Alpha", "Alpha", kFloat, 7, target.is_transparent || clips_alpha || !is_mesh},
          {"SurfaceDescription.AlphaClipThreshold", "AlphaClipThreshold", kFloat, 8, clips_alpha},
          {"SurfaceDescription.CoatMask", "CoatMask", kFloat, kNoSlot, target.has_clear_coat},
          {"SurfaceDescription.CoatSmoothness", "CoatSmoothness", kFloat, kNoSlot, target.has_clear_coat}};
}

void add_block(const Graph& graph, const BlockType& type, SlotReference slot, Target& target) {
  const GraphNode& node = graph.nodes[slot.node_index];
  const bool is_vertex = type.descriptor.starts_with("Vertex");
  // Without an edge, a position, normal or tangent is the mesh's own.
  const bool has_value = !is_vertex && type.member != "Normal" && node.slots.contains(slot.slot_id);
  if (type.is_active && (has_value || node.sources.contains(slot.slot_id)))
    (is_vertex ? target.vertex_blocks : target.surface_blocks)
        .push_back({slot, std::string(type.member), type.type});
}

// The descriptor of a custom interpolator is "VertexDescription.NAME#SIZE".
void add_interpolator(const GraphNode& node, std::size_t node_index, std::string_view descriptor,
                      Target& target) {
  constexpr std::size_t kMaxInterpolators = 16;
  const std::size_t start = descriptor.find('.') + 1;
  const std::size_t index = target.interpolator_indices.size();
  if (!target.interpolator_indices.emplace(descriptor.substr(start, descriptor.find('#') - start), index)
           .second)
    return;
  if (index == kMaxInterpolators)
    node.throw_error(
        fmt::format("there are too many custom interpolators; the limit is {}", kMaxInterpolators));
  target.vertex_blocks.push_back(
      {{node_index, 0}, fmt::format("Interpolators[{}]", index), ValueType::kFloat4});
}

void read_master_stack(const Graph& graph, Target& target) {
  // Sorted, because the order of the file's nodes has no meaning.
  std::map<std::string, std::size_t, std::less<>> node_indices;
  for (std::size_t index = 0; index < graph.nodes.size(); ++index) {
    if (graph.nodes[index].type == "Block")
      node_indices.emplace(graph.nodes[index].fields.get_string("m_SerializedDescriptor"), index);
  }
  for (const BlockType& type : list_block_types(target)) {
    if (const auto found = node_indices.find(type.descriptor); found != node_indices.end())
      add_block(graph, type, {found->second, 0}, target);
  }
  for (const auto& [descriptor, index] : node_indices) {
    if (descriptor.contains('#') && target.kind != kFullscreen)
      add_interpolator(graph.nodes[index], index, descriptor, target);
  }
}

void warn_about_sprite_lights(std::string_view type_name, Target& target) {
  if (target.kind == kSprite && type_name.contains("Lit"))
    target.warnings.emplace_back("2D lights are not drawn, so the lit sprite is unlit");
}

Target read_master_node(const Graph& graph, const EngineSettings& engine) {
  const GraphNode& node = graph.nodes[*graph.output_index];
  if (node.type == "SubGraphOutput") node.throw_error("this is a subgraph; use a graph that contains it");
  const auto* type = std::ranges::find(kMasterNodeTypes, node.type, &TargetType::name);
  if (type == std::end(kMasterNodeTypes))
    node.throw_error(fmt::format("the master node {} is not supported", node.class_name));

  Target target{engine.pipeline.value_or(RenderPipeline::kUrp), type->kind};
  read_surface_options(node.fields, node.fields, engine, target);
  // Before Unity 2019.3, a threshold applies only if it is connected.
  constexpr int kThresholdSlot = 8;
  target.clips_alpha = node.sources.contains(kThresholdSlot) ||
                       (engine.unity_version >= Version{2019, 3, 0} && node.slots.contains(kThresholdSlot) &&
                        node.slots.at(kThresholdSlot).fields.get_number("m_Value") > 0);
  for (const BlockType& block : list_block_types(target))
    add_block(graph, block, {*graph.output_index, block.master_slot_id}, target);
  warn_about_sprite_lights(type->name, target);
  return target;
}

[[noreturn]] void throw_target_error(const Graph& graph, const EngineSettings& engine) {
  if (graph.targets.empty()) graph.fields.throw_error("the graph has no active target");
  StringList names;
  for (const TargetSettings& settings : graph.targets)
    names.push_back(settings.type +
                    (settings.target.get_string("m_Type").contains("HighDefinition") ? " (HDRP)" : ""));
  throw NoDrawablePass(fmt::format("{}:1: the graph has no supported target{}; its targets are {}",
                                   escape_control_characters(graph.file.filename().string()),
                                   !engine.pipeline ? ""
                                   : engine.pipeline == RenderPipeline::kUrp
                                       ? " for URP (see --pipeline)"
                                       : " for the built-in pipeline (see --pipeline)",
                                   escape_control_characters(join(names, ", "))));
}

}  // namespace

Target Target::from_graph(const Graph& graph, const EngineSettings& engine) {
  if (graph.output_index) return read_master_node(graph, engine);
  for (const TargetType& type : kTargetTypes) {
    const auto settings = std::ranges::find(graph.targets, type.name, &TargetSettings::type);
    if (settings == graph.targets.end() || engine.pipeline.value_or(type.pipeline) != type.pipeline) continue;
    Target target{type.pipeline, type.kind};
    if (type.kind == kFullscreen) {
      read_fullscreen_options(settings->fullscreen_data, target);
    } else {
      read_surface_options(settings->target, settings->subtarget, engine, target);
    }
    read_master_stack(graph, target);
    warn_about_sprite_lights(type.name, target);
    return target;
  }
  throw_target_error(graph, engine);
}

}  // namespace squall::shader_graph
