#pragma once

#include <span>

#include "hlsl/preprocessor/token.h"

namespace squall::hlsl {

// Evaluates the macro-expanded expression of the #if or #elif at directive, in 64-bit signed integers.
bool evaluate_condition(std::span<const Token> tokens, SourceLocation directive,
                        const SourceManager& sources);

}  // namespace squall::hlsl
