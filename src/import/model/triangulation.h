#pragma once

#include <span>
#include <vector>

#include "geometry/mesh.h"

namespace squall {

// Splits a polygon, which may be concave or not planar, into corners.size() - 2 triangles with its winding.
// Their indices refer to `corners`. Assimp's result is not used, because it depends on Assimp's version.
std::vector<TriangleIndices> triangulate_polygon(std::span<const glm::dvec3> corners);

}  // namespace squall
