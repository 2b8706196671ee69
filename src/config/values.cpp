#include "config/values.h"

#include <fmt/format.h>

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>
#include "core/hash.h"

namespace squall {
namespace {

// The JSON form of a number, vector or color.
struct NumberShape {
  int count;
  bool is_color = false;
  bool is_integer = false;
};

constexpr NumberShape kColor{.count = 4, .is_color = true};

double read_number(const Node& node, NumberShape shape, const Range& range) {
  const double value = node.number();
  if (shape.is_integer && value != std::floor(value)) {
    node.reject("expected an integer, but found {}", node.text());
  }
  if (!range.contains(value) || (range.excludes_min && static_cast<float>(value) == range.min)) {
    node.reject("{} is out of range; it must be {}", node.text(), range.describe());
  }
  if (std::abs(value) > (shape.is_integer ? INT32_MAX : double{FLT_MAX})) {
    node.reject("{} does not fit in 32 bits", node.text());
  }
  return value;
}

glm::dvec4 read_hex_color(const Node& node) {
  const std::string text = node.string();
  if ((text.size() != 7 && text.size() != 9) || text[0] != '#' ||
      text.find_first_not_of("0123456789abcdefABCDEF", 1) != std::string::npos) {
    node.reject("{} is not a color; write #rrggbb, #rrggbbaa, or 3 or 4 numbers", node.text());
  }
  glm::dvec4 color(1);
  for (int c = 0; 2 * c + 1 < std::ssize(text); ++c) {
    color[c] = std::stoi(text.substr(2 * c + 1, 2), nullptr, 16) / 255.0;
  }
  return color;
}

glm::dvec4 read_constant(const Node& node, NumberShape shape, const Range& range) {
  if (shape.count == 1) return glm::dvec4(read_number(node, shape, range));
  if (shape.is_color && node.is_string()) return read_hex_color(node);

  const std::vector<Node> items = node.is_list() ? node.items() : std::vector<Node>();
  if (std::ssize(items) != shape.count && !(shape.is_color && items.size() == 3)) {
    node.reject("expected {}, but found {}",
                shape.is_color ? "a color (3 or 4 numbers, or #rrggbb)"
                               : fmt::format("a list of {} numbers", shape.count),
                node.text());
  }
  glm::dvec4 value(1);
  for (int i = 0; i < std::ssize(items); ++i) value[i] = read_number(items[i], shape, range);
  return value;
}

// A single number applies to every component. JSON has no infinity, so that is a string.
glm::dvec4 read_slope(const Node& node, NumberShape shape) {
  if (node.is_string()) {
    node.choice({"Infinity", "-Infinity", "inf", "-inf"});
    return glm::dvec4(HUGE_VAL);
  }
  if (node.is_number()) return glm::dvec4(node.number());
  glm::dvec4 slope = read_constant(node, {shape.count, shape.is_color}, {});
  if (node.items().size() == 3) slope.a = 0;
  return slope;
}

Curve read_keys(const Node& list, NumberShape shape, const Range& range) {
  Curve curve;
  for (const Node& item : list.items()) {
    const std::vector<Node> parts = item.items();
    if (parts.size() != 2 && parts.size() != 4) {
      item.reject("a key is [time, value] or [time, value, inSlope, outSlope], but found {}", item.text());
    }
    Curve::Key key{read_number(parts[0], {1}, {}), read_constant(parts[1], shape, range)};
    if (parts.size() == 4) {
      key.in_slope = read_slope(parts[2], shape);
      key.out_slope = read_slope(parts[3], shape);
    }
    if (!curve.keys.empty() && key.time < curve.keys.back().time) {
      item.reject("time {} comes after time {}; list keys in order of time", key.time,
                  curve.keys.back().time);
    }
    curve.keys.push_back(key);
  }
  if (curve.keys.empty()) list.reject("the list of keys is empty; add at least one");
  return curve;
}

Node get_keys_node(const Node& node) {
  node.check_unknown_keys({"keys"}, "key of an animated value");
  return node.at("keys");
}

// Reads a constant, or evaluates animation keys at parse_context.time.
glm::dvec4 read_numbers(const Node& node, const ParseContext& parse_context, const Constraints& constraints,
                        NumberShape shape) {
  glm::dvec4 value;
  if (!node.is_object()) {
    value = read_constant(node, shape, constraints.range);
  } else {
    const Node keys = get_keys_node(node);
    if (constraints.is_constant) node.reject("this value cannot be animated; remove \"keys\"");
    // A spline can overshoot its keys.
    const double min = std::max<double>(
        constraints.range.min + (constraints.range.excludes_min ? FLT_EPSILON : 0), -FLT_MAX);
    value = glm::clamp(read_keys(keys, shape, constraints.range).at(parse_context.time), min,
                       std::min<double>(constraints.range.max, FLT_MAX));
    if (shape.is_integer) value = glm::clamp(glm::floor(value + 0.5), double{INT32_MIN}, double{INT32_MAX});
  }

  if (node.is_string()) {
    parse_context.record_value(node, to_lowercase(node.text()));
  } else if (parse_context.inputs != nullptr) {
    StringList numbers;
    for (int i = 0; i < shape.count; ++i) numbers.push_back(fmt::format("{:.10g}", value[i]));
    parse_context.record_value(node, shape.count == 1 ? numbers[0] : "[" + join(numbers, ",") + "]");
  }
  return value;
}

}  // namespace

bool Range::is_bounded() const { return std::isfinite(min) || std::isfinite(max); }

std::string Range::describe() const {
  if (!std::isfinite(min)) return fmt::format("at most {}", max);
  if (!std::isfinite(max)) return fmt::format("{} {}", excludes_min ? "above" : "at least", min);
  return excludes_min ? fmt::format("above {} and at most {}", min, max)
                      : fmt::format("from {} to {}", min, max);
}

std::string SceneInputs::hash() const { return compute_content_hash(to_json_text({parameters, assets})); }

void ParseContext::record_value(const Node& node, std::string json) const {
  if (inputs != nullptr) inputs->parameters[node.label()] = std::move(json);
}

void ParseContext::record_asset(const Node& node, const std::string& fingerprint) const {
  if (inputs != nullptr && !fingerprint.empty()) inputs->assets[node.label()] = fingerprint;
}

void read_value(bool& value, const Node& node, const ParseContext& parse_context,
                const Constraints& /*rules*/) {
  value = node.boolean();
  parse_context.record_value(node, value ? "true" : "false");
}

void read_value(int& value, const Node& node, const ParseContext& parse_context,
                const Constraints& constraints) {
  value =
      static_cast<int>(read_numbers(node, parse_context, constraints, {.count = 1, .is_integer = true}).x);
}

void read_value(float& value, const Node& node, const ParseContext& parse_context,
                const Constraints& constraints) {
  value = static_cast<float>(read_numbers(node, parse_context, constraints, {1}).x);
}

void read_value(double& value, const Node& node, const ParseContext& parse_context,
                const Constraints& constraints) {
  value = read_numbers(node, parse_context, constraints, {1}).x;
}

void read_value(Vec2& value, const Node& node, const ParseContext& parse_context,
                const Constraints& constraints) {
  value = read_numbers(node, parse_context, constraints, {2});
}

void read_value(Vec3& value, const Node& node, const ParseContext& parse_context,
                const Constraints& constraints) {
  value = read_numbers(node, parse_context, constraints, {3});
}

void read_value(Size& value, const Node& node, const ParseContext& parse_context,
                const Constraints& constraints) {
  const glm::ivec2 sides = read_numbers(node, parse_context, constraints, {.count = 2, .is_integer = true});
  value = {sides.x, sides.y};
}

void read_value(LiteralColor& value, const Node& node, const ParseContext& parse_context,
                const Constraints& constraints) {
  value.rgba = read_numbers(node, parse_context, constraints, kColor);
}

void read_value(Color& value, const Node& node, const ParseContext& parse_context,
                const Constraints& constraints) {
  value.rgba =
      decode_color(read_numbers(node, parse_context, constraints, kColor), parse_context.color_space);
}

void read_value(Curve& value, const Node& node, const ParseContext& parse_context,
                const Constraints& constraints) {
  const Node keys = node.is_object() ? get_keys_node(node) : node;
  value = read_keys(keys, {1}, constraints.range);
  parse_context.record_value(node, to_json_text(keys.json()));
}

void read_value(std::string& value, const Node& node, const ParseContext& parse_context,
                const Constraints& /*rules*/) {
  value = node.string();
  parse_context.record_value(node, to_json_text(value));
}

int read_choice(const Node& node, const ParseContext& parse_context, const StringList& choices) {
  const int index = node.choice(choices);
  parse_context.record_value(node, to_json_text(choices[index]));
  return index;
}

}  // namespace squall
