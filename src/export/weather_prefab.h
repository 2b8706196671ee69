#pragma once

#include "scene/world.h"

namespace squall {

// Returns a prefab whose SquallWeather component, the script `script_guid`, has the weather, the seed and the
// sky colors of the scene `root`. `world` was read from `root`.
std::string format_weather_prefab(const Node& root, const World& world, AssetCache& assets,
                                  const std::string& script_guid);

}  // namespace squall
