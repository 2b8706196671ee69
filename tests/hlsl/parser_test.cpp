#include "hlsl/compile_support.h"
#include "hlsl/preprocessor/lexer.h"
#include "hlsl/syntax/parse.h"

namespace squall::test {
namespace {

using testing::HasSubstr;

// In prefix notation, as in "(+ a (* b c))".
std::string format_tree(const hlsl::syntax::Expression& expression) {
  if (expression.operands.empty()) return std::string(expression.text);
  std::string text = fmt::format("({}", expression.type != nullptr ? expression.type->name : expression.text);
  for (const hlsl::syntax::Expression* operand : expression.operands) text += " " + format_tree(*operand);
  return text + ")";
}

// Returns the names that code declares, each variable with the tree of its initializer.
std::string parse_source(const std::string& code) {
  hlsl::SourceManager sources;
  const std::uint32_t file = sources.add_file({"Test.hlsl", code});
  const auto unit = hlsl::parse(hlsl::tokenize(sources.get_file(file).text, file), sources);
  StringList entries;
  for (const hlsl::syntax::Declaration& declaration : unit->declarations) {
    entries.push_back(declaration.scope + std::string(declaration.name));
    if (declaration.variable != nullptr && declaration.variable->initializer != nullptr)
      entries.push_back(format_tree(*declaration.variable->initializer));
  }
  return join(entries, " ");
}

std::string get_syntax_error(const std::string& code) {
  return catch_error([&] { parse_source(code); });
}

TEST(HlslParser, FollowsPrecedenceAndAssociativity) {
  EXPECT_EQ(parse_source("int x = a - b - c * -d[0].e;"), "x (- (- a b) (* c (- (e ([ d 0)))))");
  EXPECT_EQ(parse_source("int x = a || b && c | d ^ e & f == g < h << i;"),
            "x (|| a (&& b (| c (^ d (& e (== f (< g (<< h i))))))))");
  EXPECT_EQ(parse_source("int x = a = b ? c : d ? e : f;"), "x (= a (? b c (? d e f)))");
}

TEST(HlslParser, TellsCastsFromParentheses) {
  EXPECT_EQ(parse_source("typedef int T; int x = (T) - 1, y = (x) - 1, z = (half)(x).r;"),
            "T x (T (- 1)) y (- x 1) z (half (r x))");
}

TEST(HlslParser, FlattensNamespacesBuffersAndMethods) {
  EXPECT_EQ(parse_source("namespace A { struct S { int field; int get() { return field; } }; } cbuffer B : "
                         "register(b0) { float4 c : packoffset(c1); };"),
            "A::S A::S::get c");
}

TEST(HlslParser, AcceptsModifierWordsAsNames) {
  EXPECT_EQ(parse_source(
                "float sample, line, point; void f(sample float2 triangle : A) { sample = line; point++; }"),
            "sample line point f");
}

TEST(HlslParser, SkipsEffectFrameworkSyntax) {
  EXPECT_EQ(
      parse_source(
          R"(sampler2D a = sampler_state { Filter = LINEAR; }; SamplerState b { AddressU = Wrap; }; float c < string d = "e"; >;)"),
      "a b c");
}

TEST(HlslParser, ParsesHullDomainAndGeometryStages) {
  EXPECT_EQ(parse_source(R"(struct V { float4 p : SV_POSITION; };
    [domain("tri")] [partitioning("fractional_odd")] [outputcontrolpoints(3)] [patchconstantfunc("factors")]
    V hull(InputPatch<V, 3> patch, uint id : SV_OutputControlPointID) { return patch[id]; }
    [domain("tri")] V domain(const OutputPatch<V, 3> patch, float3 w : SV_DomainLocation) { return patch[0]; }
    [maxvertexcount(3)] void geometry(triangle V input[3], inout TriangleStream<V> stream) { stream.Append(input[0]); stream.RestartStrip(); }
    StructuredBuffer<vector<float, 2>> points;)"),
            "V hull domain geometry points");
}

TEST(HlslParser, NamesWhatItExpected) {
  const std::pair<const char*, const char*> cases[] = {
      {"void f() {\n  int a = 1\n  int b;\n}", "Test.hlsl:2:11: expected ';' after '1'"},
      {"void f() { g(1, ); }", "expected an expression, found ')'"},
      {"void f() { g(1 2); }", "expected ',' or ')', found '2'"},
      {"void f() {", "expected '}', found the end of the program"},
      {"float if;", "expected a name, found 'if'"},
      {"int a; /* b", "unterminated comment"},
      {"int\xC2\xA0x;", "(byte 0xC2)"}};
  for (const auto& [code, message] : cases) EXPECT_THAT(get_syntax_error(code), HasSubstr(message));
}

TEST(HlslParser, RejectsDeepNesting) {
  for (const auto& [prefix, repeated] : {std::pair("int x = ", "("),
                                         {"int x = ", "!"},
                                         {"int x = ", "1 + "},
                                         {"int x = ", "{"},
                                         {"int x = a", ".b"},
                                         {"void f() ", "{"},
                                         {"", "namespace A {"},
                                         {"", "struct {"},
                                         {"", "Buffer<"}})
    EXPECT_THAT(get_syntax_error(prefix + repeat_text(repeated, 5000)), HasSubstr("exceeds the limit of"))
        << repeated;
}

}  // namespace
}  // namespace squall::test
