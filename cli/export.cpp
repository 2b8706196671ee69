#include "export/export.h"

#include <nlohmann/json.hpp>

#include "effects/catalog.h"
#include "export/scene_export.h"
#include "scene_arguments.h"
#include "unity/shader_graph/shader_graph.h"

namespace squall {
namespace {

class ExportCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.add_required("SOURCE", source_,
                           "A scene file, a name from `squall effects`, `capture` for the Unity capture "
                           "script, or a .shadergraph file");
    arguments.add_required("-o,--output", output_directory_, "A directory under a Unity project's Assets");
    arguments.add_flag("--force", overwrites_, "Replace files that have other contents");
    scene_options_.declare(arguments);
  }

  ExitCode run(const Console& console) const override {
    Json result{{"status", "done"}};
    SourceFiles files;
    if (Path(source_).has_extension() && !is_shader_graph_file(source_)) {
      SceneExport exported = export_scene(scene_options_.open(source_, console), scene_options_.request(),
                                          Path(source_).stem().string(), output_directory_);
      console.report_skipped(exported.omissions);
      console.warn(exported.warnings);
      for (const auto& [label, file] : exported.materials)
        result["materials"][label] = (Path(output_directory_) / file).string();
      files = std::move(exported.files);
    } else {
      files = generate_source_files();
    }
    for (const Path& file : write_new_files(output_directory_, files, overwrites_))
      result["files"].push_back(file.string());
    console.print_message(fmt::format("wrote {} to {}", pluralize(files.size(), "file"), output_directory_));
    console.print_result(result, "");
    return ExitCode::kDone;
  }

 private:
  SourceFiles generate_source_files() const {
    const SceneRequest request = scene_options_.request();
    if (request.time || request.size || !scene_options_.overrides(source_).empty())
      fail("{} is not a scene, so the only scene option that applies is --pipeline", source_);
    if (is_shader_graph_file(source_)) return export_shader_graph(source_, request.pipeline);
    StringList names = get_effect_catalog().names();
    names.emplace_back("capture");
    const EffectType* type = get_effect_catalog().find_by_name(names[parse_choice("effect", source_, names)]);
    return type != nullptr ? export_effect(*type, request.pipeline.value_or(RenderPipeline::kBuiltin))
                           : export_capture_script();
  }

  std::string source_;
  std::string output_directory_;
  SceneOptions scene_options_;
  bool overwrites_ = false;
};

}  // namespace

CommandEntry make_export_command() {
  return {"export",
          "Write a scene's materials or an effect's shader for Unity, with their textures and scripts",
          std::make_shared<ExportCommand>()};
}

}  // namespace squall
