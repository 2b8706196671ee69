// Runs the directives of a file and its includes, and returns the macro-expanded tokens.
#pragma once

#include <functional>
#include <span>

#include "hlsl/preprocessor/token.h"

namespace squall::hlsl {

// Returns the file that `#include "name"` means in includer, or throws Error with the reason why there is
// none. The same file must always get the same name, which #pragma once compares.
using IncludeResolver = std::function<SourceFile(const std::string& name, const SourceFile& includer)>;

struct PreprocessorOptions {
  IncludeResolver resolve_include;
  std::vector<std::string_view> defined_macros;  // Each is defined as 1.
};

// The last token has the kind kEnd.
TokenList preprocess(SourceFile main_file, const PreprocessorOptions& options, SourceManager& sources);

// The words after each active #pragma of main_file and of the files that it reaches by #include_with_pragmas.
// The keywords are not known yet, so #error and includes that cannot be resolved are left for preprocess().
std::vector<std::vector<std::string>> collect_pragmas(SourceFile main_file,
                                                      const PreprocessorOptions& options);

}  // namespace squall::hlsl
