#include "validate/perturb_scene.h"

#include "validate/material_paths.h"

namespace squall {
namespace {

void perturb_textures(Material& material, const Perturbation& perturbation, const Catalog& catalog) {
  const TextureVisitor perturb = [&](TextureBinding& binding) {
    binding.mip_bias += perturbation.mips;
    binding.filter_shift = perturbation.texels;
  };
  // A mesh file's own material has an effect but no type.
  for (const EffectType& type : catalog.types) {
    if (auto copy = material.effect ? type.copy_with_textures(*material.effect, perturb) : nullptr)
      material.effect = std::move(copy);
  }
  if (!material.shader) return;
  for (auto& [name, value] : material.shader->properties.values) {
    if (auto* binding = std::get_if<TextureBinding>(&value)) perturb(*binding);
    if (auto* binding = std::get_if<CubeMapBinding>(&value)) binding->mip_bias += perturbation.mips;
  }
}

}  // namespace

Scene perturb_scene(Scene scene, const Perturbation& perturbation, const Catalog& catalog) {
  scene.world.perturbation = perturbation;
  scene.world.view.shift(2.0F * perturbation.pixels / scene.image.get_rendered_size().extent());
  if (auto& cubemap = scene.world.sky.cubemap) cubemap->mip_bias += perturbation.mips;
  visit_materials(scene, [&](const std::string& /*path*/, Material& material) {
    perturb_textures(material, perturbation, catalog);
  });
  return scene;
}

}  // namespace squall
