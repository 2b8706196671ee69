#include <algorithm>
#include <cmath>
#include <numeric>
#include <sndfile.hh>

#include "effects/sky_tint/lightning.h"

namespace squall {
namespace {

// A window of 40 ms spans one cycle at 25 Hz, and still resolves the onset of a thunderclap.
constexpr int kWindowsPerSecond = 25;

Asset<Loudness> measure_loudness(const Path& file) {
  std::string name_and_hash = fingerprint(file);
  SndfileHandle sound(resolve_input_file(file).string());
  if (sound.error() != SF_ERR_NO_ERROR) {
    fail("{}: cannot decode the audio file: {}", file.string(), sound.strError());
  }

  const sf_count_t window = std::max(1, sound.samplerate() / kWindowsPerSecond);
  std::vector<float> samples(window * sound.channels());
  Loudness loudness;
  double frames = 0;
  double peak = 0;
  for (sf_count_t count = 0; (count = sound.readf(samples.data(), window)) > 0;) {
    const auto end = samples.begin() + count * sound.channels();
    const auto length = static_cast<double>(count);
    const double level = std::sqrt(std::inner_product(samples.begin(), end, samples.begin(), 0.0) / length);
    if (!std::isfinite(level)) fail("{}: the audio file contains a non-finite sample", file.string());
    loudness.curve.keys.push_back({frames + length / 2, glm::dvec4(level)});
    frames += length;
    peak = std::max(peak, level);
  }
  if (peak == 0) fail("{}: the audio file is silent, so it cannot define a flash", file.string());

  for (Curve::Key& key : loudness.curve.keys) key = {key.time / frames, key.value / peak};
  loudness.seconds = frames / sound.samplerate();
  const std::size_t bytes = loudness.curve.keys.size() * sizeof(Curve::Key);
  return {std::make_shared<const Loudness>(std::move(loudness)), bytes, std::move(name_and_hash)};
}

}  // namespace

void Loudness::read(const Node& node, const ParseContext& parse_context) {
  const Path file = node.file();
  const Asset<Loudness> asset = node.with_error_context([&] {
    return parse_context.assets.get<Loudness>("loudness " + file.string(),
                                              [&] { return measure_loudness(file); });
  });
  parse_context.record_asset(node, asset.fingerprint);
  *this = *asset.value;
}

}  // namespace squall
