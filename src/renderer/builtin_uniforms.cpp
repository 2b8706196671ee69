#include "renderer/builtin_uniforms.h"

#include <algorithm>

#include "geometry/transform.h"
#include "simd/scalar.h"

namespace squall {
namespace {

void set_time(float t, Properties& values) {
  const Vec4 fractions = t * Vec4(0.125F, 0.25F, 0.5F, 1);
  values.set("_Time", Vec4(t / 20, t, 2 * t, 3 * t));
  values.set("_SinTime",
             Vec4(math::sin(fractions.x), math::sin(fractions.y), math::sin(fractions.z), math::sin(t)));
  values.set("_CosTime",
             Vec4(math::cos(fractions.x), math::cos(fractions.y), math::cos(fractions.z), math::cos(t)));
  constexpr float kFrameSeconds = 1.0F / 60;
  for (const auto& [name, time] :
       {std::pair("_TimeParameters", t), std::pair("_LastTimeParameters", t - kFrameSeconds)})
    values.set(name, Vec4(time, math::sin(time), math::cos(time), 0));
  values.set("unity_DeltaTime", Vec4(kFrameSeconds, 60, kFrameSeconds, 60));
}

void set_with_inverse(const char* name, const char* inverse_name, const glm::dmat4& matrix,
                      Properties& values) {
  values.set(name, Mat4(matrix));
  values.set(inverse_name, Mat4(glm::inverse(matrix)));
}

// On Direct3D, Unity draws into a render texture upside down, so that v = 1 is its top as on OpenGL.
template <class Matrix>
Matrix flip_clip_space(Matrix to_clip) {
  for (int column = 0; column < 4; ++column) to_clip[column].y = -to_clip[column].y;
  return to_clip;
}

void set_projection(const glm::dmat4& view_to_clip, const glm::dmat4& world_to_clip, Properties& values) {
  set_with_inverse("glstate_matrix_projection", "unity_MatrixInvP", flip_clip_space(view_to_clip), values);
  set_with_inverse("unity_MatrixVP", "unity_MatrixInvVP", flip_clip_space(world_to_clip), values);
}

// The left, right, bottom, top, near and far planes, with normals that point inward.
void set_frustum_planes(const View& view, Properties& values) {
  const Mat4 rows = glm::transpose(view.world_to_clip);
  Properties::Numbers planes{rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1],
                             rows[3] - rows[1], rows[3] - rows[2], rows[2]};
  for (Vec4& plane : planes) plane /= glm::length(Vec3(plane));
  for (const char* name : {"unity_CameraWorldClipPlanes", "_FrustumPlanes"}) values.set(name, planes);
}

// Unity's view space looks along -Z. Its unity_Camera matrices look along +Z, and use OpenGL's depth range.
void set_camera(const View& view, Properties& values) {
  const glm::dmat4 camera_to_world(compose_transform(view.position, view.axes, Vec3(1)));
  const glm::dmat4 view_to_world(compose_transform(view.position, view.axes, {1, 1, -1}));
  const double depth_scale =
      (view.is_orthographic ? 1.0 : view.near) / (static_cast<double>(view.far) - view.near);
  const double perspective = view.is_orthographic ? 0 : 1;
  glm::dmat4 projection({1.0 / view.half_extent.x, 0, 0, 0}, {0, 1.0 / view.half_extent.y, 0, 0},
                        {0, 0, depth_scale, -perspective}, {0, 0, depth_scale * view.far, 1 - perspective});
  set_with_inverse("unity_CameraToWorld", "unity_WorldToCamera", camera_to_world, values);
  set_with_inverse("unity_MatrixInvV", "unity_MatrixV", view_to_world, values);
  set_projection(projection, view.world_to_clip, values);
  set_frustum_planes(view, values);
  for (int column = 2; column < 4; ++column)
    projection[column].z = projection[column].w - 2 * projection[column].z;
  set_with_inverse("unity_CameraProjection", "unity_CameraInvProjection", projection, values);

  const float ratio = view.far / view.near - 1;
  values.set("_WorldSpaceCameraPos", view.position);
  values.set("_ProjectionParams", Vec4(-1, view.near, view.far, 1 / view.far));
  values.set("_ZBufferParams", Vec4(ratio, 1, ratio / view.far, 1 / view.far));
  values.set("unity_OrthoParams", Vec4(view.half_extent, 0, view.is_orthographic ? 1 : 0));
}

void set_fog(const Fog& fog, Properties& values) {
  constexpr float kLn2 = 0.69314718F;
  values.set("unity_FogColor", fog.color);
  values.set("unity_FogParams", Vec4(fog.density / math::sqrt(kLn2), fog.density / kLn2,
                                     Vec2(-1, fog.end) / (fog.end - fog.start)));
}

// Slice n has an alpha of 1 in about n of its 16 texels, in the order of a Bayer matrix.
TextureBinding make_dither_mask() {
  constexpr std::array kBayerMatrix{0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5};
  Texture::Slices slices;
  for (int slice = 0; slice < 16; ++slice) {
    slices.push_back(Image::generate(
        {4, 4}, [&](int x, int y) { return Vec4(15 * kBayerMatrix[4 * y + x] < 16 * slice ? 1 : 0); }));
  }
  return {std::make_shared<const Texture>(TextureShape::k3D, std::span(&slices, 1),
                                          Sampling{Wrap::kRepeat, Filter::kPoint, false})};
}

// The values that are not zero while the feature that they belong to is off.
Properties make_constant_uniforms() {
  Properties values;
  for (const char* name : {"unity_ProbesOcclusion", "unity_SpriteColor", "_RTHandleScale"})
    values.set(name, Vec4(1));
  for (const char* name : {"_BlitScaleBias", "_ScaleBias", "_BlitScaleBiasRt"})
    values.set(name, Vec4(1, 1, 0, 0));
  for (const char* name : {"_ScreenSpaceOcclusionTexture", "_ScreenSpaceShadowmapTexture"})
    values.set(name, make_solid_texture(Vec4(1)));
  values.set("_ScaleBiasRt", Vec4(-1, 1, -1, 1));
  values.set("_GlobalMipBias", Vec2(0, 1));
  values.set("_MainLightLayerMask", 255);
  values.set("_LightShadowData", Vec4(1, 0, 0, 0));
  values.set("unity_LightData", Vec4(0, 0, 1, 0));  // z is the attenuation of URP's main light.
  values.set("unity_SpriteProps", Vec4(1, 1, -1, 0));
  values.set("unity_RenderingLayer", math::as_float(1));
  values.set("unity_SpecCube0_BoxMin", Vec4(Vec3(-1e30F), 1));  // w is the weight of the first probe.
  values.set("unity_SpecCube0_BoxMax", Vec4(Vec3(1e30F), 0));
  values.set("_DitherMaskLOD", make_dither_mask());
  return values;
}

}  // namespace

