#pragma once

#include <string>
#include <string_view>

namespace squall {

// Returns the XXH3 hash of `bytes` as 16 hexadecimal digits. It is not cryptographic.
std::string compute_content_hash(std::string_view bytes);

}  // namespace squall
