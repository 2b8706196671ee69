#pragma once

#include "import/json/document.h"
#include "scene/scene.h"

namespace squall {

// The top-level keys of a scene, except "materials", "objects" and "layers".
const ParameterSchema& get_scene_schema();

// The names of all top-level keys.
StringList get_scene_keys();

struct SceneRequest {
  std::optional<double> time;  // Overrides the document's time.
  std::optional<Size> size;    // Overrides the size of the document or the backdrop.
  std::optional<Path> backdrop;
  std::optional<RenderPipeline> pipeline;  // Overrides the pipeline of each shader's Unity project.
};

// If `inputs` is not null, it receives every value and asset fingerprint that was read.
Scene read_scene(const Document& document, const SceneRequest& request, AssetCache& assets,
                 SceneInputs* inputs = nullptr);

}  // namespace squall
