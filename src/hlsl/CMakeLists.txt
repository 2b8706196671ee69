squall_add_library(hlsl PUBLIC squall::core PRIVATE SPIRV-Headers::SPIRV-Headers)
squall_embed_file(hlsl intrinsics.inc ${CMAKE_CURRENT_SOURCE_DIR}/semantic/intrinsics.hlsl)
