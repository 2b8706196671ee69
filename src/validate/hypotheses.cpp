#include "validate/hypotheses.h"

#include <nlohmann/json.hpp>

#include "simd/scalar.h"
#include "validate/material_paths.h"

namespace squall {
namespace {

// compute_color(after, before, x, y, flipped_y) returns each pixel.
template <class ComputeColor>
auto make_image_transform(const ComputeColor& compute_color) {
  return [=](const Image& after, const Image& before) {
    return Image::generate(after.size(), [&](int x, int y) {
      return compute_color(after, before, x, y, after.size().height - 1 - y);
    });
  };
}

void add_flip_hypotheses(std::vector<Hypothesis>& hypotheses) {
  const auto add_flip = [&](const char* message, const auto& compute_color) {
    hypotheses.push_back(
        {.id = "flipped-y", .message = message, .transform_image = make_image_transform(compute_color)});
  };
  add_flip(
      "the image is upside down; see UNITY_UV_STARTS_AT_TOP and _ProjectionParams.x",
      [](const Image& after, const Image&, int x, int, int flipped_y) { return after.at(x, flipped_y); });
  add_flip("the draw's contribution to the image is upside down; screen v points up",
           [](const Image& after, const Image& before, int x, int y, int flipped_y) {
             return before.at(x, y) + after.at(x, flipped_y) - before.at(x, flipped_y);
           });
}

void add_encoding_hypotheses(std::vector<Hypothesis>& hypotheses) {
  for (const bool encodes : {true, false}) {
    const auto convert_color = [=](Vec4 color) {
      for (int c = 0; c < 3; ++c)
        color[c] = encodes ? math::linear_to_srgb(color[c]) : math::srgb_to_linear(color[c]);
      return color;
    };
    const std::string message = encodes ? "sRGB encoding is applied once too often"
                                        : "sRGB encoding is missing, or colors are decoded twice";
    hypotheses.push_back(
        {.id = "color-space",
         .message = message,
         .transform_image =
             make_image_transform([=](const Image& after, const Image& before, int x, int y, int) {
               return after.at(x, y) == before.at(x, y) ? after.at(x, y) : convert_color(after.at(x, y));
             })});
    hypotheses.push_back({.id = "color-space",
                          .message = message + " in the draw's contribution",
                          .transform_image = make_image_transform(
                              [=](const Image& after, const Image& before, int x, int y, int) {
                                return before.at(x, y) + convert_color(after.at(x, y) - before.at(x, y));
                              })});
  }
}

Override make_override(const std::string& path, const Json& value) {
  return {path, to_json_text(value), {"a diagnosis"}};
}

Json to_json_list(Vec4 vector) { return {vector.x, vector.y, vector.z, vector.w}; }

class HypothesisGenerator {
 public:
  explicit HypothesisGenerator(const Check& check)
      : check_(check), scene_(check.input.read_scene(&inputs_)) {}

  HypothesisSet generate(const std::set<std::string>& paths) && {
    const bool is_capture = check_.kind == Check::Kind::kCapture;
    add_flip_hypotheses(hypotheses_.discrete);
    add_encoding_hypotheses(hypotheses_.discrete);
    if (is_capture) {
      const char* other_space = scene_.image.color_space == ColorSpace::kLinear ? "gamma" : "linear";
      add_override("color-space", fmt::format("the capture was rendered in the {} color space", other_space),
                   "image.color_space", other_space);
      add_time_offsets("");
    }

    if (check_.kind == Check::Kind::kOriginal) add_changed_values();

    std::map<std::string, const Material*> materials;
    visit_materials(scene_,
                    [&](const std::string& path, const Material& material) { materials[path] = &material; });
    for (const std::string& path : paths) {
      const Material& material = *materials.at(path);
      add_render_states(path, material);
      if (!is_capture) add_time_offsets(path);
      const bool reference_runs_effect =
          material.effect &&
          (!material.shader || material.shader->is_exported_effect || check_.kind == Check::Kind::kEffect);
      if (reference_runs_effect) {
        add_effect_parameters(path, *material.type->schema);
      } else {
        add_shader_properties(path, *material.shader);
      }
    }
    return std::move(hypotheses_);
  }

 private:
  void add_override(std::string id, std::string message, const std::string& path, const Json& value) {
    hypotheses_.discrete.push_back({std::move(id), std::move(message), {make_override(path, value)}});
  }

