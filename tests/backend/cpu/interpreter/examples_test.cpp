// The effects' HLSL on the interpreter, against their C++ shaders and against lavapipe, under the gpu
// tolerance.
#include <gtest/gtest.h>

#include "backend/cpu/raster/rasterizer.h"
#include "effects/catalog.h"
#include "support/shader_mutation.h"
#include "support/workspace.h"
#include "validate/perturb_scene.h"
#include "validate/tolerance_interval.h"

namespace squall::test {
namespace {

// At an odd size, the quads of the last row and column have helper lanes outside the image.
constexpr Size kOddSize{321, 181};

void expect_within_gpu_tolerance(const std::string& example, const SceneRequest& request,
                                 BuiltinShaders reference_shaders, const Backend& test) {
  const Scene scene = load_example_scene(example, request);
  const auto render_reference = [&](const Perturbation& perturbation, InterpolationPositions positions) {
    const Scene perturbed_scene = perturb_scene(scene, perturbation, get_effect_catalog());
    FrameGraph frame = build_frame(perturbed_scene, {}, {.builtin_shaders = reference_shaders});
    return encode_levels(rasterize(std::move(frame), nullptr, {.interpolation = positions}),
                         scene.image.color_space);
  };
  const ToleranceViolations violations = find_tolerance_violations(
      render_reference({}, {}), encode_levels(test.render(scene, {}), scene.image.color_space),
      render_reference);
  EXPECT_EQ(violations.pixel_count, 0) << "by up to " << violations.max_excess_levels << " levels";
}

class InterpretedExample : public testing::TestWithParam<std::string> {};

TEST_P(InterpretedExample, MatchesCppShadersAtOddSize) {
  expect_within_gpu_tolerance(GetParam(), {.size = kOddSize}, BuiltinShaders::kNative,
                              CpuBackend(BuiltinShaders::kHlsl));
}

#if SQUALL_GPU
TEST_P(InterpretedExample, MatchesLavapipe) {
  expect_within_gpu_tolerance(GetParam(), {.size = Size{480, 270}}, BuiltinShaders::kHlsl, get_shared_gpu());
}
#endif

INSTANTIATE_TEST_SUITE_P(Examples, InterpretedExample, testing::ValuesIn(get_example_names()),
                         [](const auto& example) { return example.param; });

// Here the mip of the last row depends on the scene depth of the helper lanes below it.
TEST(OddImageSize, UnderwaterLastRowMatchesHlsl) {
  expect_within_gpu_tolerance("underwater", {.time = 12.9, .size = Size{500, 281}}, BuiltinShaders::kNative,
                              CpuBackend(BuiltinShaders::kHlsl));
}

}  // namespace
}  // namespace squall::test
