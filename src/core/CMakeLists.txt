squall_add_library(core PUBLIC fmt::fmt glm::glm TBB::tbb TBB::tbbmalloc Threads::Threads
  PRIVATE PkgConfig::icu PkgConfig::xxhash ${CMAKE_DL_LIBS})
