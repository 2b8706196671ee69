// Compiles the including file once for each instruction set, and hides Highway's dispatch boilerplate.
//
//   #define SQUALL_KERNEL "directory/this_file.cpp"
//   #include "simd/each_target.h"
//   #include "simd/math.h"             // Per-target headers come after this one.
//
//   SQUALL_BEGIN_KERNEL
//   void work() { ... }
//   SQUALL_END_KERNEL
//
//   #if HWY_ONCE
//   namespace squall {
//   HWY_EXPORT(work);                  // Then call HWY_DYNAMIC_DISPATCH(work)().
//   }
//   #endif
//
// A kernel that defines SQUALL_WIDE_LANES too gets 32 lanes where a vector holds 16. Its long chains of
// dependent operations then always have a second vector to overlap with.
//
// This file has no include guard, because each target includes it. The guard of a per-target header toggles
// with each target.

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE SQUALL_KERNEL
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#ifdef SQUALL_WIDE_LANES
#define SQUALL_LANE_WIDTH wide
#define SQUALL_LANE_COUNT (HWY_MAX_BYTES >= 64 ? 32 : 16)
#else
#define SQUALL_LANE_WIDTH narrow
#define SQUALL_LANE_COUNT 16
#endif

// The pragmas come last, as GCC 16 drops what follows one of them in a macro.
#define SQUALL_BEGIN_KERNEL namespace squall::HWY_NAMESPACE { inline namespace SQUALL_LANE_WIDTH { HWY_BEFORE_NAMESPACE();
#define SQUALL_END_KERNEL } } HWY_AFTER_NAMESPACE();
// clang-format on

// A lambda does not inherit its function's instruction set.
#define SQUALL_INLINE_LAMBDA HWY_ATTR __attribute__((always_inline))

// Expands to its argument only in the compilation for the last target.
#undef SQUALL_ONCE
#if HWY_ONCE
#define SQUALL_ONCE(...) __VA_ARGS__
#else
#define SQUALL_ONCE(...)
#endif
