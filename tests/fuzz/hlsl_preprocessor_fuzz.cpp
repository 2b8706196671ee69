#include "core/error.h"
#include "hlsl/preprocessor/preprocessor.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace squall::hlsl;
  // The text after the first @ is the content of every included file.
  const std::string input(data, size);
  const std::size_t separator = input.find('@');
  const PreprocessorOptions options{[&](const std::string& name, const SourceFile& /*includer*/) {
    if (separator == std::string::npos) squall::fail("there is no such file");
    return SourceFile{name, input.substr(separator + 1)};
  }};
  try {
    const SourceFile main_file{"Fuzz.hlsl", input.substr(0, separator)};
    collect_pragmas(main_file, options);
    SourceManager sources;
    preprocess(main_file, options, sources);
  } catch (const squall::Error&) {
    return 0;  // Rejecting invalid input is correct.
  }
  return 0;
}
