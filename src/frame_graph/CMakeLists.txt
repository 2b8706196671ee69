squall_add_library(frame_graph PUBLIC squall::shader)
