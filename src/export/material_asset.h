// Writes the .mat files of an export, and their textures.
#pragma once

#include "export/asset_set.h"
#include "export/material_values.h"

namespace squall {

class MaterialWriter {
 public:
  // The files are added to `assets` below `directory`.
  MaterialWriter(UnityAssetSet& assets, std::string directory)
      : assets_(assets), directory_(std::move(directory)) {}

  // Returns the path of the .mat file. `shader_guid` identifies the exported file of `shader`.
  std::string add_material(const Material& material, const MaterialValues& values, const ShaderLab& shader,
                           const std::string& shader_guid);

 private:
  std::string format_saved_properties(const std::string& material_name, const Properties& values,
                                      const ShaderLab& shader);
  std::string format_texture(const std::string& material_name, const std::string& property_name,
                             const TextureBinding& binding);

  UnityAssetSet& assets_;
  std::string directory_;

  // The serialized reference to each texture that has been added, by texture and mip bias.
  std::map<std::pair<std::shared_ptr<const Texture>, float>, std::string> texture_references_;
};

}  // namespace squall
