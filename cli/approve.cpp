#include <nlohmann/json.hpp>

#include "report/formats.h"
#include "report_arguments.h"
#include "suite/runner.h"
#include "suite_arguments.h"

namespace squall {
namespace {

class ApproveCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    suite_.declare(arguments);
    arguments.add_repeated_option("CASE", patterns_, "NAME", "Approve only these cases; globs are allowed");
    arguments.add_flag("--prune", prune_, "Also remove the suite's goldens that belong to no case");
  }

  ExitCode run(const Console& console) const override {
    const auto [run, written, recorded, pruned] =
        approve_suite(suite_.read(), patterns_, prune_, console.shows_progress());
    std::string text;
    for (const std::string& name : written) text += "wrote   " + escape_control_characters(name) + "\n";
    for (const std::string& name : recorded) text += "inputs  " + escape_control_characters(name) + "\n";
    for (const std::string& name : pruned) text += "pruned  " + escape_control_characters(name) + "\n";
    text += run_to_text(run);
    if (prune_ && run.status() != Status::kPass) {
      text += "Nothing was pruned, because not every case could be approved.\n";
    }
    const std::size_t approved = run.count(Status::kPass);
    text += fmt::format("{} written, {} with the same pixels, {} not approved\n", written.size(),
                        approved - written.size(), run.cases.size() - approved);

    Json json = run_to_json(run);
    json.update({{"written", written}, {"recorded", recorded}, {"pruned", pruned}});
    console.print_result(json, text);
    return finish_run(run);
  }

 private:
  SuiteArguments suite_;
  StringList patterns_;
  bool prune_ = false;
};

}  // namespace

CommandEntry make_approve_command() {
  return {"approve", "Render a suite's cases and store them as goldens", std::make_shared<ApproveCommand>()};
}

}  // namespace squall
