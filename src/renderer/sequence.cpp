#include "renderer/sequence.h"

#include <tbb/parallel_pipeline.h>

#include <map>
#include <set>
#include <utility>

#include "core/hash.h"
#include "core/limits.h"
#include "core/parallel.h"
#include "core/progress.h"
#include "import/json/scene_reader.h"
#include "renderer/journal.h"

namespace squall {
namespace {

// Replaces the last run of # in the file name of `pattern` with the zero-padded `frame`.
Path get_frame_path(const Path& pattern, int frame) {
  std::string name = pattern.filename().string();
  const std::size_t end = name.rfind('#') + 1;
  const std::size_t start = name.find_last_not_of('#', end - 1) + 1;
  return pattern.parent_path() / name.replace(start, end - start, fmt::format("{:0{}}", frame, end - start));
}

class SequenceWriter {
 public:
  // Holds `encoded` for a new file, `gif_frame` for a GIF, or neither if an earlier run wrote the file.
  struct Output {
    Path file;
    std::string input_hash;
    std::string hash;
    EncodedImage encoded;
    std::optional<Bitmap> gif_frame;
  };

  SequenceWriter(const Document& document, const RenderJob& job, const Backend& backend)
      : document_(document),
        job_(job),
        backend_(backend),
        as_floats_(stores_floats(job.output)),
        is_animated_(job.frames && !job.output.filename().string().contains('#')) {
    if (is_animated_ && get_lowercase_extension(job.output) != ".gif") {
      fail("{}: a range of frames needs #### in the name, or a .gif", job.output.string());
    }
    if (job.float_bits == FloatBits::k16 && !as_floats_)
      fail("{}: --half needs an .exr", job.output.string());
    if (job.shard.count > 1 && (is_animated_ || !job.frames))
      fail("--shard needs --frames, and #### in the name of the output");
    if (job.frames && !is_animated_ && backend.get_signature()) journal_.emplace(job.output, job.shard);
  }

  // Returns the scene at `frame`, and a hash of all inputs of that frame's files.
  std::pair<Scene, std::string> load_frame(int frame) {
    SceneRequest request = job_.request;
    if (job_.frames) request.time = job_.frames->get_time(frame);
    SceneInputs inputs;
    inputs.parameters["output"] =
        fmt::format("{} {}", backend_.get_signature().value_or(""), static_cast<int>(job_.float_bits));
    Scene scene = read_scene(document_, request, assets_, &inputs);
    return {std::move(scene), inputs.hash()};
  }

  std::vector<Output> render_frame(int frame) {
    const auto [scene, input_hash] = load_frame(frame);
    const Path file = job_.frames && !is_animated_ ? get_frame_path(job_.output, frame) : job_.output;
    std::vector<Output> outputs;
    outputs.push_back(render_output(file, scene, {}, input_hash));
    for (const std::string& name : std::set(job_.aovs.begin(), job_.aovs.end())) {
      outputs.push_back(
          render_output(Path(file).replace_extension(to_file_name(name) + file.extension().string()), scene,
                        Aov::from_name(name, scene), input_hash));
    }
    return outputs;
  }

  void write_outputs(const std::vector<Output>& outputs) {
    bool is_resumed = true;
    for (const Output& output : outputs) {
      const bool is_new = !output.encoded.bytes.empty();
      is_resumed = is_resumed && !is_new && !output.gif_frame;
      if (output.gif_frame) {
        gifs_.try_emplace(output.file, output.file, job_.frames->count(), job_.frames->fps)
            .first->second.add(*output.gif_frame);
        continue;
      }
      if (is_new) write_file(output.file, output.encoded);
      if (is_new && journal_) journal_->add(output.file, output.input_hash, output.hash);
      result_.hashes.emplace_back(output.file, output.hash);
    }
    result_.resumed_count += is_resumed ? 1 : 0;
  }

  // Includes the frames of all shards, because an edited keyframe may affect only one frame.
  std::string compute_job_hash() {
    StringList hashes(job_.frames->count());
    parallel_for(job_.frames->count(),
                 [&](int index) { hashes[index] = load_frame(job_.frames->first + index).second; });
    return compute_content_hash(fmt::format("{} {} {} {}", join(hashes, ""), job_.frames->first,
                                            job_.output.filename().string(), join(job_.aovs, ",")));
  }

  RenderedFiles finish() {
    for (auto& [file, gif] : gifs_) {
      const EncodedImage encoded = gif.finish();
      write_file(file, encoded);
      result_.hashes.emplace_back(file, compute_content_hash(encoded));
    }
    if (journal_) journal_->discard();
    return std::move(result_);
  }

 private:
  Output render_output(const Path& file, const Scene& scene, const Aov& aov,
                       const std::string& input_hash) const {
    if (const auto hash = journal_ ? journal_->find(file, input_hash) : std::nullopt)
      return {file, input_hash, *hash};
    Bitmap bitmap = backend_.render_bitmap(scene, as_floats_, aov);
    if (is_animated_) return {.file = file, .gif_frame = std::move(bitmap)};
    EncodedImage encoded = encode_image_file(file, bitmap, job_.float_bits);
    return {file, input_hash, compute_content_hash(encoded), std::move(encoded)};
  }

  const Document& document_;
  const RenderJob& job_;
  const Backend& backend_;
  bool as_floats_;
  bool is_animated_;
  AssetCache assets_;
  std::optional<Journal> journal_;
  std::map<Path, GifEncoder> gifs_;
  RenderedFiles result_;
};

}  // namespace

FrameRange FrameRange::parse(const std::string& text, double fps) {
  const StringList fields = split(text, ':');
  const auto first = parse_number<int>(fields.front());
  const auto last = parse_number<int>(fields.back());
  if (fields.size() > 2 || !first || !last || *first < 0 || *last < *first || *last == INT32_MAX) {
    fail("frames {}: expected FIRST:LAST, integers with 0 <= FIRST <= LAST", text);
  }
  if (*last - *first >= limits::kFrames)
    fail("frames {}: too many frames; the limit is {}", text, limits::kFrames);
  if (fps <= 0) fail("fps {}: the frame rate must be positive", fps);
  return {*first, *last, fps};
}

RenderedFiles render_to_files(const Document& document, const RenderJob& job, const Backend& backend) {
  using Outputs = std::vector<SequenceWriter::Output>;
  const FrameRange frames = job.frames.value_or(FrameRange{});
  SequenceWriter writer(document, job, backend);
  const Scene first_scene = writer.load_frame(frames.first).first;
  const std::vector<std::size_t> frame_indices = job.shard.get_item_indices(frames.count());
  Progress progress("frames", frame_indices.size(), job.shows_progress);

  auto next = frame_indices.begin();
  const auto get_next_frame = [&](tbb::flow_control& flow) {
    if (next == frame_indices.end()) flow.stop();
    return next == frame_indices.end() ? 0 : frames.first + static_cast<int>(*next++);
  };
  const auto write = [&](const Outputs& outputs) {
    writer.write_outputs(outputs);
    progress.advance();
  };
  tbb::parallel_pipeline(
      backend.get_max_images_in_flight(first_scene.image.get_rendered_size()),
      tbb::make_filter<void, int>(tbb::filter_mode::serial_in_order, get_next_frame) &
          tbb::make_filter<int, Outputs>(tbb::filter_mode::parallel,
                                         [&](int frame) { return writer.render_frame(frame); }) &
          tbb::make_filter<Outputs, void>(tbb::filter_mode::serial_in_order, write));

  RenderedFiles files = writer.finish();
  if (job.shard.count > 1) files.job_hash = writer.compute_job_hash();
  return files;
}

}  // namespace squall
