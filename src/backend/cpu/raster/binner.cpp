#include "backend/cpu/raster/binner.h"

#include <algorithm>
#include <cassert>
#include <numeric>
#include <utility>

#include "backend/cpu/raster/clipper.h"
#include "backend/cpu/raster/primitive_expansion.h"
#include "core/parallel.h"

namespace squall {
namespace {

// Task sizes. Neither affects the image.
constexpr std::size_t kVerticesPerTask = 2048;
constexpr std::size_t kTrianglesPerChunk = 4096;
static_assert(kVerticesPerTask % kVertexBatchSize == 0);

struct ShadedVertices : VertexArray {
  ShadedVertices(VertexArray vertices, const ShaderTraits& shader_traits, const Viewport& draw_viewport)
      : VertexArray(std::move(vertices)),
        traits(shader_traits),
        viewport(draw_viewport),
        outcodes(clip_positions.size()) {
    assert(traits.flat_varying_count >= 0 && traits.flat_varying_count <= traits.varying_count);
  }

  void project(std::size_t first, std::size_t vertex_count) {
    project_vertices({&clip_positions[first], vertex_count}, viewport, &records[first * stride], stride,
                     &outcodes[first]);
  }

  ShaderTraits traits;
  Viewport viewport;
  Buffer<Outcode> outcodes;
};

// Consecutive triangles of a draw, set up and sorted by tile.
class Chunk {
 public:
  struct TileSpan {
    int tile;
    std::span<const std::uint32_t> indices;
  };

  // get_primitive_id(n) returns the Triangle::index of triangle_indices[n].
  void bin(std::span<const TriangleIndices> triangle_indices, const auto& get_primitive_id,
           const ShadedVertices& vertices, Cull cull) {
    cull_ = cull;
    target_ = vertices.viewport.size;
    reserve_triangles(triangle_indices.size());
    for (std::size_t index = 0; index < triangle_indices.size(); ++index)
      assemble(triangle_indices[index], get_primitive_id(index), vertices);
    triangles_.resize(count_);
    triangles_.shrink_to_fit();
    tile_rects_.resize(count_);
    if (count_ > 0) sort_by_tile();
    tile_rects_ = std::vector<Rect>();
  }

  // Keeps vertices that the chunk's triangles point to.
  void retain_vertices(Buffer<Vec4> records) { vertex_buffers_.push_back(std::move(records)); }

  const Triangle* get_triangles() const { return triangles_.data(); }
  const std::vector<TileSpan>& get_spans() const { return spans_; }

 private:
  void assemble(const TriangleIndices& triangle_indices, std::uint32_t index,
                const ShadedVertices& vertices) {
    const auto [a, b, c] = triangle_indices;
    assert(std::max({a, b, c}) < vertices.outcodes.size());
    const Outcode outside_all = vertices.outcodes[a] & vertices.outcodes[b] & vertices.outcodes[c];
    const Outcode outside_any = vertices.outcodes[a] | vertices.outcodes[b] | vertices.outcodes[c];
    if (outside_all != 0 || (outside_any & kUndrawable) != 0) return;

    const std::size_t stride = vertices.stride;
    const Triangle triangle{
        {&vertices.records[a * stride], &vertices.records[b * stride], &vertices.records[c * stride]}, index};
    const InterpolationPositions positions = vertices.viewport.snapping.interpolation;
    if (outside_any == 0 && positions != InterpolationPositions::kUnsnapped) return add(triangle);

    const std::array clip{vertices.clip_positions[a], vertices.clip_positions[b], vertices.clip_positions[c]};
    ScreenPolygon polygon = outside_any == 0
                                ? copy_to_polygon(triangle, vertices.traits)
                                : clip_triangle(clip, triangle, vertices.traits, vertices.viewport);
    if (positions != InterpolationPositions::kSnappedAfterClipping)
      resample_vertices(clip, triangle, vertices.traits, vertices.viewport, polygon);
    const Vec4* fan = polygon.screen_vertices.data();
    const std::size_t previous_count = count_;
    reserve_triangles(polygon.vertex_count);
    for (int i = 2; i < polygon.vertex_count; ++i)
      add({{fan, fan + (i - 1) * stride, fan + i * stride}, index});
    if (count_ > previous_count) retain_vertices(std::move(polygon.screen_vertices));
  }

