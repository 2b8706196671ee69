#pragma once

#include "command.h"
#include "root_arguments.h"
#include "suite/suite.h"
#include "values.h"

namespace squall {

// SUITE, --device and --root.
class SuiteArguments {
 public:
  void declare(Arguments& arguments) {
    arguments.add_required("SUITE", file_, "A suite JSON file");
    arguments.add_option("--device", device_, "NAME",
                         "For gpu cases: part of a Vulkan device's name, or its index");
    roots_.declare(arguments);
  }

  Suite read() const {
    roots_.restrict_file_access({file_});
    Suite suite = Suite::read(file_);
    suite.backend_options.gpu.device = device_;
    suite.roots = roots_.get_roots();
    return suite;
  }

 private:
  std::string file_;
  OptionText device_;
  RootArguments roots_;
};

}  // namespace squall
