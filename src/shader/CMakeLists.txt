squall_add_library(shader PUBLIC squall::config squall::geometry squall::hlsl)
