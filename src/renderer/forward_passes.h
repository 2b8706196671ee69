// Draws users' shaders as the forward renderer of their pipeline does, and gives the effects their lighting.
#pragma once

#include "renderer/lighting/light_culling.h"
#include "renderer/prepass/sun_shadows.h"

namespace squall {

// One for each frame.
class ForwardPasses {
 public:
  ForwardPasses(const Scene& scene, FrameGraphBuilder& graph, ShaderUsage* usage, bool prefers_effects);

  ShaderPassBinder& get_binder() { return binder_; }

  // The world as `item` is lit: with ambient colors in place of the sky's light, and without the sun if its
  // culling mask excludes the object.
  const World& get_world(const FrameItem& item);

  // Records every enabled color pass of item.shader, and the prepasses and screen copies that they read.
  void draw_shader(const FrameItem& item, const DrawGeometry& geometry);

  // Implements DrawContext::request_lighting.
  std::shared_ptr<const DrawLighting> request_effect_lighting(const FrameItem& item);

  // Shares with `frame` the data that its C++ shaders refer to.
  void retain_data(FrameGraph& frame) const;

 private:
  class ItemRecorder;

  bool receives_shadows(const FrameItem& item) const;
  LightList find_lights(const FrameItem& item) const;

  const Scene& scene_;
  FrameGraphBuilder& graph_;
  ShaderUsage* usage_;  // May be null.
  EnvironmentLighting environment_;
  ShaderPassBinder binder_;
  PrepassDraws prepass_draws_;
  CameraTextures camera_textures_;
  SunShadows shadows_;
  NamedTargets grabs_;  // Keyed by the texture name of each earlier GrabPass.

  // By the original world, and by whether the sun is on.
  std::map<std::pair<const World*, bool>, std::shared_ptr<const World>> derived_worlds_;
};

}  // namespace squall
