#pragma once

#include "import/model/model_asset.h"
#include "import/model/model_source.h"

namespace squall {

struct ConvertedMesh {
  Mesh mesh;
  std::vector<std::uint32_t> source_indices;  // The vertex of the aiMesh that each vertex came from.
};

// Triangulates `source`, a mesh of `model`, and transforms it. The winding is reversed if `transform` mirrors
// it.
ConvertedMesh convert_mesh(const aiMesh& source, const Mat4& transform, const ModelSource& model);

}  // namespace squall
