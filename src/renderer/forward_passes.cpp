#include "renderer/forward_passes.h"

#include <algorithm>

#include "renderer/lighting/forward_light_uniforms.h"

namespace squall {
namespace {

std::vector<PackedLight> pack_lights(const LightList& lights, int max_count) {
  std::vector<PackedLight> packed_lights;
  for (const Light* light : lights) {
    if (std::ssize(packed_lights) < max_count) packed_lights.push_back(PackedLight::from_light(*light));
  }
  return packed_lights;
}

}  // namespace

// Records the passes of one item on one mesh.
class ForwardPasses::ItemRecorder {
 public:
  ItemRecorder(ForwardPasses& frame, const FrameItem& item, const DrawGeometry& geometry)
      : frame_(frame),
        item_(item),
        shader_(*item.shader),
        pipeline_(shader_.source->pipeline),
        geometry_(geometry),
        world_(frame.get_world(item)),
        lights_(frame.find_lights(item)),
        light_uniforms_(world_, frame.scene_.rendering.linear_light_intensity.value_or(
                                    shader_.source->engine.has_linear_light_intensity)),
        is_image_effect_(!geometry.object_to_world &&
                         (!shader_.geometry || shader_.geometry->reads_color_target())) {
    if (frame.receives_shadows(item) && !geometry.is_skybox)
      shadow_keywords_ = get_shadow_keywords(world_.sun, *shader_.source, shader_.queue);
    // The sun is the first per-pixel light.
    if (pipeline_ == RenderPipeline::kBuiltin)
      forward_lights_ = ForwardLights::classify(
          lights_, frame.scene_.rendering.pixel_light_count - (world_.sun.intensity > 0 ? 1 : 0));
  }

  void record() {
    if (is_image_effect_) add_blit_source(frame_.graph_.grab(), blit_sources_);
    // Additive passes follow the last base pass.
    const ShaderPass* last_base_pass = shader_.passes.empty() ? nullptr : shader_.passes.back();
    for (const ShaderPass* pass : shader_.passes) {
      if (get_light_mode(*pass) == LightMode::kForwardBase && !pass->grab) last_base_pass = pass;
    }
    for (const ShaderPass* pass : shader_.passes) {
      if (pass->grab) {
        grab_screen(*pass->grab);
      } else {
        draw_color_pass(*pass);
      }
      if (pass == last_base_pass) draw_additive_passes();
    }
  }

 private:
  // Unity takes a named grab once a frame.
  void grab_screen(const std::string& name) {
    if (name == "_GrabTexture" || !frame_.grabs_.contains(name)) frame_.grabs_[name] = frame_.graph_.grab();
  }

  void draw_color_pass(const ShaderPass& pass) {
    UnboundDraw draw = ShaderPassBinder::make_shader_draw(
        item_, pass, geometry_,
        {.shadow_keywords = shadow_keywords_, .has_vertex_lights = !forward_lights_.per_vertex.empty()});
    Properties lights;
    if (pipeline_ == RenderPipeline::kUrp) {
      set_urp_light_uniforms(pack_lights(lights_, frame_.scene_.rendering.lights_per_object), lights);
    } else {
      lights = make_builtin_light_uniforms(pass, draw.draw);
    }
    std::vector<const Properties*> uniforms{&lights};
    if (!shadow_keywords_.empty()) add_shadows(draw, uniforms);
    submit(std::move(draw), std::move(uniforms));
  }

  Properties make_builtin_light_uniforms(const ShaderPass& pass, const DrawCall& draw) {
    Properties values = light_uniforms_.make_base_uniforms(forward_lights_.per_vertex);
    if (get_light_mode(pass) != LightMode::kForwardBase && frame_.binder_.reads(draw, "unity_LightPosition"))
      values.update(light_uniforms_.make_vertex_lit_uniforms(lights_));
    if (!forward_lights_.in_ambient_probe.empty()) {
      values.update(light_uniforms_.make_probe_uniforms(frame_.environment_.get_ambient_probe(),
                                                        forward_lights_.in_ambient_probe,
                                                        item_.surface->get_world_bounds().center()));
    }
    return values;
  }

  void draw_additive_passes() {
    for (const Light* light : forward_lights_.per_pixel) {
      for (const ShaderPass* pass : shader_.auxiliary_passes) {
        if (get_light_mode(*pass) != LightMode::kForwardAdd) continue;
        const Properties uniforms = light_uniforms_.make_additive_uniforms(*light);
        submit(ShaderPassBinder::make_shader_draw(item_, *pass, geometry_, {.additional_light = light->type}),
               {&uniforms});
      }
    }
  }

  void add_shadows(UnboundDraw& draw, std::vector<const Properties*>& uniforms) {
    const char* name = pipeline_ == RenderPipeline::kUrp ? "_MainLightShadowmapTexture" : "_ShadowMapTexture";
    if (!frame_.binder_.reads(draw.draw, name)) return;
    const SunShadows::ShadowMapBinding& binding = frame_.shadows_.request_shadow_map(pipeline_);
    uniforms.push_back(&binding.uniforms);
    const bool reads_depths =
        pipeline_ == RenderPipeline::kUrp ||
        std::ranges::any_of(std::get<ProgramPtr>(draw.draw.program)->resources, [&](const auto& resource) {
          return resource.name == name && resource.is_compared;
        });
    draw.targets[name] = reads_depths ? binding.map->target : frame_.shadows_.request_screen_shadows();
  }

