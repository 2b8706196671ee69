#pragma once

#include <memory>
#include <span>

#include "hlsl/preprocessor/token.h"
#include "hlsl/syntax/tree.h"

namespace squall::hlsl {

// tokens ends with a token of kind kEnd. predeclared_types are type names in addition to HLSL's own.
// The tree refers to text in sources. Throws Error at the first syntax error.
std::unique_ptr<syntax::TranslationUnit> parse(const TokenList& tokens, SourceManager& sources,
                                               std::span<const std::string_view> predeclared_types = {});

}  // namespace squall::hlsl