  void reserve_triangles(std::size_t extra_count) {
    triangles_.resize(triangles_.size() + extra_count);
    tile_rects_.resize(triangles_.size());
  }

  // The triangle is stored even if it is culled, because a branch on culling would be unpredictable.
  [[gnu::always_inline]] void add(const Triangle& triangle) {
    const auto [a, b, c] = triangle.vertices;
    // Exact: snapped coordinates have 23 bits.
    const glm::dvec2 first = glm::dvec2(*b) - glm::dvec2(*a);
    const glm::dvec2 second = glm::dvec2(*c) - glm::dvec2(*a);
    const double clockwise_area = first.x * second.y - first.y * second.x;
    const int is_front = clockwise_area > 0 ? 1 : 0;
    const int is_back = clockwise_area < 0 ? 1 : 0;
    const Rect pixels = compute_pixel_bounds(triangle, {0, 0, target_.width - 1, target_.height - 1});
    const int has_pixels = ((pixels.right - pixels.left) | (pixels.bottom - pixels.top)) >= 0 ? 1 : 0;

    assert(count_ < triangles_.size());
    triangles_[count_] = {
        {a, triangle.vertices[1 + is_back], triangle.vertices[2 - is_back]}, triangle.index, is_back != 0};
    tile_rects_[count_] = {pixels.left >> kTileBits, pixels.top >> kTileBits, pixels.right >> kTileBits,
                           pixels.bottom >> kTileBits};
    count_ += has_pixels & ((is_front & static_cast<int>(cull_ != Cull::kFront)) |
                            (is_back & static_cast<int>(cull_ != Cull::kBack)));
  }

  // A counting sort over the tiles that the chunk can touch.
  void sort_by_tile() {
    Rect bounds = tile_rects_[0];
    for (const Rect& rect : tile_rects_) {
      bounds = {std::min(bounds.left, rect.left), std::min(bounds.top, rect.top),
                std::max(bounds.right, rect.right), std::max(bounds.bottom, rect.bottom)};
    }
    std::vector<std::uint32_t> cursors(static_cast<std::size_t>(bounds.width()) * bounds.height());
    const auto for_each_entry = [&](const auto& visit) {
      for (std::uint32_t index = 0; index < tile_rects_.size(); ++index) {
        const Rect rect = tile_rects_[index];
        for (int y = rect.top; y <= rect.bottom; ++y) {
          for (int x = rect.left; x <= rect.right; ++x) {
            visit(cursors[(y - bounds.top) * bounds.width() + x - bounds.left], index);
          }
        }
      }
    };

    for_each_entry([](std::uint32_t& count, std::uint32_t) { ++count; });
    indices_ = Buffer<std::uint32_t>(std::accumulate(cursors.begin(), cursors.end(), std::size_t{0}));
    std::uint32_t start = 0;
    for (int cell = 0; cell < bounds.width() * bounds.height(); ++cell) {
      const std::uint32_t count = std::exchange(cursors[cell], start);
      if (count == 0) continue;
      const int tile = (bounds.top + cell / bounds.width()) * TileGrid{target_}.get_column_count() +
                       bounds.left + cell % bounds.width();
      assert(tile < TileGrid{target_}.get_tile_count());
      spans_.push_back({tile, {&indices_[start], count}});
      start += count;
    }
    for_each_entry([&](std::uint32_t& cursor, std::uint32_t index) { indices_[cursor++] = index; });
  }

