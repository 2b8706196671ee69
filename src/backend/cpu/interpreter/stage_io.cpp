#include "backend/cpu/interpreter/stage_io.h"

#include <algorithm>
#include <bit>
#include <cassert>

#define SQUALL_KERNEL "backend/cpu/interpreter/stage_io.cpp"
#include "simd/each_target.h"
// Per-target headers follow.
#include "backend/cpu/interpreter/lane_operations.h"
#include "backend/cpu/raster/coverage.h"
#include "shader/shading.h"

SQUALL_BEGIN_KERNEL
namespace {

using interpreter::FragmentInputs;
using interpreter::Machine;
using interpreter::Register;
using interpreter::Vec4Input;

HWY_INLINE void write_input(const Machine& machine, const Vec4Input& input, int lane, const Float4& value) {
  HWY_UNROLL(4)
  for (int component = 0; component < 4; ++component)
    store(value[component], machine.get_input_lanes(input.registers[component]) + lane);
}

// The same value in the four lanes of each quad.
void write_per_triangle(const Machine& machine, Register input, std::span<const Quad> quads,
                        const auto& get_bits) {
  float* lanes = machine.get_input_lanes(input);
  for (const Quad& quad : quads)
    lanes = std::fill_n(lanes, kBlockLanes, std::bit_cast<float>(get_bits(*quad.triangle)));
}

// The very values that the depth test uses.
HWY_NOINLINE void write_depths(const Machine& machine, const FragmentInputs& inputs,
                               std::span<const Quad> quads) {
  float* lanes = machine.get_input_lanes(inputs.depth);
  QuadDepthInterpolator interpolator(quads[0], inputs.depth_offset);
  for (const Quad& quad : quads) {
    float block[kLanes];
    store(interpolator.interpolate_block(quad).values, block);
    lanes = std::copy_n(block + get_first_lane(quad), kBlockLanes, lanes);
  }
}

}  // namespace

HWY_FLATTEN void load_vertex_input_lanes(const Machine& machine, const Vec4Input& input,
                                         std::span<const Vec4> records, int stride) {
  const auto vertex_count = static_cast<int>(std::ssize(records) / stride);
  const Vec4* first = &records[input.index];
  for (int lane = 0; lane < machine.get_lane_count(); lane += kLanes) {
    if (lane + kLanes <= vertex_count) {
      write_input(machine, input, lane, load_vec4s(&first[std::ptrdiff_t{lane} * stride].x, 4L * stride));
    } else {
      const Int vertex = get_lane_indices() + lane;
      write_input(
          machine, input, lane,
          Vec4Indices(select(vertex < vertex_count, vertex, vertex_count - 1) * stride).load(&first->x));
    }
  }
}

HWY_FLATTEN void store_vertex_output_lanes(const Machine& machine, std::size_t first_output,
                                           Vec4* destination, int stride) {
  const std::array sources{machine.get_output_lanes(first_output), machine.get_output_lanes(first_output + 1),
                           machine.get_output_lanes(first_output + 2),
                           machine.get_output_lanes(first_output + 3)};
  for (std::ptrdiff_t lane = 0; lane < machine.get_lane_count(); lane += kLanes) {
    store_vec4s(
        {load(sources[0] + lane), load(sources[1] + lane), load(sources[2] + lane), load(sources[3] + lane)},
        &destination[lane * stride].x, 4L * stride);
  }
}

