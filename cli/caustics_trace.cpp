#include <nlohmann/json.hpp>

#include "caustics_arguments.h"
#include "image/encode.h"
#include "image/image_file.h"
#include "import/json/scene_reader.h"
#include "reference/irradiance.h"

namespace squall {
namespace {

class TraceCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    scene_.declare(arguments);
    arguments.add_required("-o,--output", output_, "The irradiance, as an .exr; 8-bit formats clip it at 1");
    arguments.add_option("--region", region_, "X0,Z0,X1,Z1", "In meters (default: all the water)");
    arguments.add_option("--texels", texels_, "WxH", "Default: 512 along the longer side");
    arguments.add_option("--bounces", bounces_, "N",
                         "0 (the default) is refracted sunlight only; more adds ambient and indirect light");
    arguments.add_option("--error", error_, "FRACTION",
                         "Stop at this RMS error divided by the mean (default 0.01)");
    arguments.add_option("--seconds", seconds_, "S", "Stop after this time (default 600)");
    arguments.add_option("--photons", photons_, "N", "Stop after approximately this many photons");
    arguments.add_option("--stderr", error_output_, "EXR", "Also write each texel's standard error");
  }

  ExitCode run(const Console& console) const override {
    const bool as_floats = stores_floats(output_);
    if (error_output_ && (!stores_floats(*error_output_) || Path(*error_output_) == Path(output_))) {
      fail("--stderr {}: expected an .exr file other than the output", *error_output_);
    }
    AssetCache assets;
    const Scene scene = read_scene(scene_.document(console), scene_.request(), assets);
    const TraceScene trace_scene = TraceScene::from_scene(scene);
    print_diagnostics(scene, console);
    const TraceRequest request = make_request(trace_scene, console);
    const IrradianceMap map = trace_irradiance(trace_scene, request);

    const auto write_bitmap = [](const Path& file, const Bitmap& bitmap) {
      write_file(file, encode_image_file(file, bitmap));
    };
    write_bitmap(output_, as_floats ? to_float_bitmap(map.irradiance, /*with_alpha=*/false)
                                    : to_display_bitmap(map.irradiance, ColorSpace::kLinear));
    if (error_output_)
      write_bitmap(*error_output_, to_float_bitmap(map.standard_error, /*with_alpha=*/false));

    const auto stop = static_cast<std::size_t>(map.stop_reason);
    const double bias = estimate_texel_bias(map);
    console.print_message("wrote " + output_);
    console.print_result(
        {{"status", "done"},
         {"error", map.error},
         {"photons", map.photons},
         {"seconds", map.seconds},
         {"stopped_by", std::array{"error", "seconds", "photons"}[stop]},
         {"mean", map.mean},
         {"texel_bias", bias},
         {"region", {request.region.min.x, request.region.min.y, request.region.max.x, request.region.max.y}},
         {"texels", {request.texels.width, request.texels.height}}},
        fmt::format(
            "{}: error {:.3g}% after {:.3g} million photons in {:.2f} s. The mean irradiance is {:.4g}.\n"
            "Averaging over a texel adds a bias of about {:.2g}%.\n",
            std::array{"Reached the target error", "Reached the time limit",
                       "Reached the photon limit"}[stop],
            100 * map.error, static_cast<double>(map.photons) / 1e6, map.seconds, map.mean, 100 * bias));
    return ExitCode::kDone;
  }

 private:
  TraceRequest make_request(const TraceScene& trace_scene, const Console& console) const {
    TraceRequest request{.region = region_ ? parse_region("--region", *region_) : trace_scene.water.extent,
                         .shows_progress = console.shows_progress()};
    request.texels = texels_ ? to_size("--texels", *texels_)
                             : scene_.request().size.value_or(request.region.get_map_size(512));
    if (bounces_) request.bounces = parse_integer("--bounces", *bounces_, 0, TraceRequest::kMaxBounces);
    if (error_) request.error = parse_fraction("--error", *error_);
    if (seconds_) request.seconds = to_number("--seconds", *seconds_, kPositive);
    if (photons_) request.photons = to_number("--photons", *photons_, kPositive);
    return request;
  }

  SceneArguments scene_;
  std::string output_;
  OptionText region_, texels_, bounces_, error_, seconds_, photons_, error_output_;
};

}  // namespace

CommandEntry make_caustics_trace_command() {
  return {"trace", "Trace the irradiance on the floor under the water", std::make_shared<TraceCommand>()};
}

}  // namespace squall
