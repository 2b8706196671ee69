// Renders a still or a range of frames to files.
#pragma once

#include <optional>
#include <vector>

#include "core/shard.h"
#include "image/image_file.h"
#include "import/json/scene_reader.h"
#include "renderer/backend.h"

namespace squall {

// An inclusive range.
struct FrameRange {
  int first = 0;
  int last = 0;
  double fps = 30;

  // Parses "A:B", or "A" for one frame.
  static FrameRange parse(const std::string& text, double fps);

  int count() const { return last - first + 1; }
  double get_time(int frame) const { return frame / fps; }
};

struct RenderJob {
  SceneRequest request;
  std::optional<FrameRange> frames;
  Path output;  // For a range, a GIF or a name with a run of # for the frame number.
  StringList aovs;
  FloatBits float_bits = FloatBits::k32;
  bool shows_progress = false;
  Shard shard;
};

struct RenderedFiles {
  std::vector<std::pair<Path, std::string>> hashes;  // Each file and its content hash, in order.
  std::size_t resumed_count = 0;                     // Frames that an interrupted run had finished.
  std::string job_hash;  // Equal for all shards of one job. Empty unless there are several.
};

// Frames are rendered and encoded in parallel.
RenderedFiles render_to_files(const Document& document, const RenderJob& job, const Backend& backend);

}  // namespace squall
