#pragma once

#include <optional>
#include <vector>

#include "scene/effect.h"

namespace squall {

struct LensDrops final : Effect {
  enum class Pattern { kRunners, kCells };

  // Maximum extent of a drop from its column's center, in cells. A pixel therefore evaluates only its own
  // column.
  static constexpr float kMaxRadius = 0.42F;

  Pattern pattern = Pattern::kRunners;
  float grid_count = 0;
  float drop_radius = 0;
  float min_speed = 0;
  float max_speed = 0;
  float refraction_strength = 0;
  float distort_strength = 0;
  float highlight = 0;
  float stretch = 0;
  float lifetime = 0;
  float bead_density = 0;
  float rim_shade = 0;
  float dark_attenuation = 0;
  std::optional<TextureBinding> drop_normal_map;
  float stable_offset = 0;
  float resolution_scale = 0;

  static const SchemaOf<LensDrops>& get_schema();
  Placement get_placement() const override;
  void draw(const DrawContext& context) const override;
  bool reads_color_target() const override { return true; }

  float radius() const { return glm::min(drop_radius, kMaxRadius); }
};

// The state of all drops, in cells from the bottom left. It depends only on column, row and time, so it is
// computed once per frame instead of per pixel.
struct DropField {
  int columns = 0;
  int rows = 0;
  std::vector<Vec4> column_values;  // One per column: the opacities of its two runners, and its bead shift.
  std::vector<Vec4> runners;        // Two per column: x, y, radius, stretch.
  std::vector<Vec4> beads;          // `rows` per column: x, y, radius, opacity.
};

// `grid_size` is the size of the screen, in cells.
DropField compute_drop_field(const LensDrops& drops, const World& world, Vec2 grid_size);

struct LensDropsUniforms {
  enum class Output {
    kComposited,  // Reads the source image at any position (input 0) and at the fragment (input 1).
    kOverlay,     // Outputs only the drops, with premultiplied alpha, at any resolution.
    kCoverage,
  };

  const LensDrops* drops = nullptr;
  const World* world = nullptr;
  Output output = Output::kComposited;
  Vec2 grid_size{0};
  DropField field;
};

// Composites the overlay (input 0) over the source image (input 1).
struct LensCompositeUniforms {
  const LensDrops* drops = nullptr;
};

CpuShaderPtr make_shader(LensDropsUniforms uniforms);
HlslSetup make_hlsl_setup(const LensDropsUniforms& u);
CpuShaderPtr make_shader(LensCompositeUniforms uniforms);
HlslSetup make_hlsl_setup(const LensCompositeUniforms& u);

}  // namespace squall
