#include "backend/cpu/raster/rasterizer.h"

#include <algorithm>
#include <atomic>
#include <cassert>
#include <memory>
#include <numeric>
#include <vector>

#include "backend/cpu/interpreter/interpreted_shader.h"
#include "backend/cpu/raster/stages.h"
#include "backend/cpu/raster/stencil_targets.h"
#include "backend/cpu/raster/tile_drawer.h"
#include "backend/cpu/raster/tile_transfer.h"
#include "core/parallel.h"
#include "core/stopwatch.h"
#include "core/text.h"

namespace squall {
namespace {

// The pixels of some of a frame's targets, by TargetId. A copy of a store shares its memory.
class TargetStore {
 public:
  explicit TargetStore(const FrameGraph& frame)
      : frame_(&frame), buffers_(frame.targets.size()), pointers_(frame.targets.size()) {}

  // Reuses the target's buffer, unless another target shares it.
  void allocate(TargetId id, std::size_t pixels) {
    if (pointers_[id] != nullptr && std::ranges::count(pointers_, pointers_[id]) == 1) return;
    // Depths are read with four-float loads, so the buffer has padding.
    const std::size_t vec4_count = frame_->targets[id].format == Format::kDepth ? pixels / 4 + 2 : pixels;
    buffers_[id] = std::make_shared<Buffer<Vec4>>(vec4_count);
    pointers_[id] = &buffers_[id]->data()->x;
  }

  void share(TargetId id, TargetId owner) {
    assert(frame_->targets[id].size == frame_->targets[owner].size);
    buffers_[id] = buffers_[owner];
    pointers_[id] = pointers_[owner];
  }

  std::shared_ptr<Buffer<Vec4>> release(TargetId id) {
    pointers_[id] = nullptr;
    return std::move(buffers_[id]);
  }

  std::span<float* const> get_pointers() const { return pointers_; }

 private:
  const FrameGraph* frame_;
  std::vector<std::shared_ptr<Buffer<Vec4>>> buffers_;
  std::vector<float*> pointers_;
};

class StageRunner {
 public:
  StageRunner(const FrameGraph& frame, const TileStage& stage, std::span<float* const> before,
              std::span<float* const> after, VertexSnapping snapping)
      : frame_(frame), stage_(stage), before_(before), after_(after), binned_(stage.passes.size()) {
    parallel_for(stage.passes.size(), [&](std::size_t index) {
      if (const auto* pass = std::get_if<DrawPass>(stage.passes[index])) {
        binned_[index] = std::make_unique<BinnedPass>(frame, *pass, before, snapping);
      }
    });
  }

  // Unless `seconds` is empty, adds to it the time of each pass, and to its last element that of loading and
  // storing the tile.
  void run_tile(int tile, std::span<std::atomic<double>> seconds) const {
    Stopwatch stopwatch;
    const auto record_time = [&](std::size_t step) {
      if (!seconds.empty()) seconds[step] += stopwatch.lap();
    };
    TargetStore cache(frame_);
    for (const TargetId id : stage_.in_tile) cache.allocate(id, kTilePixels);
    const TileTargets targets{TileGrid{stage_.size}.get_pixel_bounds(tile), cache.get_pointers(), before_};

    for (const TargetId id : stage_.loaded) {
      load_tile(frame_.targets[id], before_[id], targets.pixels, targets.in_tile[id]);
    }
    record_time(stage_.passes.size());
    for (std::size_t index = 0; index < stage_.passes.size(); ++index) {
      const Pass* pass = stage_.passes[index];
      if (const auto* clear = std::get_if<ClearPass>(pass)) {
        clear_tile(frame_.targets[clear->target].format, clear->value, targets.in_tile[clear->target]);
      } else if (const auto* copy = std::get_if<CopyPass>(pass)) {
        std::copy_n(targets.in_tile[copy->from],
                    kTilePixels * get_channel_count(frame_.targets[copy->from].format),
                    targets.in_tile[copy->to]);
      } else if (const auto& draws = std::get<DrawPass>(*pass);
                 !draws.scissor || draws.scissor->contains(targets.pixels.left, targets.pixels.top)) {
        static_assert(Scissor::kAlignment % kTileSide == 0);
        extend_same_pixel_inputs(draws, targets);
        draw_tile(frame_, draws, binned_[index]->get_runs(tile), targets);
      }
      record_time(index);
    }
    for (const TargetId id : stage_.stored) {
      store_tile(frame_.targets[id], targets.in_tile[id], targets.pixels, after_[id]);
    }
    record_time(stage_.passes.size());
  }

