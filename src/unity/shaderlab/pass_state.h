#pragma once

#include "config/properties.h"
#include "frame_graph/render_state.h"
#include "unity/shaderlab/shaderlab.h"

namespace squall {

// A bracketed argument is read from `values`, or else from the property's default. Commands that the pass
// omits keep their value in `state`.
RenderState get_pass_state(const ShaderLab& shader, const ShaderPass& pass, const Properties& values,
                           RenderState state = {});

// Sets _SrcBlend, _DstBlend, _Cull, _ZWrite, _ZTest and the other state properties, with Unity's enum values.
void set_state_properties(const RenderState& state, Properties& values);

// The commands that read those properties.
extern const char* const kStateFromProperties;

}  // namespace squall
