#include "inspect/bench.h"

#include <nlohmann/json.hpp>

#include "core/platform.h"
#include "scene_arguments.h"
#include "simd/isa.h"

namespace squall {
namespace {

std::string format_times_text(const std::string& name, const FrameTimes& times) {
  std::string text = fmt::format("{}, {}x{}: {:.1f} ms, or {:.1f} ms with the effects' HLSL",
                                 escape_control_characters(name), times.size.width, times.size.height,
                                 times.cpu, times.hlsl);
  if (times.gpu)
    text += fmt::format("; the device takes {:.1f} ms, {:.2f} and {:.2f} times as long", *times.gpu,
                        *times.gpu / times.cpu, *times.gpu / times.hlsl);
  for (const auto& [pass, time] : times.passes)
    text += fmt::format("\n  {:7.2f}  {:.100}", time, escape_control_characters(pass));
  return text + "\n";
}

Json format_times_json(const std::string& name, const FrameTimes& times) {
  Json passes = Json::array();
  for (const auto& [pass, time] : times.passes) passes.push_back({{"name", pass}, {"ms", time}});
  return {{"name", name},          {"size", {times.size.width, times.size.height}},   {"cpu_ms", times.cpu},
          {"hlsl_ms", times.hlsl}, {"gpu_ms", times.gpu ? Json(*times.gpu) : Json()}, {"passes", passes}};
}

class BenchCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.add_repeated_option("SCENE", files_, "PATH", "Scene JSON files, Unity materials or shaders");
    scene_.declare(arguments);
    arguments.add_option("--runs", runs_, "N", "Number of frames to take the median of (default 9)");
    arguments.add_option("--device", device_, "NAME", "The Vulkan device to compare with (default lavapipe)");
    arguments.add_flag("--cpu-only", is_cpu_only_, "Do not compare with a Vulkan device");
  }

  ExitCode run(const Console& console) const override {
    if (files_.empty()) fail("SCENE is required; see squall bench --help");
    const int frame_count = runs_ ? parse_integer("--runs", *runs_, 1, 10'000) : 9;
    const int thread_count = tbb::this_task_arena::max_concurrency();
    set_environment("LP_NUM_THREADS", std::to_string(thread_count));
    std::optional<GpuBackend> gpu_backend;
    if (!is_cpu_only_)
      gpu_backend.emplace(GpuOptions{
          .device = device_.value_or("lavapipe"), .forces_half_floats = true, .has_8_bit_textures = true});

    Json json{{"status", "done"},
              {"warnings", Json::array()},
              {"isa", get_selected_isa()},
              {"threads", thread_count},
              {"device", gpu_backend ? Json(gpu_backend->get_device_name()) : Json()}};
    std::string text = fmt::format("{} with {}{}\n", pluralize(thread_count, "thread"), get_selected_isa(),
                                   gpu_backend ? ", compared with " + gpu_backend->get_device_name() : "");
    double log_sum = 0;
    double hlsl_log_sum = 0;
    for (const std::string& file : files_) {
      const FrameTimes times = FrameTimes::measure(scene_.open(file, console), scene_.request(), frame_count,
                                                   gpu_backend ? &*gpu_backend : nullptr);
      for (const std::string& warning : times.warnings) console.warn({fmt::format("{}: {}", file, warning)});
      json["scenes"].push_back(format_times_json(Path(file).stem().string(), times));
      text += format_times_text(Path(file).stem().string(), times);
      log_sum += std::log(times.gpu.value_or(times.cpu) / times.cpu);
      hlsl_log_sum += std::log(times.gpu.value_or(times.hlsl) / times.hlsl);
    }
    const double mean = std::exp(log_sum / static_cast<double>(files_.size()));
    const double hlsl_mean = std::exp(hlsl_log_sum / static_cast<double>(files_.size()));
    if (gpu_backend) json.update({{"geometric_mean", mean}, {"hlsl_geometric_mean", hlsl_mean}});
    console.print_result(
        json,
        gpu_backend
            ? text + fmt::format("geometric mean: {:.2f} times, or {:.2f} times with the effects' HLSL\n",
                                 mean, hlsl_mean)
            : text);
    return ExitCode::kDone;
  }

 private:
  StringList files_;
  SceneOptions scene_;
  OptionText runs_, device_;
  bool is_cpu_only_ = false;
};

}  // namespace

CommandEntry make_bench_command() {
  return {"bench", "Time frames on the rasterizer and on lavapipe", std::make_shared<BenchCommand>()};
}

}  // namespace squall
