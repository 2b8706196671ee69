// Finds the parts of a scene that its exported files do not reproduce in Unity.
#pragma once

#include "core/skipped_object.h"
#include "scene/scene.h"

namespace squall {

// `material` has an effect, and was read from `node`.
std::vector<SkippedObject> find_material_omissions(const Material& material, const Node& node,
                                                   const Scene& scene, RenderPipeline pipeline);

// Those outside "materials" and "layers". `scene` was read from `root`.
std::vector<SkippedObject> find_scene_omissions(const Node& root, const Scene& scene);

}  // namespace squall
