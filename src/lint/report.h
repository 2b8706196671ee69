// Formats a LintResult for the terminal, JSON and the report directory.
#pragma once

#include "compare/result.h"
#include "lint/linter.h"

namespace squall {

// Each file becomes a case, which fails on a finding whose severity is warning or error.
RunResult to_run_result(const LintResult& result);

// The warnings of all files, each prefixed with its file.
StringList collect_warnings(const LintResult& result);

Json format_lint_json(const LintResult& result);
std::string format_lint_text(const LintResult& result, bool shows_cost);

// Writes index.html, results.json and summary.md.
void write_lint_report(const Path& directory, const LintResult& result);

}  // namespace squall
