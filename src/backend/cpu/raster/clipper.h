#pragma once

#include "backend/cpu/raster/projection.h"
#include "core/buffer.h"
#include "shader/cpu_shader.h"

namespace squall {

// A convex polygon on screen. Vertex n begins at screen_vertices[n * (1 + varying count)], with the layout of
// a Triangle's vertex.
struct ScreenPolygon {
  Buffer<Vec4> screen_vertices;
  int vertex_count = 0;
};

// Returns the part of a triangle that is inside the clip volume. Only the varyings of `triangle` are read.
ScreenPolygon clip_triangle(const std::array<Vec4, 3>& clip_positions, const Triangle& triangle,
                            const ShaderTraits& traits, const Viewport& viewport);

// For a triangle that is entirely inside the clip volume.
ScreenPolygon copy_to_polygon(const Triangle& triangle, const ShaderTraits& traits);

// Implements the InterpolationPositions of `viewport` other than the default. Each vertex of `polygon` gets
// the depth, 1/w and varyings that the planes of the unclipped triangle have at its snapped position.
void resample_vertices(const std::array<Vec4, 3>& clip_positions, const Triangle& triangle,
                       const ShaderTraits& traits, const Viewport& viewport, ScreenPolygon& polygon);

}  // namespace squall
