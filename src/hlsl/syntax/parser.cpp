#include "hlsl/syntax/parser.h"

#include <algorithm>

#include "hlsl/syntax/type_names.h"

namespace squall::hlsl {
namespace syntax {
namespace {

// Words such as sample, point and line are modifiers only before a type, and may name variables.
constexpr std::string_view kReservedWords[] = {
    "break",  "case",   "cbuffer",   "const", "continue", "default", "discard", "do",     "else",
    "false",  "for",    "if",        "in",    "inline",   "inout",   "out",     "return", "static",
    "struct", "switch", "namespace", "true",  "typedef",  "uniform", "while"};

bool is_name(const Token& token) {
  return token.is_identifier() && !std::ranges::contains(kReservedWords, token.text);
}

}  // namespace

const Token& Parser::peek(std::size_t lookahead) const {
  return tokens_[std::min(index_ + lookahead, tokens_.size() - 1)];
}

const Token& Parser::next() {
  const Token& token = peek();
  check_name_length(token.is_identifier() ? token.text : "", token.location);
  if (!token.is_end()) ++index_;
  return token;
}

bool Parser::accept(std::string_view spelling) {
  if (!peek().is(spelling)) return false;
  ++index_;
  return true;
}

void Parser::expect(std::string_view spelling) {
  if (accept(spelling)) return;
  // A missing semicolon belongs to the line before the token that reveals it.
  if (spelling == ";" && index_ > 0 && peek().kind != TokenKind::kInvalid) {
    const Token& previous = tokens_[index_ - 1];
    sources_.fail(previous.location, "expected ';' after '{}'", previous.text);
  }
  fail_expected(fmt::format("'{}'", spelling));
}

const Token& Parser::expect_identifier(std::string_view description) {
  if (!is_name(peek())) fail_expected(description);
  return next();
}

void Parser::fail_expected(std::string_view description) const {
  const Token& token = peek();
  if (token.is_end()) {
    sources_.fail(index_ > 0 ? tokens_[index_ - 1].location : token.location,
                  "expected {}, found the end of the program", description);
  }
  if (token.kind != TokenKind::kInvalid)
    sources_.fail(token.location, "expected {}, found '{}'", description, token.text);
  if (token.text.starts_with("/*")) sources_.fail(token.location, "unterminated comment");
  if (token.text.starts_with('"')) sources_.fail(token.location, "unterminated string");
  sources_.fail(token.location, "invalid character '{}' (byte 0x{:02X})", token.text,
                static_cast<unsigned char>(token.text[0]));
}

void Parser::skip_balanced(std::string_view open, std::string_view close) {
  expect(open);
  for (int depth = 1; depth > 0; next()) {
    if (peek().is_end()) expect(close);
    depth += static_cast<int>(peek().is(open)) - static_cast<int>(peek().is(close));
  }
}

// Returns the lookahead after the possibly qualified name at lookahead, or lookahead if there is no name.
std::size_t Parser::skip_name(std::size_t lookahead) const {
  std::size_t end = lookahead + (peek(lookahead).is("::") ? 1 : 0);
  if (!is_name(peek(end))) return lookahead;
  while (peek(end + 1).is("::") && is_name(peek(end + 2))) end += 2;
  return end + 1;
}

std::string_view Parser::parse_name(std::string_view description) {
  const std::size_t token_count = skip_name(0);
  if (token_count == 0) fail_expected(description);
  if (token_count == 1) return next().text;
  std::string name;
  for (std::size_t index = 0; index < token_count; ++index) name += next().text;
  check_name_length(name, peek().location);
  return sources_.store_text(std::move(name));
}

bool Parser::is_type_name(std::size_t lookahead) const {
  const std::size_t end = skip_name(lookahead);
  if (end == lookahead) return false;
  const std::string_view name = peek(end - 1).text;
  const bool is_qualified = end > lookahead + 1;
  if (const auto found = name_kinds_.find(name); found != name_kinds_.end() && !found->second.empty())
    return is_qualified ? found->second.front() : found->second.back();
  return parse_numeric_type_name(name) || find_resource_type_name(name) != nullptr;
}

// Returns the size to which scope_ must be restored.
std::size_t Parser::enter_scope(std::string_view name) {
  const std::size_t outer_size = scope_.size();
  check_name_length(scope_.append(name).append("::"), peek().location);
  return outer_size;
}

void Parser::check_name_length(std::string_view name, SourceLocation location) const {
  if (name.size() > limits::kNameLength)
    sources_.fail(location, "the name exceeds the limit of {} characters", limits::kNameLength);
}

void Parser::declare_name(std::string_view name, bool is_type) {
  name_kinds_[name].push_back(is_type);
  declared_names_.push_back(name);
}

// Forgets the names declared since declared_names_ had declared_name_count entries.
void Parser::forget_names(std::size_t declared_name_count) {
  for (; declared_names_.size() > declared_name_count; declared_names_.pop_back())
    name_kinds_[declared_names_.back()].pop_back();
}

}  // namespace syntax

std::unique_ptr<syntax::TranslationUnit> parse(const TokenList& tokens, SourceManager& sources,
                                               std::span<const std::string_view> predeclared_types) {
  auto unit = std::make_unique<syntax::TranslationUnit>();
  syntax::Parser parser(tokens, sources, *unit);
  for (const std::string_view name : predeclared_types) parser.declare_name(name, true);
  parser.parse_translation_unit();
  return unit;
}

}  // namespace squall::hlsl
