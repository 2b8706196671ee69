#pragma once

#include "config/parameter_schema.h"

namespace squall {

// An animation loop stored in one sheet in row-major order. Each frame is copied to a separate texture, so
// that it can repeat.
struct Flipbook {
  TextureBinding sheet;
  int columns = 0;
  int rows = 0;
  float duration = 0;

  static const SchemaOf<Flipbook>& get_schema();
  void check(const Node& node) const;
};

// The two frames nearest to a time, and the interpolation factor between them.
struct FlipbookFrames {
  TextureBinding current;
  TextureBinding next;
  float blend = 0;
};

FlipbookFrames get_frames_at(const Flipbook& flipbook, float seconds);

}  // namespace squall