  void submit(UnboundDraw draw, std::vector<const Properties*> uniforms) {
    if (is_image_effect_) draw.draw.state.ztest = ZTest::kAlways;
    draw.targets.insert_range(blit_sources_);
    draw.targets.insert_range(frame_.grabs_);
    for (const char* name : CameraTextures::kNames) {
      // A texture that the scene sets replaces a camera texture of that name.
      if (shader_.properties.values.contains(name) && shader_.source->find(name) == nullptr) {
        draw.targets.erase(name);
      } else if (!draw.targets.contains(name) && frame_.binder_.reads(draw.draw, name)) {
        draw.targets[name] = request_camera_texture(name);
      }
    }
    frame_.graph_.draw(frame_.binder_.bind(draw, {frame_.graph_.size(), std::move(uniforms), &world_}));
  }

  // The built-in pipeline has no normals texture of its own. Scripts that supply one conventionally draw
  // view-space normals, and `globals` cannot hold a texture that depends on the camera.
  TargetId request_camera_texture(std::string_view name) const {
    if (name != "_CameraNormalsTexture" || pipeline_ == RenderPipeline::kUrp || shader_.is_exported_effect)
      return frame_.camera_textures_.request_texture(name, pipeline_);
    if (frame_.usage_ != nullptr)
      frame_.usage_->add_warning(fmt::format(
          "{}: in the built-in pipeline a script must draw {}; squall draws view-space normals into it",
          item_.material->name, name));
    return frame_.camera_textures_.request_view_normals();
  }

  ForwardPasses& frame_;
  const FrameItem& item_;
  const MaterialShader& shader_;
  RenderPipeline pipeline_;
  const DrawGeometry& geometry_;
  const World& world_;
  LightList lights_;
  ForwardLightUniforms light_uniforms_;
  bool is_image_effect_;
  ForwardLights forward_lights_;  // Empty in URP.
  KeywordSet shadow_keywords_;
  NamedTargets blit_sources_;
};

ForwardPasses::ForwardPasses(const Scene& scene, FrameGraphBuilder& graph, ShaderUsage* usage,
                             bool prefers_effects)
    : scene_(scene),
      graph_(graph),
      usage_(usage),
      environment_(scene),
      binder_(scene, graph, environment_, usage),
      prepass_draws_(scene, binder_, prefers_effects),
      camera_textures_(scene, graph, binder_, prepass_draws_),
      shadows_(scene, graph, binder_, prepass_draws_, camera_textures_) {}

const World& ForwardPasses::get_world(const FrameItem& item) {
  const World& original = item.material->world ? *item.material->world : scene_.world;
  const bool has_sun = item.is_lit_by(original.sun);
  if (has_sun && original.ambient.source == Ambient::Source::kColors) return original;
  std::shared_ptr<const World>& derived = derived_worlds_[{&original, has_sun}];
  if (!derived) {
    World world = original;
    if (original.ambient.source == Ambient::Source::kSky) world.ambient = environment_.get_ambient_colors();
    if (!has_sun) world.sun.intensity = 0;
    derived = std::make_shared<const World>(std::move(world));
  }
  return *derived;
}

void ForwardPasses::draw_shader(const FrameItem& item, const DrawGeometry& geometry) {
  ItemRecorder(*this, item, geometry).record();
  if (item.surface != nullptr) camera_textures_.add_scene_normals_draw(item);
}

std::shared_ptr<const DrawLighting> ForwardPasses::request_effect_lighting(const FrameItem& item) {
  const LightList lights = find_lights(item);
  if (usage_ != nullptr && std::ssize(lights) > kMaxLightsPerDraw)
    usage_->add_warning(fmt::format("{}: {} lights reach it, and an effect is lit by only the brightest {}",
                                    *item.name, lights.size(), kMaxLightsPerDraw));
  DrawLighting lighting{.lights = pack_lights(lights, kMaxLightsPerDraw)};
  if (receives_shadows(item)) lighting.shadow_map = shadows_.request_shadow_map(scene_.pipeline).map.get();
  if (lighting.shadow_map == nullptr && lighting.lights.empty()) return nullptr;
  return std::make_shared<const DrawLighting>(std::move(lighting));
}

void ForwardPasses::retain_data(FrameGraph& frame) const {
  for (const auto& [key, world] : derived_worlds_) frame.retained_data.push_back(world);
  shadows_.retain_shadow_maps(frame);
}

bool ForwardPasses::receives_shadows(const FrameItem& item) const {
  const Sun& sun = scene_.world.sun;
  return sun.casts_shadows() && item.is_lit_by(sun) &&
         (item.object == nullptr || item.object->receive_shadows);
}

LightList ForwardPasses::find_lights(const FrameItem& item) const {
  if (item.surface == nullptr || scene_.world.lights.empty()) return {};
  return cull_lights(scene_.world.lights, item.get_world_bounds(), item.object->layer);
}

}  // namespace squall
