// Prints the hash of a frame that uses clipping, mips, every target format and the lane math functions, and
// of every arithmetic operation of the interpreter. It needs no codec or parser, so it is quick to
// cross-compile.
#include "backend/cpu/interpreter/machine.h"
#include "backend/cpu/raster/rasterizer.h"
#include "core/error.h"
#include "core/hash.h"
#include "frame_graph/builder.h"
#include "portable/test_pattern.h"
#include "simd/isa.h"
#include "simd/scalar.h"

#define SQUALL_WIDE_LANES
#define SQUALL_KERNEL "portable/small_frame.cpp"
#include "simd/each_target.h"
// Per-target headers follow.
#include "shader/shading.h"

SQUALL_BEGIN_KERNEL

struct TestPatternProgram : Program {
  static constexpr int kVaryings = 2;
  const TestPatternUniforms& u;

  bool discards() const { return u.is_overlay; }

  HWY_INLINE static VertexOut<kVaryings> vertex(const VertexIn& in) {
    return {{in.position.x, in.position.y, 0.3F, in.position.z}, {Float4(in.uv, 0.0F), in.color}};
  }

  HWY_INLINE Float4 fragment(Fragment& in) const {
    const Float2 uv = in.varying(0).xy();
    const Float4 texel = sample(u.texture, uv) * in.varying(1);
    // The logarithm of a negative number is NaN, on which instruction sets' own min and max differ.
    const Float3 math_results(sin(40.0F * uv.x) * cos(uv.y), min(max(log2(uv.x - 1.0F), -0.5F), exp2(-uv.y)),
                              atan2(uv.y - 2.0F, uv.x - 2.0F));
    const Float4 color =
        texel + Float4(normalize(math_results), 0.0F) * (0.2F * hash(in.x(), in.y(), 0, 1).x);
    if (!u.is_overlay) return color;
    in.discard(texel.w < 0.1F);
    return lerp(color, filter_color(in.input(0), in.position() + 9.0F * texel.xy()), 0.5F);
  }
};

SQUALL_END_KERNEL
SQUALL_EXPORT_SHADER(TestPatternProgram, TestPatternUniforms)

#if HWY_ONCE
namespace {

// The operands are the values on which instruction sets differ. They are invalid for kSelect and kTexelIndex.
void append_interpreter_results(std::string& bytes) {
  using namespace squall;
  using namespace squall::interpreter;
  constexpr std::array kOperands{0.0F, -0.0F, 1.0F, -2.5F, 0.3F, 1e-40F, 3e9F, -3e9F, kInfinity, kNan};
  for (std::uint8_t index = 0; is_arithmetic(Op{index}); ++index) {
    const Op op{index};
    if (op == Op::kSelect || op == Op::kTexelIndex) continue;
    for (const float a : kOperands) {
      for (const float b : kOperands) {
        const std::uint32_t bits =
            evaluate_arithmetic(op, {math::as_uint(a), math::as_uint(b), math::as_uint(0.7F)});
        bytes +=
            std::to_string(computes_float(op) ? evaluate_arithmetic(Op::kCanonicalizeNan, {bits}) : bits);
      }
    }
  }
}

}  // namespace

int main() {
  using namespace squall;
  const auto mesh = [](int seed) {
    auto result = std::make_shared<Mesh>();
    for (std::uint32_t index = 0; index < 300; ++index) {
      const Vec4 position = math::hash(static_cast<int>(index), seed, 0, 0);
      const Vec4 color = math::hash(static_cast<int>(index), seed, 0, 1);
      result->vertices.push_back({.position = Vec3(position) * 6.0F - Vec3(3, 3, 0.5F),
                                  .uv = 4.0F * Vec2(position.w, color.w),
                                  .color = color});
      if (index % 3 == 2) result->triangles.push_back({index - 2, index - 1, index});
    }
    return result;
  };
  const TextureBinding texture{std::make_shared<Texture>(
      Image::generate({61, 40}, [](int x, int y) { return math::hash(x, y, 0, 2); }),
      Sampling{.filter = Filter::kTrilinear})};
  std::string bytes;
  append_interpreter_results(bytes);
  for (const Format format : {Format::kFloat, Format::kUnorm8, Format::kSrgb8}) {
    FrameGraphBuilder graph({203, 131}, format, Vec4(0.25F));
    graph.draw({"opaque", mesh(1), make_shader(TestPatternUniforms{texture, false})});
    const Input screen_copy{graph.grab(), Access::kAnywhere};
    graph.draw({"overlay",
                mesh(2),
                make_shader(TestPatternUniforms{texture, true}),
                {.blend = kAlphaBlend},
                {screen_copy}});
    const Image image = rasterize(std::move(graph).finish());
    bytes.append(reinterpret_cast<const char*>(image.pixels().data()), image.pixels().size_bytes());
  }
  fmt::print("{} {}\n", get_selected_isa(), compute_content_hash(bytes));
}
#endif
