// Which shaders ran, and what was missing from them, for a command's notes and warnings.
#pragma once

#include <mutex>

#include "scene/scene.h"

namespace squall {

// The usage of one material or layer.
struct ShaderUse {
  std::string shader;         // A file, or "the HLSL of water".
  StringList only_in_shader;  // Property names, if it has both a shader and an effect.
  StringList only_in_effect;
};

// Accumulates over frames. Thread-safe.
class ShaderUsage {
 public:
  void add_scene(const Scene& scene);
  void add_warning(const std::string& warning);

  // `unset_names` are the uniforms and textures of the draw that nothing sets.
  void add_draw(const Material& material, const ShaderLab& shader, const StringList& unset_names);

  std::map<std::string, ShaderUse> get_uses() const;  // Keyed by material name.
  std::set<std::string> get_unset_names(const std::string& material_name) const;
  StringList get_notes() const;
  StringList get_warnings() const;

 private:
  mutable std::mutex mutex_;
  std::map<std::string, ShaderUse> uses_;
  std::map<std::string, std::set<std::string>> unset_names_;  // Keyed by material name.
  std::set<std::string> warnings_;
};

}  // namespace squall
