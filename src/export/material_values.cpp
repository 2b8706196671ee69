#include "export/material_values.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "effects/water/water.h"
#include "unity/shaderlab/pass_state.h"

namespace squall {
namespace {

// Returns the first surface that has `material`, or else one with the bounds of Unity's plane.
Surface find_surface(const Material& material, const Scene& scene) {
  std::optional<Surface> found;
  scene.for_each_material([&](const Object& /*object*/, const Surface& surface, const Material& candidate) {
    if (!found && candidate.name == material.name) found = surface;
  });
  return found.value_or(Surface{get_screen_mesh(), {{-5, 0, -5}, {5, 0, 5}}});
}

// Returns the uniforms and keywords that the effect computes for its draws.
Properties record_draw_properties(const Material& material, const ShaderLab& shader, const Scene& scene) {
  const Surface surface = find_surface(material, scene);
  FrameGraphBuilder builder(scene.image.size, Format::kFloat, {});
  material.effect->draw({scene, scene.world, builder, material.name, material.placement.state, &surface});
  const FrameGraph graph = std::move(builder).finish();

  Properties properties;
  for_each_draw(graph, [&](const DrawCall& draw, const DrawPass& /*pass*/) {
    properties.update(draw.get_cpu_shader().get_hlsl_setup().properties);
  });
  // A layer that reads the waves needs them even if it draws nothing from this camera.
  if (material.type->kind == EffectKind::kLayer && shader.find(kWaveTableProperty) != nullptr) {
    if (const std::optional<WaterBody> body = WaterBody::find(scene))
      bind_wave_properties(*body->water, body->bounds, properties);
  }
  return properties;
}

// Copies the uniform arrays to the rows that Waves.hlsl and water.hlsl read.
void add_wave_table(Properties& properties) {
  std::vector<Properties::Numbers> rows;
  int width = 0;
  for (const char* name : {"_WaveList", "_WaveRates", "_RippleList", "_RippleShapes", "_WakePoints"}) {
    const auto found = properties.values.find(name);
    rows.push_back(found != properties.values.end() ? std::get<Properties::Numbers>(found->second)
                                                    : Properties::Numbers());
    width = std::max(width, static_cast<int>(rows.back().size()));
  }
  if (width == 0) return;
  for (Properties::Numbers& row : rows) row.resize(width, Vec4(0));
  Image table = Image::generate({width, static_cast<int>(rows.size())},
                                [&](int x, int y) { return rows[rows.size() - 1 - y][x]; });
  properties.set(kWaveTableProperty, TextureBinding{std::make_shared<const Texture>(
                                         std::move(table), Sampling{Wrap::kClamp, Filter::kPoint, false})});
  properties.set("_UseWaveTable", 1);
}

// Parsing in gamma space leaves each color as the scene states it.
void set_inspector_colors(const EffectType& type, const Node& node, const ParseContext& context,
                          Properties& properties) {
  Properties literals;
  type.bind_properties(*type.read(node, {context.assets, context.time, ColorSpace::kGamma}, node.keys()),
                       literals);
  for (const Parameter& parameter : type.schema->parameters()) {
    const auto literal = literals.values.find(get_property_name(parameter.name));
    if (parameter.type == ParameterType::kColor && literal != literals.values.end())
      properties.set(literal->first, literal->second);
  }
}

// Unity's inspector derives the keywords from the properties, so each enabled keyword must have its toggle
// set.
void synchronize_keywords(const ShaderLab& shader, Properties& properties) {
  const KeywordSet draw_keywords = std::exchange(properties.keywords, {});
  for (const ShaderProperty& property : shader.properties) {
    KeywordSet toggled_keywords;
    update_keywords(property, 1, toggled_keywords);
    if (!toggled_keywords.empty() && std::ranges::includes(draw_keywords, toggled_keywords))
      properties.set(property.name, 1);
    update_keywords(property, properties.number(property.name).value_or(property.value.x),
                    properties.keywords);
  }
}

bool references_file(const Parameter& parameter, const Node& value) {
  return parameter.members != nullptr && value.is_object() &&
         std::ranges::any_of(parameter.members->parameters(), [&](const Parameter& member) {
           return (member.type == ParameterType::kTexture || member.type == ParameterType::kPath) &&
                  value.find(member.name);
         });
}

// A path would be invalid in the exported project, so a setting that has one is omitted.
std::string format_settings(const EffectType& type, const Node& node, const ShaderLab& shader) {
  Json settings = Json::object();
  for (const Parameter& parameter : type.schema->parameters()) {
    const std::optional<Node> value = node.find(parameter.name);
    if (value && shader.find(get_property_name(parameter.name)) == nullptr &&
        !references_file(parameter, *value))
      settings[parameter.name] = value->json();
  }
  return settings.empty() ? "" : settings.dump();
}

}  // namespace

MaterialValues compute_material_values(const Material& material, const Node& node, const ShaderLab& shader,
                                       const MaterialContext& context) {
  Properties properties = record_draw_properties(material, shader, context.scene);
  // A draw's colors include the weather and the lightning, which the material must not.
  material.type->bind_properties(*material.effect, properties);
  set_inspector_colors(*material.type, node, context.parse_context, properties);
  set_state_properties(material.placement.state, properties);
  add_wave_table(properties);
  synchronize_keywords(shader, properties);
  return {std::move(properties), format_settings(*material.type, node, shader)};
}

}  // namespace squall
