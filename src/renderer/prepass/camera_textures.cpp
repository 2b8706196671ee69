#include "renderer/prepass/camera_textures.h"

#include <algorithm>

#include "renderer/screen_shaders.h"

namespace squall {
namespace {

bool is_in_opaque_scene(const FrameItem& item) {
  return item.get_queue() <= queue::kLastOpaque && item.object->cast_shadows != ShadowCasting::kOnly;
}

}  // namespace

TargetId CameraTextures::request_texture(std::string_view name, RenderPipeline pipeline) {
  if (name == "_CameraDepthTexture") return request_depth(pipeline);
  if (name == "_CameraOpaqueTexture") return request_opaque_color(pipeline);
  if (name == "_CameraColorTexture") return graph_.grab();
  if (name == "_CameraNormalsTexture") {
    return draw_prepass("camera normals", Format::kFloat, Vec4(0),
                        [&](const FrameItem& item) { return draws_.make_normals_draw(item); });
  }
  // The clear color encodes a normal that faces the camera, at the far plane.
  return draw_prepass(
      "camera depth and normals", Format::kUnorm8, {0.5F, 0.5F, 1, 1}, [&](const FrameItem& item) {
        const bool is_replaced = !item.has_user_shader() || item.get_render_type() == "opaque" ||
                                 item.get_render_type() == "transparentcutout";
        return is_replaced ? draws_.make_replacement_draw(item, "DepthNormals") : std::nullopt;
      });
}

TargetId CameraTextures::request_view_normals() {
  return draw_prepass("camera view normals", Format::kFloat, Vec4(0), [&](const FrameItem& item) {
    return draws_.make_replacement_draw(item, "ViewNormals");
  });
}

TargetId CameraTextures::request_depth_prepass() {
  return draw_prepass("camera depth", Format::kDepth, Vec4(0),
                      [&](const FrameItem& item) { return draws_.make_depth_draw(item); });
}

// URP copies the depth buffer after the opaque queues. The built-in pipeline always draws a prepass, which
// equals that copy if the opaque scene has only effects.
TargetId CameraTextures::request_depth(RenderPipeline pipeline) {
  if (!has_opaque_user_shader_) {
    has_opaque_user_shader_ = std::ranges::any_of(draws_.get_items(), [](const FrameItem& item) {
      return item.has_user_shader() && is_in_opaque_scene(item);
    });
  }
  const bool uses_copy =
      graph_.has_ended_opaque() && (pipeline == RenderPipeline::kUrp || !*has_opaque_user_shader_);
  return uses_copy ? graph_.request_scene_depth() : request_depth_prepass();
}

TargetId CameraTextures::request_opaque_color(RenderPipeline pipeline) {
  using enum RenderingSettings::Downsampling;
  const RenderingSettings::Downsampling mode = scene_.rendering.opaque_downsampling;
  if (pipeline != RenderPipeline::kUrp || mode == kNone || !graph_.has_ended_opaque())
    return graph_.request_scene_color();
  if (!downsampled_color_) {
    const int factor = mode == k2xBilinear ? 2 : 4;
    const Size size{std::max(graph_.size().width / factor, 1), std::max(graph_.size().height / factor, 1)};
    downsampled_color_ = graph_.draw_offscreen(
        "downsampled scene color", size,
        {make_screen_draw("downsample", make_shader(ResizeUniforms{mode == k4xBox ? 1.0F : 0.0F}),
                          {{graph_.request_scene_color(), Access::kAnywhere}})});
  }
  return *downsampled_color_;
}

void CameraTextures::add_scene_normals_draw(const FrameItem& item) {
  if (!is_in_opaque_scene(item) || !item.writes_depth()) return;
  graph_.add_normals_draw([this, item] {
    std::optional<UnboundDraw> draw = draws_.make_normals_draw(item);
    if (!draw) draw = draws_.make_replacement_draw(item, "WorldNormals");
    return binder_.bind(*draw, {.target_size = graph_.size()});
  });
}

TargetId CameraTextures::draw_prepass(const std::string& name, Format format, Vec4 clear_color,
                                      const MakeDraw& make_draw) {
  if (const auto found = prepass_targets_.find(name); found != prepass_targets_.end()) return found->second;
  DrawPass pass;
  if (format != Format::kDepth) {
    pass.color = graph_.add_target({name, graph_.size(), format});
    graph_.add_prepass(ClearPass{*pass.color, clear_color});
  }
  pass.depth = graph_.add_target({pass.color ? name + " depth" : name, graph_.size(), Format::kDepth});
  graph_.add_prepass(ClearPass{*pass.depth});
  for (const FrameItem& item : draws_.get_items()) {
    if (!is_in_opaque_scene(item) || !item.may_be_visible(scene_.world.view)) continue;
    if (const std::optional<UnboundDraw> draw = make_draw(item))
      pass.draws.push_back(binder_.bind(*draw, {.target_size = graph_.size()}));
  }
  const TargetId target = prepass_targets_[name] = pass.get_size_target();
  graph_.add_prepass(std::move(pass));
  return target;
}

}  // namespace squall