Properties get_builtin_uniforms(const World& world) {
  static const Properties kConstantUniforms = make_constant_uniforms();
  Properties values = kConstantUniforms;
  set_time(world.seconds(), values);
  set_camera(world.view, values);
  if (world.fog) set_fog(*world.fog, values);
  for (const char* name : {"_WorldSpaceLightPos0", "_MainLightPosition"})
    values.set(name, world.sun.get_direction_to_light());
  for (const char* name : {"_LightColor0", "_MainLightColor"})
    values.set(name, Vec4(world.sun.get_radiance(), 1));
  values.set("glstate_lightmodel_ambient", 0.5F * world.ambient.sky.rgba);
  values.set("unity_AmbientSky", world.ambient.sky);
  values.set("unity_AmbientEquator", world.ambient.equator);
  values.set("unity_AmbientGround", world.ambient.ground);

  values.set("_GlobalRainAmount", world.weather.rain);
  values.set("_GlobalRainColor", world.weather.rain_color);
  values.set("_GlobalSnowCover", world.weather.snow_cover);
  values.set("_GlobalWind", world.weather.wind);
  values.set("_GlobalSeed", Vec2(world.seed & 0xFFFF, world.seed >> 16));
  values.set("_GlobalSkyZenith", world.sky.color.value_or(world.sky.zenith));
  values.set("_GlobalSkyHorizon", world.sky.color.value_or(world.sky.horizon));
  values.set("_GlobalSkyGround", world.sky.color.value_or(world.sky.ground));
  return values;
}