 private:
  void extend_same_pixel_inputs(const DrawPass& pass, const TileTargets& targets) const {
    if (targets.pixels.width() % 2 == 0 && targets.pixels.height() % 2 == 0) return;
    TargetSet inputs;
    for (const DrawCall& draw : pass.draws) {
      for (const auto [id, access] : draw.inputs) {
        if (access == Access::kSamePixel && inputs.insert(id).second)
          extend_tile_edges(frame_.targets[id].format, targets.pixels, targets.in_tile[id]);
      }
    }
  }

  const FrameGraph& frame_;
  const TileStage& stage_;
  std::span<float* const> before_;
  std::span<float* const> after_;
  std::vector<std::unique_ptr<BinnedPass>> binned_;
};

std::string get_pass_name(const Pass& pass, const FrameGraph& frame) {
  if (std::holds_alternative<ClearPass>(pass)) return "clear";
  if (const auto* copy = std::get_if<CopyPass>(&pass)) return "copy " + frame.targets[copy->to].name;
  StringList names;
  for (const DrawCall& draw : std::get<DrawPass>(pass).draws) {
    if (std::ranges::count(names, draw.name) == 0) names.push_back(draw.name);
  }
  return "draw " + join(names, ", ");
}

// The passes of a stage interleave, so its wall-clock time is divided in proportion to their thread times.
void append_pass_times(double wall_seconds, std::span<const std::atomic<double>> seconds,
                       const TileStage& stage, const FrameGraph& frame, PassTimes& times) {
  const double total_thread_seconds = std::accumulate(seconds.begin(), seconds.end(), 0.0);
  for (std::size_t step = 0; step < seconds.size(); ++step) {
    times.emplace_back(
        step < stage.passes.size() ? get_pass_name(*stage.passes[step], frame) : "load and store tiles",
        wall_seconds * seconds[step] / total_thread_seconds);
  }
}

}  // namespace

Image rasterize(FrameGraph frame, PassTimes* times, VertexSnapping snapping) {
  snapping.subpixel_bits = std::min(snapping.subpixel_bits, kSubpixelBits);
  const auto loop_budget = std::make_shared<interpreter::LoopBudget>();
  for_each_draw(frame, [&](DrawCall& draw, const DrawPass& /*pass*/) {
    draw.program = to_cpu_shader(draw, frame.perturbation, loop_budget);
  });
  attach_stencil_targets(frame);
  TargetStore memory(frame);
  Stopwatch stopwatch;
  for (const TileStage& stage : plan_stages(frame)) {
    const TargetStore before = memory;
    for (const TargetId id : stage.stored) memory.allocate(id, stage.size.area());
    for (const auto& [id, copy] : stage.aliases) memory.share(id, copy);
    const StageRunner runner(frame, stage, before.get_pointers(), memory.get_pointers(), snapping);
    if (times != nullptr) times->emplace_back("vertices and binning", stopwatch.lap());
    std::vector<std::atomic<double>> seconds(times != nullptr ? stage.passes.size() + 1 : 0);
    parallel_for(TileGrid{stage.size}.get_tile_count(), [&](int tile) { runner.run_tile(tile, seconds); });
    if (times != nullptr) append_pass_times(stopwatch.lap(), seconds, stage, frame, *times);

    for (TargetId id = 0; id < static_cast<TargetId>(frame.targets.size()); ++id) {
      if (!stage.live_after.contains(id)) memory.release(id);
    }
  }
  return {frame.targets[frame.output].size, std::move(*memory.release(frame.output))};
}

}  // namespace squall
