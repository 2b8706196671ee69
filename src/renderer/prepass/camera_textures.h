// The textures of the opaque scene that each render pipeline gives to shaders.
#pragma once

#include "renderer/prepass/prepass_draws.h"

namespace squall {

// One for each frame. A texture is drawn when it is first requested.
class CameraTextures {
 public:
  static constexpr std::array kNames{"_CameraDepthTexture", "_CameraDepthNormalsTexture",
                                     "_CameraNormalsTexture", "_CameraOpaqueTexture", "_CameraColorTexture"};

  CameraTextures(const Scene& scene, FrameGraphBuilder& graph, ShaderPassBinder& binder, PrepassDraws& draws)
      : scene_(scene), graph_(graph), binder_(binder), draws_(draws) {}

  // `name` is one of kNames, and `pipeline` that of the shader that reads it.
  TargetId request_texture(std::string_view name, RenderPipeline pipeline);

  // The view-space normals of the objects in the opaque queues.
  TargetId request_view_normals();

  // The depth of the objects in the opaque queues that have a depth pass, drawn before the camera's passes.
  TargetId request_depth_prepass();

  // Adds a user's shader to the world normals that the effects and the normal AOV read.
  void add_scene_normals_draw(const FrameItem& item);

 private:
  using MakeDraw = std::function<std::optional<UnboundDraw>(const FrameItem&)>;

  TargetId request_depth(RenderPipeline pipeline);
  TargetId request_opaque_color(RenderPipeline pipeline);
  TargetId draw_prepass(const std::string& name, Format format, Vec4 clear_color, const MakeDraw& make_draw);

  const Scene& scene_;
  FrameGraphBuilder& graph_;
  ShaderPassBinder& binder_;
  PrepassDraws& draws_;
  std::map<std::string, TargetId> prepass_targets_;
  std::optional<bool> has_opaque_user_shader_;
  std::optional<TargetId> downsampled_color_;
};

}  // namespace squall
