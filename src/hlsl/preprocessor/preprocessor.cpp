#include "hlsl/preprocessor/preprocessor.h"

#include <set>

#include "core/error.h"
#include "core/text.h"
#include "hlsl/limits.h"
#include "hlsl/preprocessor/condition.h"
#include "hlsl/preprocessor/lexer.h"
#include "hlsl/preprocessor/macro_expander.h"

namespace squall::hlsl {
namespace {

class Preprocessor {
 public:
  Preprocessor(SourceFile main_file, const PreprocessorOptions& options, SourceManager& sources)
      : options_(options), sources_(sources), macros_(sources) {
    open_file(std::move(main_file), {}, true);
    for (const std::string_view name : options.defined_macros) {
      const Token definition[] = {{name, {}, TokenKind::kIdentifier}, {"1", {}, TokenKind::kNumber}};
      macros_.define_macro(definition);
    }
  }

  TokenList expand_tokens() {
    TokenList tokens = macros_.expand_stream([this] { return read_token(); });
    tokens.push_back(open_files_[0].lexer.peek());
    return tokens;
  }

  std::vector<std::vector<std::string>> collect_pragmas() {
    is_collecting_pragmas_ = true;
    while (!read_token().is_end()) {
    }
    return std::move(pragmas_);
  }

 private:
  struct Conditional {
    SourceLocation location;
    bool is_active = false;
    bool is_resolved = false;  // A branch was taken, or the enclosing block is skipped.
    bool has_else = false;
  };
  struct OpenFile {
    Lexer lexer;
    bool has_pragmas = false;
    std::vector<Conditional> conditionals;
  };

  void open_file(SourceFile file, SourceLocation included_from, bool has_pragmas) {
    source_bytes_ += file.text.size();
    const std::uint32_t index = sources_.add_file(std::move(file), included_from);
    const SourceFile& added = sources_.get_file(index);
    if (source_bytes_ > limits::kSourceBytes)
      sources_.fail(included_from, "the source exceeds the limit of {} MiB", limits::kSourceBytes >> 20);
    open_files_.push_back({Lexer(added.text, index), has_pragmas});
  }

  bool is_active() const {
    const std::vector<Conditional>& conditionals = open_files_.back().conditionals;
    return conditionals.empty() || conditionals.back().is_active;
  }

  // Runs directives until it finds an active token. The main file stays open at its end.
  Token read_token() {
    for (;;) {
      OpenFile& file = open_files_.back();
      const Token token = file.lexer.next();
      if (token.is_end()) {
        if (!file.conditionals.empty())
          sources_.fail(file.conditionals.back().location, "#if without #endif");
        if (open_files_.size() == 1) return token;
        open_files_.pop_back();
      } else if (token.starts_line && token.is("#")) {
        const TokenList line = file.lexer.read_line();
        if (!line.empty()) run_directive(line[0], std::span(line).subspan(1));
      } else if (is_active()) {
        return token;
      }
    }
  }

  void run_directive(const Token& name, std::span<const Token> operands) {
    if (name.is("if") || name.is("ifdef") || name.is("ifndef")) return begin_conditional(name, operands);
    if (name.is("elif") || name.is("else") || name.is("endif")) return continue_conditional(name, operands);
    if (!is_active()) return;
    if (name.is("define")) {
      expect_macro_name(name, operands);
      macros_.define_macro(operands);
    } else if (name.is("undef")) {
      macros_.undefine_macro(expect_macro_name(name, operands));
    } else if (name.is("include") || name.is("include_with_pragmas")) {
      run_include(name, operands);
    } else if (name.is("pragma")) {
      run_pragma(name, operands);
    } else if (name.is("line")) {
      run_line(name, macros_.expand_list(operands));
    } else if (name.is("error")) {
      if (!is_collecting_pragmas_) sources_.fail(name.location, "#error {}", join_tokens(operands));
    } else if (!name.is("warning") && !name.is("define_for_platform_compiler")) {
      sources_.fail(
          name.location, "unknown directive #{}; {}", name.text,
          suggest_name(name.text, {"define", "elif", "else", "endif", "error", "if", "ifdef", "ifndef",
                                   "include", "include_with_pragmas", "line", "pragma", "undef"}));
    }
  }

  std::string_view expect_macro_name(const Token& directive, std::span<const Token> operands) const {
    if (operands.empty() || !operands[0].is_identifier())
      sources_.fail(directive.location, "expected a macro name after #{}", directive.text);
    return operands[0].text;
  }

