#include "compare/tolerance.h"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace squall {
namespace {

constexpr double kOneLevel = 1.0 / 255;

// Indexed by Measure.
constexpr std::array<MeasureInfo, 10> kMeasures{{
    {"max_difference", "the maximum difference of stored values", true},
    {"differing_pixels", "the number of pixels that are not identical", false},
    {"mean_flip", "the mean FLIP error", false},
    {"max_flip", "the maximum FLIP error", true},
    {"patch_flip", "the maximum mean FLIP error of any 4x4 patch", true},
    {"max_codes", "the maximum color difference, in 8-bit levels", true},
    {"changed_share", "the fraction of pixels that differ by more than 2 levels", false},
    {"lone_edge_share", "the fraction of pixels tolerated as lone edge pixels", false},
    {"bias", "the maximum absolute mean difference of a channel, in 8-bit levels", false},
    {"max_alpha", "the maximum difference in alpha or an extra channel", false},
}};

// Thin rain changes the mean FLIP error less than one level of noise does. It is detected by changed_share
// or, if it is blurred to a uniform haze, by bias. docs/comparing.md has the measurements.
Tolerance get_preset(const Node& name) {
  using enum Measure;
  const std::array<Tolerance, 3> presets{{
      {},
      {"perceptual",
       {{kMeanFlip, 0.05},
        {kPatchFlip, 0.15},
        {kChangedFraction, 0.003},
        {kBias, 1},
        {kMaxAlpha, kOneLevel}}},
      {"gpu",
       {{kMaxLevels, 8},
        {kChangedFraction, 0.003},
        {kLoneEdgeFraction, 0.005},
        {kBias, 1},
        {kMaxAlpha, 2 * kOneLevel}}},
  }};
  return presets[name.choice({"exact", "perceptual", "gpu"})];
}

}  // namespace

const MeasureInfo& get_measure_info(Measure measure) { return kMeasures[static_cast<std::size_t>(measure)]; }

const SchemaOf<FlipSettings>& FlipSettings::get_schema() {
  using T = FlipSettings;
  static const auto kSchema =
      SchemaOf<T>("setting of FLIP")
          .add("pixels_per_degree", &T::pixels_per_degree, "67.0206", "Pixels per degree of visual angle.",
               {.range = {10, 400}})
          .add("tone_map", &T::tone_map, R"("aces")", "Tone mapping operator of HDR-FLIP.",
               {.choices = {"aces", "hable", "reinhard"}})
          .add("first_exposure", &T::first_exposure, "null",
               "First exposure of HDR-FLIP, in stops. If null, it is derived from the reference's maximum "
               "luminance.",
               {.range = {-120, 120}})
          .add("last_exposure", &T::last_exposure, "null",
               "Last exposure of HDR-FLIP, in stops. If null, it is derived from the reference's median "
               "luminance.",
               {.range = {-120, 120}})
          .add("exposures", &T::exposures, "null",
               "Number of exposures of HDR-FLIP. If null, there is one per stop, and at least 2.",
               {.range = {2, 256}});
  return kSchema;
}

void Tolerance::read(const Node& node, const ParseContext& parse_context) {
  if (!node.is_object()) {
    *this = get_preset(node);
    return;
  }
  const std::optional<Node> base = node.find("preset");
  *this = base ? get_preset(*base) : Tolerance{.limits = {}};
  name = "custom";
  if (const auto settings = node.find("flip")) read_value(flip, *settings, parse_context, {});

  StringList keys{"preset", "flip"};
  StringList local_keys;
  for (std::size_t index = 0; index < kMeasures.size(); ++index) {
    keys.emplace_back(kMeasures[index].name);
    if (kMeasures[index].is_local) local_keys.push_back(keys.back());
    if (const auto limit = node.find(keys.back())) {
      read_value(limits[static_cast<Measure>(index)], *limit, parse_context,
                 {.range = kNotNegative, .is_constant = true});
    }
  }
  node.check_unknown_keys(keys, "limit");

  if (std::ranges::none_of(limits,
                           [](const auto& limit) { return get_measure_info(limit.first).is_local; })) {
    node.reject(R"(these limits would miss a small object; add a "preset" or one of {})",
                join(local_keys, ", "));
  }
  // Only max_difference and max_alpha cover alpha, so one of them is always set.
  if (!limits.contains(Measure::kMaxDifference)) limits.try_emplace(Measure::kMaxAlpha, kOneLevel);
}

Tolerance Tolerance::parse(const std::string& text, const std::string& option) {
  const Json json = text.starts_with('{') ? parse_json(text, option) : Json(text);
  const Origins origins{{{}, {option}}};
  AssetCache assets;
  Tolerance tolerance;
  tolerance.read(Node(json, origins), {assets});
  return tolerance;
}

}  // namespace squall
