#include <gmock/gmock.h>

#include <algorithm>

#include "compare/comparison.h"
#include "image/encode.h"
#include "support/oracle.h"
#include "support/workspace.h"

namespace squall::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;

StringList get_preset_names() { return {"exact", "perceptual", "gpu"}; }

StringList find_passing_presets(const Bitmap& reference, const Bitmap& test) {
  StringList passing;
  for (const std::string& name : get_preset_names()) {
    if (compare(reference, test, Tolerance::parse(name, "")).passed()) passing.push_back(name);
  }
  return passing;
}

Bitmap render_storm(Size size, const StringList& overrides = {}, bool as_floats = false) {
  return CpuBackend().render_bitmap(load_example_scene("storm", {.size = size}, overrides), as_floats);
}

// Returns a copy of `bitmap` in which each sample is transform(x, y, level).
template <class Transform>
Bitmap transform_samples(const Bitmap& bitmap, const Transform& transform) {
  Bitmap copy(bitmap.size(), bitmap.type(), bitmap.channels());
  for_each_pixel(bitmap.size(), [&](int x, int y) {
    for (std::size_t c = 0; c < bitmap.pixel_bytes(); ++c) {
      copy.pixel(x, y)[c] = std::clamp<int>(transform(x, y, int{bitmap.pixel(x, y)[c]}), 0, 255);
    }
  });
  return copy;
}

Bitmap make_gray_bitmap(Size size) {
  return to_display_bitmap(Image::generate(size, [](int, int) { return Vec4(0.5F); }), ColorSpace::kGamma);
}

TEST(Presets, AllFailOnMissingRain) {
  for (const Size size : {Size{96, 54}, Size{480, 270}, Size{1280, 720}}) {
    for (const bool as_floats : {false, true}) {
      EXPECT_THAT(find_passing_presets(render_storm(size, {}, as_floats),
                                       render_storm(size, {"layers.rain.enabled=false"}, as_floats)),
                  IsEmpty())
          << size.width;
    }
  }
  EXPECT_THAT(find_passing_presets(render_storm({480, 270}),
                                   render_storm({480, 270}, {"layers.far_rain.enabled=false"})),
              IsEmpty());

  // White rain has the lowest contrast against a bright sky.
  const Workspace directory;
  const std::string daylight_scene =
      R"({"image": {"size": [480, 270]}, "camera": {"position": [0, 1.7, 0]}, "layers": {"r": {"effect": "rain_curtain"}}})";
  EXPECT_THAT(find_passing_presets(CpuBackend().render_bitmap(directory.load_scene(daylight_scene), false),
                                   CpuBackend().render_bitmap(
                                       directory.load_scene(daylight_scene, {"weather.rain=0"}), false)),
              IsEmpty());
}

TEST(Presets, AllFailOnSmallObjectOrPatch) {
  const Bitmap reference = render_storm({1280, 720});
  const auto is_in_box = [](int x, int y, int width, int height) {
    return x >= 701 && x < 701 + width && y >= 94 && y < 94 + height;
  };
  EXPECT_THAT(find_passing_presets(reference, transform_samples(reference,
                                                                [&](int x, int y, int level) {
                                                                  return is_in_box(x, y, 7, 5) ? level - 40
                                                                                               : level;
                                                                })),
              IsEmpty());

  const Bitmap flat = make_gray_bitmap({1280, 720});
  const Bitmap patched = transform_samples(
      flat, [&](int x, int y, int level) { return is_in_box(x, y, 4, 4) ? level + 20 : level; });
  EXPECT_NEAR((*compare(flat, patched, {}).metrics)[Measure::kMaxFlip], 0.29, 0.01);
  EXPECT_THAT(find_passing_presets(flat, patched), IsEmpty());
}

TEST(Presets, OneLevelOfNoiseFailsOnlyExact) {
  oracle::Random random(1);
  for (const Bitmap& reference : {render_storm({480, 270}), make_gray_bitmap({64, 64}),
                                  to_display_bitmap(random.image({64, 64}), ColorSpace::kGamma)}) {
    EXPECT_THAT(find_passing_presets(reference, transform_samples(reference,
                                                                  [&](int, int, int level) {
                                                                    return level + (random() < 0.5 ? -1 : 1);
                                                                  })),
                ElementsAre("perceptual", "gpu"));
    EXPECT_THAT(find_passing_presets(
                    reference, transform_samples(reference, [](int, int, int level) { return level + 1; })),
                ElementsAre("perceptual", "gpu"));
  }
}

TEST(Presets, GpuToleratesOnlyIsolatedEdgePixels) {
  const auto make_diagonal_edge = [](int shift, glm::ivec2 flipped) {
    return transform_samples(make_gray_bitmap({64, 64}), [&](int x, int y, int) {
      return (x + shift > y) != (glm::ivec2(x, y) == flipped) ? 230 : 20;
    });
  };
  EXPECT_THAT(find_passing_presets(make_diagonal_edge(0, {-1, -1}), make_diagonal_edge(0, {30, 30})),
              Contains("gpu"));
  EXPECT_THAT(find_passing_presets(make_diagonal_edge(0, {-1, -1}), make_diagonal_edge(0, {10, 50})),
              IsEmpty());
  EXPECT_THAT(find_passing_presets(make_diagonal_edge(0, {-1, -1}), make_diagonal_edge(1, {-1, -1})),
              IsEmpty());
}

