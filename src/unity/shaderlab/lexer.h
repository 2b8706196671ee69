#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace squall {

struct Token {
  enum class Kind {
    kWord,       // A name or a number.
    kString,     // The text excludes the quotes.
    kBracketed,  // An attribute or a property reference. The text excludes the brackets.
    kSymbol,
    kProgram,  // The code of a CGPROGRAM or HLSLPROGRAM.
    kInclude,  // The code of a CGINCLUDE or HLSLINCLUDE.
    kEnd,
  };

  Kind kind = Kind::kEnd;
  std::string text;
  int line = 1;
  bool is_cg = false;
};

// The last token is Kind::kEnd. `file` prefixes errors.
std::vector<Token> lex_shaderlab(std::string_view text, const std::string& file);

// Replaces comments with spaces, normalizes line endings and removes a byte order mark. Line numbers are
// preserved.
std::string strip_comments(std::string_view text);

}  // namespace squall
