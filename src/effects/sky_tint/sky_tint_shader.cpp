#include "effects/sky_tint/sky_tint.h"

#define SQUALL_WIDE_LANES
#define SQUALL_KERNEL "effects/sky_tint/sky_tint_shader.cpp"
#include "simd/each_target.h"
// Per-target headers follow.
#include "shader/shading.h"

SQUALL_BEGIN_KERNEL

struct SkyTintProgram : ScreenProgram {
  const SkyTintUniforms& u;

  HWY_INLINE Float4 fragment(Fragment& /*in*/) const { return u.color; }
};

SQUALL_END_KERNEL
SQUALL_EXPORT_SHADER(SkyTintProgram, SkyTintUniforms)
