#include "export/scene_export.h"

#include "export/export.h"
#include "export/material_asset.h"
#include "export/omissions.h"
#include "export/weather_prefab.h"
#include "import/unity/material_import.h"

namespace squall {
namespace {

constexpr const char* kInstructionsHeader = R"(Exported by squall for {}, in {} color space.

Add Weather.prefab to the scene. It sets the rain, the wind and the other global uniforms.
The objects, camera, sky, lights and fog are not exported. Set Environment Lighting to Gradient, with the scene's
ambient colors.
)";

const char* get_color_space_name(ColorSpace space) {
  return space == ColorSpace::kLinear ? "linear" : "gamma";
}

class SceneExporter {
 public:
  SceneExporter(const Document& document, const SceneRequest& request, const std::string& scene_name,
                const Path& output_directory)
      : document_(document),
        scene_(read_scene(document, request, asset_cache_)),
        output_directory_(output_directory),
        pipeline_(
            request.pipeline.or_else([&] { return scene_.rendering.pipeline; })
                .or_else([&] { return EngineSettings::from_project(output_directory / "asset").pipeline; })
                .value_or(RenderPipeline::kBuiltin)),
        scene_directory_(to_file_name(scene_name)),
        assets_(output_directory),
        material_writer_(assets_, scene_directory_) {}

  SceneExport run() && {
    const Node root = document_.root();
    for (const auto& [key, kind] :
         {std::pair("materials", EffectKind::kMaterial), std::pair("layers", EffectKind::kLayer)}) {
      const Node section = root.at_or(key, get_empty_object());
      for (const std::string& name : section.keys()) export_material(name, section.at(name), kind);
    }
    if (result_.materials.empty()) {
      fail(
          "{}: nothing to export: no enabled material or layer is drawn by one of squall's effects; for a "
          "Unity material, --effect names one",
          document_.files().back().string());
    }
    result_.omissions.append_range(find_scene_omissions(root, scene_));
    check_project_settings();

    assets_.add_directory(scene_directory_);
    assets_.add_asset(
        scene_directory_ + "/Weather.prefab",
        format_weather_prefab(root, scene_.world, asset_cache_, source_guids_.at("SquallWeather.cs")));
    assets_.add_asset(scene_directory_ + "/Setup.txt", format_instructions());
    result_.files = std::move(assets_).release_files();
    return std::move(result_);
  }

 private:
  // The materials of one effect, and how to use them.
  struct EffectInstructions {
    StringList material_files;
    std::string text;
  };

  bool has_shader(const Node& node) const {
    const auto imported = document_.imports().find(node.path());
    return node.find("shader") ||
           (imported != document_.imports().end() && imported->second->runs_own_shader);
  }

  // The material is read again, because the scene retains only those that its objects use.
  void export_material(const std::string& name, const Node& node, EffectKind kind) {
    if (has_shader(node))
      return result_.omissions.push_back(
          {node.label(), "it runs a shader file; only squall's effects are exported"});
    const ParseContext parse_context{asset_cache_, scene_.world.time, scene_.world.color_space};
    const MaterialContext context{document_, parse_context, pipeline_, {}, scene_};
    const Material material = read_material(name, node, kind, context);
    if (!material.enabled) return result_.omissions.push_back({node.label(), "it is disabled"});

    const EffectType& type = *material.type;
    const auto [instructions, is_new_effect] = instructions_.try_emplace(type.name);
    if (is_new_effect) instructions->second.text = add_effect_sources(type, *material.effect);

    const ShaderLab& shader = get_effect_shader(type.name, pipeline_);
    const std::string file =
        material_writer_.add_material(material, compute_material_values(material, node, shader, context),
                                      shader, source_guids_.at(get_shader_file_name(type)));
    instructions->second.material_files.push_back(Path(file).filename().string());
    result_.materials[node.label()] = file;
    result_.omissions.append_range(find_material_omissions(material, node, scene_, pipeline_));
  }

  // Returns the instructions for the effect.
  std::string add_effect_sources(const EffectType& type, const Effect& effect) {
    for (const auto& [name, text] : export_effect_sources(type, effect, pipeline_)) {
      if (!source_guids_.contains(name)) source_guids_[name] = assets_.add_asset(name, text);
    }
    std::string instructions;
    for (const std::string& step : get_setup_steps(type, effect, pipeline_))
      instructions += "- " + step + "\n";
    return instructions + get_setup_notes(type);
  }

  void check_project_settings() {
    const Path asset = output_directory_ / "asset";
    const std::optional<ColorSpace> space = UnityProject::open(asset)->color_space();
    if (space && space != scene_.world.color_space) {
      result_.warnings.push_back(
          fmt::format("the scene is in {0} color space, but the project is in {1}; tune it with --set "
                      "image.color_space={1}",
                      get_color_space_name(scene_.world.color_space), get_color_space_name(*space)));
    }
    if (EngineSettings::from_project(asset).uses_hdrp)
      result_.warnings.emplace_back(
          "the project uses HDRP, but the shaders are for the built-in pipeline or URP");
  }

  std::string format_instructions() const {
    std::string text =
        fmt::format(kInstructionsHeader, pipeline_ == RenderPipeline::kUrp ? "URP" : "the built-in pipeline",
                    get_color_space_name(scene_.world.color_space));
    for (const auto& [effect_name, instructions] : instructions_)
      text += fmt::format("\n{}: {}\n{}", effect_name, join(instructions.material_files, ", "),
                          instructions.text);
    if (!result_.omissions.empty()) text += "\nNot exported:\n";
    for (const SkippedObject& omission : result_.omissions)
      text += fmt::format("- {}: {}\n", escape_control_characters(omission.object), omission.reason);
    return text;
  }

  const Document& document_;
  AssetCache asset_cache_;
  Scene scene_;
  Path output_directory_;
  RenderPipeline pipeline_;
  std::string scene_directory_;
  UnityAssetSet assets_;
  MaterialWriter material_writer_;
  std::map<std::string, std::string> source_guids_;  // Of the shaders, includes and scripts, by file name.
  std::map<std::string, EffectInstructions> instructions_;  // By effect name.
  SceneExport result_;
};

}  // namespace

SceneExport export_scene(const Document& document, const SceneRequest& request, const std::string& scene_name,
                         const Path& output_directory) {
  return SceneExporter(document, request, scene_name, output_directory).run();
}

}  // namespace squall
