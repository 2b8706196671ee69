// Splits text into preprocessing tokens. Keywords are identifiers here, and numbers are not yet validated.
#pragma once

#include <optional>
#include <span>

#include "hlsl/preprocessor/token.h"

namespace squall::hlsl {

class Lexer {
 public:
  // text must outlive the tokens, whose locations get the index file.
  Lexer(std::string_view text, std::uint32_t file) : text_(text), file_(file) { advance(); }

  // At the end of the text, both return a token of kind kEnd.
  const Token& peek() const { return current_; }
  Token next();

  // The tokens before the next line break that is not escaped.
  TokenList read_line();

 private:
  char get_char(std::size_t lookahead = 0) const;
  void advance();
  bool skip_line_continuation();
  void skip_space_and_comments();
  void skip_while(bool (*predicate)(char));
  void scan_number();
  TokenKind scan_string();
  TokenKind scan_punctuator();

  std::string_view text_;
  std::uint32_t file_;
  std::size_t offset_ = 0;
  Token current_;
};

// All tokens of text, without preprocessing. The last has the kind kEnd.
TokenList tokenize(std::string_view text, std::uint32_t file);

// The tokens' text, with one space wherever the source had any.
std::string join_tokens(std::span<const Token> tokens);

struct IntegerLiteral {
  std::uint64_t value = 0;
  bool is_unsigned = false;
  bool is_long = false;
};

// Accepts decimal, octal and hexadecimal digits with the suffixes u and l.
std::optional<IntegerLiteral> parse_integer_literal(std::string_view text);

// From 1 for || to 10 for *, or 0 if token is not a binary operator.
int get_binary_precedence(const Token& token);

}  // namespace squall::hlsl
