#include "numeric_solver/parser.h"

#include <random>
#include <string>
#include <utility>

#include "gtest/gtest.h"
#include "numeric_solver/solver.h"

namespace seacoral::numeric {
namespace {

TEST(Parser, GivesEachOperatorItsMeaning) {
  for (const std::string truth : {
           "DEQ(ADD(MUL(DCONST(1.5),DCONST(2)),DIV(DCONST(1),DCONST(-4))),DCONST(275e-2))",
           " DLT ( SUB(DCONST(1), DCONST(3)) ,\n DCONST(-1.0E0) ) ",
           "FEQ(ADD(FCONST(16777216),FCONST(1)),FCONST(16777216))",
           ("BAND(ILE(ICONST(-3),ICONST(-3)),"
            "BAND(IGE(ICONST(1),ICONST(-1)),ILE(ICONST(0),ICONST(1))))"),
           "BAND(DGE(DCONST(2),DCONST(1)),BAND(DLE(DCONST(1),DCONST(2)),DGT(DCONST(2),DCONST(1))))",
           "BXOR(BCONST(TRUE),BOR(BCONST(FALSE),LNE(LCONST(5000000000),LCONST(5000000000))))",
           "IEQ(ADD(ICONST(2147483647),ICONST(1)),ICONST(-2147483648))",
           "IEQ(MOD(ICONST(-7),ICONST(3)),DIV(ICONST(-5),ICONST(3)))",
           "DEQ(MOD(DCONST(-7.5),DCONST(2)),DCONST(-1.5))",
           "IEQ(SHR(ICONST(-8),ICONST(33)),ICONST(-4))",
           "IEQ(USHR(ICONST(-1),ICONST(28)),XOR(SHL(ICONST(3),ICONST(2)),ICONST(3)))",
           "IEQ(AND(ICONST(6),OR(ICONST(1),ICONST(2))),ASINT(DCONST(2.9)))",
           "IEQ(ASINT(DCONST(1e30)),ASINT(LCONST(6442450943)))",
           "DEQ(ASDOUBLE(ICONST(-3)),ROUND_(DCONST(-2.6)))",
           "DEQ(POW_(DCONST(2),DCONST(3)),SQRT_(DCONST(64)))",
           "DLT(ATAN2_(DCONST(-1),DCONST(1)),SIN_(DCONST(0)))",
           "DNE(LOG_(DCONST(-1)),LOG_(DCONST(-1)))",
       }) {
    const auto formula = Parse(truth + ";");
    ASSERT_TRUE(formula.ok()) << truth << ": " << formula.status();
    EXPECT_TRUE(formula->Holds({})) << truth;
    EXPECT_FALSE(Parse("BNOT(" + truth + ")")->Holds({})) << truth;
  }
}

TEST(Parser, NoModelDividesAnIntegerByZero) {
  EXPECT_FALSE(Parse("INE(DIV(ICONST(1),IVAR(ID_1)),ICONST(7))")->Holds({0}));
}

TEST(Parser, SaysWhatIsWrongAndWhere) {
  const std::pair<const char*, const char*> cases[] = {
      {"", "character 1: expected an expression"},
      {"DGT(DVAR(ID_1),DCONST(1)", "character 25: expected `)'"},
      {"DGT(DVAR(ID_1))", "character 15: expected `,'"},
      {"DGT DVAR", "character 5: expected `('"},
      {"BNOT(BCONST(TRUE),BCONST(TRUE))", "character 18: expected `)'"},
      {"DGT(DVAR(x),DCONS(1))", "character 13: unknown operator `DCONS'"},
      {"DGT(DVAR(x),DCONST(1.2.3))", "character 20: `1.2.3' is no value for DCONST"},
      {"IGT(IVAR(x),ICONST(3000000000))", "character 20: `3000000000' is no value for ICONST"},
      {"DGT(DVAR(),DCONST(1))", "character 10: expected a name"},
      {"DGT(DVAR(x),ICONST(1))", "character 1: the operands of DGT differ in type"},
      {"DGT(SIN_(IVAR(x)),DCONST(1))", "character 5: SIN_ takes no operand of type I"},
      {"BVAR(x);DGT(DVAR(x),DCONST(1))", "character 18: `x' had another type before"},
      {"BVAR(x);DVAR(y)", "character 9: a clause must be a truth value"},
      {"BVAR(x) BVAR(y)", "character 9: expected `;'"}};
  for (const auto& [text, message] : cases) EXPECT_EQ(Parse(text).status().message(), message);
}

TEST(Parser, DamagedTextIsAFormulaOrAnError) {
  const std::string whole = "BOR(DGT(POW_(DVAR(ID_1),DCONST(2)),ASDOUBLE(IVAR(ID_2))),BVAR(ID_3))";
  std::mt19937 random(1);
  for (int i = 0; i < 1000; ++i) {
    std::string text = whole;
    text[random() % text.size()] = i % 2 == 0 ? whole[random() % whole.size()] : random();
    text.erase(random() % text.size(), random() % 3);
    const absl::Status status = Parse(text).status();
    EXPECT_TRUE(status.ok() || status.message().substr(0, 10) == "character ") << text;
  }
}

TEST(Parser, DeepNestingOverflowsNoStack) {
  constexpr int kDepth = 100'000;
  std::string text;
  for (int i = 0; i < kDepth; ++i) text += "BNOT(";
  text += "DGT(";
  for (int i = 0; i < kDepth; ++i) text += "ADD(DCONST(1),";
  EXPECT_FALSE(Parse(text).ok());
  text += "DVAR(ID_1)" + std::string(kDepth, ')') + ",DCONST(2e5))" + std::string(kDepth, ')');
  const auto formula = Parse(text);
  ASSERT_TRUE(formula.ok());
  EXPECT_EQ(Solve(*formula, {.evaluations = 300}).verdict, Verdict::kSatisfiable);
}

}  // namespace
}  // namespace seacoral::numeric
