#pragma once

#include "renderer/aov.h"
#include "renderer/frame_items.h"

namespace squall {

class ShaderUsage;

// Which implementation of squall's effects runs.
enum class BuiltinShaders { kNative, kHlsl };

struct FrameOptions {
  std::optional<std::size_t> item_limit;  // Draws only this many of sort_frame_items().
  BuiltinShaders builtin_shaders = BuiltinShaders::kNative;
  bool prefers_effects = false;  // A material that has both an effect and a shader draws the effect.
  ShaderUsage* usage = nullptr;  // If set, records the ShaderLab passes that are drawn.
};

// Records the scene's draws in Unity's order. The graph refers to the scene, and must not outlive it.
FrameGraph build_frame(const Scene& scene, const Aov& aov = {}, const FrameOptions& options = {});

// The warnings that rendering `scene` gives, such as for a uniform that nothing sets.
StringList find_shader_warnings(const Scene& scene);

}  // namespace squall
