#include "renderer/cpu_backend.h"

#include "backend/cpu/raster/rasterizer.h"

namespace squall {

Image render(const Scene& scene, const Aov& aov, const FrameOptions& options) {
  return rasterize(build_frame(scene, aov, options));
}

Image CpuBackend::render(const Scene& scene, const Aov& aov) const {
  return squall::render(scene, aov, {.builtin_shaders = builtin_shaders_, .usage = &usage_});
}

std::optional<std::string> CpuBackend::get_signature() const {
  return builtin_shaders_ == BuiltinShaders::kHlsl ? "cpu hlsl" : "cpu";
}

}  // namespace squall
