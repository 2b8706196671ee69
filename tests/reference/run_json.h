#pragma once

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "support/workspace.h"

namespace squall::test {

// Runs squall with --json in `directory`, checks its exit code, and returns its output.
inline Json run_json(const Workspace& directory, StringList arguments, int expected_exit_code = 0) {
  arguments.emplace_back("--json");
  const ProcessResult result = directory.run(arguments);
  EXPECT_EQ(result.exit_code, expected_exit_code) << result.err;
  return Json::parse(result.out);
}

}  // namespace squall::test