HWY_FLATTEN void load_fragment_inputs_lanes(const Machine& machine, const FragmentInputs& inputs,
                                            const FragmentBatch& batch) {
  assert(std::ssize(batch.quads) * kBlockLanes == machine.get_lane_count());
  const bool interpolates = !inputs.interpolated_varyings.empty() || inputs.clip_w != inputs.unused;
  float* x = machine.get_input_lanes(inputs.x);
  float* y = machine.get_input_lanes(inputs.y);
  const bool reads_position_or_flat =
      inputs.x != inputs.unused || inputs.y != inputs.unused || !inputs.flat_varyings.empty();
  for (int lane = 0; reads_position_or_flat && lane < machine.get_lane_count(); lane += kLanes) {
    const Fragment fragment(batch, &batch.quads[lane / kBlockLanes]);
    store(fragment.position().x, x + lane);
    store(fragment.position().y, y + lane);
    for (const Vec4Input& input : inputs.flat_varyings)
      write_input(machine, input, lane, fragment.get_flat_varying(static_cast<int>(input.index)));
  }
  for (int lane = 0; interpolates && lane < machine.get_lane_count(); lane += kLanes) {
    const Fragment fragment(batch, &batch.quads[lane / kBlockLanes]);
    for (const Vec4Input& input : inputs.interpolated_varyings)
      write_input(machine, input, lane, fragment.varying(static_cast<int>(input.index)));
    if (inputs.clip_w != inputs.unused)
      store(fragment.interpolate_clip_w(), machine.get_input_lanes(inputs.clip_w) + lane);
  }

  if (inputs.depth != inputs.unused) write_depths(machine, inputs, batch.quads);
  if (inputs.is_front_facing != inputs.unused) {
    write_per_triangle(machine, inputs.is_front_facing, batch.quads,
                       [](const Triangle& triangle) { return triangle.is_back_facing ? 0U : ~0U; });
  }
  if (inputs.primitive_index != inputs.unused)
    write_per_triangle(machine, inputs.primitive_index, batch.quads,
                       [](const Triangle& triangle) { return triangle.index; });
}

HWY_FLATTEN void store_fragment_outputs_lanes(const Machine& machine, const ShaderTraits& traits,
                                              const FragmentBatch& batch) {
  const int lane_count = machine.get_lane_count();
  for (std::size_t channel = 0; channel < 4; ++channel) {
    const float* source = machine.get_output_lanes(interpreter::kRedOutput + channel);
    float* destination = &batch.colors->values[kBlockLanes * channel];
    for (std::ptrdiff_t lane = 0; lane < lane_count; lane += kLanes)
      store_blocks(load(source + lane), destination + 4 * lane, sizeof(QuadColors) / sizeof(float));
  }
  for (int lane = 0; traits.discards && lane < lane_count; lane += kLanes) {
    Fragment(batch, &batch.quads[lane / kBlockLanes])
        .discard(lanes_to_mask(load(machine.get_output_lanes(interpreter::kDiscardOutput) + lane)));
  }
  if (traits.writes_depth)
    std::copy_n(machine.get_output_lanes(interpreter::kDepthOutput), lane_count, batch.depths);
}

SQUALL_END_KERNEL

#if HWY_ONCE
namespace squall {

HWY_EXPORT(load_vertex_input_lanes);
HWY_EXPORT(store_vertex_output_lanes);
HWY_EXPORT(load_fragment_inputs_lanes);
HWY_EXPORT(store_fragment_outputs_lanes);

void interpreter::load_vertex_input(const Machine& machine, const Vec4Input& input,
                                    std::span<const Vec4> records, int stride) {
  HWY_DYNAMIC_DISPATCH(load_vertex_input_lanes)(machine, input, records, stride);
}

void interpreter::store_vertex_output(const Machine& machine, std::size_t first_output, Vec4* destination,
                                      int stride) {
  HWY_DYNAMIC_DISPATCH(store_vertex_output_lanes)(machine, first_output, destination, stride);
}

void interpreter::load_fragment_inputs(const Machine& machine, const FragmentInputs& inputs,
                                       const FragmentBatch& batch) {
  HWY_DYNAMIC_DISPATCH(load_fragment_inputs_lanes)(machine, inputs, batch);
}

void interpreter::store_fragment_outputs(const Machine& machine, const ShaderTraits& traits,
                                         const FragmentBatch& batch) {
  HWY_DYNAMIC_DISPATCH(store_fragment_outputs_lanes)(machine, traits, batch);
}

}  // namespace squall
#endif
