squall_add_library(backend_cpu PUBLIC squall::frame_graph SPIRV-Headers::SPIRV-Headers)
