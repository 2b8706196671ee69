// Owns the text that tokens refer to, and turns a source location into a file, line, column and error
// message.
#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace squall::hlsl {

struct SourceLocation {
  std::uint32_t file = 0;       // Each #include of a file has its own index.
  std::uint32_t offset = 0;     // In bytes.
  std::uint32_t expansion = 0;  // The macro expansion whose body supplied the token, or 0.

  bool operator==(const SourceLocation&) const = default;
};

struct SourceFile {
  std::string name;
  std::string text;
  bool is_builtin = false;  // Instructions from a built-in file carry the line of the user's call.
};

// A location as the user knows it, after #line directives. line and column count from 1.
struct SourcePosition {
  std::string_view file_name;
  int line = 1;
  int column = 1;
  std::string_view line_text;
};

class SourceManager {
 public:
  // Returns the file's index. The first file is the main one, and its included_from is ignored.
  std::uint32_t add_file(SourceFile file, SourceLocation included_from = {});
  const SourceFile& get_file(std::uint32_t index) const { return files_[index].source; }

  // Returns the value for SourceLocation::expansion.
  std::uint32_t add_expansion(std::string_view macro_name, SourceLocation invocation);

  // The line after the one that contains location gets the number line. An empty file_name keeps the name.
  void add_line_directive(SourceLocation location, int line, std::string_view file_name);

  // The result is valid for the lifetime of the manager.
  std::string_view store_text(std::string text) { return texts_.emplace_back(std::move(text)); }

  // The outermost macro invocation that produced location, or location itself.
  SourceLocation get_invocation(SourceLocation location) const;
  SourcePosition get_position(SourceLocation location) const;

  // "File.shader:12".
  std::string format_location(SourceLocation location) const;

  // Throws Error with the position, the source line with a caret, and the chain of macros and includes.
  template <class... Args>
  [[noreturn]] void fail(SourceLocation location, fmt::format_string<Args...> message, Args&&... args) const {
    throw_error(location, fmt::format(message, std::forward<Args>(args)...));
  }

 private:
  struct LineDirective {
    int physical_line;
    int line;
    std::string_view file_name;
  };
  struct File {
    SourceFile source;
    SourceLocation included_from;
    std::vector<LineDirective> line_directives;
    mutable std::vector<std::uint32_t> line_offsets;  // Computed on first use.
  };
  struct Expansion {
    std::string_view macro_name;
    SourceLocation invocation;
  };

  int get_physical_line(SourceLocation location) const;
  [[noreturn]] void throw_error(SourceLocation location, const std::string& message) const;

  std::deque<File> files_;
  std::vector<Expansion> expansions_{{}};
  std::deque<std::string> texts_;
};

// Counts the levels of a recursion for its lifetime, and fails before the stack can overflow.
class DepthGuard {
 public:
  DepthGuard(int& depth, int max_depth, const SourceManager& sources, SourceLocation location)
      : depth_(depth) {
    if (depth >= max_depth) sources.fail(location, "nesting exceeds the limit of {} levels", max_depth);
    ++depth_;
  }
  DepthGuard(const DepthGuard&) = delete;
  DepthGuard& operator=(const DepthGuard&) = delete;
  ~DepthGuard() { --depth_; }

 private:
  int& depth_;
};

}  // namespace squall::hlsl
