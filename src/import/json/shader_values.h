// Reads a JSON value as the type that a shader declares.
#pragma once

#include "config/properties.h"
#include "config/values.h"
#include "unity/shaderlab/shaderlab.h"

namespace squall {

// For an entry of the Properties block. Colors and [Gamma] values are decoded.
Properties::Value read_property_value(const ShaderProperty& property, const Node& node,
                                      const ParseContext& context);

// For a uniform that is not in Properties. A matrix is given by rows, and an array as a list of its elements
// or of all their numbers. As with Shader.SetGlobalVector, numbers are not decoded; a "#rrggbb" color is.
Properties::Value read_uniform_value(const hlsl::Uniform& uniform, const Node& node,
                                     const ParseContext& context);

// For a texture or cube map that is not in Properties.
Properties::Value read_resource_value(const hlsl::Resource& resource, const Node& node,
                                      const ParseContext& context);

}  // namespace squall
