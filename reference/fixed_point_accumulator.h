#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <vector>

namespace squall {

// An array of thread-safe sums. Fixed-point addition makes them independent of the order of the calls to
// add().
class FixedPointAccumulator {
 public:
  explicit FixedPointAccumulator(std::size_t size) : sums_(size) {}

  // `amount` must not be negative.
  void add(std::size_t index, double amount) {
    // NOLINTNEXTLINE(bugprone-incorrect-roundings)
    const auto units = static_cast<std::int64_t>(std::min(kMaxAmount, amount) / kUnit + 0.5);
    sums_[index].fetch_add(units, std::memory_order_relaxed);
  }

  float operator[](std::size_t index) const {
    return static_cast<float>(static_cast<double>(sums_[index].load(std::memory_order_relaxed)) * kUnit);
  }

 private:
  static constexpr double kUnit = 0x1p-36;
  static constexpr double kMaxAmount = 0x1p24;

  std::vector<std::atomic<std::int64_t>> sums_;
};

}  // namespace squall
