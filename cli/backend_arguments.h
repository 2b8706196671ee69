#pragma once

#include "command.h"
#include "suite/backends.h"
#include "values.h"

namespace squall {

// --device and --builtin-shaders.
class BackendArguments {
 public:
  void declare(Arguments& arguments) {
    arguments.add_option("--device", device_, "NAME",
                         "Part of a Vulkan device's name, or its index (default: a real GPU)");
    arguments.add_option("--builtin-shaders", builtin_shaders_, "NAME",
                         "Which shaders of squall's effects run on the CPU: native (the default) or hlsl");
  }

  BackendOptions get_options() const {
    const int choice =
        parse_choice("--builtin-shaders", builtin_shaders_.value_or("native"), {"native", "hlsl"});
    return {.gpu = {device_}, .builtin_shaders = static_cast<BuiltinShaders>(choice)};
  }

  bool has_device() const { return device_.has_value(); }
  bool has_builtin_shaders() const { return builtin_shaders_.has_value(); }

 private:
  OptionText device_, builtin_shaders_;
};

}  // namespace squall
