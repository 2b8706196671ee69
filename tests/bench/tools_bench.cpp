// Times a sweep against the same number of frames, and lint on projects of increasing size.
#include "effects/catalog.h"
#include "import/json/scene_reader.h"
#include "inspect/sweep.h"
#include "lint/linter.h"
#include "support/measure.h"
#include "support/unity_project.h"
#include "unity/assets/project.h"

namespace squall::test {
namespace {

void render_25_cells(benchmark::State& state, bool as_sweep) {
  const Document document(get_source_path("scenes/pool.json"), {}, get_effect_catalog());
  const SceneRequest request{.size = Size{480, 270}};
  if (as_sweep) {
    const std::vector axes{SweepAxis::parse("materials.light._Intensity=0.5:2:5"),
                           SweepAxis::parse("materials.light._Scale=0.2:1:5")};
    return run_benchmark(state, [&] { return Sweep(document, request, axes).render_sheet({}, false); });
  }
  run_benchmark(state, [&] {
    AssetCache assets;
    for (int frame = 0; frame < 25; ++frame)
      benchmark::DoNotOptimize(CpuBackend().render_bitmap(read_scene(document, request, assets), false));
    return 0;
  });
}

// The GUID index is shared, so 200 materials must take far less than 100 times as long as 2.
void lint_project(benchmark::State& state, int assets, int materials) {
  const Project project;
  for (int index = 0; index < assets; ++index)
    project.write_meta(fmt::format("{}/{}.png", index / 100, index));
  // The shader is missing, so lint looks up its GUID and skips the material without rendering it.
  for (int index = 0; index < materials; ++index)
    project.write_asset(fmt::format("{}.mat", index),
                        Project::make_material(Project::make_floats({"_Gloss: 1"}),
                                               Project::make_reference("m_Shader", "Rock.shader")));
  run_benchmark(state, [&] {
    UnityProject::clear_cache();
    return lint_paths({project / "Assets"}, {}).skipped.size();
  });
}

SQUALL_BENCHMARK(render_25_cells, frames, false);
SQUALL_BENCHMARK(render_25_cells, sweep, true);
SQUALL_BENCHMARK(lint_project, 20000_assets_2_materials, 20'000, 2);
SQUALL_BENCHMARK(lint_project, 20000_assets_200_materials, 20'000, 200);

}  // namespace
}  // namespace squall::test
