// Macro definitions and their expansion, as in C, with the extensions that Unity's shaders rely on.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <unordered_map>

#include "hlsl/preprocessor/token.h"

namespace squall::hlsl {

class MacroExpander {
 public:
  // Returns the next unexpanded token, or one of kind kEnd.
  using TokenReader = std::function<Token()>;

  explicit MacroExpander(SourceManager& sources) : sources_(sources) {}

  // definition is what follows #define, and starts with an identifier. It replaces an earlier one.
  void define_macro(std::span<const Token> definition);
  void undefine_macro(std::string_view name) { macros_.erase(name); }
  bool is_defined(std::string_view name) const { return macros_.contains(name); }

  TokenList expand_stream(const TokenReader& read_token);

  // With is_condition, "defined NAME" is replaced by 0 or 1, also where a macro produces it.
  TokenList expand_list(std::span<const Token> tokens, bool is_condition = false);

 private:
  struct Macro {
    std::vector<std::string_view> parameters;
    TokenList body;
    bool is_function_like = false;
    bool is_variadic = false;
    bool is_expanding = false;
  };
  class Input;
  struct Argument;

  void parse_parameters(std::span<const Token>& definition, Macro& macro) const;
  TokenList expand_input(Input& input, bool is_condition);
  bool expand_identifier(Token& name, Input& input);
  Token evaluate_defined(const Token& keyword, Input& input) const;
  std::vector<Argument> read_arguments(const Token& name, const Macro& macro, Input& input);
  const TokenList& expand_argument(Argument& argument);
  TokenList substitute_arguments(const Token& name, const Macro& macro, std::span<Argument> arguments);
  void paste_token(TokenList& tokens, const Token& right);
  Token make_token(TokenKind kind, std::string text, SourceLocation location);
  void count_tokens(std::size_t count, SourceLocation location);

  SourceManager& sources_;
  // Shared, because a directive among a macro's arguments may redefine that macro.
  std::unordered_map<std::string_view, std::shared_ptr<Macro>> macros_;
  std::size_t token_count_ = 0;
  int depth_ = 0;
};

}  // namespace squall::hlsl
