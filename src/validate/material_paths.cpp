#include "validate/material_paths.h"

#include <algorithm>

namespace squall {
namespace {

std::string make_material_path(const std::string& name, bool is_layer) {
  return name.empty() ? name : (is_layer ? "layers." : "materials.") + name;
}

}  // namespace

std::string get_material_path(const FrameItem& item) {
  return make_material_path(item.material->name, item.surface == nullptr);
}

std::string get_material_path(const DrawCall& draw, const Scene& scene) {
  return make_material_path(
      draw.material_name,
      draw.name == draw.material_name && std::ranges::contains(scene.layers, draw.name, &Material::name));
}

void visit_materials(Scene& scene, const std::function<void(const std::string&, Material&)>& visit) {
  for (Material& layer : scene.layers) visit(make_material_path(layer.name, true), layer);
  if (scene.skybox) visit(make_material_path(scene.skybox->name, false), *scene.skybox);
  for (Object& object : scene.objects) {
    for (Object::Part& part : object.parts) {
      for (Material& material : part.materials) visit(make_material_path(material.name, false), material);
    }
  }
}

}  // namespace squall
