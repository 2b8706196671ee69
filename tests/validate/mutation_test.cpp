// Injects defects into each exported shader, one at a time. Validation must fail for each one that changes a
// pixel by more than 2 levels.
#include <gmock/gmock.h>

#include "core/limits.h"
#include "support/shader_mutation.h"

namespace squall::test {
namespace {

// Each is a string in the HLSL and its replacement.
using Defects = std::vector<std::pair<std::string, std::string>>;

struct MutationCase {
  std::string effect;
  std::string example;
  StringList paths;
  StringList assignments;
  Defects defects;
  std::size_t visible_count;  // Of the defects that change a pixel by more than 2 levels.
};

// unlit and the particle effects share this HLSL.
Defects get_unlit_defects() {
  return {{"o.color = _Color * v.color;", "o.color = 1.03 * _Color * v.color;"},
          {"float3(v.uv, ComputeEyeDepth(world))", "float3(v.uv + 0.03, ComputeEyeDepth(world))"},
          {"ApplyFog(albedo.rgb,", "ApplyFog(albedo.bgr,"},
          {"ApplyFog(albedo.rgb, i.uvAndDepth.z)", "albedo.rgb"},
          {", albedo.a);", ", 1 - albedo.a);"},
          {"Blend [_SrcBlend] [_DstBlend]", "Blend One [_DstBlend]"}};
}

std::vector<MutationCase> get_mutation_cases() {
  return {{"unlit", "street", {"materials.glow", "materials.lights"}, {}, get_unlit_defects(), 5},
          {"rain_box", "thunderstorm", {"layers.box"}, {}, get_unlit_defects(), 4},
          {"rain_particles", "storm", {"layers.near_rain"}, {}, get_unlit_defects(), 5},
          {"snowfall", "snow", {"layers.snow"}, {}, get_unlit_defects(), 5},
          {"lit",
           "snow",
           {"materials.meadow", "materials.walls"},
           {"time=11"},
           {{"0.1 * i.worldAndDepth.xz", "0.102 * i.worldAndDepth.xz"},
            {"dot(normal, DIRECTION_TO_SUN)", "dot(normal, -DIRECTION_TO_SUN)"},
            {"float3 color = albedo.rgb", "float3 color = albedo.grb"},
            {"ApplyFog(color, i.worldAndDepth.w)", "ApplyFog(color * 1.03, i.worldAndDepth.w)"},
            {"snowMask * i.normalAndUp.w", "snowMask"},
            {"Blend [_SrcBlend] [_DstBlend]", "Blend One One"}},
           6},
          {"caustics",
           "pool",
           {"materials.light"},
           {},
           {{"1.8 * patternUv", "1.82 * patternUv"},
            {"float2(1, -0.6)", "float2(1, 0.6)"},
            {"strength * _TintColor.rgb * attenuation", "strength * _TintColor.bgr * attenuation"},
            {"sum * _Intensity", "sum * _Intensity * 1.03"},
            {"attenuation *= SafeSmoothstep(0, 0.1, _WaterLevel - i.worldAndFacing.y);", ""},
            {"Blend [_SrcBlend] [_DstBlend]", "Blend One One"}},
           6},
          {"water",
           "lagoon",
           {"materials.water"},
           {},
           {{"0.7 * _WaveSpeed", "0.71 * _WaveSpeed"},
            {"float2(size.x, -size.y)", "float2(size.x, size.y)"},
            {"float3 color = ramp.rgb", "float3 color = ramp.rbg"},
            {"SafeSmoothstep(-0.05, 0.05, thickness - noise)", "step(noise, thickness)"},
            {"saturate(dot(s.normal, s.toEye))", "saturate(1.03 * dot(s.normal, s.toEye))"},
            {"Blend [_SrcBlend] [_DstBlend]", "Blend SrcAlpha One"}},
           6},
          {"lens_drops",
           "storm",
           {"layers.drops"},
           {},
           {{"0.7 * fallDistance", "0.71 * fallDistance"},
            {"sum.normal -=", "sum.normal +="},
            {"max(SOURCE_SIZE.x, SOURCE_SIZE.y)).rgb", "max(SOURCE_SIZE.x, SOURCE_SIZE.y)).bgr"},
            {"life.envelope * ComputeActivation(random.w, 1)", "ComputeActivation(random.w, 1)"},
            {"0.45 + 0.55 * random.z", "0.46 + 0.55 * random.z"},
            {"Blend [_SrcBlend] [_DstBlend]", "Blend One One"}},
           6},
          {"rain_curtain",
           "storm",
           {"layers.rain"},
           {},
           {{"10 * _FallSpeed", "10.1 * _FallSpeed"},
            {"(sway - (world.y", "(sway + (world.y"},
            {"i.colorAndLane.rgb", "i.colorAndLane.rga"},
            {"SafeSmoothstep(0, 0.2, streakPosition) * ", "step(0, streakPosition) * "},
            {"0.15 + 0.7 * streakRandom.y", "0.15 + 0.72 * streakRandom.y"},
            {"Blend [_SrcBlend] [_DstBlend]", "Blend SrcAlpha One"}},
           6},
          {"rain_sheet",
           "thunderstorm_mobile",
           {"layers.rain"},
           {},
           {{"_Time.y * _Speed", "_Time.y * 1.01 * _Speed"},
            {"centeredUv.x + slant", "centeredUv.x - slant"},
            {"texel.r * texel.a", "texel.a"},
            {"centeredUv.y) * _Density", "centeredUv.y) * 1.02 * _Density"},
            {"ApplyFog(_Color.rgb * _GlobalRainColor.rgb, GetSheetDepth())", "_Color.bgr"},
            {"Blend [_SrcBlend] [_DstBlend]", "Blend One One"}},
           5},
          {"sky_tint",
           "thunderstorm",
           {"layers.tint"},
           {"time=11.4"},
           {{"return _Color;", "return _Color * 1.03;"},
            {"return _Color;", "return _Color.bgra;"},
            {"return _Color;", "return float4(-_Color.rgb, _Color.a);"},
            {"CoverScreen(v.uv,", "CoverScreen(0.99 * v.uv,"},
            {"Blend [_SrcBlend] [_DstBlend]", "Blend One One"}},
           5},
          {"heat_haze",
           "ocean",
           {"layers.haze"},
           {},
           {{"0.4 * worldPosition.xz", "0.41 * worldPosition.xz"},
            {"worldPosition.y - _RiseSpeed", "worldPosition.y + _RiseSpeed"},
            {"_Time.y)).xz;", "_Time.y)).zx;"},
            {" * Ease(1 - relativeHeight)", ""},
            {"Blend [_SrcBlend] [_DstBlend]", "Blend DstColor Zero"}},
           5},
          {"underwater",
           "underwater",
           {"layers.below"},
           {},
           {{"* 1.37 -", "* 1.39 -"},
            {"exp2(2 * ray.y)", "exp2(-2 * ray.y)"},
            {"* _Tint.rgb", "* _Tint.rbg"},
            {" * saturate(dot(normal, DIRECTION_TO_SUN))", ""},
            {"position) * 11", "position) * 11.3"},
            {"Blend [_SrcBlend] [_DstBlend]", "Blend One One"}},
           6}};
}

// All mutants of a shader have the same reference, so its perturbed images are rendered once.
class CachedReference {
 public:
  explicit CachedReference(const ValidationInput& input)
      : check_{Check::Kind::kEffect, input},
        scene_(input.read_scene()),
        levels_(encode_levels(check_.render_reference(scene_), ColorSpace::kLinear)) {}

