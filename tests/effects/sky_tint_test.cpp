#include <gmock/gmock.h>

#include <sndfile.hh>

#include "support/oracle.h"
#include "support/workspace.h"

namespace squall::test {
namespace {

using namespace oracle;

class SkyTint : public testing::Test {
 protected:
  static constexpr const char* kScene =
      R"({"image": {"size": [2, 2], "color_space": "gamma"}, "sky": {"color": [0.8, 0.6, 0.4]},
                                            "layers": {"t": {"effect": "sky_tint"}}})";
  static constexpr dvec4 kTintedSky{0.4, 0.3, 0.2, 0};
  static constexpr dvec4 kFlash{0.7, 0.75, 1, 0};

  Vec4 render_color(double time, const std::string& layer, StringList overrides = {}) const {
    overrides.insert(overrides.end(), {fmt::format("time={}", time), "layers.t=" + layer});
    return {Vec3(directory.render(kScene, overrides).at(1, 1)), 0};
  }

  void write_audio_file(const std::string& name, int format,
                        const std::vector<float>& levels_by_second) const {
    std::vector<float> stereo;
    for (const float level : levels_by_second) {
      for (int i = 0; i < 2 * 8000; ++i) {
        stereo.push_back(level * static_cast<float>(std::sin(2 * pi * (i >> 1) / 40)));
      }
    }
    SndfileHandle((directory / name).string(), SFM_WRITE, SF_FORMAT_WAV | format, 2, 8000)
        .write(stereo.data(), std::ssize(stereo));
  }

  Workspace directory;
};

TEST_F(SkyTint, AddsColorToSceneScaledByAlpha) {
  EXPECT_COLOR(render_color(11.4, "{}"), kTintedSky, 1e-6);
  EXPECT_COLOR(render_color(0, R"({"_Color": [0.1, 0, 0.2, 0.25]})"), dvec4(0.3, 0.15, 0.3, 0), 1e-6);
}

TEST_F(SkyTint, FlashFollowsCurveAfterDelayInEveryPeriod) {
  const std::string no_jitter = R"({"lightning": {"jitter": [0, 0]}})";
  for (const double flash_start : {10.175, 10.175 + 100 * 32.88}) {
    EXPECT_COLOR(render_color(flash_start - 0.01, no_jitter), kTintedSky, 1e-6);
    EXPECT_COLOR(render_color(flash_start + 6 * 0.2012, no_jitter), kTintedSky + kFlash, 1e-6);
    // Midway between two keys, a Hermite spline equals their mean plus span x (out tangent - in tangent) / 8.
    EXPECT_COLOR(render_color(flash_start + 6 * 0.6884, no_jitter),
                 kTintedSky + kFlash * (0.2 + 0.6232 * (-0.482 + 0.16) / 8), 1e-6);
    EXPECT_COLOR(render_color(flash_start + 6.01, no_jitter), kTintedSky, 1e-6);
  }
  EXPECT_COLOR(render_color(10.175 + 6 * 0.2012 - 32.88, no_jitter), kTintedSky, 1e-6);
}

TEST_F(SkyTint, JitterIsHashedPerTickAndAppliedBeforeDecoding) {
  for (const int tick : {700, 701, 216'000 - 3 * 60}) {
    const double k = 0.5 * (1 - 0.2 + 0.6 * hash(tick, 0, 7, 80)[0]);
    const Vec4 actual = render_color(
        tick / 60.0, R"({"_Color": [1, 1, 1, 0], "lightning": {"curve": [[0, 0.5]], "duration": 30}})",
        {"seed=7", "image.color_space=linear"});
    EXPECT_COLOR(actual, dvec4(decode_srgb(0.7 * k), decode_srgb(0.75 * k), decode_srgb(k), 0), 1e-6);
  }
}

TEST_F(SkyTint, AudioFileDefinesCurveAndDuration) {
  for (const int format : {SF_FORMAT_PCM_16, SF_FORMAT_PCM_24, SF_FORMAT_FLOAT}) {
    write_audio_file("гром.wav", format, {0.1F, 0.4F, 0.2F});
    const std::string layer =
        R"({"lightning": {"audio": "гром.wav", "start": 0, "delay": 1, "jitter": [0, 0]}})";
    for (const auto& [time, k] : {std::pair{1.5, 0.25}, {2.5, 1.0}, {3.9, 0.5}, {4.1, 0.0}}) {
      EXPECT_COLOR(render_color(time, layer), kTintedSky + k * kFlash, 2e-4);
    }
  }
  write_audio_file("silence.wav", SF_FORMAT_PCM_16, {0});
  EXPECT_THAT(directory.get_scene_error(kScene, {"layers.t.lightning.audio=silence.wav"}),
              testing::HasSubstr("is silent"));
  EXPECT_THAT(directory.get_scene_error(kScene, {"layers.t.lightning.audio=scene.json"}),
              testing::HasSubstr("cannot decode the audio file"));
}

}  // namespace
}  // namespace squall::test
