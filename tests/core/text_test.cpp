#include "core/text.h"

#include <gtest/gtest.h>

namespace squall::test {
namespace {

TEST(SuggestName, ReturnsSimilarNameOrListsChoices) {
  EXPECT_EQ(suggest_name("grid_cont", {"_Stretch", "_GridCount"}), "did you mean _GridCount?");
  EXPECT_EQ(suggest_name("banana", {"back", "front"}), "choose from back, front");
}

TEST(ParseNumber, RejectsTrailingTextAndNonFiniteValues) {
  EXPECT_EQ(parse_number<double>("-2.5e1"), -25);
  for (const char* text : {"", "1,5", "2 ", "nan", "inf", "1e999"})
    EXPECT_FALSE(parse_number<double>(text)) << text;
}

TEST(EscapeMessage, PrefixesContinuationLinesAndEscapesControlCharacters) {
  EXPECT_EQ(escape_message("a.shader:1: error\n::x\r\x1b\n  ^"),
            "a.shader:1: error\n  | ::x\\x0d\\x1b\n  |   ^");
}

}  // namespace
}  // namespace squall::test
