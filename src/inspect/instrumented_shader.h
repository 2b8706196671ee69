#pragma once

#include <functional>

#include "backend/cpu/interpreter/interpreted_shader.h"

namespace squall {

// Passes each fragment batch to a callback, which may shade it with the wrapped shader. It has the trait
// `discards`, so that the rasterizer supplies every fragment that passes the depth test, in order, even if it
// is occluded later.
class InstrumentedShader final : public CpuShader {
 public:
  using Callback = std::function<void(const CpuShader& inner, const FragmentBatch& batch)>;

  static void attach(DrawCall& draw, Callback callback) {
    draw.program = std::make_shared<InstrumentedShader>(to_cpu_shader(draw), std::move(callback));
  }

  InstrumentedShader(CpuShaderPtr inner, Callback callback)
      : inner_(std::move(inner)), callback_(std::move(callback)) {}

  ShaderTraits get_traits() const override {
    ShaderTraits traits = inner_->get_traits();
    traits.discards = true;
    return traits;
  }
  HlslSetup get_hlsl_setup() const override { return inner_->get_hlsl_setup(); }
  void shade_vertices(const VertexBatch& batch) const override { inner_->shade_vertices(batch); }
  void shade_fragments(const FragmentBatch& batch) const override { callback_(*inner_, batch); }

  // Returns the quads of `batch` without the copies of the last quad that pad it.
  static std::span<Quad> remove_padding(const FragmentBatch& batch) {
    std::size_t count = batch.quads.size();
    const auto is_copy = [](const Quad& a, const Quad& b) {
      return a.slot == b.slot && a.triangle == b.triangle;
    };
    while (count > 1 && is_copy(batch.quads[count - 1], batch.quads[count - 2])) --count;
    return batch.quads.first(count);
  }

 private:
  CpuShaderPtr inner_;
  Callback callback_;
};

}  // namespace squall
