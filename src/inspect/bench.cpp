#include "inspect/bench.h"

#include <algorithm>

#include "core/stopwatch.h"
#include "import/json/scene_reader.h"
#include "renderer/cpu_backend.h"

namespace squall {
namespace {

double compute_median_milliseconds(std::vector<double> seconds) {
  std::ranges::sort(seconds);
  return 500 * (seconds[seconds.size() / 2] + seconds[(seconds.size() - 1) / 2]);
}

// Uses separate frames, because timing the passes reads the clock thousands of times.
PassTimes measure_pass_times(const Document& document, const SceneRequest& request, AssetCache& assets) {
  constexpr int kFrameCount = 3;
  std::vector<PassTimes> runs(kFrameCount);
  for (PassTimes& times : runs) {
    Stopwatch stopwatch;
    const Scene scene = read_scene(document, request, assets);
    times.emplace_back("read the scene", stopwatch.lap());
    const FrameGraph frame = build_frame(scene);
    times.emplace_back("build the frame", stopwatch.lap());
    rasterize(frame, &times);
  }
  PassTimes medians;
  for (std::size_t step = 0; step < runs[0].size(); ++step) {
    const double time =
        compute_median_milliseconds({runs[0][step].second, runs[1][step].second, runs[2][step].second});
    const auto existing =
        std::ranges::find_if(medians, [&](const auto& entry) { return entry.first == runs[0][step].first; });
    (existing != medians.end() ? *existing : medians.emplace_back(runs[0][step].first, 0)).second += time;
  }
  return medians;
}

}  // namespace

FrameTimes FrameTimes::measure(const Document& document, SceneRequest request, int frame_count,
                               const GpuBackend* gpu_backend) {
  AssetCache assets;
  const Scene first = read_scene(document, request, assets);
  constexpr FrameOptions kHlslOptions{.builtin_shaders = BuiltinShaders::kHlsl};
  render(first);
  render(first, {}, kHlslOptions);
  if (gpu_backend != nullptr) gpu_backend->measure_frame_seconds(first);

  std::vector<double> cpu;
  std::vector<double> hlsl;
  std::vector<double> gpu;
  for (int frame = 1; frame <= frame_count; ++frame) {
    request.time = first.world.time + frame / 30.0;
    Stopwatch stopwatch;
    render(read_scene(document, request, assets));
    cpu.push_back(stopwatch.lap());
    render(read_scene(document, request, assets), {}, kHlslOptions);
    hlsl.push_back(stopwatch.lap());
    if (gpu_backend != nullptr)
      gpu.push_back(gpu_backend->measure_frame_seconds(read_scene(document, request, assets)));
  }
  return {first.image.size,
          compute_median_milliseconds(cpu),
          compute_median_milliseconds(hlsl),
          gpu_backend != nullptr ? std::optional(compute_median_milliseconds(gpu)) : std::nullopt,
          measure_pass_times(document, request, assets),
          find_shader_warnings(first)};
}

}  // namespace squall
