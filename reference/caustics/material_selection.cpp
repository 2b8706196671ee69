#include "reference/caustics/material_selection.h"

#include <algorithm>
#include <ranges>

#include "effects/caustics/caustics.h"
#include "import/unity/material_import.h"
#include "reference/surface_material.h"
#include "reference/water_surface.h"

namespace squall {
namespace {

// Whether the names or properties of the material's .mat file or of its shader suggest caustics.
bool is_recognized_as_caustics(const Document& document, const Material& material) {
  const auto suggests_caustics = [&](const UnityMaterial& source) {
    const EffectType* type = source.recognize(document.catalog());
    return type != nullptr && type->name == "caustics";
  };
  const auto imported = document.imports().find({"materials", material.name});
  if (imported != document.imports().end() && suggests_caustics(*imported->second->source)) return true;
  return document.root().at("materials").at(material.name).find("shader") &&
         suggests_caustics(UnityMaterial::from_shader(material.shader->source->file));
}

// The materials that may be the caustics.
struct Candidates {
  std::set<std::string> known;  // They have the caustics effect, or a shader that is recognized as caustics.
  std::set<std::string> possible;  // Other shaders that are drawn over a surface below the water.
  bool has_known_shader = false;

  Candidates(const Document& document, const Scene& scene, float water_level) {
    for (const Object& object : scene.objects) {
      for (const Object::Part& part : object.parts) {
        const Material* surface_material = find_surface_material(part);
        for (const Material& material : part.materials) {
          if (&material != surface_material)
            add_overlay(document, material, part.surface.get_world_bounds().low.y < water_level);
        }
      }
    }
  }

  void add_overlay(const Document& document, const Material& material, bool is_submerged) {
    if (known.contains(material.name) || possible.contains(material.name)) return;
    const bool is_shader_overlay = material.shader && get_effect_as<Water>(material) == nullptr;
    if (get_effect_as<Caustics>(material) != nullptr ||
        (is_shader_overlay && is_recognized_as_caustics(document, material))) {
      known.insert(material.name);
      has_known_shader |= is_shader_overlay;
    } else if (is_shader_overlay && is_submerged) {
      possible.insert(material.name);
    }
  }

  StringList get_names() const {
    StringList names;
    std::ranges::merge(known, possible, std::back_inserter(names));
    return names;
  }
};

constexpr const char* kOverlayAdvice =
    R"(list the caustics after the floor's own material, as in "material": ["floor", "caustics"]; if one shader )"
    "draws both, the first is a copy of the material with its caustics turned off";

// A preview scene may have caustics of its own, which must not be measured in place of the user's file.
[[noreturn]] void reject_preview(const Document& document) {
  fail(
      "{}: it is neither the caustics nor the traced water of its preview scene; use --preview caustics to "
      "put "
      "it on the pool's floor, or --effect water to trace its waves",
      document.files().back().string());
}

void check_requested_name(const Scene& scene, const std::string& name, const StringList& candidate_names) {
  if (std::ranges::contains(candidate_names, name)) return;
  const Material* material = find_object_material(scene, name);
  if (material != nullptr && material->shader && get_effect_as<Water>(*material) == nullptr) {
    fail(
        "materials.{}: {} is not drawn over another surface below the water, so it has no gain to measure; "
        "{}",
        name, get_shader_file_name(*material), kOverlayAdvice);
  }
  fail("no object has a caustics material named {}; {}", name,
       candidate_names.empty() ? kOverlayAdvice : suggest_name(name, candidate_names));
}

StringList choose_measured(const Candidates& candidates, const MaterialQuery& query) {
  StringList known(std::from_range, candidates.known);
  if (query.name)
    return query.includes_other_caustics && candidates.known.contains(*query.name) ? known
                                                                                   : StringList{*query.name};
  if (candidates.has_known_shader || (candidates.possible.empty() && !known.empty())) return known;

  StringList names = candidates.get_names();
  if (names.empty()) {
    fail(R"(no object has a material with "effect": "caustics", or a shader over its floor; {})",
         kOverlayAdvice);
  }
  if (names.size() > 1) {
    fail(
        R"(any of the materials {} may be the caustics; choose one with --material, or with "material" in a )"
        R"(suite's "caustics")",
        join(names, ", "));
  }
  return names;
}

}  // namespace

CausticsSelection select_caustics_materials(const Document& document, const Scene& scene,
                                            const MaterialQuery& query) {
  if (document.is_preview() && !WaterBody::find(scene)) reject_preview(document);
  const Candidates candidates(document, scene, WaterSurface::from_scene(scene).level);
  CausticsSelection selection{.hidden = candidates.get_names()};
  if (document.is_preview()) {
    const Material* subject = find_object_material(scene, document.get_preview_subject()[1]);
    if (subject == nullptr || (get_effect_as<Water>(*subject) == nullptr &&
                               !std::ranges::contains(selection.hidden, subject->name)))
      reject_preview(document);
  }
  if (query.name) check_requested_name(scene, *query.name, selection.hidden);

  selection.measured = choose_measured(candidates, query);
  // An unrelated shader, such as a decal, is part of the floor unless --material has ruled it out.
  std::erase_if(selection.hidden, [&](const std::string& name) {
    return !query.name || std::ranges::contains(selection.measured, name);
  });
  return selection;
}

std::string get_single_material_name(const CausticsSelection& selection, const MaterialQuery& query) {
  if (!query.name && selection.measured.size() > 1)
    fail("there are several caustics materials; choose with --material from {}",
         join(selection.measured, ", "));
  return query.name.value_or(selection.measured.front());
}

const Material* find_object_material(const Scene& scene, const std::string& name) {
  const Material* found = nullptr;
  scene.for_each_material(
      [&](const Object& /*object*/, const Surface& /*surface*/, const Material& material) {
        if (material.name == name) found = &material;
      });
  return found;
}

std::string describe_caustics_program(const Material& material) {
  return material.shader ? get_shader_file_name(material) : "squall's caustics effect";
}

}  // namespace squall
