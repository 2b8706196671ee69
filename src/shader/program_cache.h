#pragma once

#include <functional>
#include <map>
#include <mutex>

#include "hlsl/compiler.h"
#include "shader/program.h"

namespace squall {

// Compiles each variant once. Thread-safe.
class ProgramCache {
 public:
  // `key` must identify the request. `make_request` is called only on a cache miss.
  ProgramPtr get_or_compile(const std::string& key,
                            const std::function<hlsl::CompileRequest()>& make_request);

 private:
  std::mutex mutex_;
  std::map<std::string, ProgramPtr> programs_by_key_;
  // By code and keyword values. Different keys often select the same variant.
  std::map<std::pair<std::string, std::map<std::string, bool>>, ProgramPtr> programs_by_source_;
};

}  // namespace squall
