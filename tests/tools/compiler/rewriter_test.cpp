#include "tools/compiler/rewriter.h"

#include <algorithm>
#include <catch2/catch.hpp>
#include <random>

#include "tools/compiler/host_view.h"

namespace ascsim::compiler {
namespace {

std::string RewrittenText(const std::string& source) {
  const std::optional<Rewritten> result = Rewrite(source, Tokenize(source));
  return result ? result->text : source;
}

std::string Squeezed(std::string text) {
  std::erase(text, ' ');
  return text;
}

std::string Launch(const std::string& configuration, const std::string& call) {
  return "::ascsim::ConfigureLaunch(" + configuration + ") ? void() : " + call;
}

const std::string kAny = "::ascsim::LaunchArgument() = ";

}  // namespace

TEST_CASE("A launch finds the whole name of its kernel") {
  const std::string kernel =
      GENERATE("k", "::k", "a::b::k", "k<T>", "k<A<B<C>>, (1 > 2), 1 << 4>", "S<T>::template k<U>", "table[i + 1]",
               "(*pointer)", "NAME(x)", "self->k", "k ## suffix");
  const std::string before = GENERATE("", "f(); ", "if (a < b) ", "else ", "return ", "case 1: ", "#define GO(x) ",
                                      "#define GO ", "#if A\n#endif\n");
  CHECK(Squeezed(RewrittenText(before + kernel + "<<<8, 0, s>>>(1);")) ==
        Squeezed(before + Launch("8, 0, s", kernel + "(1);")));
}

TEST_CASE("A launch finds the end of its configuration") {
  const std::string configuration = GENERATE("1, nullptr", "n >> 1, 0, s", "f(a >>> b), 0, s", "A<B<C<D>>>::n, 0, s",
                                             "1, 0, stream<int>", "1, /* >>> */ 0,\n s", "sizeof(\">>>\"), 0");
  CHECK(Squeezed(RewrittenText("k<<<" + configuration + ">>>();")) == Squeezed(Launch(configuration, "k();")));
}

TEST_CASE("Only arguments that can be a void pointer are wrapped") {
  CHECK(Squeezed(RewrittenText("k<<<1>>>(p, 0, {1, q}, NULL, nullptr, F<a, b>(c, d), rest...);")) ==
        Squeezed(
            Launch("1", "k(" + kAny + "p, 0, {1, q}, NULL, nullptr," + kAny + "F<a, b>(c, d)," + kAny + "rest...);")));
}

TEST_CASE("Text that only looks like Ascend C is left alone") {
  const std::string source =
      GENERATE("\"k<<<1>>>()\"", "\"\\\" k<<<1>>>()\"", "R\"x()\" k<<<1>>>())x\"", "// k<<<1>>>()",
               "// \\\r\nk<<<1>>>()", "/* \n k<<<1>>>() */", "'\"' \"k<<<1>>>()\"", "1'000 + '\"' + \"k<<<1>>>()\"",
               "friend O& operator<<<A<B<T>>>(O&);", "<<<<<<< HEAD", "k<<<1; x>>>()", "x = table[host];",
               "auto f = [host, aicore]() {};", "__ubuf__ float* rows[4];", "x = ((__ubuf__ T*)p)[1];",
               "#define __ubuf__\nint x[1];");
  CHECK(RewrittenText(source) == source);
}

TEST_CASE("Execution spaces are dropped and local arrays are marked") {
  CHECK(RewrittenText("#define HD __forceinline__[host, aicore]\n") == "#define HD __forceinline__  \n");
  CHECK(Squeezed(RewrittenText("inline [aicore] int f();")) == "inlineintf();");
  CHECK(RewrittenText("__cbuf__ P<A, 2>::T x[8];") == "ASCSIM_LOCAL_ARRAY(L1) __cbuf__ P<A, 2>::T x[8];");
}

TEST_CASE("The vendor's attributes for a kernel's type become qualifiers") {
  CHECK(RewrittenText("[[bisheng::core_ratio(1, N)]]G void k();") == "__mix__(1, N) G void k();");
  CHECK(RewrittenText("G __attribute__((aic)) void k();") == "G __cube__  void k();");
  CHECK(RewrittenText("G __attribute__((aiv))void k();") == "G __vector__ void k();");
}

TEST_CASE("The host's view keeps directives, kernel types and bodies of uncertain extent") {
  const Markers markers = {{"G"}, {"D"}};
  CHECK(WithoutDeviceBodies("G void k() {\n#if A\nKERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_X); {f();}\n#endif\n} int x;",
                            markers) ==
        "G void k() {\n#if A\nKERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_X);       \n#endif\n} int x;");
  const std::string kept =
      GENERATE("G void k(); int main() { f(); }", "G void k() {\n#if A\nif (a) {\n#else\nif (b) {\n#endif\n} } }",
               "#if A\nG void k() {\n#else\nG void k(int) {\n#endif\nf(); }", "D auto f() { return 1; }",
               "D decltype(auto) f() { return 1; }", "g([]() D { return 1; });");
  CHECK(WithoutDeviceBodies(kept, markers) == kept);
}

TEST_CASE("Any soup of tokens keeps its lines, and every character has an origin") {
  const char* pieces[] = {"k",        "<<<",        ">>>",      "k<<<1>>>(", "<",       ">",    "(",  ")",
                          "[",        "]",          "{",        "}",         ",",       ";",    "::", "##",
                          "template", "\n",         "\r\n",     "\\\n",      "\"",      "'",    "//", "/*",
                          "*/",       "R\"(",       ")\"",      " ",         "0",       "\\",   "->", ".",
                          "=",        "\n#define ", "operator", "aicore",    "inline[", "host", "中", "__ubuf__ "};
  std::mt19937 random(7);
  int changed = 0;
  for (int round = 0; round < 20000; ++round) {
    std::string source;
    for (size_t count = random() % 24; count > 0; --count) source += pieces[random() % std::size(pieces)];
    INFO(source);
    REQUIRE(std::ranges::count(WithoutDeviceBodies("G void k() {" + source, {{"G"}, {"k"}}), '\n') ==
            std::ranges::count(source, '\n'));
    const std::optional<Rewritten> result = Rewrite(source, Tokenize(source));
    if (!result) continue;
    ++changed;
    REQUIRE(std::ranges::count(result->text, '\n') == std::ranges::count(source, '\n'));
    REQUIRE(result->origins.size() == result->text.size());
    REQUIRE(std::ranges::max(result->origins) < source.size());
  }
  CHECK(changed > 500);
}

TEST_CASE("A macro may hold very many launches") {
  std::string source = "#define ALL(x)";
  for (int i = 0; i < 20000; ++i) source += " k<<<1>>>(x);";
  CHECK(RewrittenText(source).find("<<<") == std::string::npos);
}

TEST_CASE("Launches among distractions are each rewritten once") {
  const char* distractions[] = {"s = \"<<<\";",    "/* >>> */",    "// k<<<\n",
                                "A<B<C<int>>> v;", "o << x >> y;", "c = '<';"};
  std::mt19937 random(11);
  for (int round = 0; round < 200; ++round) {
    std::string source;
    std::string expected;
    for (int part = 0; part < 12; ++part) {
      const std::string kernel = "k" + std::to_string(part) + (random() % 2 == 0 ? "<A<B>>" : "");
      const std::string distraction = distractions[random() % std::size(distractions)];
      source += distraction + kernel + "<<<n, 0, s>>>(1);";
      expected += distraction + Launch("n, 0, s", kernel + "(1);");
    }
    REQUIRE(Squeezed(RewrittenText(source)) == Squeezed(expected));
  }
}

}  // namespace ascsim::compiler
