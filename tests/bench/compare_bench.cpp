#include "compare/comparison.h"
#include "compare/exposures.h"
#include "compare/flip.h"
#include "image/image_file.h"
#include "support/measure.h"
#include "support/workspace.h"

namespace squall::test {
namespace {

// The variants differ in time and fog density, so every pixel differs.
Bitmap render_storm_variant(int variant, bool as_floats) {
  return CpuBackend().render_bitmap(
      load_example_scene(
          "storm", {},
          {fmt::format("time={}", variant), fmt::format("fog.density={}", 0.0135 + 0.004 * variant)}),
      as_floats);
}

void compare_1080p(benchmark::State& state, bool as_floats) {
  const Bitmap reference = render_storm_variant(0, as_floats);
  const Bitmap test = render_storm_variant(1, as_floats);
  run_benchmark(state, [&] { return compare(reference, test, {}); });
}

// Times only the FLIP metric, on the same pair of images.
void compute_flip_1080p(benchmark::State& state, bool as_floats) {
  const Bitmap reference = render_storm_variant(0, as_floats);
  const Bitmap test = render_storm_variant(1, as_floats);
  const ImagePair pair{reference, test};
  Plane differs(pair.size());
  measure_difference(pair, differs);
  state.counters["exposures"] = as_floats ? static_cast<double>(choose_exposures(pair, {}).size()) : 1;
  run_benchmark(state, [&] { return compute_flip(pair, differs, {}); });
}

void decode_1080p(benchmark::State& state, const char* name) {
  const EncodedImage file = encode_image_file(name, render_storm_variant(0, false));
  run_benchmark(state, [&] { return decode_image_file(name, file); });
}

// Times the whole process. idiff is in OpenImageIO's openimageio-tools package.
void run_diff_process(benchmark::State& state, const char* program, const char* option) {
  const Workspace directory;
  for (const int variant : {0, 1}) {
    directory.write(fmt::format("{}.png", variant),
                    encode_image_file("a.png", render_storm_variant(variant, false)));
  }
  constexpr int kNotFound = 127;
  if (directory.run({"--help"}, program).exit_code == kNotFound) {
    return state.SkipWithError("the program is not installed");
  }
  run_benchmark(state, [&] { return directory.run({option, "0.png", "1.png"}, program); });
}

SQUALL_BENCHMARK(compare_1080p, ldr, false);
SQUALL_BENCHMARK(compare_1080p, hdr, true);
SQUALL_BENCHMARK(compute_flip_1080p, ldr, false);
SQUALL_BENCHMARK(compute_flip_1080p, hdr, true);
SQUALL_BENCHMARK(decode_1080p, png, "a.png");
SQUALL_BENCHMARK(run_diff_process, squall, SQUALL_PROGRAM, "diff");
SQUALL_BENCHMARK(run_diff_process, idiff, "idiff", "-q");
SQUALL_BENCHMARK(run_diff_process, idiff_perceptual, "idiff", "-p");

}  // namespace
}  // namespace squall::test
