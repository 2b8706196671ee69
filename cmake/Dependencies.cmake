find_package(assimp REQUIRED)
find_package(CLI11 REQUIRED)
find_package(embree REQUIRED)
find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(SPIRV-Headers REQUIRED)
find_package(TBB REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)

if(SQUALL_GPU)
  find_package(Vulkan REQUIRED)
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(icu REQUIRED IMPORTED_TARGET icu-uc)
pkg_check_modules(sndfile REQUIRED IMPORTED_TARGET sndfile)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(yaml REQUIRED IMPORTED_TARGET yaml-cpp)
# Debian's CMake package for it names OpenCV headers that it does not depend on.
pkg_check_modules(OpenImageIO REQUIRED IMPORTED_TARGET OpenImageIO)

set(common_headers <algorithm> <chrono> <filesystem> <functional> <map> <mutex> <ranges> <set> <span> <variant>
  <fmt/format.h> <glm/glm.hpp> <nlohmann/json.hpp> <tbb/parallel_for.h> <tbb/task_arena.h> <tbb/task_group.h>)
squall_add_precompiled_header(common)
