squall_add_library(compare PUBLIC squall::config PRIVATE ZLIB::ZLIB)
