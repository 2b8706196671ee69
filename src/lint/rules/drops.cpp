#include <algorithm>

#include "effects/lens_drops/lens_drops.h"
#include "lint/lint_context.h"
#include "lint/measurements.h"
#include "simd/scalar.h"

namespace squall {
namespace {

void check_refraction(LintContext& context) {
  for (const auto& drops : context.find_instances<LensDrops>()) {
    const float strength = std::abs(drops->refraction_strength);
    if (strength < 0.002F || strength > 0.02F)
      context.report(drops, "_RefractionStrength", "`_RefractionStrength` is {}", drops->refraction_strength);
  }
}

void check_grid_count(LintContext& context) {
  const Range recommended = context.is_mobile() ? Range{20, 30} : Range{30, 50};
  for (const auto& drops : context.find_instances<LensDrops>()) {
    if (!recommended.contains(drops->grid_count))
      context.report(drops, "_GridCount", "`_GridCount` is {}; the recommended range on {} is {} to {}",
                     drops->grid_count, context.is_mobile() ? "mobile" : "desktop", recommended.min,
                     recommended.max);
  }
}

void check_speed_range(LintContext& context) {
  for (const auto& drops : context.find_instances<LensDrops>()) {
    if (drops->min_speed == drops->max_speed && context.has_values(drops, {"_MinSpeed"}))
      context.report(drops, "_MaxSpeed", "`_MinSpeed` and `_MaxSpeed` are both {}", drops->max_speed);
  }
}

void check_drop_size(LintContext& context) {
  constexpr float kMinRadiusScale = 0.45F;
  const Vec2 extent = context.get_effect_scene().get_scene().image.size.extent();
  for (const auto& drops : context.find_instances<LensDrops>()) {
    const float radius_pixels = kMinRadiusScale * drops->radius() * std::max(extent.x, extent.y) *
                                drops->resolution_scale / drops->grid_count;
    if (radius_pixels < 2 && context.has_values(drops, {"_GridCount"}))
      context.report(drops, "_DropRadius", "At {}x{} the smallest drops have a radius of {:.1f} pixels",
                     extent.x, extent.y, radius_pixels);
  }
}

void check_normal_tiling(LintContext& context) {
  for (const auto& drops : context.find_instances<LensDrops>()) {
    const Vec2 tiling = drops->drop_normal_map ? glm::abs(drops->drop_normal_map->scale) : Vec2(1);
    if (std::max(tiling.x, tiling.y) > 1)
      context.report(drops, "_DropNormalMap", "The tiling of `_DropNormalMap` is {} by {}", tiling.x,
                     tiling.y);
  }
}

void check_dark_attenuation(LintContext& context) {
  for (const auto& drops : context.find_instances<LensDrops>()) {
    if (drops->dark_attenuation >= 0.05F) continue;
    const Image& image = context.get_effect_scene().get_image();
    const double dark_fraction = compute_pixel_fraction(image, [&](std::size_t index) {
      return math::luminance(context.to_linear(image.pixels()[index])) < 0.03F;
    });
    if (dark_fraction > 0.5)
      context.report(drops, "_DarkAttenuation", "`_DarkAttenuation` is {}, and {:.0f}% of the frame is dark",
                     drops->dark_attenuation, 100 * dark_fraction);
  }
}

void check_draw_order(LintContext& context) {
  const std::vector<MaterialInstance>& instances = context.get_effect_scene().get_instances();
  for (const auto& drops : context.find_instances<LensDrops>()) {
    const int drops_queue = drops.placement.queue;
    const auto later = std::ranges::find_if(instances, [&](const MaterialInstance& other) {
      return other.placement.queue > std::max(drops_queue, queue::kLastOpaque) && !other.is_image_effect();
    });
    if (later != instances.end() && !context.is_preview()) {
      context.report(drops, "queue", "`queue` is {}, and {} is drawn in queue {}", drops_queue,
                     later->get_name(), later->placement.queue);
    } else if (drops_queue < queue::kTransparent) {
      context.report(drops, "queue", "`queue` is {}, and the transparent queue is {}", drops_queue,
                     queue::kTransparent);
    }
  }
}

void check_resolution(LintContext& context) {
  for (const auto& drops : context.find_instances<LensDrops>()) {
    if (context.is_mobile() && drops->resolution_scale > 0.5F)
      context.report(drops, "resolution_scale", "`resolution_scale` is {}", drops->resolution_scale);
  }
}

}  // namespace

RuleGroup make_drop_rules() {
  return {
      "Lens drops",
      {{"drops.refraction", "The drops smear the image, or are invisible",
        "`_RefractionStrength` is outside 0.002 to 0.02", "Use about 0.008", check_refraction},
       {"drops.grid", "The drops are too large, or too small to resolve",
        "`_GridCount` is outside 30 to 50, or 20 to 30 on mobile", "Use a value in that range",
        check_grid_count, Rule::Scope::kMaterial, Severity::kAdvice},
       {"drops.lockstep", "All drops move at the same speed", "`_MinSpeed` equals `_MaxSpeed`",
        "Set `_MaxSpeed` to about four times `_MinSpeed`", check_speed_range},
       {"drops.hard-edge", "The drops have aliased edges", "The smallest drops have a radius below 2 pixels",
        "Increase `_DropRadius`, or decrease `_GridCount`", check_drop_size},
       {"drops.normal-tiling", "Each drop shows a grid pattern", "`_DropNormalMap` repeats inside a drop",
        "Set the tiling to 1", check_normal_tiling},
       {"drops.night-noise", "The drops appear as bright noise in a dark scene",
        "Over half the frame is dark, and `_DarkAttenuation` is below 0.05", "Use about 0.75",
        check_dark_attenuation},
       {"drops.before-transparents", "The drops do not refract rain and particles",
        "The drops are drawn before transparent draws", "Draw the drops last, for example in queue 4900",
        check_draw_order},
       {"drops.full-resolution", "The drops reduce the frame rate on mobile",
        "`resolution_scale` is above 0.5 on mobile", "Draw the drops at half resolution", check_resolution}}};
}

}  // namespace squall
