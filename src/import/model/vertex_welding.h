#pragma once

#include <assimp/mesh.h>

#include <cstdint>
#include <vector>

namespace squall {

// Returns for each vertex the index of the first one with exactly the same attributes and bone weights.
// Assimp's equivalent ignores some attributes, and which ones depends on its version.
std::vector<std::uint32_t> find_first_equal_vertices(const aiMesh& mesh);

}  // namespace squall
