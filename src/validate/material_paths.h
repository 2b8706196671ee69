// Validation identifies a material or a layer by its key in the scene: "materials.light" or "layers.drops".
#pragma once

#include "renderer/frame_items.h"

namespace squall {

// These return an empty path for the renderer's own draws, and for a mesh file's own materials.
std::string get_material_path(const FrameItem& item);
std::string get_material_path(const DrawCall& draw, const Scene& scene);

// Calls visit(path, material) for each layer, for the skybox, and for each use of a material on an object.
void visit_materials(Scene& scene, const std::function<void(const std::string&, Material&)>& visit);

}  // namespace squall