TEST(Comparison, MeasuresKnownDifferenceAndReportsLimit) {
  const Bitmap reference = make_gray_bitmap({100, 50});
  const Bitmap test = transform_samples(reference, [](int x, int y, int level) {
    return x >= 15 && x < 35 && y >= 7 && y < 9 ? level + 51 : level;
  });
  const Comparison result =
      compare(reference, test, Tolerance::parse(R"({"max_codes": 60, "differing_pixels": 39})", ""));
  EXPECT_THAT(result.failures, ElementsAre(HasSubstr("differing_pixels is 40, above the limit of 39")));
  const Metrics& metrics = *result.metrics;
  EXPECT_NEAR(metrics[Measure::kMaxDifference], 0.2, 1e-6);
  EXPECT_NEAR(metrics.rmse, 0.2 * std::sqrt(0.008), 1e-7);
  EXPECT_NEAR(metrics.psnr(), 34.9485, 1e-3);
  EXPECT_NEAR(metrics[Measure::kBias], 51 * 0.008, 1e-5);
  EXPECT_EQ(metrics.box.low, glm::ivec2(15, 7));
  EXPECT_EQ(metrics.box.size(), (Size{20, 2}));
}

TEST(Comparison, ExtraChannelsAreMatchedByName) {
  const auto make_pixel = [](StringList channels, std::vector<float> values) {
    Bitmap bitmap({1, 1}, SampleType::kFloat, std::move(channels));
    std::ranges::copy(values, reinterpret_cast<float*>(bitmap.pixel(0, 0)));
    return bitmap;
  };
  const Bitmap reference = make_pixel({"R", "G", "B", "Z", "id"}, {1, 2, 3, 4, 5});
  const Comparison reordered =
      compare(reference, make_pixel({"id", "Z", "B", "G", "R"}, {5, 4, 3, 2, 1}), {});
  EXPECT_TRUE(reordered.passed());
  EXPECT_THAT(compare(reference, make_pixel({"R", "G", "B", "Z"}, {1, 2, 3, 4}), {}).failures,
              ElementsAre(HasSubstr("the channels id")));
  EXPECT_THAT(find_passing_presets(reference, make_pixel({"R", "G", "B", "Z", "id"}, {1, 2, 3, 9, 5})),
              IsEmpty());
}

TEST(Comparison, MaskedPixelsAreIgnored) {
  const Workspace directory;
  const MaskImage mask = MaskImage::read(directory.write_image(
      "mask.png", Image::generate({40, 20}, [](int x, int) { return Vec4(x < 10 ? 0 : 1); })));
  const auto make_image = [](int outlier_x, float outlier) {
    return to_float_bitmap(
        Image::generate({40, 20}, [&](int x, int) { return Vec4(x == outlier_x ? outlier : 0.5F); }));
  };
  EXPECT_TRUE(compare(make_image(9, 7), make_image(9, kNan), {}, &mask).is_identical());
  EXPECT_NEAR((*compare(make_image(9, 7), make_image(10, 1), {}, &mask).metrics)[Measure::kChangedFraction],
              1.0 / 30, 1e-9);
  EXPECT_THAT([&] { compare(make_gray_bitmap({4, 4}), make_gray_bitmap({4, 4}), {}, &mask); },
              ThrowsMessage<Error>(HasSubstr("the mask is 40x20")));
  EXPECT_THAT(
      [&] {
        MaskImage::read(
            directory.write_image("black.png", Image::generate({4, 4}, [](int, int) { return Vec4(0); })));
      },
      ThrowsMessage<Error>(HasSubstr("excludes every pixel")));
}

TEST(Tolerance, CustomLimitsRequireLocalLimitAndLimitAlpha) {
  EXPECT_THAT([] { Tolerance::parse(R"({"mean_flip": 0.1})", ""); },
              ThrowsMessage<Error>(HasSubstr("would miss a small object")));
  EXPECT_THAT([] { Tolerance::parse(R"({"max_flp": 0.1})", ""); },
              ThrowsMessage<Error>(HasSubstr("did you mean max_flip?")));
  EXPECT_TRUE(Tolerance::parse(R"({"max_flip": 0.1})", "").limits.contains(Measure::kMaxAlpha));
  const Tolerance custom = Tolerance::parse(R"({"preset": "Perceptual", "mean_flip": 0.2})", "");
  EXPECT_EQ(custom.limits.at(Measure::kMeanFlip), 0.2);
  EXPECT_EQ(custom.limits.at(Measure::kPatchFlip), 0.15);
}

}  // namespace
}  // namespace squall::test
