#include "hlsl/preprocessor/lexer.h"

#include <algorithm>
#include <charconv>

namespace squall::hlsl {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_identifier_start(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }
bool is_identifier_char(char c) { return is_identifier_start(c) || is_digit(c); }
bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\v' || c == '\f'; }
bool is_non_ascii(char c) { return static_cast<unsigned char>(c) >= 0x80; }

}  // namespace

Token Lexer::next() {
  const Token token = current_;
  advance();
  return token;
}

TokenList Lexer::read_line() {
  TokenList tokens;
  while (!current_.starts_line && !current_.is_end()) tokens.push_back(next());
  return tokens;
}

char Lexer::get_char(std::size_t lookahead) const {
  return offset_ + lookahead < text_.size() ? text_[offset_ + lookahead] : '\0';
}

void Lexer::skip_while(bool (*predicate)(char)) {
  while (predicate(get_char())) ++offset_;
}

void Lexer::advance() {
  current_ = {.starts_line = offset_ == 0};
  skip_space_and_comments();
  const std::size_t begin = offset_;
  const char c = get_char();
  if (offset_ == text_.size()) {
    current_.kind = TokenKind::kEnd;
  } else if (is_identifier_start(c)) {
    skip_while(is_identifier_char);
    current_.kind = TokenKind::kIdentifier;
  } else if (is_digit(c) || (c == '.' && is_digit(get_char(1)))) {
    scan_number();
    current_.kind = TokenKind::kNumber;
  } else {
    current_.kind = c == '"' ? scan_string() : scan_punctuator();
  }
  current_.text = text_.substr(begin, offset_ - begin);
  current_.location = {file_, static_cast<std::uint32_t>(begin)};
}

bool Lexer::skip_line_continuation() {
  if (get_char() != '\\') return false;
  std::size_t length = 1;
  while (is_blank(get_char(length))) ++length;
  if (get_char(length) != '\n') return false;
  offset_ += length + 1;
  return true;
}

void Lexer::skip_space_and_comments() {
  for (;; current_.follows_space = true) {
    const char c = get_char();
    if (is_blank(c) || c == '\n') {
      current_.starts_line |= c == '\n';
      ++offset_;
    } else if (c == '/' && get_char(1) == '/') {
      while (offset_ < text_.size() && text_[offset_] != '\n') {
        if (!skip_line_continuation()) ++offset_;
      }
    } else if (c == '/' && get_char(1) == '*') {
      const std::size_t end = text_.find("*/", offset_ + 2);
      if (end == std::string_view::npos) return;  // scan_punctuator() makes it an invalid token.
      offset_ = end + 2;
    } else if (!skip_line_continuation()) {
      return;
    }
  }
}

void Lexer::scan_number() {
  skip_while(is_digit);
  // In 1.xxx and 1.rrr, the period starts a swizzle.
  if (get_char() == '.' && get_char(1) != 'x' && get_char(1) != 'r') {
    ++offset_;
    if (text_.substr(offset_).starts_with("#INF")) ++offset_;
    skip_while(is_digit);
  }
  const bool has_exponent = get_char() == 'e' || get_char() == 'E';
  if (has_exponent && (get_char(1) == '+' || get_char(1) == '-') && is_digit(get_char(2))) offset_ += 2;
  skip_while(is_identifier_char);
}

TokenKind Lexer::scan_string() {
  for (++offset_; offset_ < text_.size() && text_[offset_] != '\n'; ++offset_) {
    if (text_[offset_] == '\\' && (get_char(1) == '"' || get_char(1) == '\\')) {
      ++offset_;
    } else if (text_[offset_] == '"') {
      ++offset_;
      return TokenKind::kString;
    }
  }
  return TokenKind::kInvalid;
}

TokenKind Lexer::scan_punctuator() {
  const char c = get_char();
  if (c == '/' && get_char(1) == '*') {
    offset_ = text_.size();
    return TokenKind::kInvalid;
  }
  ++offset_;
  if (!std::string_view("(),;.=*+-/[]{}<>#:&|!?%^~").contains(c)) {
    if (is_non_ascii(c)) skip_while(is_non_ascii);
    return TokenKind::kInvalid;
  }
  if (c == '.' && get_char() == '.' && get_char(1) == '.') {
    offset_ += 2;
  } else if (get_char() == c && std::string_view("+-<>#:&|").contains(c)) {
    offset_ += (c == '<' || c == '>') && get_char(1) == '=' ? 2 : 1;
  } else if (get_char() == '=' && std::string_view("=*+-/<>&|!%^").contains(c)) {
    ++offset_;
  }
  return TokenKind::kPunctuator;
}

TokenList tokenize(std::string_view text, std::uint32_t file) {
  Lexer lexer(text, file);
  TokenList tokens{lexer.next()};
  while (!tokens.back().is_end()) tokens.push_back(lexer.next());
  return tokens;
}

std::string join_tokens(std::span<const Token> tokens) {
  std::string text;
  for (const Token& token : tokens) {
    if (token.follows_space && !text.empty()) text += ' ';
    text += token.text;
  }
  return text;
}

std::optional<IntegerLiteral> parse_integer_literal(std::string_view text) {
  int base = text.starts_with('0') ? 8 : 10;
  if (text.starts_with("0x") || text.starts_with("0X")) {
    base = 16;
    text.remove_prefix(2);
  }
  IntegerLiteral literal;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), literal.value, base);
  const std::string_view suffix = text.substr(end - text.data());
  if (error != std::errc() || suffix.size() > 3 || suffix.find_first_not_of("uUlL") != std::string_view::npos)
    return std::nullopt;
  literal.is_unsigned = suffix.find_first_of("uU") != std::string_view::npos;
  literal.is_long = suffix.find_first_of("lL") != std::string_view::npos;
  return literal;
}

int get_binary_precedence(const Token& token) {
  static constexpr std::pair<std::string_view, int> kPrecedences[] = {
      {"*", 10}, {"/", 10}, {"%", 10}, {"+", 9},  {"-", 9}, {"<<", 8}, {">>", 8}, {"<", 7},  {">", 7},
      {"<=", 7}, {">=", 7}, {"==", 6}, {"!=", 6}, {"&", 5}, {"^", 4},  {"|", 3},  {"&&", 2}, {"||", 1}};
  for (const auto& [spelling, precedence] : kPrecedences) {
    if (token.is(spelling)) return precedence;
  }
  return 0;
}

}  // namespace squall::hlsl
