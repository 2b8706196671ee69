#include "renderer/pass_binder.h"

#include <algorithm>
#include <ranges>

#include "effects/hlsl_shaders.h"
#include "renderer/builtin_uniforms.h"
#include "unity/shaderlab/light_mode.h"
#include "unity/shaderlab/pass_state.h"
#include "unity/shaderlab/variant.h"

namespace squall {

DrawGeometry get_hlsl_geometry(const DrawCall& draw, const HlslSetup& setup) {
  if (draw.mesh == get_screen_mesh()) return {get_blit_mesh()};
  return {setup.mesh ? setup.mesh : draw.mesh, setup.object_to_world};
}

void add_blit_source(TargetId source, NamedTargets& targets) {
  targets["_MainTex"] = targets["_BlitTexture"] = source;
}

const ShaderPass& find_pass(const ShaderLab& shader, const std::string& name) {
  const auto pass = std::ranges::find(shader.passes, name, &ShaderPass::name);
  if (pass == shader.passes.end()) fail("{}: the shader has no pass named {}", shader.file.string(), name);
  return *pass;
}

UnboundDraw ShaderPassBinder::make_shader_draw(const FrameItem& item, const ShaderPass& pass,
                                               const DrawGeometry& geometry, const PassLighting& lighting) {
  const MaterialShader& shader = *item.shader;
  return {.draw = {.name = *item.name,
                   .mesh = geometry.mesh,
                   .program = compile_pass(*shader.source, pass, get_pass_keywords(shader, lighting)),
                   .state = get_draw_state(item, pass),
                   .material_name = item.material->name},
          .shader = shader.source.get(),
          .values = {shader.source, &shader.properties},
          .geometry = geometry,
          .material = item.material,
          // The ShadowCaster pass of a Fallback may read properties that the shader does not have.
          .reports_unset_names = !pass.is_imported || get_light_mode(pass) != LightMode::kShadowCaster};
}

UnboundDraw ShaderPassBinder::make_effect_draw(const DrawCall& draw, const HlslSetup& setup,
                                               const ShaderLab& shader, const ShaderPass& pass,
                                               const MaterialShader* exported) const {
  Properties values = exported != nullptr ? exported->properties : Properties();
  for (const auto& [name, value] : setup.properties.values) values.set(name, value);
  set_state_properties(draw.state, values);
  for (const ShaderProperty& property : shader.properties)
    update_keywords(property, values.number(property.name).value_or(property.value.x), values.keywords);
  values.keywords.insert_range(setup.properties.keywords);
  KeywordState keywords{values.keywords,
                        exported != nullptr ? exported->global_keywords : scene_.world.get_keywords()};
  // The set-up enables it if a light reaches this draw.
  keywords.global.erase("_ADDITIONAL_LIGHTS");

  UnboundDraw unbound{.draw = draw, .shader = &shader, .geometry = get_hlsl_geometry(draw, setup)};
  for (const auto& [name, input] : std::views::zip(setup.inputs, draw.inputs))
    unbound.targets[name] = input.target;
  if (unbound.targets.contains("_MainTex")) add_blit_source(unbound.targets["_MainTex"], unbound.targets);
  unbound.draw.mesh = unbound.geometry.mesh;
  unbound.draw.program = compile_pass(shader, pass, keywords);
  unbound.draw.state = get_pass_state(shader, pass, values);
  unbound.values = std::make_shared<const Properties>(std::move(values));
  return unbound;
}

void ShaderPassBinder::bind_effect_pass(DrawCall& draw, const PassInputs& inputs, const Material* material,
                                        const MaterialShader* exported) {
  const HlslSetup setup = draw.get_cpu_shader().get_hlsl_setup();
  // The particle layers share one C++ shader, but each has its own HLSL.
  const bool is_layer =
      material != nullptr && material->type != nullptr && material->type->kind == EffectKind::kLayer;
  const std::string& effect_name = is_layer ? material->type->name : setup.effect_name;
  // The normals of an unlit surface are drawn by the shader of lit, which its export cannot replace.
  if (exported != nullptr && exported->source->get_exported_effect() != effect_name) exported = nullptr;
  const ShaderLab& shader =
      exported != nullptr ? *exported->source : get_effect_shader(effect_name, scene_.pipeline);
  UnboundDraw unbound = make_effect_draw(draw, setup, shader, find_pass(shader, setup.pass), exported);
  unbound.material = material;
  draw = bind(unbound, inputs);
}

DrawCall ShaderPassBinder::bind(const UnboundDraw& unbound, PassInputs inputs) {
  if (inputs.world == nullptr && unbound.material != nullptr) inputs.world = unbound.material->world.get();
  const World& world = inputs.world != nullptr ? *inputs.world : scene_.world;
  const auto [builtin_uniforms, is_new] = builtin_uniforms_.try_emplace(&world);
  if (is_new) builtin_uniforms->second = get_builtin_uniforms(world);
  Properties draw_uniforms = get_draw_uniforms(inputs.target_size, unbound.geometry.object_to_world);
  if (unbound.geometry.is_skybox) set_skybox_projection(world.view, draw_uniforms);
  DrawCall draw = unbound.draw;
  // In URP, _ScreenParams is the camera's size, to which the render scale does not apply.
  if (unbound.shader->pipeline == RenderPipeline::kUrp &&
      inputs.target_size == scale_size(scene_.image.get_rendered_size(), scene_.rendering.render_scale))
    set_screen_params(scene_.image.get_rendered_size(), draw_uniforms);
  if (reads(draw, "unity_RendererBounds"))
    set_renderer_bounds(draw.mesh->bounds().transformed(unbound.geometry.object_to_world.value_or(Mat4(1))),
                        draw_uniforms);

  std::vector<const Properties*>& sources = inputs.uniforms;
  sources.insert(sources.begin(), {&draw_uniforms, unbound.values.get()});
  if (reads(draw, "unity_SH") || reads(draw, "_GlossyEnvironmentColor") ||
      reads(draw, "unity_IndirectSpecColor"))
    sources.push_back(&environment_.get_ambient_uniforms());
  if (reads(draw, "unity_SpecCube") || reads(draw, "_GlossyEnvironmentCubeMap"))
    sources.push_back(&environment_.get_reflection_uniforms());
  sources.push_back(&builtin_uniforms->second);

  StringList unset_names =
      bind_resources({*unbound.shader, std::move(sources), unbound.targets, graph_, world.color_space}, draw);
  std::erase_if(unset_names, [&](const std::string& name) {
    return !unbound.reports_unset_names || is_engine_resource(name);
  });
  if (usage_ != nullptr && unbound.material != nullptr)
    usage_->add_draw(*unbound.material, *unbound.shader, unset_names);
  return draw;
}

bool ShaderPassBinder::reads(const DrawCall& draw, std::string_view prefix) {
  const auto& program = std::get<ProgramPtr>(draw.program);
  const auto [entry, is_new] = resource_names_.try_emplace(program);
  auto& names = entry->second;
  for (std::size_t index = 0; is_new && index < program->resources.size(); ++index) {
    names.insert(program->resources[index].name);
    for (const hlsl::Uniform& uniform : program->resources[index].uniforms) names.insert(uniform.name);
  }
  const auto found = names.lower_bound(prefix);
  return found != names.end() && found->starts_with(prefix);
}

}  // namespace squall