  // The values that both scenes have, and that differ.
  void add_changed_values() {
    SceneInputs test_inputs;
    check_.read_test_scene(scene_, &test_inputs);
    for (const auto& [label, value] : test_inputs.parameters) {
      const auto original = inputs_.parameters.find(label);
      if (original == inputs_.parameters.end() || original->second == value) continue;
      hypotheses_.discrete.push_back(
          {label == "image.color_space" ? "color-space" : "property",
           fmt::format("{} is {}, and {} in the original", label, value, original->second),
           {{label, value, {"a diagnosis"}}}});
    }
  }

  void add_render_states(const std::string& path, const Material& material) {
    for (const char* blend :
         {"One Zero", "One One", "SrcAlpha One", "SrcAlpha OneMinusSrcAlpha", "One OneMinusSrcAlpha",
          "DstColor Zero", "DstColor SrcColor", "OneMinusDstColor One", "One SrcAlpha"}) {
      add_override("blend", fmt::format("{} is drawn as with Blend {}", path, blend), path + ".blend",
                   split_tokens(blend));
    }
    for (const char* cull : {"Back", "Front", "Off"})
      add_override("render-state", fmt::format("{} is drawn as with Cull {}", path, cull), path + ".cull",
                   cull);
    add_override("render-state", path + " is drawn as with ZTest Always", path + ".ztest", "Always");
    if (check_.kind == Check::Kind::kEffect && material.shader) {
      add_override("render-state",
                   fmt::format("{} is drawn in queue {}, not {}", path, material.shader->queue,
                               material.placement.queue),
                   path + ".queue", material.shader->queue);
    }
  }

  // `path` is empty for the whole capture.
  void add_time_offsets(const std::string& path) {
    const double time = scene_.world.time;
    const auto make_hypothesis = [=](double offset) {
      return Hypothesis{.id = "time-offset",
                        .message = fmt::format("{} shows time {:.2f}, which is {:+.2f} s from the scene's",
                                               path.empty() ? "the capture" : path, time + offset, offset),
                        .time_offset = offset,
                        .time_offset_path = path};
    };
    // The first offsets give time 0, and the x, z and w components of _Time.
    std::vector<double> offsets{-time, time / 20 - time, time, 2 * time};
    for (const double offset : {1.0 / 60, 1.0 / 30, 0.02, 0.1, 0.25, 0.5, 1.0, 2.0, 3.0, 5.0, 10.0})
      offsets.insert(offsets.end(), {offset, -offset});
    hypotheses_.sweeps.push_back({make_hypothesis, offsets, -2, 2, 0.02, /*is_time_offset=*/true});
  }

  void add_effect_parameters(const std::string& path, const ParameterSchema& schema) {
    for (const Parameter& parameter : schema.parameters()) {
      if (!parameter.name.starts_with('_')) continue;
      const std::string label = path + "." + parameter.name;
      const Node value = get_material_node(path).at_or(parameter.name, *parameter.default_value);
      if (value.is_null()) continue;
      if (parameter.type == ParameterType::kTexture) add_texture(label, value);
      if (parameter.type == ParameterType::kFloat)
        add_number(label, get_value(label), parameter.constraints.recommended_range);
      if (parameter.type == ParameterType::kColor) add_color(label, get_value(label));
    }
  }

  void add_shader_properties(const std::string& path, const MaterialShader& shader) {
    using enum ShaderProperty::Type;
    for (const ShaderProperty& property : shader.source->properties) {
      const std::string label = path + "." + property.name;
      if (property.type == kNumber) add_number(label, get_value(label, property.value.x), {});
      if (property.type == kColor) add_color(label, get_value(label, to_json_list(property.value)));
      if (property.type == kVector) add_vector(label, get_value(label, to_json_list(property.value)));
      if (property.type == kTexture && inputs_.assets.contains(label))
        add_texture(label, get_material_node(path).find(property.name));
    }
  }

  Node get_material_node(const std::string& path) const {
    const std::size_t dot = path.find('.');
    return check_.input.document.root().at(path.substr(0, dot)).at(path.substr(dot + 1));
  }

  // Returns the value that the scene has for `label` at its time, before color decoding.
  Json get_value(const std::string& label, const Json& default_value = {}) const {
    const auto found = inputs_.parameters.find(label);
    return found == inputs_.parameters.end() ? default_value : Json::parse(found->second);
  }

