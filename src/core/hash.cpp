#include "core/hash.h"

#include <fmt/core.h>
#include <xxhash.h>

namespace squall {

std::string compute_content_hash(std::string_view bytes) {
  return fmt::format("{:016x}", XXH3_64bits(bytes.data(), bytes.size()));
}

}  // namespace squall
