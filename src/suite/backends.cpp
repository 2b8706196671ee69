#include "suite/backends.h"

#include "renderer/cpu_backend.h"

namespace squall {

const StringList& get_backend_names() {
  static const StringList kNames{"cpu", "gpu", "reference"};
  return kNames;
}

std::unique_ptr<Backend> open_backend(BackendKind kind, const BackendOptions& options) {
  if (kind == BackendKind::kReference) return std::make_unique<ReferenceBackend>(options.reference);
  if (kind == BackendKind::kGpu) return std::make_unique<GpuBackend>(options.gpu);
  return std::make_unique<CpuBackend>(options.builtin_shaders);
}

}  // namespace squall
