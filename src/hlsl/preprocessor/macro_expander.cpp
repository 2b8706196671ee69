#include "hlsl/preprocessor/macro_expander.h"

#include <algorithm>

#include "core/text.h"
#include "hlsl/limits.h"
#include "hlsl/preprocessor/lexer.h"

namespace squall::hlsl {

// The tokens still to be scanned: the replacement lists of the macros being expanded, then the reader's.
class MacroExpander::Input {
 public:
  explicit Input(const TokenReader* read_token) : read_token_(read_token) {}

  Token next() {
    while (!active_macros_.empty() && active_macros_.back().end_size >= pending_.size()) {
      active_macros_.back().macro->is_expanding = false;
      active_macros_.pop_back();
    }
    if (pending_.empty()) return read_token_ != nullptr ? (*read_token_)() : Token();
    const Token token = pending_.back();
    pending_.pop_back();
    return token;
  }

  void push_tokens(std::span<const Token> tokens) {
    pending_.insert(pending_.end(), tokens.rbegin(), tokens.rend());
  }

  void push_replacement(std::shared_ptr<Macro> macro, std::span<const Token> tokens) {
    macro->is_expanding = true;
    active_macros_.push_back({std::move(macro), pending_.size()});
    push_tokens(tokens);
  }

 private:
  struct ActiveMacro {
    std::shared_ptr<Macro> macro;
    std::size_t end_size;  // The size of pending_ once its replacement list has been read.
  };

