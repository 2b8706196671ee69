#include <nlohmann/json.hpp>

#include "compare/compare_files.h"
#include "compare/heat_map.h"
#include "image/encode.h"
#include "image/image_file.h"
#include "report/formats.h"
#include "report_arguments.h"

namespace squall {
namespace {

class DiffCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.add_required("REF", reference_, "The reference image, or a directory of images");
    arguments.add_required("TEST", test_, "The image or directory to compare with REF");
    arguments.add_option("--tolerance", tolerance_, "NAME",
                         "exact (the default), perceptual, gpu, or a JSON object of limits");
    arguments.add_option("--mask", mask_, "IMAGE", "Compare only the pixels where the mask is white");
    arguments.add_option("-o,--output", output_, "PATH",
                         "Write a heat map; for directories, a directory of heat maps");
    reports_.declare(arguments);
  }

  ExitCode run(const Console& console) const override {
    DiffJob job{reference_, test_, Tolerance::parse(tolerance_.value_or("exact"), "--tolerance"), mask_};
    job.reports_equal_pairs = reports_.has_directory();
    job.shows_progress = console.shows_progress();

    const RunResult run = reports_.collect(console, [&](const ImageSink& report_sink) {
      job.sink = [&](std::size_t index, const CaseResult& result, const CaseImages& images) {
        report_sink(index, result, images);
        if (!output_ || !images.can_have_heat_map()) return;
        if (!job.compares_directories()) return write_heat_map(*output_, images);
        if (!images.comparison->is_identical()) {
          write_heat_map(Path(*output_) / (result.name + ".heat.png"), images);
        }
      };
      return compare_files(job);
    });
    if (job.compares_directories()) {
      console.print_result(run_to_json(run), run_to_text(run) + format_summary(run) + "\n");
    } else {
      CaseResult result = run.cases[0];
      const Json json = case_to_json(result);
      for (const std::string& warning : std::exchange(result.warnings, {})) {
        console.print_message("warning: " + escape_control_characters(warning));
      }
      console.print_result(json, case_to_text(result));
    }
    return finish_run(run);
  }

 private:
  static void write_heat_map(const Path& file, const CaseImages& images) {
    const Image image =
        add_legend(draw_heat_map(*images.reference, *images.test, *images.comparison, images.mask));
    const Bitmap bitmap = to_display_bitmap(image, ColorSpace::kGamma);
    write_file(file, stores_floats(file) ? encode_image_file(file, to_float_bitmap(to_image(bitmap, true)))
                                         : encode_image_file(file, bitmap));
  }

  std::string reference_;
  std::string test_;
  std::optional<std::string> tolerance_;
  std::optional<std::string> mask_;
  std::optional<std::string> output_;
  ReportArguments reports_;
};

}  // namespace

CommandEntry make_diff_command() {
  return {"diff", "Compare two images, or two directories of images", std::make_shared<DiffCommand>()};
}

}  // namespace squall