  // Every comparison requests the same sequence of perturbations, so an index identifies each.
  bool is_within_tolerance(const Image& test_levels) {
    std::size_t index = 0;
    const auto render_perturbed = [&](const Perturbation& perturbation, InterpolationPositions positions) {
      if (index == perturbed_levels_.size())
        perturbed_levels_.push_back(encode_levels(
            check_.render_perturbed_reference(scene_, perturbation, positions), ColorSpace::kLinear));
      const Image& cached = perturbed_levels_[index++];
      return Image::generate(cached.size(), [&](int x, int y) { return cached.at(x, y); });
    };
    return find_tolerance_violations(levels_, test_levels, render_perturbed).pixel_count == 0;
  }

 private:
  Check check_;
  Scene scene_;
  Image levels_;
  std::vector<Image> perturbed_levels_;
};

Image render_levels(const ValidationInput& input) {
  return encode_levels(render(input.read_scene()), ColorSpace::kLinear);
}

class Mutation : public testing::TestWithParam<MutationCase> {};

TEST_P(Mutation, EveryVisibleDefectExceedsTheTolerance) {
  const MutationCase& test = GetParam();
  const ShaderMutationFixture fixture(test.effect, test.example, test.paths, test.assignments);
  const ValidationInput unmodified = fixture.make_unmodified();
  CachedReference reference(unmodified);
  const Image unmodified_levels = render_levels(unmodified);
  ASSERT_TRUE(reference.is_within_tolerance(unmodified_levels));

  std::size_t visible_count = 0;
  for (const auto& [original, replacement] : test.defects) {
    const Image levels = render_levels(fixture.make_mutant(original, replacement));
    const double change = compute_max_difference(levels, unmodified_levels);
    if (change <= kRoundingLevels) continue;
    ++visible_count;
    EXPECT_FALSE(reference.is_within_tolerance(levels))
        << replacement << " changes a pixel by " << change << " levels";
  }
  EXPECT_EQ(visible_count, test.visible_count);
}

INSTANTIATE_TEST_SUITE_P(Validate, Mutation, testing::ValuesIn(get_mutation_cases()),
                         [](const auto& test) { return test.param.effect; });

TEST(MutationCases, TotalsMatchTheManual) {
  std::size_t defect_count = 0;
  std::size_t visible_count = 0;
  for (const MutationCase& test : get_mutation_cases()) {
    defect_count += test.defects.size();
    visible_count += test.visible_count;
  }
  EXPECT_THAT(read_file(get_source_path("docs/validating.md"), limits::kTextFileBytes),
              testing::HasSubstr(fmt::format("inject {} defects, and `validate` detects all {} that",
                                             defect_count, visible_count)));
}

}  // namespace
}  // namespace squall::test