  Cull cull_ = Cull::kBack;
  Size target_;
  std::size_t count_ = 0;
  std::vector<Triangle> triangles_;
  std::vector<Rect> tile_rects_;
  std::vector<Buffer<Vec4>> vertex_buffers_;
  Buffer<std::uint32_t> indices_;
  std::vector<TileSpan> spans_;
};

std::vector<Chunk> bin_mesh(const DrawCall& draw, std::span<const TargetView> inputs,
                            const Viewport& viewport) {
  const CpuShader& shader = draw.get_cpu_shader();
  const ShaderTraits traits = shader.get_traits();
  ShadedVertices vertices({draw.mesh->vertices.size(), traits.varying_count}, traits, viewport);
  parallel_for(divide_rounding_up(vertices.count, kVerticesPerTask), [&](std::size_t task) {
    const std::size_t first = task * kVerticesPerTask;
    const std::size_t count = std::min(kVerticesPerTask, vertices.count - first);
    shader.shade_vertices({std::span(draw.mesh->vertices).subspan(first, count),
                           &vertices.clip_positions[first], &vertices.records[first * vertices.stride] + 1,
                           vertices.stride, first, inputs, viewport.size});
    vertices.project(first, count);
  });

  const std::span<const TriangleIndices> triangles = draw.mesh->triangles;
  std::vector<Chunk> chunks(divide_rounding_up(triangles.size(), kTrianglesPerChunk));
  parallel_for(chunks.size(), [&](std::size_t chunk) {
    const std::size_t first = chunk * kTrianglesPerChunk;
    chunks[chunk].bin(
        triangles.subspan(first, std::min(kTrianglesPerChunk, triangles.size() - first)),
        [&](std::size_t index) { return static_cast<std::uint32_t>(first + index); }, vertices,
        draw.state.cull);
  });
  if (!chunks.empty()) chunks[0].retain_vertices(std::move(vertices.records));
  return chunks;
}

// Each batch is generated and binned while it is in the cache, and is freed at once if none of it is visible.
std::vector<Chunk> bin_generated_primitives(const DrawCall& draw, std::span<const TargetView> inputs,
                                            const Viewport& viewport) {
  const ShaderTraits traits = draw.get_cpu_shader().get_traits();
  const GeneratedDraw generated = traits.primitive_generator->begin_draw(inputs, viewport.size);
  std::vector<Chunk> chunks(generated.batch_count);
  parallel_for(chunks.size(), [&](std::size_t chunk) {
    PrimitiveBatch batch = generated.generate_batch(chunk);
    // Points and lines face front, and are never culled.
    const bool has_triangles = batch.vertices_per_primitive == 3;
    if (!has_triangles) batch = expand_to_triangles(batch, traits, viewport, !draw.state.inverts_facing);
    if (batch.primitives.empty()) return;
    ShadedVertices vertices(std::move(batch.vertices), traits, viewport);
    vertices.project(0, vertices.count);
    chunks[chunk].bin(
        batch.primitives, [&](std::size_t index) { return batch.primitive_ids[index]; }, vertices,
        has_triangles ? draw.state.cull : Cull::kOff);
    if (!chunks[chunk].get_spans().empty()) chunks[chunk].retain_vertices(std::move(vertices.records));
  });
  return chunks;
}

}  // namespace

struct BinnedPass::BinnedDraw {
  std::vector<Chunk> chunks;
};

BinnedPass::BinnedPass(const FrameGraph& frame, const DrawPass& pass, std::span<float* const> target_memory,
                       VertexSnapping snapping)
    : draws_(pass.draws.size()) {
  const Size target = frame.targets[pass.get_size_target()].size;
  parallel_for(pass.draws.size(), [&](std::size_t index) {
    const DrawCall& draw = pass.draws[index];
    std::vector<TargetView> inputs;
    inputs.reserve(draw.inputs.size());
    for (const auto [id, access] : draw.inputs)
      inputs.push_back(
          make_target_view(frame, id, access == Access::kAnywhere ? target_memory[id] : nullptr));
    const bool is_generated = draw.get_cpu_shader().get_traits().primitive_generator != nullptr;
    draws_[index].chunks = (is_generated ? bin_generated_primitives : bin_mesh)(
        draw, inputs, {target, draw.state.clips_depth, snapping});
  });
  collect_runs(TileGrid{target}.get_tile_count());
}

BinnedPass::~BinnedPass() = default;

void BinnedPass::collect_runs(int tile_count) {
  const auto for_each_span = [&](const auto& visit) {
    for (std::size_t draw = 0; draw < draws_.size(); ++draw) {
      for (const Chunk& chunk : draws_[draw].chunks) {
        for (const Chunk::TileSpan& span : chunk.get_spans()) {
          visit(span.tile, TriangleRun{static_cast<int>(draw), chunk.get_triangles(), span.indices});
        }
      }
    }
  };

  tile_starts_.assign(tile_count + 1, 0);
  for_each_span([&](int tile, const TriangleRun&) { ++tile_starts_[tile + 1]; });
  std::partial_sum(tile_starts_.begin(), tile_starts_.end(), tile_starts_.begin());
  runs_.resize(tile_starts_.back());
  std::vector<std::size_t> cursors = tile_starts_;
  for_each_span([&](int tile, const TriangleRun& run) { runs_[cursors[tile]++] = run; });
}

}  // namespace squall
