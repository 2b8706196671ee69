squall_add_library(simd PUBLIC squall::core hwy::hwy)

# Lanes are arrays of whole 128-bit blocks, which rules out scalable and single-lane vectors.
set(unused_targets HWY_SCALAR HWY_SSSE3 HWY_AVX3_DL HWY_SVE HWY_SVE2 HWY_SVE_256 HWY_SVE2_128)
if(hwy_VERSION VERSION_GREATER_EQUAL 1.4)
  list(APPEND unused_targets HWY_SSE2 HWY_AVX3_ZEN4 HWY_AVX3_SPR HWY_AVX10_2 HWY_NEON_BF16)
endif()
list(JOIN unused_targets "|" unused_targets)
target_compile_definitions(squall_simd PUBLIC "HWY_DISABLED_TARGETS=(${unused_targets})")
