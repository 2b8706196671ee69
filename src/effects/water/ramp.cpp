#include "effects/water/ramp.h"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace squall {
namespace {

constexpr int kRampTexels = 1024;

const Json& get_builtin_ramps() {
  static const Json kRamps = Json::parse(R"({
    "builtin:ramp_sea": [[0, "#2cc4d0"], [0.5, "#1c94c8"], [1, "#1858a8"]],
    "builtin:ramp_toon": {"hard": true, "stops": [[0, "#48e0f0"], [0.52, "#24a4e8"], [0.78, "#1c70d0"]]},
    "builtin:ramp_ocean": [[0, "#082c4c"], [0.55, "#0c5474"], [0.8, "#147490"], [1, "#0c3c68"]],
    "builtin:ramp_pond": [[0, "#48a078"], [0.6, "#2c8878"], [1, "#246870"]],
    "builtin:ramp_pool": [[0, "#58d8e8"], [1, "#2c9cd8"]],
    "builtin:ramp_painted": [[0, "#74d8a0"], [0.42, "#40bcb0"], [0.6, "#3880c8"], [0.78, "#5058c0"], [0.95, "#a064c8"]],
    "builtin:ramp_cyberpunk": [[0, "#ff2cb4"], [0.5, "#a818c4"], [0.72, "#3414a0"], [1, "#0c2c98"]],
    "builtin:ramp_magic": [[0, "#a0ffe8"], [0.45, "#28d8d0"], [0.7, "#3860e0"], [1, "#501ca8"]]})");
  return kRamps;
}

struct ColorStop {
  float position = 0;
  Color color;
};

TextureBinding bake_ramp(const Node& list, bool is_hard, const ParseContext& parse_context) {
  std::vector<ColorStop> stops;
  for (const Node& item : list.items()) {
    const std::vector<Node> parts = item.items();
    if (parts.size() != 2) item.reject("expected a color stop [position, color], but found {}", item.text());
    ColorStop& stop = stops.emplace_back();
    read_value(stop.position, parts[0], parse_context, {.range = kUnit});
    read_value(stop.color, parts[1], parse_context, {});
    if (stops.size() > 1 && stop.position < stops[stops.size() - 2].position) {
      item.reject("stop positions must not decrease, but {} follows {}", stop.position,
                  stops[stops.size() - 2].position);
    }
  }
  if (stops.empty()) list.reject("a ramp needs at least one color stop");

  Image row = Image::generate({kRampTexels, 1}, [&](int x, int) {
    const float position = (static_cast<float>(x) + 0.5F) / kRampTexels;
    const auto next =
        std::ranges::find_if(stops, [&](const ColorStop& stop) { return stop.position > position; });
    if (next == stops.begin()) return next->color.rgba;
    const ColorStop& previous = *(next - 1);
    if (is_hard || next == stops.end()) return previous.color.rgba;
    return glm::mix(previous.color.rgba, next->color.rgba,
                    (position - previous.position) / (next->position - previous.position));
  });
  return {std::make_shared<const Texture>(std::move(row), Sampling{Wrap::kClamp, Filter::kBilinear, false})};
}

TextureBinding read_stops(const Node& node, const ParseContext& parse_context) {
  if (node.is_list()) return bake_ramp(node, false, parse_context);
  node.check_unknown_keys({"stops", "hard"}, "setting of a ramp");
  bool is_hard = false;
  if (const auto hard = node.find("hard")) read_value(is_hard, *hard, parse_context, {});
  return bake_ramp(node.at("stops"), is_hard, parse_context);
}

}  // namespace

void Ramp::read(const Node& node, const ParseContext& parse_context) {
  if (node.is_string() && to_lowercase(node.string()).starts_with("builtin:ramp")) {
    const Origins origins{{{}, {}}};
    const Node ramps(get_builtin_ramps(), origins);
    const std::string name = ramps.keys()[node.choice(ramps.keys())];
    parse_context.record_asset(node, name);
    texture =
        read_stops(ramps.at(name), {parse_context.assets, parse_context.time, parse_context.color_space});
  } else if (node.is_list() || (node.is_object() && !node.find("file"))) {
    texture = read_stops(node, parse_context);
  } else {
    return read_value(texture, node, parse_context, {});
  }
}

}  // namespace squall
