#include "reference/caustics/limits.h"

namespace squall {

CausticLimits CausticLimits::read(const Node& node) {
  StringList names;
  for (const StatisticInfo& info : get_statistic_infos()) names.emplace_back(info.name);
  StringList keys = names;
  keys.emplace_back("material");
  node.check_unknown_keys(keys, "statistic of caustics");

  CausticLimits limits;
  if (const std::optional<Node> name = node.find("material")) limits.material = name->string();
  for (const StatisticInfo& info : get_statistic_infos()) {
    const std::optional<Node> limit = node.find(info.name);
    if (!limit) continue;
    const std::vector<Node> bounds = limit->is_list() ? limit->items() : std::vector{*limit};
    if (limit->is_list() && (bounds.size() != 2 || bounds[0].number() > bounds[1].number()))
      limit->reject("expected a maximum or [min, max], but found {}", limit->text());
    limits.ranges[info.statistic] = {limit->is_list() ? bounds[0].number() : 0, bounds.back().number()};
  }
  if (limits.ranges.empty())
    node.reject("there are no limits, so nothing would be checked; choose from {}", join(names, ", "));
  return limits;
}

StringList CausticLimits::find_violations(const CausticProfile& shader,
                                          const ReferenceStatistics& reference) const {
  StringList messages;
  // A shader that draws nothing has no drift, contrast or shadow leak, and so would be below any maximum.
  if (!ranges.empty() && reference.has_pattern() && !shader.values.at(Statistic::kCellSize))
    messages.emplace_back("caustics: the shader draws no pattern in the region, but the traced water does");
  for (const StatisticInfo& info : get_statistic_infos()) {
    if (!ranges.contains(info.statistic)) continue;
    const Range& range = ranges.at(info.statistic);
    const std::optional<double> value = shader.values.at(info.statistic);
    if (value && range.contains(*value)) continue;
    messages.push_back(fmt::format(
        "caustics: {} {}; it must be {}", info.name,
        value ? fmt::format("is {:.3g}", *value) : "cannot be measured in the region", range.describe()));
  }
  return messages;
}

void check_caustic_limits(const CausticLimits& limits, Document document, const SceneRequest& request,
                          CaseResult& result) {
  ReceiverRegion receiver(std::move(document), {.scene = request, .material = {limits.material}});
  for (const std::string& note : receiver.get_notes()) {
    if (!std::ranges::contains(result.notes, note)) result.notes.push_back(note);
  }
  const auto reference = ReferenceStatistics::measure(receiver.get_traced_gain(), receiver);
  const StringList violations = limits.find_violations(reference.measure_shader(receiver), reference);
  if (!violations.empty()) result.status = Status::kFail;
  result.messages.append_range(violations);
}

}  // namespace squall
