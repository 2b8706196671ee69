#pragma once

#include "backend/cpu/raster/vertex_snapping.h"
#include "frame_graph/frame_graph.h"
#include "image/image.h"

namespace squall {

// Wall-clock seconds for each pass and for the steps between passes, in order.
using PassTimes = std::vector<std::pair<std::string, double>>;

// Runs a frame on the CPU and returns its output target. The pixels depend only on the arguments.
Image rasterize(FrameGraph frame, PassTimes* times = nullptr, VertexSnapping snapping = {});

}  // namespace squall
