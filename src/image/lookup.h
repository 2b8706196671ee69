#pragma once

#include <span>
#include <vector>

#include "image/texture.h"

namespace squall {

// Samples mip level 0 at each of `uvs`, for use outside shaders.
std::vector<Vec4> sample_texture_points(const TextureBinding& binding, const std::vector<Vec2>& uvs);

}  // namespace squall
