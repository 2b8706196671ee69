#pragma once

#include <optional>

#include "command.h"
#include "report/html_report.h"

namespace squall {

// Prints the error of each case that could not be run to stderr, and returns the exit code.
ExitCode finish_run(const RunResult& run);

// --report and --junit.
class ReportArguments {
 public:
  void declare(Arguments& arguments);

  bool has_directory() const { return directory_.has_value(); }

  // Calls `compare` with a sink for its images, and writes the reports of its result.
  RunResult collect(const Console& console, const std::function<RunResult(const ImageSink&)>& compare) const;

  // Writes the reports of `run`, using `write_directory` for the contents of --report.
  void write(const Console& console, const RunResult& run,
             const std::function<void(const Path&)>& write_directory) const;

 private:
  std::optional<std::string> directory_;
  std::optional<std::string> junit_;
};

}  // namespace squall
