#include "export/omissions.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "effects/hlsl_shaders.h"

namespace squall {
namespace {

// A setting that the exported shaders and scripts implement only if it is absent or has a supported value.
struct UnsupportedSetting {
  const char* key;
  StringList supported_values;  // JSON text in lower case.
  const char* reason;
};

void add_unsupported_settings(const Node& node, std::vector<SkippedObject>& omissions) {
  static const UnsupportedSetting kSettings[] = {
      {"resolution_scale",
       {"1", "1.0"},
       "a lower resolution requires a custom render pass; Unity draws at full resolution"},
      {"depth_mode", {R"("write")", R"("off")"}, "a depth prepass requires a custom render pass"},
      {"placement", {R"("prism")"}, "SquallCurtain builds only the prism"},
      {"lightning", {}, "the material has the tint without flashes; animate its _Color in Unity"}};
  for (const auto& [key, supported_values, reason] : kSettings) {
    const std::optional<Node> value = node.find(key);
    if (value && !std::ranges::contains(supported_values, to_lowercase(value->json().dump())))
      omissions.push_back({value->label(), reason});
  }
}

bool has_animation_keys(const Json& value) {
  return value.is_structured() &&
         (value.contains("keys") || std::any_of(value.begin(), value.end(), has_animation_keys));
}

void add_animated_keys(const Node& node, double time, std::vector<SkippedObject>& omissions) {
  for (const std::string& key : node.keys()) {
    if (has_animation_keys(node.at(key).json()))
      omissions.push_back({node.at(key).label(),
                           fmt::format("the animation is not exported; the value is that at time {}", time)});
  }
}

}  // namespace

std::vector<SkippedObject> find_material_omissions(const Material& material, const Node& node,
                                                   const Scene& scene, RenderPipeline pipeline) {
  std::vector<SkippedObject> omissions;
  add_unsupported_settings(node, omissions);
  add_animated_keys(node, scene.world.time, omissions);
  if (material.effect->get_particle_count() > 0)
    omissions.push_back(
        {node.label(), "the particles are not exported, only their material; use it in a Particle System"});

  const ShaderLab& shader = get_effect_shader(material.type->name, pipeline);
  const bool is_urp = pipeline == RenderPipeline::kUrp;
  if (material.type->name == "underwater") {
    omissions.push_back(
        {node.label(), is_urp ? "its blur and wobble require a custom render pass in URP"
                              : "its caustics require _CameraNormalsTexture, which only URP has"});
  }
  if (!is_urp && shader.includes.contains("Lights.hlsl") &&
      (scene.world.sun.casts_shadows() || !scene.world.lights.empty()))
    omissions.push_back(
        {node.label(), "in Unity, the shader receives shadows and additional lights only in URP"});
  return omissions;
}

std::vector<SkippedObject> find_scene_omissions(const Node& root, const Scene& scene) {
  std::vector<SkippedObject> omissions;
  for (const char* section : {"weather", "sky"})
    add_animated_keys(root.at_or(section, get_empty_object()), scene.world.time, omissions);
  scene.for_each_material([&](const Object& object, const Surface& /*surface*/, const Material& material) {
    const std::string label = "objects." + object.name;
    if (material.type == nullptr && !material.shader &&
        (omissions.empty() || omissions.back().object != label))
      omissions.push_back(
          {label, R"(its material is not an entry of "materials"; Unity imports that of a mesh file)"});
  });
  return omissions;
}

}  // namespace squall
