#include "renderer/aov.h"

#include <algorithm>
#include <utility>

#include "backend/cpu/interpreter/interpreted_shader.h"
#include "simd/scalar.h"

namespace squall {
namespace {

constexpr float kMaxOverdraw = 10;

// Runs the inner shader for its geometry, discards and alpha, and replaces its color.
class MeasuringShader final : public CpuShader {
 public:
  MeasuringShader(CpuShaderPtr inner, float (*measure)(float alpha))
      : inner_(std::move(inner)), measure_(measure) {}

  ShaderTraits get_traits() const override { return inner_->get_traits(); }
  HlslSetup get_hlsl_setup() const override { return inner_->get_hlsl_setup(); }
  void shade_vertices(const VertexBatch& run) const override { inner_->shade_vertices(run); }

  void shade_fragments(const FragmentBatch& run) const override {
    inner_->shade_fragments(run);
    for (QuadColors& quad : std::span(run.colors, run.quads.size())) {
      for (int pixel = 0; pixel < 4; ++pixel) {
        const float value = measure_(quad.values[12 + pixel]);
        for (int channel = 0; channel < 4; ++channel) quad.values[4 * channel + pixel] = value;
      }
    }
  }

 private:
  CpuShaderPtr inner_;
  float (*measure_)(float alpha);
};

void wrap_shader(DrawCall& draw, Blend blend, float (*measure)(float alpha)) {
  draw.program = std::make_shared<MeasuringShader>(to_cpu_shader(draw), measure);
  draw.state.blend = blend;
  if (draw.state.color_mask != 0) draw.state.color_mask = kWriteRgba;
}

}  // namespace

Aov Aov::from_name(const std::string& name, const Scene& scene) {
  StringList known{"depth", "normal", "overdraw"};
  if (const auto found = std::ranges::find(known, name); found != known.end()) {
    return {std::array{Kind::kDepth, Kind::kNormal, Kind::kOverdraw}[found - known.begin()]};
  }
  for (const Material& layer : scene.layers) {
    if (layer.name == name) return {Kind::kCoverage, name};
    known.push_back(layer.name);
  }
  fail("--aov {}: neither a kind of AOV nor a layer; {}", name, suggest_name(name, known));
}

void count_fragments(DrawCall& draw) {
  wrap_shader(draw, kSum, [](float) { return 1.0F; });
}

void measure_coverage(DrawCall& draw) { wrap_shader(draw, kPremultiplied, math::saturate); }

Image visualize_aov(const Aov& aov, const Image& values, const View& view) {
  const auto nearness = [&](float depth) {
    if (view.is_orthographic) return (view.far - depth) / (view.far - view.near);
    return math::log2(view.far / depth) / math::log2(view.far / view.near);
  };
  return Image::generate(values.size(), [&](int x, int y) {
    const Vec4 value = values.at(x, y);
    switch (aov.kind) {
      case Aov::Kind::kDepth: return Vec4(nearness(value.r));
      case Aov::Kind::kNormal: return (0.5F + 0.5F * value) * value.a;
      case Aov::Kind::kOverdraw: return get_heat_color(value.r / kMaxOverdraw);
      default: return value;
    }
  });
}

}  // namespace squall
