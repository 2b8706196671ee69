#include "validate/shader_coverage.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "backend/cpu/raster/rasterizer.h"
#include "import/unity/material_import.h"
#include "renderer/cpu_backend.h"
#include "validate/material_paths.h"

namespace squall {
namespace {

using DrawModifier = void (*)(DrawCall&);

// A pixel is covered if one of these changes it. The last two find a shader whose color equals its
// background.
constexpr std::array<DrawModifier, 3> kDrawModifiers{
    [](DrawCall& draw) {
      draw.state.color_mask = 0;
      draw.state.zwrite = false;
    },
    [](DrawCall& draw) { draw.state.blend = {{BlendFactor::kZero, BlendFactor::kZero}}; }, count_fragments};

Image render_modified(const Scene& scene, const FrameOptions& options, const StringList& paths,
                      DrawModifier modify) {
  FrameGraph frame = build_frame(scene, {}, options);
  for_each_draw(frame, [&](DrawCall& draw, DrawPass& pass) {
    if (!std::ranges::contains(paths, get_material_path(draw, scene))) return;
    modify(draw);
    pass.overwrites_color = false;
  });
  return rasterize(std::move(frame));
}

// Compares bits, so that a NaN equals itself.
bool is_same_pixel(Vec4 a, Vec4 b) { return glm::floatBitsToUint(a) == glm::floatBitsToUint(b); }

// `material` has a "shader" key, or else imports a Unity material.
std::string get_shader_name(const Document& document, const Node& material) {
  if (const std::optional<Node> shader = material.find("shader")) return shader->file().filename().string();
  const UnityMaterial& source = *document.imports().at(material.path())->source;
  return source.shader_file ? source.shader_file->filename().string() : source.shader_name;
}

const char* explain_missing_coverage(Scene& scene, const SceneInputs& inputs, const std::string& path) {
  if (inputs.parameters.at(path + ".enabled") == "false") return "it is disabled";
  const char* reason = "no enabled object uses the material";
  visit_materials(scene, [&](const std::string& material_path, const Material& material) {
    if (material_path != path) return;
    reason = material.shader->passes.empty() ? "all of its passes are disabled"
                                             : "it is out of view or hidden, or discards every fragment";
  });
  return reason;
}

}  // namespace

Plane find_covered_pixels(const Scene& scene, const FrameOptions& options, const StringList& paths) {
  const Image original = render(scene, {}, options);
  Plane coverage(original.size());
  for (const DrawModifier modify : kDrawModifiers) {
    const Image modified = render_modified(scene, options, paths, modify);
    parallel_for(original.size().height, [&](int y) {
      for (int x = 0; x < original.size().width; ++x) {
        if (!is_same_pixel(original.at(x, y), modified.at(x, y))) coverage.row(y)[x] = 1;
      }
    });
  }
  return coverage;
}

StringList find_uncovered_shaders(const ValidationInput& input) {
  SceneInputs inputs;
  Scene scene = input.read_scene(&inputs);
  // The scene holds only the materials that are in use, so the document supplies the list.
  std::vector<Node> materials;
  for (const char* key : {"materials", "layers"}) {
    const Node section = input.document.root().at_or(key, get_empty_object());
    for (const std::string& name : section.keys()) {
      if (inputs.assets.contains(section.at(name).label() + ".shader")) materials.push_back(section.at(name));
    }
  }
  if (materials.empty()) return {};

  const FrameOptions options{.builtin_shaders = input.builtin_shaders};
  const Image original = render(scene, {}, options);
  StringList messages;
  for (const Node& material : materials) {
    const std::string path = material.label();
    const auto changes_image = [&](DrawModifier modify) {
      return !std::ranges::equal(original.pixels(), render_modified(scene, options, {path}, modify).pixels(),
                                 is_same_pixel);
    };
    if (std::ranges::any_of(kDrawModifiers, changes_image)) continue;
    messages.push_back(fmt::format("{}: {} covers no pixel, so it was not validated: {}", path,
                                   get_shader_name(input.document, material),
                                   explain_missing_coverage(scene, inputs, path)));
  }
  return messages;
}

}  // namespace squall
