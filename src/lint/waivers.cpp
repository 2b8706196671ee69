#include "lint/waivers.h"

#include <algorithm>

#include "core/error.h"
#include "lint/rule.h"

namespace squall {

void Waivers::add(const StringList& waivers, const std::string& origin) {
  for (const std::string& text : waivers) {
    const std::size_t colon = text.find(':');
    const std::string rule_glob = text.substr(0, colon);
    const StringList ids = get_rule_ids();
    if (std::ranges::none_of(ids, [&](const std::string& id) { return matches_glob(rule_glob, id); }))
      fail("{}: {} is not a rule; {}", origin, rule_glob, suggest_name(rule_glob, ids));
    waivers_.push_back({rule_glob, colon == std::string::npos
                                       ? "*"
                                       : resolve_path({}, text.substr(colon + 1)).generic_string()});
  }
}

bool Waivers::is_waived(const std::string& rule_id, const Path& file, const std::string& key_path) const {
  return std::ranges::any_of(waivers_, [&](const Waiver& waiver) {
    const std::string& glob = waiver.location_glob;
    return matches_glob(waiver.rule_glob, rule_id) &&
           (matches_glob("*/" + glob, absolute(file).lexically_normal().generic_string()) ||
            matches_glob(glob, file.generic_string()) || matches_glob(glob, key_path) ||
            matches_glob(glob + ".*", key_path));
  });
}

}  // namespace squall
