#include "import/json/scene_reader.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <ranges>

#include "core/limits.h"
#include "import/json/material_reader.h"
#include "import/json/object_reader.h"
#include "scene/pass_keywords.h"

namespace squall {
namespace {

constexpr Range kTimeRange{-1e9, 1e9};

// The values that the parsing of all others depends on.
struct Header {
  ImageSettings image;
  double time = 0;

  static const SchemaOf<Header>& get_schema() {
    static const auto kSchema = SchemaOf<Header>("key of a scene")
                                    .add("image", &Header::image, "{}", "Image size and format.")
                                    .add("time", &Header::time, "0", "Scene time, in seconds.",
                                         {.range = kTimeRange, .is_constant = true});
    return kSchema;
  }
};

struct Settings {
  Header header;
  Camera camera;
  int seed = 0;
  Sky sky;
  Sun sun;
  Ambient ambient;
  std::optional<Fog> fog;
  Weather weather;
  Reflections reflections;
  RenderingSettings rendering;

  static const SchemaOf<Settings>& get_schema() {
    using T = Settings;
    static const auto kSchema =
        SchemaOf<T>("key of a scene")
            .include(&T::header)
            .add("seed", &T::seed, "0", "Random seed of the drops, streaks and flakes.",
                 {.is_constant = true})
            .add("camera", &T::camera, "{}", "The camera.")
            .add("sky", &T::sky, "{}", "A flat color, a gradient, a cube map or a skybox material.")
            .add("sun", &T::sun, "{}", "The main directional light.")
            .add("ambient", &T::ambient, "[0.2, 0.2, 0.25]", "Ambient light.")
            .add("fog", &T::fog, "null", "Unity's distance fog. It is off if the key is absent.")
            .add("weather", &T::weather, "{}", "Values that all weather effects share.")
            .add("reflections", &T::reflections, "{}", "The reflection probe that users' shaders sample.",
                 {.records_default = false})
            .add("rendering", &T::rendering, "{}", "Unity's quality and render pipeline settings.",
                 {.records_default = false});
    return kSchema;
  }
};

float get_far_plane(const Settings& settings, const Node& root) {
  if (!settings.fog || !settings.fog->clip) return settings.camera.far;
  const float fog_distance = settings.fog->get_opaque_distance();
  if (fog_distance <= settings.camera.near) {
    root.at("fog").at("clip").reject("the fog ends at {}, before the camera's near plane at {}", fog_distance,
                                     settings.camera.near);
  }
  return std::min(fog_distance, settings.camera.far);
}

// Point-sampled, unless `size` is set and the image may be scaled.
TextureBinding load_backdrop(const Path& file, const std::optional<Size>& size,
                             const ParseContext& parse_context) {
  const std::optional<bool> from_srgb =
      parse_context.color_space == ColorSpace::kGamma ? std::optional(false) : std::nullopt;
  const Sampling sampling{Wrap::kClamp, size ? Filter::kTrilinear : Filter::kPoint, size.has_value()};
  const Asset<Texture> asset = load_texture(parse_context.assets, file, from_srgb, sampling);
  if (parse_context.inputs != nullptr) parse_context.inputs->assets["backdrop"] = asset.fingerprint;
  return {asset.value};
}

void check_render_scale(const Scene& scene, const Node& root) {
  const Vec2 extent = scene.image.get_rendered_size().extent() * scene.rendering.render_scale;
  if (const float side = std::max(extent.x, extent.y); side > limits::kImageSide) {
    root.at("rendering")
        .at("render_scale")
        .reject("{} makes {} pixels a side; the limit is {}", scene.rendering.render_scale, side,
                limits::kImageSide);
  }
}

std::vector<Light> read_lights(const Node& section, const ParseContext& parse_context) {
  std::vector<Light> lights;
  for (const std::string& name : section.keys()) {
    Light light{name};
    Light::get_schema().read(light, section.at(name), parse_context);
    if (light.enabled && light.intensity > 0) lights.push_back(std::move(light));
  }
  return lights;
}

KeywordSet read_global_keywords(const Node& root, const Scene& scene, const ParseContext& parse_context) {
  KeywordSet keywords = scene.world.get_keywords();
  keywords.merge(get_lighting_keywords(scene));
  if (const std::optional<Node> list = root.find("keywords")) {
    for (const Node& item : list->items()) keywords.insert(item.string());
    parse_context.record_value(*list, to_json_text(list->json()));
  }
  return keywords;
}

Material find_skybox(const Node& name, const Materials& materials) {
  const auto found = materials.find(name.string());
  if (found == materials.end()) {
    name.reject("{} is not a defined material; {}", name.text(),
                suggest_name(name.string(), {std::from_range, materials | std::views::keys}));
  }
  if (!found->second.shader)
    name.reject(R"({} has no shader; a skybox needs "shader", or a Unity material in "from")", name.text());
  return found->second;
}

// A global takes its type from the shaders that read it, so an unread one cannot be checked and is reported.
StringList find_unused_globals(const Node& root, const std::vector<Material>& layers,
                               const Materials& materials) {
  StringList warnings;
  for (const std::string& name : root.at_or("globals", get_empty_object()).keys()) {
    const auto reads_global = [&](const Material& material) {
      return material.shader && material.shader->used_globals.contains(name);
    };
    if (std::ranges::none_of(layers, reads_global) &&
        std::ranges::none_of(materials | std::views::values, reads_global))
      warnings.push_back(fmt::format(
          "globals.{}: no shader reads it; a material's own value or property takes precedence", name));
  }
  return warnings;
}

Scene read_document(const Document& document, const SceneRequest& request, AssetCache& assets,
                    SceneInputs* inputs) {
  const Node root = document.root();
  root.check_version(kSceneVersion);
  Header header;
  Header::get_schema().read(header, root, {assets}, root.keys());
  const ParseContext parse_context{assets, request.time.value_or(header.time), header.image.color_space,
                                   inputs};
  if (std::abs(parse_context.time) > kTimeRange.max) {
    fail("time {} is out of range; it must be {}", parse_context.time, kTimeRange.describe());
  }

  Settings settings;
  Settings::get_schema().read(settings, root, parse_context, get_scene_keys());
  Scene scene{header.image};
  if (request.backdrop) {
    scene.backdrop = load_backdrop(*request.backdrop, request.size, parse_context);
    scene.image.size = scene.backdrop->texture->size();
  }
  scene.image.size = request.size.value_or(scene.image.size);
  scene.image.check_size(root.at_or("image", get_empty_object()));
  if (inputs != nullptr) {
    inputs->parameters["time"] = fmt::format("{}", parse_context.time);
    inputs->parameters["image.size"] =
        fmt::format("[{},{}]", scene.image.size.width, scene.image.size.height);
  }

  scene.world = {.view = View(settings.camera, scene.image.size, get_far_plane(settings, root)),
                 .color_space = parse_context.color_space,
                 .time = parse_context.time,
                 .seed = settings.seed,
                 .sky = settings.sky,
                 .sun = settings.sun,
                 .ambient = settings.ambient,
                 .fog = settings.fog,
                 .weather = settings.weather,
                 .lights = read_lights(root.at_or("lights", get_empty_object()), parse_context),
                 .reflections = settings.reflections};
  scene.rendering = settings.rendering;
  check_render_scale(scene, root);

  const std::optional<RenderPipeline> pipeline =
      request.pipeline ? request.pipeline : scene.rendering.pipeline;
  scene.pipeline = pipeline.value_or(RenderPipeline::kBuiltin);
  const MaterialContext material_context{document, parse_context, pipeline,
                                         read_global_keywords(root, scene, parse_context), scene};
  const Node layers = root.at_or("layers", get_empty_object());
  int particles = 0;
  for (const std::string& name : layers.keys()) {
    scene.layers.push_back(read_material(name, layers.at(name), EffectKind::kLayer, material_context));
    const Material& layer = scene.layers.back();
    const Effect* geometry = layer.shader ? layer.shader->geometry.get() : layer.effect.get();
    particles += layer.enabled && geometry != nullptr ? geometry->get_particle_count() : 0;
    if (particles > limits::kParticles) {
      layers.at(name).reject("the scene has {} particles with this layer; the limit is {}", particles,
                             limits::kParticles);
    }
  }
  Materials materials;
  const Node section = root.at_or("materials", get_empty_object());
  for (const std::string& name : section.keys()) {
    materials[name] = read_material(name, section.at(name), EffectKind::kMaterial, material_context);
  }
  scene.objects = read_objects(document, materials, scene.world, parse_context);
  if (scene.world.sky.material) scene.skybox = find_skybox(root.at("sky").at("material"), materials);
  scene.warnings = find_unused_globals(root, scene.layers, materials);
  scene.warnings.append_range(find_object_warnings(document, scene));
  return scene;
}

bool is_readable_without_fog(const Document& document, const SceneRequest& request, AssetCache& assets) {
  try {
    read_document(document.with({{"fog", "null", {}}}), request, assets, nullptr);
    return true;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

const ParameterSchema& get_scene_schema() { return Settings::get_schema(); }

StringList get_scene_keys() {
  StringList keys = Settings::get_schema().names();
  keys.insert(keys.end(), {"version", "extends", "$schema", "materials", "objects", "layers", "globals",
                           "keywords", "lights", "waive"});
  return keys;
}

Scene read_scene(const Document& document, const SceneRequest& request, AssetCache& assets,
                 SceneInputs* inputs) {
  try {
    return read_document(document, request, assets, inputs);
  } catch (const Error& error) {
    // Unity compiles a fog variant only for a scene with fog, so the author may never have seen this error.
    const bool is_compile_error = std::string_view(error.what()).contains(".shader:");
    if (!document.is_preview() || !is_compile_error || !is_readable_without_fog(document, request, assets))
      throw;
    fail(
        "{}\nOnly the shader's fog variant has this error, and the preview has fog; to draw it without, add "
        "--set fog=null",
        error.what());
  }
}

}  // namespace squall
