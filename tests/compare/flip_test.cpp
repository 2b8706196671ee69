#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "compare/comparison.h"
#include "compare/exposures.h"
#include "compare/flip_filters.h"
#include "image/encode.h"
#include "image/image_file.h"
#include "simd/isa.h"
#include "support/oracle.h"
#include "support/workspace.h"

namespace squall::test {
namespace {

Bitmap make_constant_bitmap(Size size, int level) {
  return to_display_bitmap(
      Image::generate(size, [&](int, int) { return Vec4(static_cast<float>(level) / 255); }),
      ColorSpace::kGamma);
}

TEST(Flip, FiltersAndToneCurvesMatchPublishedValues) {
  const FlipFilters filters(FlipSettings().pixels_per_degree);
  EXPECT_EQ(filters.radius, 10);
  EXPECT_NEAR(filters.wide_weight, 0.761457, 1e-6);
  EXPECT_NEAR(filters.lightness[0], 0.385760, 1e-6);
  EXPECT_NEAR(filters.red_green[0], 0.363269, 1e-6);
  EXPECT_NEAR(filters.blue_yellow_wide[0], 0.132294, 1e-6);
  EXPECT_NEAR(filters.blue_yellow_narrow[0], 0.167263, 1e-6);
  EXPECT_NEAR(filters.gaussian[0], 0.145257, 1e-6);
  EXPECT_NEAR(filters.first_derivative[1], -0.125649, 1e-6);
  EXPECT_NEAR(filters.second_derivative[0], -0.298902, 1e-6);
  EXPECT_NEAR(ToneCurve::from_tone_map(ToneMap::kAces).solve_for_input(0.85F), 2.118872, 1e-5);
  EXPECT_NEAR(ToneCurve::from_tone_map(ToneMap::kHable).solve_for_input(0.85F), 3.127749, 1e-5);
  EXPECT_NEAR(ToneCurve::from_tone_map(ToneMap::kReinhard).solve_for_input(0.85F), 5.666667, 1e-5);
}

TEST(Flip, ConstantGraysMatchPublishedErrorAtAnySize) {
  for (const Size size : {Size{1, 1}, Size{3, 200}, Size{1920, 1080}}) {
    for (const auto& [a, b, error] :
         {std::tuple{0, 255, 0.967380}, {128, 160, 0.333022}, {128, 129, 0.029855}}) {
      const Metrics metrics =
          *compare(make_constant_bitmap(size, a), make_constant_bitmap(size, b), {}).metrics;
      for (const Measure measure : {Measure::kMeanFlip, Measure::kMaxFlip, Measure::kPatchFlip}) {
        EXPECT_NEAR(metrics[measure], error, 2e-5);
      }
    }
  }
}

TEST(Flip, MatchesReferenceToolAndIsBitIdenticalAcrossInstructionSets) {
  const Path directory = get_source_path("tests/compare/pairs/flip");
  const Json expected = read_json_file(directory / "expected.json")["pairs"];
  ASSERT_EQ(expected.size(), 3);
  for (const auto& pair : expected.items()) {
    const std::string extension = pair.key().starts_with("hdr") ? ".exr" : ".png";
    std::set<double> means;
    for (const std::string& isa : get_available_isas()) {
      select_isa(isa);
      const Metrics metrics =
          *compare(read_image_file(directory / (pair.key() + ".ref" + extension)).bitmap,
                   read_image_file(directory / (pair.key() + ".test" + extension)).bitmap, {})
               .metrics;
      EXPECT_NEAR(metrics[Measure::kMeanFlip], pair.value()["mean"].get<double>(), 1e-4) << pair.key();
      EXPECT_NEAR(metrics[Measure::kMaxFlip], pair.value()["max"].get<double>(), 1e-3) << pair.key();
      means.insert(metrics[Measure::kMeanFlip]);
    }
    EXPECT_EQ(means.size(), 1);
  }
  select_isa("auto");
}

TEST(Flip, IsIndependentOfTileBoundaries) {
  std::set<double> sums;
  for (const int position : {40, 86, 95, 96, 105, 191}) {
    Bitmap modified = make_constant_bitmap({240, 240}, 100);
    *modified.pixel(position, 239 - position) = 255;
    *modified.pixel(position + 1, 239 - position) = 0;
    sums.insert(std::round(
        (*compare(make_constant_bitmap({240, 240}, 100), modified, {}).metrics)[Measure::kMeanFlip] * 240 *
        240 * 1e3));
  }
  EXPECT_EQ(sums.size(), 1);
  EXPECT_GT(*sums.begin(), 1e3);
}

TEST(Flip, ExposuresSpanMaximumToMedianLuminance) {
  const auto make_row = [](std::vector<float> grays) {
    return to_float_bitmap(
        Image::generate({static_cast<int>(grays.size()), 1}, [&](int x, int) { return Vec4(grays[x]); }));
  };
  const Bitmap lit = make_row({0, 16, 1.5F, 0.1F});
  const Bitmap black = make_row({0, 0, 0, 0});
  const std::vector<float> factors = choose_exposures({lit, black}, {});
  ASSERT_EQ(factors.size(), 4);
  EXPECT_NEAR(factors.front() * 16, 2.118872, 1e-4);
  EXPECT_NEAR(factors.back() * 1.5, 2.118872, 1e-4);
  EXPECT_EQ(choose_exposures({black, lit}, {}), factors);
  EXPECT_EQ(choose_exposures({black, black}, {}), std::vector<float>(2, 1));
  EXPECT_NEAR(choose_exposures({make_row({0, 0, 0, 1}), lit}, {}).back() * 0x1p-23, 2.118872, 1e-4);
  EXPECT_EQ(choose_exposures({lit, black}, {.first_exposure = -1, .last_exposure = 1, .exposures = 3}),
            (std::vector<float>{0.5, 1, 2}));
}

}  // namespace
}  // namespace squall::test
