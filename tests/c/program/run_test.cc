// Labelled text, compiled and run under ASan and UBSan.

#include <csignal>
#include <set>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "lib/support/files.h"
#include "tests/c/program/fixture.h"

namespace seacoral {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

constexpr char kHere[] = SEACORAL_SOURCE_DIR "/tests/c/program/";
constexpr char kInclude[] = "-I" SEACORAL_SOURCE_DIR "/include";

struct Trace {
  Exit exit;
  std::vector<std::string> met;      // The predicate of each hit, in order.
  std::vector<std::string> printed;  // The other lines.
};

class RunTest : public ProgramFixture {
 protected:
  // Runs the file's `main`. `more` follows the labelled text, and so can call its glue.
  Trace Execute(const SourceFile& file, const std::string& more = "") {
    scratch_.Write("labelled.c", file.labelled + more);
    std::vector<std::string> command = {SEACORAL_CLANG,
                                        "-w",
                                        "-fsanitize=address,undefined",
                                        "-fno-sanitize-recover=all",
                                        "-ftrivial-auto-var-init=pattern",
                                        "-fuse-ld=lld",
                                        kInclude,
                                        "-include",
                                        absl::StrCat(kHere, "backend.h"),
                                        "-DTEST_LABELS=sc_labels_" + file.id,
                                        "labelled.c",
                                        absl::StrCat(kHere, "driver.c")};
    command.insert(command.end(), compile_flags_.begin(), compile_flags_.end());
    const Completed built = scratch_.Run(command);
    EXPECT_TRUE(built.exit.ok()) << built.output;
    const Completed ran = scratch_.Run({scratch_.path() / "a.out"});
    Trace trace{ran.exit};
    for (absl::string_view line : absl::StrSplit(ran.output, '\n', absl::SkipEmpty())) {
      size_t site = 0;
      if (absl::ConsumePrefix(&line, "@") && absl::SimpleAtoi(line, &site)) {
        trace.met.push_back(file.sites.at(site).predicate);
      } else {
        trace.printed.emplace_back(line);
      }
    }
    return trace;
  }

  Trace RunCleanly(const std::string& code, const std::string& more = "") {
    const Trace trace = Execute(Read(code), more);
    EXPECT_TRUE(trace.exit.ok()) << testing::PrintToString(trace.printed);
    return trace;
  }

  std::vector<std::string> compile_flags_;
};

TEST_F(RunTest, BranchCountsWhatIsEvaluated) {
  EXPECT_THAT(RunCleanly("int main(void) { int a = 0, b = 1; if (a && b || !(b > 1)) a++; }").met,
              ElementsAre("!a", "!(b > 1)"));
}

TEST_F(RunTest, CaseIsMetOnlyWhenSelected) {
  EXPECT_THAT(RunCleanly(R"(
    void f(long long x) {
      switch (x) { case -5000000000: case 1 ... 4: case 9: x++; }
    }
    void g(unsigned char c) { switch (c) { case 200: default: c++; case -56: c++; } }
    void h(__int128 w) { switch (w) { case -((__int128)1 << 100): w++; } }
    int main(void) { f(-5000000000); f(3); f(7); g(200); h(-((__int128)1 << 100)); })")
                  .met,
              ElementsAre("x == -5000000000", "1 <= x && x <= 4", "x matches no case", "c == 200",
                          "w == -((__int128)1 << 100)"));
}

TEST_F(RunTest, OperandsArriveInTheirCommonType) {
  compile_flags_ = {"-DTEST_OPERANDS"};
  EXPECT_THAT(RunCleanly("int main(void) { char c = -1; return c < 2u ? 1 : 0; }").printed,
              ElementsAre("uint 4294967295", "lt 2"));
}

TEST_F(RunTest, BehavesAsTheOriginalUnderEveryCriterionAtOnce) {
  options_.criteria = {"branch", "DC", "CC", "custom"};
  ASSERT_OK_AND_ASSIGN(const std::string code, ReadFile(absl::StrCat(kHere, "dialect.c")));
  const Trace trace = RunCleanly(code);
  ASSERT_TRUE(scratch_.Run({SEACORAL_CLANG, "-w", kInclude, "a.c", "-o", "plain"}).exit.ok());
  const std::vector<std::string> expected =
      absl::StrSplit(scratch_.Run({scratch_.path() / "plain"}).output, '\n', absl::SkipEmpty());
  ASSERT_THAT(expected, Not(IsEmpty()));
  EXPECT_EQ(trace.printed, expected);
}

// skipped.c says of each condition whether it counts.
TEST_F(RunTest, SkippedConditionCountsOnlyIfHarmless) {
  options_.criteria = {"CC"};
  ASSERT_OK_AND_ASSIGN(const std::string code, ReadFile(absl::StrCat(kHere, "skipped.c")));
  std::set<std::string> expected = {"!never"};
  for (absl::string_view line : absl::StrSplit(code, '\n')) {
    if (absl::ConsumePrefix(&line, "  HOLDS(") && absl::ConsumeSuffix(&line, ");")) {
      expected.emplace(line);
    }
  }
  const Trace trace = RunCleanly(code);
  EXPECT_EQ(std::set(trace.met.begin(), trace.met.end()), expected);
}

TEST_F(RunTest, EverySkippedConditionIsProbedOnce) {
  options_.criteria = {"CC"};
  EXPECT_THAT(RunCleanly(R"(int main(void) {
      int a = 1, b = 0, c = 1, d = 0;
      return !((a || (b && !c)) && !(b && d) || d); })")
                  .met,
              ElementsAre("a", "!b", "c", "!b", "!d", "!d"));
}

