#include <nlohmann/json.hpp>

#include "caustics_arguments.h"
#include "image/image_file.h"
#include "import/json/extension.h"
#include "import/json/scene_reader.h"
#include "reference/caustics/bake.h"

namespace squall {
namespace {

class BakeCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    scene_.declare(arguments);
    arguments.add_required("-o,--output", output_, "The texture: .exr, or an 8-bit format");
    arguments.add_option("--frames", frames_, "N", "Make a looping flipbook of N frames; 64 is typical");
    arguments.add_option("--texels", texels_, "N", "The width and height of a frame (default 256)");
    arguments.add_option("--tile", tile_, "METERS", "Default: the size that changes the waves least");
    arguments.add_option("--loop", loop_, "SECONDS", "Default: the length that changes the waves least");
    arguments.add_option("--depth", depth_, "METERS", "Default: the median depth of the floor");
    arguments.add_option("--error", error_, "FRACTION", "RMS error divided by the mean (default 0.01)");
    arguments.add_option("--scene", scene_output_, "JSON",
                         "Also write a scene that extends SCENE and uses the bake");
    arguments.add_option("--material", material_, "NAME",
                         "For --scene, if there are several caustics materials");
  }

  ExitCode run(const Console& console) const override {
    const bool as_floats = stores_floats(output_);
    const BakeRequest request = make_request(console);
    const Document document = scene_.document(console);
    AssetCache assets;
    const Scene scene = read_scene(document, scene_.request(), assets);
    if (scene_output_) check_extension_target(document, *scene_output_);
    const std::string material = scene_output_ ? choose_material(document, scene) : "";

    print_diagnostics(scene, console);

    const Bake bake = Bake::from_scene(scene, request);
    write_file(output_, encode_image_file(output_, bake.to_bitmap(as_floats), FloatBits::k16));
    console.print_message("wrote " + output_);
    if (scene_output_) {
      write_extension(document.with(bake.make_overrides(material, output_)), *scene_output_);
      console.print_message("wrote " + *scene_output_);
    }
    print_result(bake, as_floats ? 1 : bake.get_peak_gain(), console);
    return ExitCode::kDone;
  }

 private:
  // The scene that --scene writes sets keys of the caustics effect, which another shader would ignore.
  std::string choose_material(const Document& document, const Scene& scene) const {
    const MaterialQuery query{material_};
    const Material& material = *find_object_material(
        scene, get_single_material_name(select_caustics_materials(document, scene, query), query));
    if (material.shader && !(material.shader->is_exported_effect && material.type->name == "caustics")) {
      fail(
          "--scene: materials.{} runs {}, and squall cannot determine how that samples a baked texture; omit "
          "--scene and assign the texture to its property, or use the shader from `squall export caustics`",
          material.name, get_shader_file_name(material));
    }
    return material.name;
  }

  BakeRequest make_request(const Console& console) const {
    constexpr Range kLength{1e-3, 1e4};
    BakeRequest request{.shows_progress = console.shows_progress()};
    if (frames_) request.frame_count = parse_integer("--frames", *frames_, 1, 1024);
    if (texels_) request.texels = parse_side_length("--texels", *texels_, 4, 4096);
    if (tile_) request.tile = to_number("--tile", *tile_, kLength);
    if (loop_) request.loop = to_number("--loop", *loop_, kLength);
    if (depth_) request.depth = to_number("--depth", *depth_, kLength);
    if (error_) request.error = parse_fraction("--error", *error_);
    if (loop_ && request.frame_count == 1) fail("--loop needs --frames");
    return request;
  }

  static void print_result(const Bake& bake, float white, const Console& console) {
    const LoopedWaves& waves = bake.waves;
    Json json{{"status", "done"},
              {"tile", waves.tile()},
              {"depth", bake.depth},
              {"columns", bake.grid.width},
              {"rows", bake.grid.height},
              {"white", white},
              {"wave_vector_change", waves.get_wave_vector_change()},
              {"seam_in_space", bake.seam_in_space}};
    std::string text = fmt::format(
        "A tile is {:g} m across, at a depth of {:.3g} m. White is a gain of {:g}.\n"
        "Tiling changed the wave vectors by at most {:.1f}%. The difference across the edge is {:.2f} times "
        "the adjacent differences.\n",
        waves.tile(), bake.depth, white, 100 * waves.get_wave_vector_change(), bake.seam_in_space);
    if (bake.seam_in_time) {
      json.update({{"loop", waves.loop()},
                   {"frequency_change", waves.get_frequency_change()},
                   {"seam_in_time", *bake.seam_in_time}});
      text += fmt::format(
          "Looping in {:g} s changed the frequencies by at most {:.1f}%. The difference from the last frame "
          "to the first is {:.2f} times the adjacent differences.\nThe sheet has {} columns and {} rows.\n",
          waves.loop(), 100 * waves.get_frequency_change(), *bake.seam_in_time, bake.grid.width,
          bake.grid.height);
    }
    console.print_result(json, text);
  }

  SceneArguments scene_;
  std::string output_;
  OptionText frames_, texels_, tile_, loop_, depth_, error_, scene_output_, material_;
};

}  // namespace

CommandEntry make_caustics_bake_command() {
  return {"bake", "Bake traced caustics into a seamless texture or a looping flipbook",
          std::make_shared<BakeCommand>()};
}

}  // namespace squall
