#include "report_arguments.h"

#include "report/formats.h"

namespace squall {

ExitCode finish_run(const RunResult& run) {
  for (const CaseResult& result : run.cases) {
    if (result.status == Status::kError) {
      const std::string& cause = result.messages.front();
      fmt::print(stderr, "squall: {}\n",
                 escape_message(cause.starts_with(result.name + ":") ? cause : result.name + ": " + cause));
    }
  }
  if (run.status() == Status::kError) return ExitCode::kCouldNotRun;
  return run.status() == Status::kPass ? ExitCode::kDone : ExitCode::kDifferent;
}

void ReportArguments::declare(Arguments& arguments) {
  arguments.add_option("--report", directory_, "DIR",
                       "Write index.html, results.json and summary.md to this directory");
  arguments.add_option("--junit", junit_, "FILE", "Write JUnit XML");
}

RunResult ReportArguments::collect(const Console& console,
                                   const std::function<RunResult(const ImageSink&)>& compare) const {
  std::optional<ReportDirectory> report;
  if (directory_) report.emplace(*directory_);
  RunResult run = compare([&](std::size_t index, const CaseResult& /*result*/, const CaseImages& images) {
    if (report) report->add_images(index, images);
  });
  write(console, run, [&](const Path& /*directory*/) { report->finish(run); });
  return run;
}

void ReportArguments::write(const Console& console, const RunResult& run,
                            const std::function<void(const Path&)>& write_directory) const {
  if (directory_) check_report_directory(*directory_);
  if (junit_) write_file(*junit_, run_to_junit(run));
  if (!directory_) return;
  write_directory(*directory_);
  console.print_message("wrote " + (Path(*directory_) / "index.html").string());
}

}  // namespace squall
