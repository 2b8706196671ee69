#include "validate/sine_hash.h"

#include "backend/cpu/interpreter/interpreted_shader.h"
#include "backend/cpu/raster/rasterizer.h"
#include "validate/material_paths.h"
#include "validate/pattern_statistics.h"

namespace squall {
namespace {

bool has_sine_hash(const DrawCall& draw) {
  const auto* program = std::get_if<ProgramPtr>(&draw.program);
  return program != nullptr && (*program)->has_sine_hash;
}

// Only a compiled program reports its sine hash, so effects run their HLSL.
FrameGraph build_hlsl_reference(const Check& check, const Scene& scene) {
  FrameOptions options = check.get_reference_options();
  options.builtin_shaders = BuiltinShaders::kHlsl;
  return build_frame(scene, {}, options);
}

// The scene at one time, and its reference image without the hashed materials.
class PatternFrame {
 public:
  PatternFrame(const Check& check, const StringList& paths, double time) : check_(check) {
    ValidationInput input = check.input;
    input.request.time = time;
    scene_ = input.read_scene();
    background_ = encode_levels(
        check.render_reference(input.with_overrides(make_disabling_overrides(paths)).read_scene()),
        scene_.image.color_space);
  }

  Image render_test_pattern() const { return subtract_background(check_.render_test(scene_)); }

  Image render_reference_pattern(float sine_error) const {
    FrameGraph frame = build_hlsl_reference(check_, scene_);
    set_sine_hash_error(frame, sine_error);
    return subtract_background(check_.clip_to_capture_range(rasterize(std::move(frame))));
  }

 private:
  Image subtract_background(const Image& image) const {
    const Image levels = encode_levels(image, scene_.image.color_space);
    return Image::generate(levels.size(),
                           [&](int x, int y) { return levels.at(x, y) - background_.at(x, y); });
  }

  const Check& check_;
  Scene scene_;
  Image background_;
};

}  // namespace

void set_sine_hash_error(FrameGraph& frame, float error) {
  Perturbation perturbation = frame.perturbation;
  perturbation.sine = error;
  for_each_draw(frame, [&](DrawCall& draw, const DrawPass& /*pass*/) {
    if (has_sine_hash(draw)) draw.program = to_cpu_shader(draw, perturbation);
  });
}

StringList find_sine_hash_paths(const Check& check) {
  const Scene scene = check.input.read_scene();
  const FrameGraph frame = build_hlsl_reference(check, scene);
  std::set<std::string> paths;
  for_each_draw(frame, [&](const DrawCall& draw, const DrawPass& /*pass*/) {
    if (has_sine_hash(draw)) paths.insert(get_material_path(draw, scene));
  });
  return {std::from_range, paths};
}

StringList compare_sine_hash_statistics(const Check& check, const StringList& paths) {
  constexpr int kReferenceCount = 16;
  constexpr double kFrameSeconds = 1.0 / 60;
  // Each step changes sin(x) * 43758.5 by many periods of frac(), and other uses of sin() very little.
  constexpr float kSineErrorStep = 0.001F;

  const double time = check.input.read_scene().world.time;
  const PatternFrame frame(check, paths, time);
  std::optional<PatternFrame> next_frame;
  if (check.kind != Check::Kind::kCapture) next_frame.emplace(check, paths, time + kFrameSeconds);
  const auto compute_statistics = [&](const auto& render_pattern) {
    const Image next_pattern = next_frame ? render_pattern(*next_frame) : Image();
    return PatternStatistics(render_pattern(frame), next_frame ? &next_pattern : nullptr);
  };

  std::vector<PatternStatistics> references;
  references.reserve(kReferenceCount);
  for (int index = 0; index < kReferenceCount; ++index) {
    const float sine_error = kSineErrorStep * (static_cast<float>(index) - (kReferenceCount - 1) / 2.0F);
    references.push_back(compute_statistics(
        [&](const PatternFrame& source) { return source.render_reference_pattern(sine_error); }));
  }
  StringList messages =
      find_outliers(compute_statistics(std::mem_fn(&PatternFrame::render_test_pattern)), references);
  for (std::string& message : messages) message = fmt::format("{}: {}", join(paths, " and "), message);
  return messages;
}

std::vector<Override> make_disabling_overrides(const StringList& paths) {
  std::vector<Override> overrides;
  overrides.reserve(paths.size());
  for (const std::string& path : paths) overrides.push_back({path + ".enabled", "false", {}});
  return overrides;
}

}  // namespace squall
