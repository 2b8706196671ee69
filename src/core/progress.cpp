#include "core/progress.h"

#include <fmt/core.h>

#include <cstdio>
#include <utility>

namespace squall {
namespace {

constexpr std::size_t kBarWidth = 30;
constexpr const char* kEraseLine = "\r\033[K";

}  // namespace

Progress::Progress(std::string unit, std::size_t total, bool visible)
    : unit_(std::move(unit)), total_count_(total), visible_(visible && total > 1) {}

Progress::~Progress() {
  if (visible_) std::fputs(kEraseLine, stderr);
}

void Progress::advance() {
  if (!visible_) return;
  const std::scoped_lock lock(mutex_);
  ++completed_count_;
  const double remaining_seconds = stopwatch_.seconds() *
                                   static_cast<double>(total_count_ - completed_count_) /
                                   static_cast<double>(completed_count_);
  fmt::print(stderr, "{}[{:<{}}] {}/{} {}, {:.0f} s left", kEraseLine,
             std::string(kBarWidth * completed_count_ / total_count_, '#'), kBarWidth, completed_count_,
             total_count_, unit_, remaining_seconds);
}

}  // namespace squall
