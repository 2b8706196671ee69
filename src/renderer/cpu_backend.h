#pragma once

#include "renderer/backend.h"
#include "renderer/build_frame.h"
#include "renderer/shader_usage.h"

namespace squall {

// Builds the frame graph and runs it on the CPU rasterizer.
Image render(const Scene& scene, const Aov& aov = {}, const FrameOptions& options = {});

class CpuBackend final : public Backend {
 public:
  explicit CpuBackend(BuiltinShaders builtin_shaders = BuiltinShaders::kNative)
      : builtin_shaders_(builtin_shaders) {}

  Image render(const Scene& scene, const Aov& aov) const override;
  std::optional<std::string> get_signature() const override;
  StringList describe() const override { return usage_.get_notes(); }
  StringList get_warnings() const override { return usage_.get_warnings(); }

 private:
  BuiltinShaders builtin_shaders_;
  mutable ShaderUsage usage_;
};

}  // namespace squall
