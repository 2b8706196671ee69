#include <nlohmann/json.hpp>

#include "caustics_arguments.h"
#include "reference/caustics/limits.h"
#include "reference/report/page.h"
#include "report_arguments.h"

namespace squall {
namespace {

class CompareCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    receiver_.declare(arguments);
    arguments.add_option(
        "--limits", limits_, "JSON",
        R"(Exit 1 if a statistic is outside them, such as {"drift": 0.2, "energy": [0.95, 1.05]})");
    reports_.declare(arguments);
  }

  ExitCode run(const Console& console) const override {
    const CausticLimits limits =
        limits_ ? CausticLimits::read(Node(parse_json(*limits_, "--limits"), {{{}, {"--limits"}}}))
                : CausticLimits();
    ReceiverRequest request = receiver_.get_request();
    if (!request.material.name) request.material.name = limits.material;
    ReceiverRegion receiver(receiver_.open_document(console), request);
    print_diagnostics(receiver, console);

    const CausticComparison comparison = CausticComparison::measure(receiver);
    const StringList violations = limits.find_violations(comparison.shader, comparison.reference);
    const RunResult run{receiver.get_document().files().back().string(),
                        {{.name = "caustics",
                          .status = violations.empty() ? Status::kPass : Status::kFail,
                          .messages = violations,
                          .warnings = receiver.get_warnings(),
                          .notes = console.notes}}};
    reports_.write(console, run, [&](const Path& directory) {
      write_caustics_report(directory, receiver, comparison, run, console.shows_progress());
    });

    std::string text = format_statistics_table(get_columns(comparison)) +
                       "The floor column is the noise floor: the reference at other times.\n\n" +
                       comparison.describe_verdict() + "\n";
    for (const std::string& message : violations) text += "fail    " + message + "\n";
    console.print_result(comparison_to_json(comparison, run), text);
    return finish_run(run);
  }

 private:
  ReceiverArguments receiver_;
  OptionText limits_;
  ReportArguments reports_;
};

}  // namespace

CommandEntry make_caustics_compare_command() {
  return {"compare", "Compare a scene's caustics shader with traced caustics",
          std::make_shared<CompareCommand>()};
}

}  // namespace squall
