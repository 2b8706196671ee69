squall_add_library(geometry PUBLIC squall::image)
