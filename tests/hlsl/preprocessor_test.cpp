#include "hlsl/compile_support.h"

namespace squall::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// The resulting tokens, separated by spaces.
std::string expand_source(const std::string& code, const SourceFiles& includes = {}) {
  hlsl::SourceManager sources;
  StringList tokens;
  for (const hlsl::Token& token : hlsl::preprocess({"Main.hlsl", code}, {make_resolver(includes)}, sources)) {
    if (!token.is_end()) tokens.emplace_back(token.text);
  }
  return join(tokens, " ");
}

std::string get_preprocessor_error(const std::string& code, const SourceFiles& includes = {}) {
  return catch_error([&] { expand_source(code, includes); });
}

TEST(HlslPreprocessor, SplitsNumbersSwizzlesAndOperators) {
  EXPECT_EQ(expand_source("1.xxx 1.0.rg 2.f .5e-3h 0x1e+2 a>>=b+++c A::b"),
            "1 . xxx 1.0 . rg 2.f .5e-3h 0x1e + 2 a >>= b ++ + c A :: b");
}

TEST(HlslPreprocessor, AcceptsByteOrderMarkCrlfAndContinuedLines) {
  EXPECT_EQ(expand_source("\xEF\xBB\xBF#define A 1 \\ \r\n + 2 /* \r\n */ + 3 // c\r\nA"), "1 + 2 + 3");
}

TEST(HlslPreprocessor, RescansAsC) {
  EXPECT_EQ(expand_source("#define f(a) a*g\n#define g(a) f(a)\nf(2)(9)"), "2 * 9 * g");
  EXPECT_EQ(expand_source("#define A B + 1\n#define B A + 2\nA; B"), "A + 2 + 1 ; B + 1 + 2");
  EXPECT_EQ(expand_source("#define F(x) [x]\n#define G F\nF; G(F(1)) F((a, b))"),
            "F ; [ [ 1 ] ] [ ( a , b ) ]");
  EXPECT_EQ(expand_source("#define F(x) x\nF(\n#ifdef F\nyes\n#else\nno\n#endif\n)"), "yes");
}

TEST(HlslPreprocessor, PastesStringizesAndTakesVariadicArguments) {
  EXPECT_EQ(expand_source("#define N 2\n#define P(a, b) a##b\n#define Q(a, b) P(a, b)\nP(x, N) Q(x, N) P(, "
                          "y) P(y,) P(Texture, 2D)"),
            "xN x2 y y Texture2D");
  EXPECT_EQ(expand_source("#define M(v) v##.xy + o.##v\nM(uv)"), "uv . xy + o . uv");
  EXPECT_EQ(expand_source("#define S(x) #x\n#define V(a, ...) a(__VA_ARGS__)\nS(a  + b) V(f, 1, 2) V(g)"),
            R"("a + b" f ( 1 , 2 ) g ( ))");
}

TEST(HlslPreprocessor, LaterDefinitionReplacesEarlier) {
  EXPECT_EQ(expand_source("#define PI 3\nPI\n#define PI 4\nPI\n#undef PI\nPI"), "3 4 PI");
}

TEST(HlslPreprocessor, EvaluatesConditions) {
  for (const char* condition :
       {"1 + 2 * 3 == 7", "(1 << 4 | 1) % 5 == 2", "-1 < 0 && ~0 == -1", "0x10 == 020", "!UNDEFINED",
        "defined A && !defined(B)", "HAS_A", "1 || 1 / 0", "A > 1 ? 1 : 0", "2 >= 2 && 2 <= 3 && 2 != 3"}) {
    const auto evaluate = [&](const char* prefix) {
      return expand_source(fmt::format(
          "#define A 2\n#define HAS_A defined(A)\n#if {}({})\nyes\n#else\nno\n#endif", prefix, condition));
    };
    EXPECT_EQ(evaluate(""), "yes") << condition;
    EXPECT_EQ(evaluate("!"), "no") << condition;
  }
  EXPECT_EQ(
      expand_source("#if 0\n#if 1\na\n#else\n'\n#bad\n#endif\n#elif 1\nb\n#elif 1 / 0\nc\n#else\nd\n#endif"),
      "b");
}

TEST(HlslPreprocessor, PragmaOnceIncludesOneTime) {
  EXPECT_EQ(expand_source("#include \"a\"\n#include <a>\n#include \"b  c\"\n#include \"b  c\"",
                          {{"a", "#pragma once\nA"}, {"b  c", "B"}}),
            "A B B");
}

TEST(HlslPreprocessor, CollectsActivePragmasOnlyThroughIncludeWithPragmas) {
  const SourceFiles includes{{"a", "#pragma multi_compile _ A\n#include \"b\""}, {"b", "#pragma ignored"}};
  const std::string code =
      "#pragma vertex v;\n#if 0\n#pragma skipped\n#endif\n#include_with_pragmas \"a\"\n#include "
      "\"missing\"\n#error later";
  EXPECT_THAT(hlsl::collect_pragmas({"Main.hlsl", code}, {make_resolver(includes)}),
              ElementsAre(ElementsAre("vertex", "v"), ElementsAre("multi_compile", "_", "A")));
}

TEST(HlslPreprocessor, LineDirectiveSetsLineAndFile) {
  EXPECT_EQ(expand_source("#line 40 \"Water.shader\"\n\n__LINE__ __FILE__"), R"(41 "Water.shader")");
}

TEST(HlslPreprocessor, RejectsMalformedDirectives) {
  const std::pair<const char*, const char*> cases[] = {
      {"\n#if 1", "Main.hlsl:2:2: #if without #endif"},
      {"#endif", "#endif without #if"},
      {"#if 0\n#else\n#elif 1\n#endif", "#elif after #else"},
      {"#if 1 / 0\n#endif", "division by zero"},
      {"#if F(1)\n#endif", "F is not a defined macro"},
      {"#if 1.5\n#endif", "expected an integer in #if, found '1.5'"},
      {"#inclde \"a\"", "did you mean include?"},
      {"#include \"a\"", "Main.hlsl:1:10: cannot include a: there is no such file"},
      {"#define F(a, b)\nF(1)", "macro F takes 2 arguments, but the call has 1"},
      {"#define F(a)\nF(1", "missing ')'"},
      {"#error no  fog", "#error no fog"}};
  for (const auto& [code, message] : cases) EXPECT_THAT(get_preprocessor_error(code), HasSubstr(message));
}

TEST(HlslPreprocessor, RejectsUnboundedExpansion) {
  EXPECT_THAT(get_preprocessor_error("#include \"a\"", {{"a", "#include \"a\""}}),
              HasSubstr("limit of 64 levels"));
  EXPECT_THAT(get_preprocessor_error("#define F(x) x\n" + repeat_text("F(", 300) + repeat_text(")", 300)),
              HasSubstr("limit of 256 levels"));
  EXPECT_THAT(
      get_preprocessor_error("#define F(x) x x x x\n" + repeat_text("F(", 40) + "1" + repeat_text(")", 40)),
      HasSubstr("limit of 2000000 tokens"));
  EXPECT_THAT(get_preprocessor_error("#define P(x) x##x\n#define F(x) P(x)\n" + repeat_text("F(", 40) + "a" +
                                     repeat_text(")", 40)),
              HasSubstr("limit of 2000000 tokens"));
}

}  // namespace
}  // namespace squall::test
