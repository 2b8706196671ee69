// The output merger. Here the sixteen lanes are one quad: four red values, then four each of green, blue and
// alpha. Quads are merged in order, so two of them can cover the same pixels.
#if defined(SQUALL_RASTER_OUTPUT_MERGER_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SQUALL_RASTER_OUTPUT_MERGER_H
#undef SQUALL_RASTER_OUTPUT_MERGER_H
#else
#define SQUALL_RASTER_OUTPUT_MERGER_H
#endif

#include <cassert>

#include "backend/cpu/raster/grid.h"
#include "frame_graph/frame_graph.h"
#include "image/srgb_rounding.h"

SQUALL_BEGIN_KERNEL

constexpr unsigned kAlphaLanes = 0xF000;

// The value that a target of `format` stores for `color`.
HWY_INLINE Float quantize(Format format, Float color, float bias = 0) {
  if (format == Format::kFloat) return color;
  const Float rounded = to_float(to_level(color + bias)) / 255.0F;
  if (format == Format::kUnorm8) return rounded;
  const Float decoded = bias == 0 ? round_to_srgb(color).value
                                  : srgb_to_linear(to_float(to_level(linear_to_srgb(color) + bias)) / 255.0F);
  return select(from_bits(kAlphaLanes), rounded, decoded);
}

struct BlendInputs {
  Float source;
  Float source_alpha;
  Float destination;
  Float destination_alpha;
};

HWY_INLINE Float apply_blend_factor(Float color, BlendFactor factor, const BlendInputs& in) {
  switch (factor) {
    case BlendFactor::kZero: return 0.0F;
    case BlendFactor::kOne: break;
    case BlendFactor::kSrcColor: return color * in.source;
    case BlendFactor::kOneMinusSrcColor: return color * (1.0F - in.source);
    case BlendFactor::kSrcAlpha: return color * in.source_alpha;
    case BlendFactor::kOneMinusSrcAlpha: return color * (1.0F - in.source_alpha);
    case BlendFactor::kDstColor: return color * in.destination;
    case BlendFactor::kOneMinusDstColor: return color * (1.0F - in.destination);
    case BlendFactor::kDstAlpha: return color * in.destination_alpha;
    case BlendFactor::kOneMinusDstAlpha: return color * (1.0F - in.destination_alpha);
    case BlendFactor::kSrcAlphaSaturate:
      return color * select(from_bits(kAlphaLanes), 1.0F, min(in.source_alpha, 1.0F - in.destination_alpha));
  }
  return color;
}

HWY_INLINE Float evaluate_blend_equation(BlendEquation equation, const BlendInputs& in) {
  if (equation == kOpaque.color) return in.source;
  if (equation.op == BlendOp::kMin) return min(in.source, in.destination);
  if (equation.op == BlendOp::kMax) return max(in.source, in.destination);
  const Float source = apply_blend_factor(in.source, equation.source, in);
  const Float destination = apply_blend_factor(in.destination, equation.destination, in);
  if (equation.op == BlendOp::kAdd) return source + destination;
  return equation.op == BlendOp::kSub ? source - destination : destination - source;
}

HWY_INLINE void merge_quads(Blend blend, ColorMask color_mask, Format format, float bias,
                            std::span<const Quad> quads, const QuadColors* colors, QuadColors* target) {
  // Multiplied by a quad's coverage, this gives the lanes to write.
  unsigned channel_lanes = 0;
  for (unsigned channel = 0; channel < 4; ++channel) {
    channel_lanes |= (color_mask >> channel & 1U) << (4 * channel);
  }

  constexpr int kAlphaOffset = 12;
  for (const Quad& quad : quads) {
    assert(quad.slot < kTilePixels / kBlockLanes && quad.coverage < 1 << kBlockLanes);
    const float* source = (colors++)->values.data();
    float* destination = target[quad.slot].values.data();
    BlendInputs in{load(source), repeat_block(source + kAlphaOffset), load(destination),
                   repeat_block(destination + kAlphaOffset)};
    if (format != Format::kFloat) {
      in.source = saturate(in.source);
      in.source_alpha = saturate(in.source_alpha);
    }
    Float blended = evaluate_blend_equation(blend.color, in);
    if (blend.alpha != blend.color) {
      blended = select(from_bits(kAlphaLanes), evaluate_blend_equation(blend.alpha, in), blended);
    }
    // Mostly transparent draws leave many quads unchanged, and a stored value needs no sRGB rounding.
    if (format == Format::kSrgb8 && all(blended == in.destination)) continue;
    store(select(from_bits(quad.coverage * channel_lanes), quantize(format, blended, bias), in.destination),
          destination);
  }
}

inline void run_output_merger(const RenderState& state, Format format, const Perturbation& perturbation,
                              std::span<const Quad> quads, const QuadColors* colors, QuadColors* target) {
  // These calls specialize merge_quads for the common states, through constant propagation.
  if (format == Format::kFloat) {
    if (state.blend == kOpaque)
      return merge_quads(kOpaque, state.color_mask, format, 0, quads, colors, target);
    if (state.blend == kAlphaBlend) {
      return merge_quads(kAlphaBlend, state.color_mask, format, 0, quads, colors, target);
    }
    if (state.blend == kAdditive) {
      return merge_quads(kAdditive, state.color_mask, format, 0, quads, colors, target);
    }
  }
  if (format == Format::kSrgb8 && perturbation.srgb_levels == 0) {
    if (state.blend == kOpaque)
      return merge_quads(kOpaque, state.color_mask, format, 0, quads, colors, target);
    if (state.blend == kAlphaBlend)
      return merge_quads(kAlphaBlend, state.color_mask, format, 0, quads, colors, target);
  }
  const float bias = (format == Format::kSrgb8 ? perturbation.srgb_levels : perturbation.unorm_levels) / 255;
  merge_quads(state.blend, state.color_mask, format, bias, quads, colors, target);
}

SQUALL_END_KERNEL

#endif
