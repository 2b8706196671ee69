#include <nlohmann/json.hpp>

#include "command.h"
#include "export/json_schema.h"
#include "report/formats.h"
#include "suite/project_suite.h"
#include "suite/runner.h"
#include "values.h"

namespace squall {
namespace {

constexpr const char* kWorkflow = ".github/workflows/squall.yml";

// `suite` is relative to the root of the repository.
std::map<std::string, std::string> make_starter_files(const Path& suite) {
  std::map<std::string, std::string> files{
#include "starter_files.inc"
  };
  std::string workflow = files.extract("squall.yml").mapped();
  constexpr std::string_view kPlaceholder = "\"suite.json\"";
  files[kWorkflow] = workflow.replace(workflow.find(kPlaceholder), kPlaceholder.size(),
                                      to_json_text(suite.generic_string()));
  files["scene.schema.json"] = generate_json_schema();
  return files;
}

void append_paths(StringList& list, const std::vector<Path>& files) {
  for (const Path& file : files) list.push_back(file.lexically_normal().string());
}

void approve_starter_suite(const Path& file, bool overwrite) {
  for (const CaseResult& result :
       approve_missing_goldens(Suite::read(file), overwrite, /*shows_progress=*/false)) {
    if (result.status != Status::kPass) fail("{}", result.messages.front());
  }
}

// Prints what the suite does not cover, and returns the same for the JSON result.
Json report_project_suite(const ProjectSuite& suite, const Console& console) {
  Json result{{"cases", Json::array()}, {"left_out", Json::array()}};
  for (const CaseResult& test : suite.approved) {
    result["cases"].push_back(
        {{"name", test.name}, {"warnings", test.warnings}, {"skipped", skipped_to_json(test.skipped)}});
    for (const std::string& line : summarize_skipped_objects(test.skipped))
      console.print_message(escape_control_characters(test.name + ": " + line));
  }
  for (const auto& [file, reason] : suite.left_out) {
    result["left_out"].push_back({{"file", file}, {"reason", reason}});
    console.print_message(
        fmt::format("left out {}: {}", escape_control_characters(file), escape_message(reason)));
  }
  return result;
}

class InitCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.add_option(
        "DIR", directory_, "PATH",
        "The root of a Unity project, or an output directory (default: the current directory)");
    arguments.add_flag("--force", overwrite_, "Replace existing files");
  }

  ExitCode run(const Console& console) const override {
    const Path directory = directory_.value_or(".");
    const Path real_directory = weakly_canonical(absolute(directory) / "suite.json").parent_path();
    const Path repository_root = find_git_work_tree(real_directory).value_or(real_directory);
    const Path suite_file = (directory / "suite.json").lexically_normal();
    std::map<std::string, std::string> starter_files =
        make_starter_files((real_directory / "suite.json").lexically_relative(repository_root));

    StringList files;
    Json result = Json::object();
    if (const std::vector<Path> assets = find_testable_assets(directory); assets.empty()) {
      append_paths(files, write_new_files(directory, starter_files, overwrite_));
      approve_starter_suite(suite_file, overwrite_);
    } else {
      if (exists(suite_file) && !overwrite_)
        fail("{} exists; nothing was written. --force replaces it", suite_file.string());
      append_paths(files, write_new_files(directory, {{kWorkflow, starter_files.at(kWorkflow)}}, overwrite_));
      const ProjectSuite suite =
          create_project_suite(suite_file, assets, overwrite_, console.shows_progress());
      result = report_project_suite(suite, console);
      if (suite.case_count == 0) fail("no scene or material of the project renders, so no suite was written");
      files.push_back(suite_file.string());
    }

    console.print_message(fmt::format("wrote {}, and the goldens. Now try: squall test {}", join(files, ", "),
                                      shell_quote(suite_file.string())));
    console.print_message(fmt::format(
        "For CI, {}set the repository variable SQUALL_ARCHIVE_URL to the URL of squall's archive, or "
        "SQUALL_GIT_URL to its clone URL.",
        repository_root == real_directory ? "" : "move .github to the root of the repository, and "));
    result.update({{"status", "done"}, {"files", files}});
    console.print_result(result, "");
    return ExitCode::kDone;
  }

 private:
  OptionText directory_;
  bool overwrite_ = false;
};

}  // namespace

CommandEntry make_init_command() {
  return {"init", "Create a suite and a CI workflow for a Unity project, or for a starter scene",
          std::make_shared<InitCommand>()};
}

}  // namespace squall
