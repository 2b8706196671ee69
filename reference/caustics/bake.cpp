#include "reference/caustics/bake.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/limits.h"
#include "core/progress.h"
#include "geometry/primitives.h"
#include "geometry/transform.h"
#include "image/encode.h"
#include "image/image_file.h"
#include "reference/floor_irradiance.h"
#include "reference/irradiance.h"
#include "simd/scalar.h"

namespace squall {
namespace {

float compute_median_depth(const TraceScene& trace_scene) {
  const Region floor = Region::from_bounds(trace_scene.get_floor_bounds(trace_scene.water.extent))
                           .intersect(trace_scene.water.extent);
  const Image light = compute_flat_water_irradiance(trace_scene, floor, {64, 64});
  std::vector<float> depths;
  for (const Vec4& texel : light.pixels()) {
    if (texel.a > 0) depths.push_back(texel.a);
  }
  if (depths.empty())
    fail("too little of the floor is beneath the water to estimate its depth; specify --depth");
  std::ranges::sort(depths);
  return depths[depths.size() / 2];
}

// Returns the most nearly square grid of exactly `frame_count` cells.
Size choose_grid(int frame_count, int texels) {
  int rows = 1;
  for (int divisor = 1; divisor * divisor <= frame_count; ++divisor)
    rows = frame_count % divisor == 0 ? divisor : rows;
  const Size grid{frame_count / rows, rows};
  if (static_cast<double>(grid.width) * texels > limits::kImageSide) {
    fail("{} frames of {} texels need a sheet of {}x{} frames, which exceeds the limit of {} pixels per side",
         frame_count, texels, grid.width, grid.height, limits::kImageSide);
  }
  return grid;
}

// Returns the scene's sun and waves over an empty floor, both much wider than `tile`.
TraceScene make_open_scene(const TraceScene& trace_scene, float tile, float depth) {
  const float half_side = tile + 20 * depth;
  const auto mesh = std::make_shared<const Mesh>(make_plane(1));
  const Surface floor{mesh, mesh->bounds(), compose_transform({0, -depth, 0}, Mat3(1), Vec3(half_side))};
  WaterSurface water = trace_scene.water;
  water.level = 0;
  water.extent = {Vec2(-half_side), Vec2(half_side)};
  water.outlines = {
      WaterSurface::Parallelogram::from_edges(Vec2(-half_side), {2 * half_side, 0}, {0, 2 * half_side})};
  return {
      trace_scene.world, trace_scene.sun,
      std::make_shared<const Geometry>(std::vector<Geometry::Part>{{floor, {make_solid_texture(Vec4(1))}}}),
      water};
}

void measure_seams(Bake& bake, int side) {
  const int frame_count = bake.grid.width * bake.grid.height;
  const auto at = [&](int frame, int x, int y) {
    frame = (frame + frame_count) % frame_count;
    return bake.sheet
        .at(frame % bake.grid.width * side + (x + side) % side,
            frame / bake.grid.width * side + (y + side) % side)
        .g;
  };
  // Element n sums the differences between indices n - 2 and n - 1, so element 1 is the seam.
  glm::dvec3 in_space(0);
  glm::dvec3 in_time(0);
  for (int end = -1; end <= 1; ++end) {
    for (int along = 0; along < side; ++along) {
      for (int frame = 0; frame < frame_count; ++frame) {
        in_space[end + 1] += std::abs(at(frame, end, along) - at(frame, end - 1, along)) +
                             std::abs(at(frame, along, end) - at(frame, along, end - 1));
      }
      for (int x = 0; x < side && frame_count > 1; ++x)
        in_time[end + 1] += std::abs(at(end, x, along) - at(end - 1, x, along));
    }
  }
  const auto ratio = [](const glm::dvec3& steps) {
    return steps[1] > 0 ? 2 * steps[1] / (steps[0] + steps[2]) : 1;
  };
  bake.seam_in_space = ratio(in_space);
  if (frame_count > 1) bake.seam_in_time = ratio(in_time);
}

}  // namespace

Bake Bake::from_scene(const Scene& scene, const BakeRequest& request) {
  World world = scene.world;
  world.sun.color = {Vec4(1)};
  world.sun.intensity = 1;
  TraceScene trace_scene = TraceScene::from_scene(scene);
  trace_scene.world = &world;

  const int side = request.texels;
  Bake bake{LoopedWaves(*WaterBody::find(scene)->water, request.tile, request.loop),
            request.depth ? *request.depth : compute_median_depth(trace_scene),
            choose_grid(request.frame_count, side)};
  if (bake.depth <= trace_scene.water.displacement) {
    fail("the wave amplitude of {:g} m is not less than the depth of {:g} m; increase --depth",
         trace_scene.water.displacement, bake.depth);
  }
  bake.sheet = Image({bake.grid.width * side, bake.grid.height * side});

  const TraceScene open_scene = make_open_scene(trace_scene, bake.waves.tile(), bake.depth);
  const Region tile{Vec2(0), Vec2(bake.waves.tile())};
  const float flat = math::luminance(compute_flat_water_irradiance(open_scene, tile, {1, 1}).at(0, 0));
  if (!(flat > 1e-8F)) fail("the water absorbs all light before a depth of {:g} m", bake.depth);

  Progress progress("frames", request.frame_count, request.shows_progress);
  for (int frame = 0; frame < request.frame_count; ++frame) {
    WaterSurface water = open_scene.water;
    water.field =
        bake.waves.get_field(request.frame_count == 1 ? world.seconds()
                                                      : bake.waves.loop() * static_cast<float>(frame) /
                                                            static_cast<float>(request.frame_count));
    const Image light = trace_irradiance(open_scene.with_water(water),
                                         {.region = tile, .texels = {side, side}, .error = request.error})
                            .irradiance;
    for (int y = 0; y < side; ++y) {
      for (int x = 0; x < side; ++x) {
        bake.sheet.at(frame % bake.grid.width * side + x, frame / bake.grid.width * side + y) = {
            Vec3(light.at(x, y)) / flat, 1};
      }
    }
    progress.advance();
  }
  measure_seams(bake, side);
  return bake;
}

float Bake::get_peak_gain() const {
  float peak = 1;
  for (const Vec4& texel : sheet.pixels()) peak = std::max({peak, texel.r, texel.g, texel.b});
  return std::ceil(peak);
}

Bitmap Bake::to_bitmap(bool as_floats) const {
  if (as_floats) return to_float_bitmap(sheet, /*with_alpha=*/false);
  const float divisor = get_peak_gain();
  return to_display_bitmap(
      Image::generate(sheet.size(), [&](int x, int y) { return sheet.at(x, y) / divisor; }),
      ColorSpace::kLinear);
}

std::vector<Override> Bake::make_overrides(const std::string& material, const Path& file) const {
  const bool as_floats = stores_floats(file);
  const double unit = as_floats ? 1 : get_peak_gain();
  const Json texture{{"file", file.string()}, {"srgb", !as_floats}, {"filter", "trilinear"}};
  const auto to_short_decimal = [](float value) { return *parse_number<double>(fmt::format("{}", value)); };
  Json settings{{"_Scale", to_short_decimal(1 / waves.tile())}};
  if (grid == Size{1, 1}) {
    // With this intensity, two layers of mean 1 sum to 0.5, half of the saturation level.
    settings.update({{"_MainTex", texture}, {"_Intensity", unit / 4}, {"flipbook", nullptr}});
  } else {
    settings.update({{"mode", "modulate"},
                     {"_Base", 0},
                     {"_Gain", unit},
                     {"_Intensity", 1},
                     {"_TintColor", {1, 1, 1, 1}},
                     {"blend", nullptr},
                     {"flipbook",
                      {{"texture", texture},
                       {"columns", grid.width},
                       {"rows", grid.height},
                       {"duration", to_short_decimal(waves.loop())}}}});
  }
  std::vector<Override> changes;
  for (const auto& setting : settings.items()) {
    changes.push_back(
        {"materials." + material + "." + setting.key(), to_json_text(setting.value()), {"bake"}});
  }
  return changes;
}

}  // namespace squall
