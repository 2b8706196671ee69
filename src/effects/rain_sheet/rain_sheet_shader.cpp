#include "effects/rain_sheet/rain_sheet.h"

#define SQUALL_WIDE_LANES
#define SQUALL_KERNEL "effects/rain_sheet/rain_sheet_shader.cpp"
#include "simd/each_target.h"
// Per-target headers follow.
#include "effects/common/environment.h"

SQUALL_BEGIN_KERNEL

struct RainSheetProgram : ScreenProgram {
  const RainSheetUniforms& u;

  HWY_INLINE VertexOut<0> vertex(const VertexIn& in) const {
    return {{in.position.x, in.position.y, u.raw_depth, 1.0F}};
  }

  HWY_INLINE Float4 fragment(Fragment& in) const {
    const Vec2 extent = in.target_size().extent();
    const Float2 centered_uv = (in.get_screen_uv() - 0.5F) * Vec2(extent.x / extent.y, 1);
    const Float2 uv =
        Float2(centered_uv.x + u.slant * centered_uv.y, centered_uv.y) * u.sheet->density + Vec2(0, u.scroll);
    const Float4 texel = sample(u.sheet->main_tex, uv);
    const Float alpha = saturate(texel.x * texel.w * (u.color.rgba.a * u.world->weather.rain));
    return {apply_fog(*u.world, u.blend, u.color.rgb(), u.eye_depth), alpha};
  }
};

SQUALL_END_KERNEL
SQUALL_EXPORT_SHADER(RainSheetProgram, RainSheetUniforms)
