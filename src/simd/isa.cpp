#include "simd/isa.h"

#include <hwy/targets.h>

#include <array>
#include <cstdint>

#include "core/error.h"

namespace squall {
namespace {

struct Isa {
  std::string_view name;
  std::int64_t target;
};

constexpr std::array<Isa, 4> kIsas{
    {{"avx512", HWY_AVX3}, {"avx2", HWY_AVX2}, {"sse4", HWY_SSE4}, {"neon", HWY_NEON}}};

std::string_view selected_name;

// Cached, because Highway omits the targets that select_isa has disabled.
std::int64_t get_cpu_targets() {
  static const std::int64_t targets = hwy::SupportedTargets() & HWY_TARGETS;
  return targets;
}

}  // namespace

StringList get_available_isas() {
  StringList names;
  for (const Isa& isa : kIsas) {
    if ((get_cpu_targets() & isa.target) != 0) names.emplace_back(isa.name);
  }
  return names;
}

std::string get_selected_isa() {
  return selected_name.empty() ? get_available_isas().front() : std::string(selected_name);
}

void select_isa(std::string_view name) {
  const std::string requested = to_lowercase(name);
  for (const Isa& isa : kIsas) {
    if ((get_cpu_targets() & isa.target) != 0 && (requested == isa.name || requested == "auto")) {
      selected_name = isa.name;
      return hwy::DisableTargets(~isa.target);
    }
  }
  fail("--isa {}: not available on this CPU; choose from auto, {}", name, join(get_available_isas(), ", "));
}

}  // namespace squall
