#pragma once

#include "command.h"
#include "core/file_access.h"
#include "core/platform.h"
#include "import/json/preview.h"

namespace squall {

// --root, for the commands that CI runs on the files of a pull request.
class RootArguments {
 public:
  void declare(Arguments& arguments) {
    arguments.add_repeated_option("--root", roots_, "DIR",
                                  "Also allow files in this directory outside the git work tree; repeatable");
  }

  // Call before the first file is read. See FileAccess::restrict_to_work_trees().
  void restrict_file_access(const std::vector<Path>& inputs) const {
    std::vector<Path> roots{get_examples_directory(), get_executable_path()};
    for (const std::string& root : roots_) {
      if (!is_directory(Path(root))) fail("--root {}: not a directory", root);
      roots.emplace_back(root);
    }
    FileAccess::get_current().restrict_to_work_trees(inputs, roots);
  }

  const StringList& get_roots() const { return roots_; }

 private:
  StringList roots_;
};

}  // namespace squall
