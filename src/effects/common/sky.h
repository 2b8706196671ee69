#pragma once

#include "scene/world.h"

namespace squall {

// Binds the cube map of `sky` for Sky.hlsl, which draws the gradient if there is none.
inline void bind_sky_cubemap(const Sky& sky, Properties& properties) {
  if (!sky.cubemap) return;
  properties.set("_StylizedReflectionCubemap", *sky.cubemap);
  properties.enable("_USESTYLIZEDREFLECTIONCUBEMAP_ON", true);
}

}  // namespace squall
