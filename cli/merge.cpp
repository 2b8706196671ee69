#include "farm/merge.h"

#include <nlohmann/json.hpp>

#include "report/formats.h"
#include "report_arguments.h"
#include "values.h"

namespace squall {
namespace {

class MergeCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.add_repeated_option("DIR", directories_, "PATH",
                                  "The report or output directory of each shard");
    arguments.add_required("--report,-o", target_,
                           "The output directory for the merged report, frames or sheet", "DIR");
    arguments.add_option("--junit", junit_, "FILE", "For a suite: write JUnit XML");
  }

  ExitCode run(const Console& console) const override {
    if (directories_.empty())
      fail("DIR is required: pass the directory of each shard; see squall merge --help");
    const MergeResult merged = merge_shards({directories_.begin(), directories_.end()}, target_);
    console.print_message(fmt::format("merged {} into {}", pluralize(merged.shard_count, "shard"), target_));
    if (!merged.run) {
      if (junit_) fail("--junit applies only to the shards of a suite");
      console.print_result({{"status", "done"}, {"files", merged.files}}, "");
      return ExitCode::kDone;
    }
    if (junit_) write_file(*junit_, run_to_junit(*merged.run));
    console.print_result(run_to_json(*merged.run),
                         run_to_text(*merged.run) + format_summary(*merged.run) + "\n");
    return finish_run(*merged.run);
  }

 private:
  StringList directories_;
  std::string target_;
  OptionText junit_;
};

}  // namespace

CommandEntry make_merge_command() {
  return {"merge", "Merge the shards of a suite, a range of frames or a sweep",
          std::make_shared<MergeCommand>()};
}

}  // namespace squall