Properties get_draw_uniforms(Size target, const std::optional<Mat4>& object_to_world) {
  Properties values;
  const Vec2 extent = target.extent();
  set_screen_params(target, values);
  values.set("_ScaledScreenParams", values.values.at("_ScreenParams"));
  values.set("_ScreenSize", Vec4(extent, 1.0F / extent));

  const Mat4 transform = object_to_world.value_or(Mat4(1));
  values.set("unity_ObjectToWorld", transform);
  values.set("unity_WorldTransformParams", Vec4(0, 0, 0, is_mirrored(transform) ? -1 : 1));
  // A singular transform has no inverse, but its normal matrix is defined.
  const bool is_singular = glm::determinant(glm::dmat4(transform)) == 0;
  values.set("unity_WorldToObject", is_singular ? Mat4(glm::transpose(make_normal_matrix(transform)))
                                                : Mat4(glm::inverse(glm::dmat4(transform))));
  if (object_to_world) return values;
  values.set("unity_MatrixV", Mat4(1));
  for (const char* name : {"unity_MatrixVP", "glstate_matrix_projection"})
    values.set(name, flip_clip_space(compose_transform({-1, -1, 0}, Mat3(1), {2, 2, 0})));
  return values;
}

void set_screen_params(Size size, Properties& values) {
  values.set("_ScreenParams", Vec4(size.extent(), 1.0F + 1.0F / size.extent()));
}

void set_renderer_bounds(const Bounds& world_bounds, Properties& values) {
  values.set("unity_RendererBounds_Min", world_bounds.low);
  values.set("unity_RendererBounds_Max", world_bounds.high);
}

void set_view_and_projection(const Mat4& world_to_view, const Mat4& view_to_clip, Properties& values) {
  set_with_inverse("unity_MatrixV", "unity_MatrixInvV", world_to_view, values);
  set_projection(view_to_clip, glm::dmat4(view_to_clip) * glm::dmat4(world_to_view), values);
}

bool is_engine_resource(std::string_view name) {
  if (name.starts_with("unity_Projector")) return false;  // Only a Projector component sets these.
  static const StringList kPrefixes = split_tokens(
      "unity_ _AdditionalLights _AdditionalShadow _MainLightShadow _MainLightWorldToShadow "
      "_MainLightOcclusionProbes _CascadeShadowSplit _AlphaToMaskAvailable _AmbientOcclusionParam "
      "_BlitMipLevel "
      "_DrawObjectPassData _SubtractiveShadowColor _LightPositionRange _LightProjectionParams _LightSplits");
  return std::ranges::any_of(kPrefixes, [&](const std::string& prefix) { return name.starts_with(prefix); });
}

Size scale_size(Size size, float scale) {
  const glm::ivec2 sides = glm::max(size.extent() * scale, 1.0F);
  return {sides.x, sides.y};
}

void set_skybox_projection(const View& view, Properties& values) {
  Mat4 world_to_clip = flip_clip_space(view.world_to_clip);
  for (int column = 0; column < 4; ++column) world_to_clip[column].z = 0;
  values.set("unity_MatrixVP", world_to_clip);
}

const std::shared_ptr<const Mesh>& get_blit_mesh() {
  const auto make_vertex = [](float u, float v) { return Vertex{{u, v, 0}, {0, 0, -1}, {u, v}}; };
  static const auto kMesh = std::make_shared<const Mesh>(
      Mesh{{make_vertex(0, 0), make_vertex(2, 0), make_vertex(0, 2)}, {{0, 2, 1}}});
  return kMesh;
}

}  // namespace squall
