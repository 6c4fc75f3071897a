// Which labels each criterion gives.

#include "absl/strings/str_cat.h"
#include "lib/c/program/criteria/criterion.h"
#include "tests/c/program/fixture.h"

namespace seacoral {
namespace {

using testing::ElementsAre;

class CriteriaTest : public ProgramFixture {
 protected:
  std::vector<std::string> Labels(const std::string& criterion, const std::string& code) {
    options_.criteria = {criterion};
    std::vector<std::string> labels;
    for (const Site& site : Read(code).sites) labels.push_back(site.predicate);
    return labels;
  }
};

TEST_F(CriteriaTest, BlocksStartAfterEachBranchLabelAndJump) {
  EXPECT_THAT(Labels("STMT", R"(#include <assert.h>
    #include <stdlib.h>
    int f(int x) {
      int unset; int y = 1; assert(x); { y++; }
      if (x) { } else exit(1);
      x = 2; abort(); x = 3;
      switch (x) { case 1: case 2: x = 4; __attribute__((fallthrough)); default: ; }
      again: while (x) { x--; continue; x = 5; }
      return y; })"),
              ElementsAre("reaches int y = 1", "reaches exit(1)", "reaches x = 2", "reaches x = 3",
                          "reaches x = 4", "reaches while (x)", "reaches x--", "reaches x = 5",
                          "reaches return y"));
}

TEST_F(CriteriaTest, CallsAreGroupedByCallee) {
  EXPECT_THAT(Labels("FCC", R"(#include <string.h>
    int g(int);
    int f(int (*h)(int), char *s) { return h(g(1)) + g(strlen(s)) + sizeof f(0, 0) + h(2); })"),
              ElementsAre("f calls h", "f calls g"));
}

TEST_F(CriteriaTest, ConstantLoopsAreNeverSkipped) {
  const std::string code = R"(void f(int n) {
    do { } while (0); do n--; while (n); for (;;) break; while (1) break; while (n) n--; })";
  EXPECT_THAT(Labels("ELO", code),
              ElementsAre("enters do", "enters for (;;)", "enters while (1)", "enters while (n)"));
  EXPECT_THAT(Labels("SLO", code), ElementsAre("skips while (n)"));
}

TEST_F(CriteriaTest, ParametersHaveTheirTypesClassesAndLimits) {
  const std::string code = R"(enum e { B = 4, A = -2 }; struct s { int n; };
    _Bool f(unsigned char u, enum e e, float x, int *p, struct s s) { return 0; })";
  EXPECT_THAT(Labels("IDP", code), ElementsAre("u == 0", "u > 0", "e == B", "e == A", "x == 0",
                                               "x > 0", "x < 0", "p == NULL", "p != NULL"));
  EXPECT_THAT(Labels("IOB", code),
              ElementsAre("u == 0", "u == 255", "e == A", "e == B", "result == 0", "result == 1"));
}

TEST_F(CriteriaTest, ComparisonsCountAnywhereInADecision) {
  const std::string code = R"(int f(char c, float x, char *p) {
    int outside = c < 3;
    return __builtin_expect(c > 5, 0) || x <= 1 || p == 0; })";
  EXPECT_THAT(Labels("LIMIT", code), ElementsAre("c == 5 + 1"));
  EXPECT_THAT(Labels("CB", code),
              testing::IsSupersetOf({"c == -128", "c == 127", "c == 5", "x == 1", "p == 0"}));
}

TEST_F(CriteriaTest, Mutants) {
  EXPECT_THAT(Labels("WM", R"(int f(int i, unsigned u, char *p) {
      (void)i; u <<= 2 + 1; u++; p = p + u % 2;
      return p == 0 || -i; })"),
              ElementsAre("u <<= 2 + 1 becomes u >>= 2 + 1", "p == 0 becomes p != 0",
                          "p == 0 || -i becomes p == 0 && -i", "-i becomes i", "i becomes abs(i)"));
}

TEST_F(CriteriaTest, OnlyWhatCanFaultHasAFaultLabel) {
  EXPECT_THAT(
      Labels("RTE", R"(#include <assert.h>
    struct s { int a[2], n; };
    void f(int i, unsigned u, char c, struct s *p, int (*g)(void)) {
      int t[3], *q = &p[i].n;
      u = u * u / 2 + (u << 3) + i / 4 + (i >> 1); c++; t[2] = 0; p = &p[i];
      u /= u; i++; t[i] = p->a[1]; *q++ = g();
      assert(i + 1); })"),
      ElementsAre("p[i] faults", "u /= u faults", "i++ faults", "t[i] is out of bounds",
                  "p->a faults", "*q++ faults", "g is called and NULL", "assert(i + 1) fails"));
}

TEST_F(CriteriaTest, TextIsLinearInTheDepthOfNesting) {
  options_.criteria = {"WM", "RTE", "LIMIT", "CB", "FCC", "STMT"};
  options_.build.flags = {"-fbracket-depth=2000"};
  const auto size_at = [&](int depth) {
    std::string sum = "a";
    std::string chain = "p";
    std::string logic = "a";
    for (int i = 0; i < depth; ++i) {
      sum = absl::StrCat("g(a) - (", sum, ") * a");
      chain += "->next";
      logic = absl::StrCat("a < 1 && (a > 2 || (", logic, "))");
    }
    const SourceFile file = Read(
        absl::StrCat("int g(int); int f(int a) { struct n { struct n *next; } *p = 0; p = ", chain,
                     "; a = ", sum, "; return ", logic, "; }"));
    size_t size = file.labelled.size();
    for (const Site& site : file.sites) size += site.predicate.size();
    return size;
  };
  const size_t small = size_at(40);
  const size_t middle = size_at(80);
  EXPECT_LT(size_at(120) - middle, (middle - small) * 11 / 10);
}

}  // namespace
}  // namespace seacoral
