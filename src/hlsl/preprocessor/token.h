#pragma once

#include <string_view>
#include <vector>

#include "hlsl/preprocessor/source_manager.h"

namespace squall::hlsl {

enum class TokenKind : std::uint8_t { kEnd, kIdentifier, kNumber, kString, kPunctuator, kInvalid };

struct Token {
  std::string_view text;  // Owned by the SourceManager. A string includes its quotes.
  SourceLocation location;
  TokenKind kind = TokenKind::kEnd;
  bool starts_line = false;
  bool follows_space = false;
  bool is_expansion_blocked = false;  // It named a macro during that macro's own expansion.

  bool is(std::string_view spelling) const { return text == spelling; }
  bool is_identifier() const { return kind == TokenKind::kIdentifier; }
  bool is_end() const { return kind == TokenKind::kEnd; }
};

using TokenList = std::vector<Token>;

}  // namespace squall::hlsl
