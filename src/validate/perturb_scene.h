#pragma once

#include "scene/scene.h"

namespace squall {

// Applies `perturbation` to the view and the textures of `scene`, and stores it for the renderer to apply the
// rest. `catalog` must contain the scene's effects.
Scene perturb_scene(Scene scene, const Perturbation& perturbation, const Catalog& catalog);

}  // namespace squall