  // `node` is empty for a Unity material's texture, which is not in the document.
  void add_texture(const std::string& label, const std::optional<Node>& node) {
    std::vector<Override> expansion;
    if (node) {
      // The value may be a default or a file name. It becomes an object, so that its settings can be
      // overridden.
      const Node file = node->is_object() ? node->at("file") : *node;
      Json texture = node->is_object() ? node->json() : Json::object();
      texture["file"] =
          to_lowercase(file.string()).starts_with(kBuiltinPrefix) ? file.string() : file.file().string();
      expansion.push_back(make_override(label, texture));
    }
    const auto add_settings = [&](const char* id, const std::string& message, const Json& settings) {
      Hypothesis& hypothesis = hypotheses_.discrete.emplace_back(id, label + message, expansion);
      for (const auto& setting : settings.items())
        hypothesis.overrides.push_back(make_override(label + "." + setting.key(), setting.value()));
    };
    for (const std::string wrap : {"repeat", "clamp", "mirror"})
      add_settings("wrap-mode", " wraps as with " + wrap, {{"wrap", wrap}});
    add_settings("color-space", " is read without sRGB decoding", {{"srgb", false}});
    add_settings("color-space", " is decoded from sRGB", {{"srgb", true}});
    const Json scale = get_value(label + ".scale", {1, 1});
    const Json offset = get_value(label + ".offset", {0, 0});
    add_settings("flipped-y", " is read upside down",
                 {{"scale", {scale[0], -scale[1].get<double>()}},
                  {"offset", {offset[0], 1 - offset[1].get<double>()}}});
  }

  // Sweeps a number around `value`. `make_json` converts that number to the value of `label`.
  void add_sweep(const std::string& label, const std::string& name, double value,
                 const Range& recommended_range, const std::function<Json(double)>& make_json) {
    const auto make_hypothesis = [=](double candidate) {
      return Hypothesis{"property",
                        fmt::format("{} acts as {:.3g}, not {:g}", name, candidate, value),
                        {make_override(label, make_json(candidate))}};
    };
    const double scale = value != 0                             ? value
                         : std::isfinite(recommended_range.max) ? recommended_range.max / 2
                                                                : 1;
    ParameterSweep sweep{
        make_hypothesis, {}, std::min(0.0, 2.5 * scale), std::max(0.0, 2.5 * scale), std::abs(scale) / 40};
    for (const double factor : {0.0, 0.5, 0.97, 1.03, 2.0, -1.0})
      sweep.initial_values.push_back(factor * scale);
    hypotheses_.sweeps.push_back(std::move(sweep));
  }

  void add_number(const std::string& label, const Json& value, const Range& recommended_range) {
    if (value.is_number())
      add_sweep(label, label, value, recommended_range, [](double number) { return Json(number); });
  }

  void add_vector(const std::string& label, const Json& value) {
    for (std::size_t index = 0; value.is_array() && index < value.size(); ++index) {
      add_sweep(label, fmt::format("{}.{}", label, "xyzw"[index]), value[index], {}, [=](double number) {
        Json vector = value;
        vector[index] = number;
        return vector;
      });
    }
  }

  void add_color(const std::string& label, const Json& value) {
    const Origins origins{{{}, {label}}};
    LiteralColor literal;
    read_value(literal, Node(value, origins), {*check_.input.assets}, {});
    const Vec4 color = literal.rgba;
    add_override("property", label + " has red and blue swapped", label,
                 to_json_list({color.b, color.g, color.r, color.a}));
    add_override("color-space", label + " is used without sRGB decoding", label,
                 to_json_list({math::linear_to_srgb(color.r), math::linear_to_srgb(color.g),
                               math::linear_to_srgb(color.b), color.a}));
    for (const Vec4 axis :
         {Vec4(1, 0, 0, 0), Vec4(0, 1, 0, 0), Vec4(0, 0, 1, 0), Vec4(0, 0, 0, 1), Vec4(1, 1, 1, 0)}) {
      const auto make_hypothesis = [=](double change) {
        const Vec4 candidate = color + axis * static_cast<float>(change);
        return Hypothesis{"property",
                          fmt::format("{} acts as [{:.2f}, {:.2f}, {:.2f}, {:.2f}]", label, candidate.r,
                                      candidate.g, candidate.b, candidate.a),
                          {make_override(label, to_json_list(candidate))}};
      };
      hypotheses_.sweeps.push_back({make_hypothesis, {-0.2, -0.03, 0.03, 0.2}, -1, 1, 0.2});
    }
  }

  const Check& check_;
  SceneInputs inputs_;
  Scene scene_;
  HypothesisSet hypotheses_;
};

}  // namespace

HypothesisSet generate_hypotheses(const Check& check, const std::set<std::string>& paths) {
  return HypothesisGenerator(check).generate(paths);
}

}  // namespace squall