TEST_F(RunTest, CustomLabels) {
  const std::string code = R"(#include <seacoral/custom-labels.h>
    int calls; int odd(int x) { calls++; return x & 1; }
    int main(void) {
      int *p = 0, x = 3;
      sc_label(*p == 0); sc_label(x == 4); pc_label(x > 0 && x < 9, 1, "T"); sc_label(odd(x));
      return calls; })";
  EXPECT_THAT(RunCleanly(code).met, IsEmpty());
  options_.criteria = {"custom"};
  const SourceFile file = Read(code);
  EXPECT_THAT(file.functions.at(1).uses.called, ElementsAre("odd"));
  EXPECT_THAT(Execute(file).met, ElementsAre("x > 0 && x < 9", "odd(x)"));
}

TEST_F(RunTest, FaultKeepsItsFileAndLine) {
  const std::string name = "caf\xC3\xA9 \"1\"/a b.c";
  const Trace trace = Execute(Read(
      "\xEF\xBB\xBF/* caf\xE9 */\r\n#line 90 \"other.y\"\r\n#define ADD(a) \\\r\n (a + 1)\r\n"
      "int main(void) {\r\n int x = 2147483647;\r\n if (x &&\r\n ADD(x) > 0) return 1;\r\n}\r\n",
      name));
  EXPECT_THAT(trace.printed, Contains(AllOf(HasSubstr(name + ":8:"), HasSubstr("overflow"))));
}

TEST_F(RunTest, MarksCallsThatVary) {
  EXPECT_THAT(RunCleanly(R"(#include <time.h>
    static int rand(void) { return 0; }
    int main(void) { time(0); return rand(); })")
                  .printed,
              ElementsAre("varies"));
}

TEST_F(RunTest, GlueReachesStaticAndInlineCode) {
  options_.entrypoint = "scale";
  options_.assumptions = {"in->n < LIMIT // why", "by == factor + ONE"};
  const SourceFile file = Read(R"(
    #define LIMIT 10
    enum { ONE = 1 };
    typedef struct { const int n; } box;
    static int factor = 5;
    void glue(void), undefined(void);
    inline box scale(const box *in, char by) { return (box){in->n * by}; }
    static inline void unused(void) { undefined(); }
    static int old(c, f) char c; float f; { return c + f; }
    int main(void) { glue(); })");
  const Function& scale = file.functions.at(0);
  EXPECT_THAT(scale.uses.read, ElementsAre("factor"));
  compile_flags_ = {"-D" + scale.caller_macro};
  const Trace trace = Execute(
      file,
      absl::StrCat(
          "int printf(const char *, ...); void glue(void) { box in = {7}, *p = &in; char by = 3;"
          "float f = 2; int out, sum; *(int *)",
          file.globals.at(0).accessor, "() = 1;", scale.caller, "((void *[]){&p, &by}, &out);",
          file.functions.at(2).caller,
          "((void *[]){&by, &f}, &sum); printf(\"%d %d\", out, sum); }"));
  EXPECT_THAT(trace.printed, ElementsAre("assume 1", "assume 0", "21 5"));
}

TEST_F(RunTest, AnnotationsWorkInOrdinaryBuilds) {
  scratch_.Write("a.c", R"(#include <seacoral/annots.h>
    #include <seacoral/custom-labels.h>
    int main(void) {
      int n = 0, *none = 0;
      sc_assume(n++); sc_label(*none); pc_label(none, 1, "T");
      sc_assert(n == 1);
      sc_assert(n == 2);
      return 0; })");
  for (const char* compiler : {"gcc", SEACORAL_CLANG}) {
    for (const char* standard : {"-std=c89", "-std=c2x"}) {
      const Completed built = scratch_.Run(
          {compiler, standard, "-Wall", "-Wextra", "-Werror", "-DNDEBUG", kInclude, "a.c"});
      ASSERT_TRUE(built.exit.ok()) << built.output;
      const Completed ran = scratch_.Run({scratch_.path() / "a.out"});
      EXPECT_EQ(ran.output, "a.c:7: Assertion `n == 2' failed.\n");
      EXPECT_EQ(ran.exit.signal, SIGABRT);
    }
  }
}

}  // namespace
}  // namespace seacoral
