// Converts the effects of a scene to the assets of a Unity project.
#pragma once

#include "import/json/scene_reader.h"
#include "unity/shaderlab/shaderlab.h"

namespace squall {

struct SceneExport {
  SourceFiles files;  // By path below the output directory.
  std::map<std::string, std::string>
      materials;  // The path of each .mat file, by a label such as "layers.rain".
  std::vector<SkippedObject> omissions;
  StringList warnings;
};

// The shaders and scripts, which all scenes share, are at the top level, and the other files are in a
// directory named `scene_name`. The pipeline is that of `request`, of the scene or of the project that
// contains `output_directory`, in that order. Writes nothing. Throws if the scene has no effect.
SceneExport export_scene(const Document& document, const SceneRequest& request, const std::string& scene_name,
                         const Path& output_directory);

}  // namespace squall
