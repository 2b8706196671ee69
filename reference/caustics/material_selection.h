// Identifies the materials that draw a scene's caustics. A user's shader need not have an effect, so it is
// identified by its name and properties, or by being drawn over a surface below the water.
#pragma once

#include "import/json/document.h"
#include "scene/scene.h"

namespace squall {

struct MaterialQuery {
  std::optional<std::string> name;  // From --material.

  // If `name` is one of several known caustics materials, the others are measured together with it.
  bool includes_other_caustics = false;
};

// Names of materials, sorted.
struct CausticsSelection {
  StringList measured;  // Never empty.
  StringList hidden;    // The other candidates, which are left out of the measurement.
};

// `scene` must have been read from `document`. Throws Error if it has no caustics material, if the choice is
// ambiguous, or if `document` is the preview of a file that would not be measured.
CausticsSelection select_caustics_materials(const Document& document, const Scene& scene,
                                            const MaterialQuery& query);

// Returns query.name, or else the only measured material. Throws Error if there are several.
std::string get_single_material_name(const CausticsSelection& selection, const MaterialQuery& query);

// Returns the material `name` if it is enabled and on an object, and otherwise null.
const Material* find_object_material(const Scene& scene, const std::string& name);

// Returns the file name of the shader that draws a caustics material, or "squall's caustics effect".
std::string describe_caustics_program(const Material& material);

}  // namespace squall
