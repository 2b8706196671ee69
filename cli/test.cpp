#include <nlohmann/json.hpp>

#include "report/formats.h"
#include "report_arguments.h"
#include "suite/runner.h"
#include "suite_arguments.h"

namespace squall {
namespace {

class TestCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    suite_.declare(arguments);
    arguments.add_repeated_option("--filter", patterns_, "GLOB", "Run only the cases that match; repeatable");
    arguments.add_option("--shard", shard_, "I/N", "Run every Nth case, starting with the Ith; see merge");
    reports_.declare(arguments);
  }

  ExitCode run(const Console& console) const override {
    const Suite suite = suite_.read();
    const RunResult run = reports_.collect(console, [&](const ImageSink& sink) {
      return test_suite(suite, patterns_, shard_ ? std::optional(Shard::parse(*shard_)) : std::nullopt, sink,
                        console.shows_progress());
    });
    console.print_result(run_to_json(run), run_to_text(run) + format_summary(run) + "\n");
    return finish_run(run);
  }

 private:
  SuiteArguments suite_;
  StringList patterns_;
  OptionText shard_;
  ReportArguments reports_;
};

}  // namespace

CommandEntry make_test_command() {
  return {"test", "Render a suite's cases and compare them with their goldens",
          std::make_shared<TestCommand>()};
}

}  // namespace squall
