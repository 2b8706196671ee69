#pragma once

#include "core/files.h"
#include "core/text.h"

namespace squall {

// Suppresses findings by rule and location.
class Waivers {
 public:
  // Each of `waivers` is RULE or RULE:GLOB, where RULE may be a glob too. `origin` prefixes the error for an
  // unknown rule.
  void add(const StringList& waivers, const std::string& origin);

  // GLOB may match the end of `file`, or `key_path` or one of its parents.
  bool is_waived(const std::string& rule_id, const Path& file, const std::string& key_path = "") const;

 private:
  struct Waiver {
    std::string rule_glob;
    std::string location_glob;
  };

  std::vector<Waiver> waivers_;
};

}  // namespace squall
