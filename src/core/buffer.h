#pragma once

#include <tbb/cache_aligned_allocator.h>

#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>

#include "core/platform.h"

namespace squall {

// A fixed-size array that starts uninitialized, so the threads that fill it are the first to touch it.
// TBB's allocator keeps large blocks between frames, which saves their page faults.
template <class T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  Buffer() = default;
  explicit Buffer(std::size_t size) : items_(Allocator().allocate(size), Release{size}) {
    prefer_huge_pages(data(), size * sizeof(T));
  }

  std::size_t size() const { return items_ ? items_.get_deleter().size : 0; }
  T* data() { return items_.get(); }
  const T* data() const { return items_.get(); }
  T& operator[](std::size_t index) { return data()[index]; }
  const T& operator[](std::size_t index) const { return data()[index]; }
  std::span<T> span() { return {data(), size()}; }
  std::span<const T> span() const { return {data(), size()}; }

 private:
#ifdef SQUALL_SANITIZE
  using Allocator = std::allocator<T>;  // AddressSanitizer cannot see into TBB's heap.
#else
  using Allocator = tbb::cache_aligned_allocator<T>;
#endif

  struct Release {
    std::size_t size;
    void operator()(T* items) const { Allocator().deallocate(items, size); }
  };

  std::unique_ptr<T, Release> items_;
};

}  // namespace squall
