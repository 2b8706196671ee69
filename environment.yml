# squall's libraries from conda-forge, for a system without Debian's. docs/installing.md has the commands.
name: squall
channels:
  - conda-forge
dependencies:
  - assimp
  - benchmark
  - binutils
  - cli11
  - cmake>=4.4
  - embree=4
  - fmt
  - font-ttf-dejavu-sans-mono
  - glm
  - gmock
  - gtest
  - gxx=16
  - icu
  - libhwy=1.4
  - libsndfile
  - ninja
  - nlohmann_json
  - openimageio=2.5
  - pkg-config
  - pugixml
  - spirv-headers
  - spirv-tools
  - tbb-devel
  - xxhash
  - yaml-cpp
  - zlib
