// These rules measure the rendered scene, so they run each material's own shader.
#include "compare/difference.h"
#include "inspect/non_finite.h"
#include "lint/input_files.h"
#include "lint/lint_context.h"
#include "lint/measurements.h"
#include "renderer/cpu_backend.h"

namespace squall {
namespace {

// A material's saved value need not be valid in a preview if a script replaces it, as for a water level.
bool reads_scripted_property(const LintContext& context, const std::string& line_text) {
  for (const Material* material : context.get_rendered_scene().get_user_materials()) {
    for (const ShaderProperty& property : material->shader->source->properties) {
      if (find_identifier(line_text, property.name) != std::string::npos &&
          context.is_set_by_script(*material, property.name))
        return true;
    }
  }
  return false;
}

void check_non_finite(LintContext& context) {
  LintScene& scene = context.get_rendered_scene();
  Scene frame = scene.read_frame({});
  const bool is_hdr = std::exchange(frame.image.hdr, true);  // An 8-bit target cannot store NaN or infinity.
  const Image hdr_image = is_hdr ? Image() : render(frame);
  const Image& image = is_hdr ? scene.get_image() : hdr_image;
  const auto description = describe_non_finite({&image.at(0, 0).x, 4 * image.size().area()}, image.size());
  if (!description || context.depends_on_scripts()) return;

  const std::string detail =
      fmt::format("At {}x{} the frame has {}", image.size().width, image.size().height, *description);
  const std::optional<NonFiniteSource> source = find_non_finite_source(frame);
  const SourceReference line = source ? SourceReference::from_position(source->position) : SourceReference();
  if (!is_regular_file(line.file)) return context.report({}, detail);
  if (context.is_preview() && reads_scripted_property(context, source->line_text)) return;
  context.report_line(
      {line.file, line.line},
      fmt::format(
          "{}{}, from {} in `{}`{}", detail,
          context.is_preview() ? " with " + scene.get_document().files().back().filename().string() : "",
          source->operation, extract_expression(source->line_text, source->position.column),
          line.node.empty() ? "" : " (node " + line.node + ")"));
}

// Moiré and z-fighting make a pixel oscillate between frames. Popping is one large change among small ones.
void check_flicker(LintContext& context) {
  constexpr int kStepCount = 5;
  constexpr float kMinVisibleChange = 0.08F;
  const LintScene& scene = context.get_rendered_scene();
  // These effects flicker by design.
  std::vector<Override> overrides;
  for (const MaterialInstance& layer : context.find_instances({"sky_tint", "rain_sheet"}))
    overrides.push_back(layer.make_override("enabled", "false"));

  Image previous = scene.render_frame(overrides);
  std::vector<float> last_changes(previous.pixels().size());
  std::vector<int> reversal_counts(last_changes.size());
  std::vector<double> changed_fractions;
  for (int frame = 1; frame <= kStepCount; ++frame) {
    Image current = scene.render_frame(overrides, frame / 60.0);
    changed_fractions.push_back(compute_pixel_fraction(current, [&](std::size_t index) {
      const float change = glm::dot(Vec3(current.pixels()[index] - previous.pixels()[index]), Vec3(1.0F / 3));
      if (std::abs(change) <= kMinVisibleChange) return false;
      reversal_counts[index] += change * std::exchange(last_changes[index], change) < 0 ? 1 : 0;
      return true;
    }));
    previous = std::move(current);
  }
  const double oscillating_fraction =
      compute_pixel_fraction(previous, [&](std::size_t index) { return reversal_counts[index] >= 2; });
  std::ranges::sort(changed_fractions, std::greater());
  if (oscillating_fraction > 0.02) {
    context.report({},
                   fmt::format("{:.1f}% of the pixels oscillate between frames", 100 * oscillating_fraction));
  } else if (changed_fractions[0] > 0.02 + 8 * changed_fractions[1]) {
    context.report(
        {}, fmt::format("{:.1f}% of the pixels change abruptly in one frame", 100 * changed_fractions[0]));
  }
}

void check_invisible_layers(LintContext& context) {
  LintScene& scene = context.get_rendered_scene();
  // A shader's default values often disable it, and only a material turns it on.
  if (is_shader_asset(scene.get_document().files().back()) || context.depends_on_scripts()) return;
  std::optional<Image> thumbnail;
  for (const MaterialInstance& instance : scene.get_checked_instances()) {
    if (instance.surface != nullptr) continue;
    const std::vector<Override> disabled{instance.make_override("enabled", "false")};
    if (!thumbnail) thumbnail = scene.render_thumbnail({});
    if (compute_changed_fraction(*thumbnail, scene.render_thumbnail(disabled)) == 0 &&
        compute_changed_fraction(scene.get_image(), scene.render_frame(disabled)) == 0)
      context.report(instance.path,
                     fmt::format("The layer changes no pixel at time {}", context.get_world().time), &scene);
  }
}

void check_overdraw(LintContext& context) {
  if (!context.is_mobile()) return;
  if (const double count = context.get_rendered_scene().get_cost().sum_blended_fragments(); count > 2.5)
    context.report({}, fmt::format("The frame has {:.2f} blended fragments per pixel", count));
}

void check_color_copies(LintContext& context) {
  if (!context.is_mobile()) return;
  if (const int count = context.get_rendered_scene().get_cost().color_copy_count; count > 1)
    context.report({}, fmt::format("The color target is copied {} times", count));
}

}  // namespace

RuleGroup make_frame_rules() {
  using enum Rule::Scope;
  return {
      "Frames",
      {{"frame.non-finite", "Black or white pixels appear, and bloom spreads them",
        "A pixel is NaN or infinite",
        "Keep the operands in range; `squall probe` lists the variables at a pixel", check_non_finite,
        kMaterial, Severity::kError},
       {"frame.flicker", "The image flickers or pops",
        "Over 2% of the pixels oscillate or change abruptly within six frames",
        "Enable mipmaps on high-frequency textures, and separate coplanar surfaces", check_flicker, kScene},
       {"frame.no-effect", "A layer is drawn but invisible", "An enabled layer changes no pixel",
        "Check its queue, its fade distances and `weather`, or disable it", check_invisible_layers},
       {"mobile.overdraw", "Fill rate limits the frame rate on mobile",
        "There are over 2.5 blended fragments per pixel on mobile",
        "Remove a layer; `--cost` shows which is the most expensive", check_overdraw, kScene},
       {"mobile.post-process", "Full-screen passes limit the frame rate on mobile",
        "The color target is copied more than once on mobile",
        "Use only one of refraction, haze and lens drops", check_color_copies, kScene}}};
}

}  // namespace squall
