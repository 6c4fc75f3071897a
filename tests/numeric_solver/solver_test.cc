#include "numeric_solver/solver.h"

#include <cmath>
#include <string>

#include "absl/strings/str_replace.h"
#include "gtest/gtest.h"
#include "numeric_solver/parser.h"

namespace seacoral::numeric {
namespace {

// CORAL's syntax, with x, y and z for doubles, n for an integer, and [c] for a double constant.
Formula Read(const std::string& text) {
  return Parse(absl::StrReplaceAll(text, {{"x", "DVAR(ID_1)"},
                                          {"y", "DVAR(ID_2)"},
                                          {"z", "DVAR(ID_3)"},
                                          {"n", "IVAR(ID_4)"},
                                          {"[", "DCONST("},
                                          {"]", ")"}}))
      .value();
}

Verdict VerdictOn(const std::string& text, const Options& options = {.evaluations = 20'000}) {
  const Formula formula = Read(text);
  const Result result = Solve(formula, options);
  if (result.verdict == Verdict::kSatisfiable) EXPECT_TRUE(formula.Holds(result.model)) << text;
  return result.verdict;
}

// It has no model, and intervals cannot tell.
constexpr char kHopeless[] = "DGT(ADD(MUL(SIN_(x),SIN_(x)),MUL(COS_(x),COS_(x))),[1.5])";

TEST(Solver, FindsModelsOnEachSeed) {
  for (const char* text : {
           "DEQ(ADD(EXP_(x),MUL(y,y)),[7.25]);DGT(y,[1.5]);DLT(SIN_(x),[0])",
           "DEQ(MUL(MUL(x,x),x),[3.3749999999999995e90])",
           "DEQ(ADD(MUL(x,x),MUL(y,y)),[25]);DEQ(SUB(x,y),[1])",
           "DLT(SUB(TAN_(x),y),[1e-9]);DGT(SUB(TAN_(x),y),[-1e-9]);DGT(MUL(y,COS_(x)),[0.99])",
           "DEQ(z,ATAN2_(x,y));DEQ(y,LOG_(x));DGT(z,[1.4])",
           "DGT(MUL(ASDOUBLE(n),SIN_(x)),[5e5]);IEQ(MOD(n,ICONST(1000)),ICONST(77))",
           "BOR(DLT(EXP_(x),[0]),BXOR(DGT(SQRT_(x),[1e100]),DEQ(y,y)));DGT(x,[1e250])",
           "FEQ(MUL(FVAR(ID_9),FCONST(0.1)),FCONST(12.5))",
           // Each of these has no model over the reals.
           "DGT(x,[0]);DEQ(ADD(x,[1e9]),[1e9])",
           "DNE(x,[0]);DEQ(MUL(x,x),[0])",
           "DEQ(x,[0]);DLT(DIV([1],x),[0])",
           "BNOT(DLE(SIN_(x),[1]))",
           "DEQ(x,x);DNE(SUB(x,x),[0])",
       }) {
    for (uint64_t seed = 1; seed <= 5; ++seed)
      EXPECT_EQ(VerdictOn(text, {.seed = seed}), Verdict::kSatisfiable) << text << " " << seed;
  }
}

TEST(Solver, RefutesByIntervals) {
  for (const char* text : {
           "DGT(x,[2]);DLT(x,[1])",
           "DGT(MUL([3],COS_(x)),[3])",
           "DLT(MUL(x,x),[0])",
           "DLT(POW_(x,[2]),[0])",
           "DGT(ASIN_(x),[0]);DGT(x,[1])",
           "DGT(x,[1e17]);DLT(x,[1e18]);DLT(LOG10_(x),[16.9])",
           "DGT(x,[0.5]);DLT(x,[1]);DGT(MUL(x,SUB([1],x)),[0.26])",
           "DEQ(MUL(MUL(x,x),x),[3.375e90])",  // The cubes of doubles pass over it.
           "IGT(AND(n,ICONST(255)),ICONST(255))",
           "BCONST(FALSE)",
       }) {
    EXPECT_EQ(VerdictOn(text), Verdict::kUnsatisfiable) << text;
  }
}

TEST(Solver, ASearchThatFailsIsUnknown) {
  EXPECT_EQ(VerdictOn(kHopeless), Verdict::kUnknown);
  // Another libm may be one ULP off here.
  EXPECT_EQ(VerdictOn("DEQ(x,[8]);DLT(POW_([2],x),[256])"), Verdict::kUnknown);
}

TEST(Solver, EveryVariantSolvesWhatIsEasy) {
  for (const Method method : {Method::kCombined, Method::kSwarm, Method::kRandom}) {
    for (const bool optimized : {false, true}) {
      EXPECT_EQ(VerdictOn("DGT(MUL(SIN_(x),COS_(y)),[0.9]);ILT(n,ICONST(-20))",
                          {.method = method, .optimized = optimized}),
                Verdict::kSatisfiable);
    }
  }
}

TEST(Solver, TheOptimizationsReachWhatThePlainSwarmCannot) {
  for (const char* text : {"DEQ(y,EXP_(x));DGT(y,[1e9])", "DGT(x,[5000]);DGT(SIN_(x),[0.5])"}) {
    EXPECT_EQ(VerdictOn(text, {.method = Method::kSwarm}), Verdict::kSatisfiable) << text;
    EXPECT_EQ(VerdictOn(text, {.method = Method::kSwarm, .optimized = false}), Verdict::kUnknown);
  }
}

TEST(Solver, TheSwarmClosesInOnWhatSamplingMisses) {
  const std::string spot = "DLT(ADD(POW_(SUB(x,[31]),[2]),POW_(ADD(y,[47]),[2])),[1e-6])";
  const auto by = [&](Method method) {
    return VerdictOn(spot, {.method = method, .optimized = false, .evaluations = 33'000});
  };
  EXPECT_EQ(by(Method::kSwarm), Verdict::kSatisfiable);
  EXPECT_EQ(by(Method::kRandom), Verdict::kUnknown);
}

TEST(Solver, VariablesThatDefineEachOtherAreNoCycle) {
  EXPECT_EQ(VerdictOn("DEQ(x,MUL(y,[2]));DEQ(y,SUB(x,[3]));DEQ(z,z)"), Verdict::kSatisfiable);
}

TEST(Solver, ASeedRepeatsItself) {
  const Formula formula = Read("DGT(MUL(SIN_(MUL(x,y)),COS_(y)),[0.9999])");
  EXPECT_EQ(Solve(formula, {.seed = 7}).model, Solve(formula, {.seed = 7}).model);
  EXPECT_NE(Solve(formula, {.seed = 7}).model, Solve(formula, {.seed = 8}).model);
}

TEST(Solver, KeepsAStartThatIsAModel) {
  const Point start = {FromDouble(1234.5, 64)};
  EXPECT_EQ(Solve(Read("DGT(SQRT_(x),[2])"), {.start = start}).model, start);
}

TEST(Solver, KeepsToItsBudgetAndStopsWhenTold) {
  const Formula formula = Read(kHopeless);
  for (const Method method : {Method::kCombined, Method::kSwarm, Method::kRandom}) {
    EXPECT_EQ(Solve(formula, {.method = method, .evaluations = 0}).evaluations, 0);
    EXPECT_EQ(Solve(formula, {.method = method, .evaluations = 777}).evaluations, 777);
    int polls = 0;
    const Result stopped = Solve(
        formula,
        {.method = method, .evaluations = UINT64_MAX, .should_stop = [&] { return ++polls > 10; }});
    EXPECT_EQ(stopped.verdict, Verdict::kUnknown);
    EXPECT_LT(stopped.evaluations, 30'000);
  }
}

}  // namespace
}  // namespace seacoral::numeric
