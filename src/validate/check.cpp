#include "validate/check.h"

#include "validate/perturb_scene.h"

#include <utility>

#include "backend/cpu/raster/rasterizer.h"
#include "image/encode.h"
#include "renderer/cpu_backend.h"
#include "simd/scalar.h"
#include "validate/sine_hash.h"

namespace squall {
namespace {

GpuPrecision get_gpu_precision(const GpuBackend* gpu) {
  return gpu != nullptr ? gpu->get_precision() : GpuPrecision();
}

// Preserves the displayed colors.
Image convert_color_space(Image image, ColorSpace from, ColorSpace to) {
  if (from == to) return image;
  return Image::generate(image.size(), [&](int x, int y) {
    Vec4 color = image.at(x, y);
    for (int channel = 0; channel < 3; ++channel) {
      color[channel] = to == ColorSpace::kLinear ? math::srgb_to_linear(color[channel])
                                                 : math::linear_to_srgb(color[channel]);
    }
    return color;
  });
}

}  // namespace

const char* Check::describe() const {
  return std::array{"the shaders against their effects, on the CPU", "the GPU against the CPU",
                    "the capture against the CPU", "half precision against float, on the CPU",
                    "the scene against the original, on the CPU"}[std::to_underlying(kind)];
}

Scene Check::read_test_scene(const Scene& scene, SceneInputs* inputs) const {
  if (kind != Kind::kOriginal) return scene;
  ValidationInput synchronized = *test_input;
  synchronized.request.time = scene.world.time;
  synchronized.request.size = scene.image.size;
  return synchronized.read_scene(inputs);
}

FrameOptions Check::get_reference_options() const {
  return {.item_limit = item_limit,
          .builtin_shaders = kind == Kind::kPrecision ? BuiltinShaders::kHlsl : input.builtin_shaders,
          .prefers_effects = kind == Kind::kEffect};
}

Image Check::render_reference(const Scene& scene, InterpolationPositions positions) const {
  if (kind == Kind::kPrecision) return render(to_float_precision(scene), {}, get_reference_options());
  FrameGraph frame = build_frame(scene, {}, get_reference_options());
  // A sine error would randomize a hash, and so widen its tolerance interval until any color passes.
  set_sine_hash_error(frame, 0);
  // Coarser snapping collapses thin triangles, which no offset of the whole image reproduces.
  return clip_to_capture_range(
      rasterize(std::move(frame), nullptr, {get_gpu_precision(gpu).subpixel_bits, positions}));
}

Image Check::render_perturbed_reference(const Scene& scene, const Perturbation& perturbation,
                                        InterpolationPositions positions) const {
  return render_reference(perturb_scene(scene, perturbation, input.document.catalog()), positions);
}

Image Check::render_test(const Scene& scene) const {
  const FrameOptions options{.item_limit = item_limit, .builtin_shaders = input.builtin_shaders};
  if (is_cpu_only()) {
    const Scene test_scene = read_test_scene(scene);
    return convert_color_space(render(test_scene, {}, options), test_scene.image.color_space,
                               scene.image.color_space);
  }
  if (kind == Kind::kGpu) return gpu->render(scene, {}, options);
  return clip_to_capture_range(to_image(
      *capture, capture->type() != SampleType::kFloat && scene.image.color_space == ColorSpace::kLinear));
}

Image Check::clip_to_capture_range(Image image) const {
  if (kind != Kind::kCapture) return image;
  const float max_value = capture->type() == SampleType::kFloat ? kInfinity : 1;
  return Image::generate(image.size(),
                         [&](int x, int y) { return Vec4(glm::min(Vec3(image.at(x, y)), max_value), 1); });
}

ToleranceViolations Check::find_violations(const Scene& scene, const Image& reference,
                                           const Image& test) const {
  const ColorSpace space = scene.image.color_space;
  return find_tolerance_violations(
      encode_levels(reference, space), encode_levels(test, space),
      [&](const Perturbation& perturbation, InterpolationPositions positions) {
        return encode_levels(render_perturbed_reference(scene, perturbation, positions), space);
      },
      get_gpu_precision(gpu));
}

Check reduce_image_size(Check check) {
  constexpr float kMaxSide = 240;
  if (check.kind != Check::Kind::kCapture && !check.input.request.backdrop)
    check.input.request.size = check.input.read_scene().image.size.shrink_to_fit(kMaxSide);
  return check;
}

Scene to_float_precision(Scene scene) {
  scene.image.precision = Precision::kFloat;
  return scene;
}

Bitmap to_linear_bitmap(const Image& image, ColorSpace space) {
  if (space == ColorSpace::kLinear) return to_float_bitmap(image);
  return to_float_bitmap(Image::generate(
      image.size(), [&](int x, int y) { return decode_color(image.at(x, y), ColorSpace::kLinear); }));
}

}  // namespace squall
