// Groups passes into stages, so that a tile runs as many passes as possible while it is in the cache.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "frame_graph/frame_graph.h"

namespace squall {

using TargetSet = std::set<TargetId>;

// Passes of one size, none of which reads another's result beyond the pixel being shaded.
struct TileStage {
  Size size;
  std::vector<const Pass*> passes;
  TargetSet in_tile;                     // Every target that the passes keep in the tile.
  TargetSet loaded;                      // Those that an earlier stage left in memory.
  TargetSet stored;                      // Those that a later stage, or the output, needs.
  std::map<TargetId, TargetId> aliases;  // Targets that share the memory of an identical stored target.
  TargetSet live_after;                  // Memory that must outlive this stage.
};

// Passes that cannot affect the output are left out.
std::vector<TileStage> plan_stages(const FrameGraph& frame);

}  // namespace squall
