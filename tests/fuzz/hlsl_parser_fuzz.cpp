#include "core/error.h"
#include "hlsl/preprocessor/lexer.h"
#include "hlsl/syntax/parse.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace squall::hlsl;
  SourceManager sources;
  const std::uint32_t file = sources.add_file({"Fuzz.hlsl", {data, size}});
  try {
    parse(tokenize(sources.get_file(file).text, file), sources);
  } catch (const squall::Error&) {
    return 0;  // Rejecting invalid input is correct.
  }
  return 0;
}
