#include "import/json/material_reader.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "import/json/shader_reader.h"
#include "import/unity/material_import.h"

namespace squall {
namespace {

StringList get_blend_factor_names() { return {std::from_range, kBlendFactorNames}; }
StringList get_blend_op_names() { return {std::from_range, kBlendOpNames}; }
StringList get_cull_names() { return {"back", "front", "off"}; }
StringList get_ztest_names() {
  return {"Never", "Less", "Equal", "LEqual", "Greater", "NotEqual", "GEqual", "Always"};
}

// One operation, or separate ones for color and alpha.
struct BlendOps {
  std::vector<BlendOp> ops;

  static constexpr const char* kTypeName = "enum, or list of 2";
  void read(const Node& node, const ParseContext& parse_context) {
    for (const Node& item : node.is_list() ? node.items() : std::vector{node}) {
      ops.push_back(static_cast<BlendOp>(read_choice(item, parse_context, get_blend_op_names())));
    }
    if (ops.empty() || ops.size() > 2) {
      node.reject("expected one operation or two, but found {}", node.text());
    }
  }
};

struct ChannelLetters {
  ColorMask mask = 0;

  static constexpr ParameterType kType = ParameterType::kText;
  void read(const Node& node, const ParseContext& parse_context) {
    const std::string letters = node.is_number() && node.number() == 0 ? "0" : to_lowercase(node.string());
    for (const char letter : letters == "0" ? "" : letters) {
      const std::size_t channel = std::string_view("rgba").find(letter);
      if (channel == std::string_view::npos) {
        node.reject("expected letters of RGBA, or 0, but found {}", node.text());
      }
      mask |= 1U << channel;
    }
    parse_context.record_value(node, to_json_text(letters));
  }
};

struct StateOverrides {
  bool enabled = true;
  std::optional<int> queue;
  std::optional<std::vector<BlendFactor>> blend;
  std::optional<BlendOps> blend_op;
  std::optional<Cull> cull;
  std::optional<bool> zwrite;
  std::optional<ZTest> ztest;
  std::optional<ChannelLetters> color_mask;
  std::optional<Vec2> offset;

  static const SchemaOf<StateOverrides>& get_schema() {
    using T = StateOverrides;
    static const auto kSchema =
        SchemaOf<T>("render state")
            .add("enabled", &T::enabled, "true", "`false` disables it.")
            .add("queue", &T::queue, "null", "Unity's render queue. Lower is drawn first.",
                 {.range = {0, 5000}})
            .add("blend", &T::blend, "null",
                 "Source and destination blend factors. With four, the last two apply to alpha.",
                 {.choices = get_blend_factor_names()})
            .add("blend_op", &T::blend_op, "null",
                 "`Add`, `Sub`, `RevSub`, `Min` or `Max`. With two, the second applies to alpha.")
            .add("cull", &T::cull, "null", "Which faces are culled. Front faces are clockwise.",
                 {.choices = get_cull_names()})
            .add("zwrite", &T::zwrite, "null", "Whether depth is written.")
            .add("ztest", &T::ztest, "null", "The depth test.", {.choices = get_ztest_names()})
            .add("color_mask", &T::color_mask, "null",
                 "The channels written, such as `RGB`, or `0` for none.")
            .add("offset", &T::offset, "null",
                 "ShaderLab's depth offset: factor and units. Negative is nearer.");
    return kSchema;
  }

  void check(const Node& node) const {
    if (blend && blend->size() != 2 && blend->size() != 4) {
      node.at("blend").reject("expected 2 or 4 factors, but found {}", blend->size());
    }
  }

