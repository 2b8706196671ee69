#include "reference/caustics/comparison.h"

#include <nlohmann/json.hpp>

namespace squall {
namespace {

using enum Statistic;

// Describes each statistic in which the shader differs from the reference.
class DifferenceDescriber {
 public:
  explicit DifferenceDescriber(const CausticComparison& comparison) : comparison_(comparison) {}

  std::string describe() {
    if (!comparison_.reference.has_pattern())
      return "The water is too calm to focus light: the traced floor is almost uniformly lit, so it should "
             "have no pattern.";
    compare_levels();
    compare_cell_size();
    compare_motion();
    if (get_shader_value(kShadowLeak) > 0.2) sentences_.emplace_back("It adds light inside shadows.");
    if (!matches_.empty()) sentences_.push_back("These match: " + join(matches_, ", ") + ".");
    return join(sentences_, " ");
  }

 private:
  double get_reference_value(Statistic statistic) const {
    return comparison_.reference.profile.values.at(statistic).value_or(0);
  }
  double get_shader_value(Statistic statistic) const {
    return comparison_.shader.values.at(statistic).value_or(0);
  }

  // Returns shader / reference. If that is within `factor` of 1, records `name` as a match and returns
  // nullopt.
  std::optional<double> find_mismatch(Statistic statistic, double factor, const char* name) {
    const double ratio = get_shader_value(statistic) / get_reference_value(statistic);
    if (ratio > factor || ratio < 1 / factor) return ratio;
    matches_.emplace_back(name);
    return std::nullopt;
  }

  void compare_levels() {
    if (const auto ratio = find_mismatch(kEnergy, 1.05, "energy")) {
      sentences_.push_back(fmt::format("It makes the floor {:.0f}% too {}.", 100 * std::abs(*ratio - 1),
                                       *ratio > 1 ? "bright" : "dark"));
    }
    if (const auto ratio = find_mismatch(kContrast, 1.3, "contrast"))
      sentences_.push_back(fmt::format("It has {:.0f}% of the reference's contrast.", 100 * *ratio));
    if (get_shader_value(kDarkFraction) < 0.01 && get_reference_value(kDarkFraction) > 0.1) {
      sentences_.push_back(
          fmt::format("Real waves darken {:.0f}% of the floor, and it darkens none; that needs a multiplying "
                      "blend, as in the effect's modulate mode.",
                      100 * get_reference_value(kDarkFraction)));
    }
  }

  void compare_cell_size() {
    if (get_shader_value(kCellSize) == 0) {
      sentences_.emplace_back("It draws no pattern in the region.");
    } else if (const auto ratio = find_mismatch(kCellSize, 1.2, "cell size")) {
      sentences_.push_back(fmt::format("Its cells are {:.1f} times too {}.", std::max(*ratio, 1 / *ratio),
                                       *ratio > 1 ? "large" : "small"));
    }
  }

  void compare_motion() {
    const bool is_shader_static = get_shader_value(kHalfLife) == 0;
    const bool is_reference_static = get_reference_value(kHalfLife) == 0;
    if (is_shader_static != is_reference_static)
      sentences_.emplace_back(is_shader_static ? "It is nearly static."
                                               : "It moves, but the water is static.");
    if (is_shader_static || is_reference_static) return;
    if (const auto ratio = find_mismatch(kHalfLife, 1.3, "half-life")) {
      sentences_.push_back(fmt::format("It changes {:.1f} times too {}.", std::max(*ratio, 1 / *ratio),
                                       *ratio > 1 ? "slowly" : "fast"));
    }
    const double drift = get_shader_value(kDrift);
    if (drift > 2.5 * std::max(get_reference_value(kDrift), *comparison_.noise_floor.values.at(kDrift))) {
      sentences_.push_back(
          fmt::format("It drifts at {:.2f} m/s, and the reference at {:.2f} m/s. A scrolling texture must "
                      "drift to match the half-life of water; a baked flipbook need not.",
                      drift, get_reference_value(kDrift)));
    }
  }

  const CausticComparison& comparison_;
  StringList sentences_;
  StringList matches_;
};

}  // namespace

CausticComparison CausticComparison::measure(ReceiverRegion& receiver) {
  CausticComparison comparison{ReferenceStatistics::measure(receiver.get_traced_gain(), receiver)};
  comparison.shader = comparison.reference.measure_shader(receiver);
  comparison.noise_floor =
      CausticProfile::measure(receiver.get_traced_gain(), receiver.make_time_samples(1),
                              receiver.get_texel_size(), comparison.reference.profile.quantiles);
  return comparison;
}

std::string CausticComparison::describe_differences() const { return DifferenceDescriber(*this).describe(); }

std::string CausticComparison::describe_verdict() const {
  const double distance = *shader.values.at(kHistogramDistance);
  const double contrast = *reference.profile.values.at(kContrast);
  const char* closeness = distance < 0.1 * contrast   ? "close to"
                          : distance < 0.2 * contrast ? "fairly close to"
                                                      : "far from";
  return fmt::format(
      "The shader's distribution of light is {} real caustics: the histogram distance is {:.2g}, and that of "
      "the reference at other times is {:.2g}. {}",
      closeness, distance, *noise_floor.values.at(kHistogramDistance), describe_differences());
}

ProfileColumns get_columns(const CausticComparison& comparison) {
  return {{"shader", &comparison.shader},
          {"reference", &comparison.reference.profile},
          {"floor", &comparison.noise_floor}};
}

std::string format_statistic(const std::optional<double>& value) {
  if (!value) return "none";
  return fmt::format("{:.{}f}", *value, *value >= 10 ? 0 : *value >= 0.1 || *value < 5e-4 ? 2 : 3);
}

std::string format_statistics_table(const ProfileColumns& columns) {
  const auto format_row = [&](const std::string& first, const auto& get_cell) {
    std::string line = fmt::format("| {:<18} |", first);
    for (const auto& column : columns) line += fmt::format(" {:>9} |", get_cell(column));
    return line + "\n";
  };
  std::string table = format_row("", [](const auto& column) { return column.first; }) +
                      format_row(std::string(18, '-'), [](const auto&) { return "--------:"; });
  for (const StatisticInfo& info : get_statistic_infos()) {
    table += format_row(info.label, [&](const auto& column) {
      return format_statistic(column.second->values.at(info.statistic));
    });
  }
  return table;
}

Json statistics_to_json(const ProfileColumns& columns) {
  Json json;
  for (const StatisticInfo& info : get_statistic_infos()) {
    for (const auto& [name, profile] : columns) {
      const std::optional<double> value = profile->values.at(info.statistic);
      json[info.name][name] = value ? Json(*value) : Json();
    }
  }
  return json;
}

}  // namespace squall
