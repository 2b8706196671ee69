#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

namespace squall {

// An error that is reported to the user. The message states the source location, the cause and the fix.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

template <class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> message, Args&&... args) {
  throw Error(fmt::format(message, std::forward<Args>(args)...));
}

}  // namespace squall
