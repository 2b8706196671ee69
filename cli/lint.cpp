#include <nlohmann/json.hpp>

#include "lint/linter.h"
#include "lint/report.h"
#include "report_arguments.h"
#include "root_arguments.h"
#include "scene_arguments.h"

namespace squall {
namespace {

class LintCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.add_repeated_option("PATH", paths_, "PATH",
                                  "Scenes, Unity materials, shaders, include files, or directories of them");
    arguments.add_option("--platform", platform_, "NAME", "desktop (the default) or mobile");
    arguments.add_repeated_option("--waive", waivers_, "RULE[:GLOB]",
                                  "Suppress a rule, everywhere or in the files that match GLOB; repeatable");
    arguments.add_flag("--cost", shows_cost_,
                       "Also count the draws, blended fragments and texture reads of each layer");
    arguments.add_option("--explain", explained_rule_, "RULE",
                         "Print the symptom, cause and fix of a rule; `all` prints every rule as Markdown");
    scene_.declare(arguments);
    roots_.declare(arguments);
    reports_.declare(arguments);
  }

  ExitCode run(const Console& console) const override {
    if (explained_rule_) {
      const std::string text = *explained_rule_ == "all" ? generate_troubleshooting_page()
                                                         : explain_rule(find_rule(*explained_rule_));
      console.print_result({{"status", "done"}, {"explanation", text}}, text);
      return ExitCode::kDone;
    }
    if (paths_.empty()) fail("PATH is required; see squall lint --help");
    const std::vector<Path> paths(paths_.begin(), paths_.end());
    roots_.restrict_file_access(paths);
    const LintOptions options{
        .is_mobile = parse_choice("--platform", platform_.value_or("desktop"), {"desktop", "mobile"}) == 1,
        .waivers = waivers_,
        .request = scene_.request(),
        .get_overrides = [&](const Path& file) { return scene_.overrides(file); },
        .measures_cost = shows_cost_ || reports_.has_directory(),
        .shows_progress = console.shows_progress()};
    const LintResult result = lint_paths(paths, options);
    console.warn(collect_warnings(result));
    const RunResult run = to_run_result(result);
    reports_.write(console, run, [&](const Path& directory) { write_lint_report(directory, result); });
    console.print_result(format_lint_json(result), format_lint_text(result, shows_cost_));
    return finish_run(run);
  }

 private:
  StringList paths_, waivers_;
  OptionText platform_, explained_rule_;
  SceneOptions scene_;
  RootArguments roots_;
  ReportArguments reports_;
  bool shows_cost_ = false;
};

}  // namespace

CommandEntry make_lint_command() {
  return {"lint", "Check scenes, materials and shaders for known defects", std::make_shared<LintCommand>()};
}

}  // namespace squall