  Placement apply(Placement placement) const {
    RenderState& state = placement.state;
    placement.queue = queue.value_or(placement.queue);
    if (blend) state.blend = {{(*blend)[0], (*blend)[1]}, {(*blend)[blend->size() - 2], blend->back()}};
    if (blend_op) {
      state.blend.color.op = blend_op->ops.front();
      state.blend.alpha.op = blend_op->ops.back();
    }
    state.cull = cull.value_or(state.cull);
    state.zwrite = zwrite.value_or(state.zwrite);
    state.ztest = ztest.value_or(state.ztest);
    if (color_mask) state.color_mask = color_mask->mask;
    if (offset) state.offset = {offset->x, offset->y};
    return placement;
  }
};

// Leaves out the keys that an import derived for the effect: a shader's passes state their own.
StateOverrides read_explicit_overrides(const Node& material, const MaterialImport* imported,
                                       const ParseContext& parse_context) {
  Json json = material.json();
  for (const std::string& key : material.keys()) {
    if (is_imported_key(material, key, imported)) json.erase(key);
  }
  const Origins origins{{{}, material.origin()}};
  StateOverrides overrides;
  StateOverrides::get_schema().read(overrides, Node(json, origins, material.path()),
                                    {parse_context.assets, parse_context.time}, material.keys());
  return overrides;
}

}  // namespace

const ParameterSchema& get_common_material_schema() { return StateOverrides::get_schema(); }

Material read_material(std::string name, const Node& node, EffectKind kind, const MaterialContext& context) {
  const ParseContext& parse_context = context.parse_context;
  const auto found = context.document.imports().find(node.path());
  const MaterialImport* imported = found != context.document.imports().end() ? found->second.get() : nullptr;
  const bool has_shader = node.find("shader") || (imported != nullptr && imported->runs_own_shader);

  StateOverrides overrides;
  StateOverrides::get_schema().read(overrides, node, parse_context, node.keys());
  Material material{.name = std::move(name), .enabled = overrides.enabled};
  StringList common_keys = StateOverrides::get_schema().names();
  common_keys.insert(common_keys.end(), {"effect", "preset", "from", "aliases", "shader"});

  if (node.find("effect") || !has_shader) {
    const Json default_effect = Catalog::kDefaultMaterial;
    const Node effect_name =
        kind == EffectKind::kLayer ? node.at("effect") : node.at_or("effect", default_effect);
    material.type = &context.document.catalog().find(effect_name, kind);
    parse_context.record_value(effect_name, to_json_text(material.type->name));
    // The shader's reader checks the keys that are not the effect's.
    material.effect = material.type->read(node, parse_context, has_shader ? node.keys() : common_keys);
    material.placement = overrides.apply(material.effect->get_placement());
  }
  if (!has_shader) return material;

  MaterialShader& shader =
      material.shader.emplace(read_material_shader(node, material, imported, common_keys, context));
  const StateOverrides shader_overrides = read_explicit_overrides(node, imported, parse_context);
  shader.queue =
      shader.is_exported_effect ? material.placement.queue : shader_overrides.queue.value_or(shader.queue);
  shader.apply_state_overrides = [shader_overrides](const RenderState& state) {
    return shader_overrides.apply({.state = state}).state;
  };
  return material;
}

Json state_to_json(const RenderState& state) {
  const auto factor = [](BlendFactor value) { return get_blend_factor_names()[static_cast<int>(value)]; };
  const auto [color, alpha] = state.blend;
  std::string channels;
  for (unsigned channel = 0; channel < 4; ++channel)
    channels.append(state.color_mask >> channel & 1U, "RGBA"[channel]);
  return {
      {"blend",
       {factor(color.source), factor(color.destination), factor(alpha.source), factor(alpha.destination)}},
      {"blend_op", StringList{get_blend_op_names()[static_cast<int>(color.op)],
                              get_blend_op_names()[static_cast<int>(alpha.op)]}},
      {"cull", get_cull_names()[static_cast<int>(state.cull)]},
      {"zwrite", state.zwrite},
      {"ztest", get_ztest_names()[static_cast<int>(state.ztest)]},
      {"color_mask", channels.empty() ? "0" : channels},
      {"offset", {state.offset.slope_factor, state.offset.units}}};
}

std::string describe(const RenderState& state) {
  const auto factor = [](BlendFactor value) { return get_blend_factor_names()[static_cast<int>(value)]; };
  const BlendEquation blend = state.blend.color;
  return fmt::format("Blend {}, Cull {}, ZWrite {}, ZTest {}",
                     state.blend == kOpaque ? "off" : factor(blend.source) + " " + factor(blend.destination),
                     get_cull_names()[static_cast<int>(state.cull)], state.zwrite ? "on" : "off",
                     get_ztest_names()[static_cast<int>(state.ztest)]);
}

}  // namespace squall
