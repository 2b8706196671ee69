# Clang with the standard library of the g++ on the path. By default it would use the system's, which may be older.
set(CMAKE_C_COMPILER clang-22)
set(CMAKE_CXX_COMPILER clang++-22)

execute_process(COMMAND g++ -print-libgcc-file-name OUTPUT_VARIABLE libgcc OUTPUT_STRIP_TRAILING_WHITESPACE)
execute_process(COMMAND g++ -print-file-name=libstdc++.so.6 OUTPUT_VARIABLE libstdcxx OUTPUT_STRIP_TRAILING_WHITESPACE)
file(REAL_PATH ${libstdcxx} libstdcxx)
cmake_path(GET libgcc PARENT_PATH gcc_directory)
cmake_path(GET libstdcxx PARENT_PATH runtime_directory)
set(CMAKE_CXX_FLAGS_INIT "--gcc-install-dir=${gcc_directory}")
set(CMAKE_EXE_LINKER_FLAGS_INIT "-L${runtime_directory} -Wl,-rpath,${runtime_directory}")