  const TokenReader* read_token_;
  TokenList pending_;  // In reverse order.
  std::vector<ActiveMacro> active_macros_;
};

struct MacroExpander::Argument {
  TokenList tokens;
  std::optional<TokenList> expanded_tokens;
};

void MacroExpander::parse_parameters(std::span<const Token>& definition, Macro& macro) const {
  std::size_t index = 1;
  const auto get_token = [&]() -> const Token& {
    if (index >= definition.size()) sources_.fail(definition[0].location, "missing ')' in macro parameters");
    return definition[index];
  };
  for (bool has_more = !get_token().is(")"); has_more;) {
    const Token& parameter = get_token();
    macro.is_variadic = parameter.is("...");
    if (!parameter.is_identifier() && !macro.is_variadic)
      sources_.fail(parameter.location, "expected a macro parameter name, found '{}'", parameter.text);
    macro.parameters.push_back(macro.is_variadic ? "__VA_ARGS__" : parameter.text);
    if (macro.parameters.size() > limits::kNestingDepth)
      sources_.fail(parameter.location, "a macro may have at most {} parameters", limits::kNestingDepth);
    ++index;
    has_more = get_token().is(",") && !macro.is_variadic;
    if (has_more) ++index;
  }
  if (!get_token().is(")"))
    sources_.fail(get_token().location, "expected ')' after macro parameters, found '{}'", get_token().text);
  definition = definition.subspan(index + 1);
}

void MacroExpander::define_macro(std::span<const Token> definition) {
  const std::string_view name = definition[0].text;
  definition = definition.subspan(1);
  auto macro = std::make_shared<Macro>();
  macro->is_function_like = !definition.empty() && definition[0].is("(") && !definition[0].follows_space;
  if (macro->is_function_like) parse_parameters(definition, *macro);
  macro->body.assign(definition.begin(), definition.end());
  macros_[name] = std::move(macro);
}

TokenList MacroExpander::expand_stream(const TokenReader& read_token) {
  Input input(&read_token);
  return expand_input(input, false);
}

TokenList MacroExpander::expand_list(std::span<const Token> tokens, bool is_condition) {
  if (tokens.empty()) return {};
  const DepthGuard guard(depth_, limits::kNestingDepth, sources_, tokens[0].location);
  Input input(nullptr);
  input.push_tokens(tokens);
  return expand_input(input, is_condition);
}

TokenList MacroExpander::expand_input(Input& input, bool is_condition) {
  TokenList output;
  for (Token token = input.next(); !token.is_end(); token = input.next()) {
    count_tokens(1, token.location);
    if (is_condition && token.is("defined")) {
      output.push_back(evaluate_defined(token, input));
    } else if (!token.is_identifier() || token.is_expansion_blocked || !expand_identifier(token, input)) {
      output.push_back(token);
    }
  }
  return output;
}

// Returns true if name was a macro invocation, whose replacement is now at the front of input.
bool MacroExpander::expand_identifier(Token& name, Input& input) {
  const auto found = macros_.find(name.text);
  if (found == macros_.end()) {
    if (!name.is("__LINE__") && !name.is("__FILE__")) return false;
    const SourcePosition position = sources_.get_position(sources_.get_invocation(name.location));
    name = name.is("__LINE__")
               ? make_token(TokenKind::kNumber, std::to_string(position.line), name.location)
               : make_token(TokenKind::kString, fmt::format("\"{}\"", position.file_name), name.location);
    return false;
  }
  std::shared_ptr<Macro> macro = found->second;
  name.is_expansion_blocked = macro->is_expanding;
  if (macro->is_expanding) return false;

  std::vector<Argument> arguments;
  if (macro->is_function_like) {
    if (const Token next = input.next(); !next.is("(")) {
      input.push_tokens({&next, 1});
      return false;
    }
    arguments = read_arguments(name, *macro, input);
  }
  TokenList replacement = substitute_arguments(name, *macro, arguments);
  if (!replacement.empty()) replacement[0].follows_space = name.follows_space;
  input.push_replacement(std::move(macro), replacement);
  return true;
}

Token MacroExpander::evaluate_defined(const Token& keyword, Input& input) const {
  Token name = input.next();
  const bool has_parentheses = name.is("(");
  if (has_parentheses) name = input.next();
  if (!name.is_identifier() || (has_parentheses && !input.next().is(")")))
    sources_.fail(keyword.location, "expected defined(NAME)");
  return {is_defined(name.text) ? "1" : "0", keyword.location, TokenKind::kNumber};
}

std::vector<MacroExpander::Argument> MacroExpander::read_arguments(const Token& name, const Macro& macro,
                                                                   Input& input) {
  std::vector<Argument> arguments(1);
  int depth = 0;
  for (Token token = input.next(); depth > 0 || !token.is(")"); token = input.next()) {
    if (token.is_end())
      sources_.fail(name.location, "missing ')' after the arguments of macro {}", name.text);
    count_tokens(1, name.location);
    depth += static_cast<int>(token.is("(")) - static_cast<int>(token.is(")"));
    const bool is_last = macro.is_variadic && arguments.size() == macro.parameters.size();
    if (token.is(",") && depth == 0 && !is_last) {
      arguments.emplace_back();
    } else {
      arguments.back().tokens.push_back(token);
    }
  }
  if (macro.parameters.empty() && arguments.size() == 1 && arguments[0].tokens.empty()) arguments.clear();
  if (macro.is_variadic && arguments.size() + 1 == macro.parameters.size()) arguments.emplace_back();
  if (arguments.size() != macro.parameters.size()) {
    sources_.fail(name.location, "macro {} takes {}, but the call has {}", name.text,
                  pluralize(macro.parameters.size(), "argument"), arguments.size());
  }
  return arguments;
}

const TokenList& MacroExpander::expand_argument(Argument& argument) {
  if (!argument.expanded_tokens) argument.expanded_tokens = expand_list(argument.tokens);
  return *argument.expanded_tokens;
}

TokenList MacroExpander::substitute_arguments(const Token& name, const Macro& macro,
                                              std::span<Argument> arguments) {
  const std::uint32_t expansion = sources_.add_expansion(name.text, name.location);
  const auto is_paste = [&](std::size_t index) {
    return index < macro.body.size() && macro.body[index].is("##");
  };
  const auto find_argument = [&](std::size_t index) -> Argument* {
    if (index >= macro.body.size()) return nullptr;
    const auto found = std::ranges::find(macro.parameters, macro.body[index].text);
    return found == macro.parameters.end() ? nullptr : &arguments[found - macro.parameters.begin()];
  };

  TokenList result;
  std::size_t operand_begin = 0;  // Where the left operand of a ## starts in result. It may be empty.
  for (std::size_t index = 0; index < macro.body.size(); ++index) {
    count_tokens(1, name.location);
    if (is_paste(index)) continue;
    const bool follows_paste = index > 0 && is_paste(index - 1);
    Token token = macro.body[index];
    token.location.expansion = expansion;
    std::span<const Token> tokens(&token, 1);
    if (token.is("#") && find_argument(index + 1) != nullptr) {
      const std::string text = join_tokens(find_argument(++index)->tokens);
      token = make_token(TokenKind::kString, fmt::format("\"{}\"", text), token.location);
    } else if (Argument* argument = find_argument(index)) {
      tokens = follows_paste || is_paste(index + 1) ? argument->tokens : expand_argument(*argument);
      count_tokens(tokens.size(), name.location);
    }
    if (!follows_paste) operand_begin = result.size();
    if (result.size() > operand_begin && !tokens.empty()) {
      paste_token(result, tokens[0]);
      tokens = tokens.subspan(1);
    }
    result.insert(result.end(), tokens.begin(), tokens.end());
  }
  return result;
}

// Unlike C, Unity accepts a paste that does not form one token, such as name##.xy, and keeps both tokens.
void MacroExpander::paste_token(TokenList& tokens, const Token& right) {
  Token& left = tokens.back();
  const Token pasted = make_token(left.kind, std::string(left.text) += right.text, left.location);
  const Token first = Lexer(pasted.text, 0).peek();
  if (first.text.size() != pasted.text.size()) return tokens.push_back(right);
  left = {pasted.text, left.location, first.kind, false, left.follows_space};
}

Token MacroExpander::make_token(TokenKind kind, std::string text, SourceLocation location) {
  count_tokens(text.size() / 8, location);  // Repeated pasting can double a token's length at each step.
  return {sources_.store_text(std::move(text)), location, kind};
}

void MacroExpander::count_tokens(std::size_t count, SourceLocation location) {
  token_count_ += count;
  if (token_count_ > limits::kTokenCount)
    sources_.fail(location, "macro expansion exceeds the limit of {} tokens", limits::kTokenCount);
}

}  // namespace squall::hlsl