  bool evaluate_directive(const Token& name, std::span<const Token> operands) {
    if (name.is("else")) return true;
    if (name.is("ifdef") || name.is("ifndef"))
      return macros_.is_defined(expect_macro_name(name, operands)) == name.is("ifdef");
    return evaluate_condition(macros_.expand_list(operands, true), name.location, sources_);
  }

  void begin_conditional(const Token& name, std::span<const Token> operands) {
    const bool is_taken = is_active() && evaluate_directive(name, operands);
    open_files_.back().conditionals.push_back({name.location, is_taken, is_taken || !is_active()});
  }

  void continue_conditional(const Token& name, std::span<const Token> operands) {
    std::vector<Conditional>& conditionals = open_files_.back().conditionals;
    if (conditionals.empty()) sources_.fail(name.location, "#{} without #if", name.text);
    if (name.is("endif")) return conditionals.pop_back();
    Conditional& conditional = conditionals.back();
    if (conditional.has_else) sources_.fail(name.location, "#{} after #else", name.text);
    conditional.has_else = name.is("else");
    conditional.is_active = !conditional.is_resolved && evaluate_directive(name, operands);
    conditional.is_resolved |= conditional.is_active;
  }

  std::string parse_include_name(const Token& directive, std::span<const Token> operands) const {
    // The operands are adjacent views of one line, and a file name may hold repeated spaces.
    const std::string text = operands.empty()
                                 ? ""
                                 : std::string(operands.front().text.data(),
                                               operands.back().text.data() + operands.back().text.size());
    const std::size_t end = text.find(text.starts_with('<') ? '>' : '"', 1);
    if ((!text.starts_with('<') && !text.starts_with('"')) || end == std::string::npos)
      sources_.fail(directive.location, "expected \"FILE\" after #{}", directive.text);
    return text.substr(1, end - 1);
  }

  void run_include(const Token& directive, std::span<const Token> operands) {
    const std::string name = parse_include_name(directive, operands);
    const SourceLocation location = operands[0].location;
    if (open_files_.size() > limits::kIncludeDepth)
      sources_.fail(location, "includes are nested deeper than the limit of {} levels",
                    limits::kIncludeDepth);
    if (++include_count_ > limits::kIncludeCount)
      sources_.fail(location, "the program exceeds the limit of {} includes", limits::kIncludeCount);
    SourceFile file;
    try {
      file = options_.resolve_include(name, sources_.get_file(location.file));
    } catch (const Error& error) {
      if (is_collecting_pragmas_) return;
      sources_.fail(location, "cannot include {}: {}", name, error.what());
    }
    if (once_only_files_.contains(file.name)) return;
    open_file(std::move(file), location,
              open_files_.back().has_pragmas && directive.is("include_with_pragmas"));
  }

  void run_pragma(const Token& directive, std::span<const Token> operands) {
    if (operands.empty()) return;
    if (operands[0].is("once")) {
      once_only_files_.insert(sources_.get_file(directive.location.file).name);
    } else if (open_files_.back().has_pragmas) {
      std::string text = join_tokens(operands);
      std::erase(text, ';');
      if (auto words = split_tokens(text); !words.empty()) pragmas_.push_back(std::move(words));
    }
  }

  void run_line(const Token& directive, const TokenList& operands) {
    constexpr int kMaxLine = 1 << 30;
    const std::optional<int> line = operands.empty() ? std::nullopt : parse_number<int>(operands[0].text);
    if (!line || *line > kMaxLine) sources_.fail(directive.location, "expected a line number after #line");
    std::string_view file_name;
    if (operands.size() > 1 && operands[1].kind == TokenKind::kString)
      file_name = operands[1].text.substr(1, operands[1].text.size() - 2);
    sources_.add_line_directive(directive.location, *line, file_name);
  }

  const PreprocessorOptions& options_;
  SourceManager& sources_;
  MacroExpander macros_;
  std::vector<OpenFile> open_files_;
  std::set<std::string> once_only_files_;
  std::vector<std::vector<std::string>> pragmas_;
  std::size_t source_bytes_ = 0;
  std::size_t include_count_ = 0;
  bool is_collecting_pragmas_ = false;
};

}  // namespace

TokenList preprocess(SourceFile main_file, const PreprocessorOptions& options, SourceManager& sources) {
  return Preprocessor(std::move(main_file), options, sources).expand_tokens();
}

std::vector<std::vector<std::string>> collect_pragmas(SourceFile main_file,
                                                      const PreprocessorOptions& options) {
  SourceManager sources;
  return Preprocessor(std::move(main_file), options, sources).collect_pragmas();
}

}  // namespace squall::hlsl
