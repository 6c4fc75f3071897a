// Floats and libm in the chain.
#include <random>
#include <vector>

#include "gtest/gtest.h"
#include "numeric_solver/libm.h"
#include "numeric_solver/narrower.h"
#include "solver/numeric_terms.h"
#include "solver/solver.h"
#include "tests/symex/solver/random_terms.h"

namespace seacoral::symex {
namespace {

// Conditions that one model is known to meet mean the same to the search, and are never refuted.
TEST(CoralTerms, KeepEveryModel) {
  for (uint64_t seed = 0; seed < 1500; ++seed) {
    Terms terms;
    std::mt19937_64 random(seed);
    const std::vector<Term> variables = {terms.NewVariable(32), terms.NewVariable(64)};
    Model known;
    for (const Term variable : variables)
      known.Set(variable, (seed % 4 == 0 ? EdgeValue : EdgeFloat)(variable->width, random));
    RandomTerms maker(&terms, seed, {1, 8, 32, 64}, variables, {known}, /*has_libm=*/true);
    std::vector<Term> conditions;
    for (const Sample& sample :
         {maker.Make(1, 4), maker.Make(1, 3), maker.Float(32 << seed % 2, 2)})
      conditions.push_back(terms.Eq(sample.term, terms.Like(sample.term, sample.values[0])));

    const CoralTerms translated(conditions);
    const numeric::Formula& formula = translated.formula();
    const numeric::Point point = translated.PointIn(known);
    ASSERT_TRUE(formula.Holds(point)) << seed;
    const auto trust = seed % 3 == 0 ? numeric::Trust::kRangeAndSign : numeric::Trust::kAccuracy;
    const std::optional<numeric::Box> box = numeric::InferDomains(formula, trust, nullptr);
    ASSERT_TRUE(box.has_value()) << seed;
    std::vector<uint64_t> values;
    formula.Evaluate(point, &values);
    for (numeric::NodeId id = 0; id < formula.size(); ++id)
      ASSERT_TRUE((*box)[id].Contains(values[id])) << seed;
    ASSERT_FALSE(numeric::Refute(formula, trust, *box, 10'000, nullptr)) << seed;
  }
}

class FloatSolver : public testing::Test {
 protected:
  Term Real(double value) { return t_.Constant(FromDouble(value, 64), 64); }
  Term Less(Term a, Term b) { return t_.Binary(Op::kFLt, a, b); }
  Term Times(Term a, Term b) { return t_.Binary(Op::kFMul, a, b); }
  Term Call(const char* name, Term a) {
    return t_.Libm(*numeric::FindLibmFunction(name), a, a, t_.NewVariable(64));
  }

  Answer Ask(const std::vector<Term>& goals, absl::Duration patience = absl::Seconds(4)) {
    Model model;
    return solver_.Solve({}, goals, patience, &model);
  }

  Terms t_;
  Solver solver_{&t_, 1};
  const Term x_ = t_.NewVariable(64);
  const Term y_ = t_.NewVariable(64);
};

TEST_F(FloatSolver, ProductsAndRangesNeedNoZ3) {
  const Term cube = Times(Times(x_, x_), Times(x_, y_));
  EXPECT_EQ(Ask({t_.Binary(Op::kFEq, cube, Real(12345.678)), Less(Real(0.999), Call("sin", y_))}),
            Answer::kSatisfiable);
  EXPECT_EQ(Ask({Less(Real(2), Times(Real(2), Call("cos", cube)))}), Answer::kUnsatisfiable);
  EXPECT_EQ(solver_.counts().to_z3, 0);
}

TEST_F(FloatSolver, TheHighWordBoundsADouble) {
  const Term high = t_.And(t_.Extract(x_, 32, 32), t_.Constant(0x7fffffff, 32));
  const Term is_small = t_.Ult(high, t_.Constant(0x3e400000, 32));
  EXPECT_EQ(Ask({is_small, Less(Real(1e-15), Times(x_, x_))}), Answer::kUnsatisfiable);
  EXPECT_EQ(solver_.counts().to_z3, 0);
}

TEST_F(FloatSolver, Z3KnowsThatEqualArgumentsGiveEqualResults) {
  EXPECT_EQ(Ask({t_.Eq(x_, y_), Less(Call("exp", x_), Call("exp", y_))}, absl::Seconds(250)),
            Answer::kUnsatisfiable);
}

TEST_F(FloatSolver, NoRefutationRestsOnAccuracy) {
  const Term is_large = Less(Real(100), x_);
  EXPECT_EQ(Ask({is_large, Less(Call("log", x_), Real(4))}), Answer::kFailed);
  EXPECT_EQ(Ask({is_large, Less(Call("log", x_), Real(0))}), Answer::kUnsatisfiable);
}

TEST_F(FloatSolver, NoRefutationRestsOnTheLastBit) {
  const auto is_off = [&](Term call) {
    return t_.Eq(call, t_.Like(call, Model().Evaluate(call) + 1));
  };
  EXPECT_EQ(Ask({is_off(Call("exp", Real(1)))}), Answer::kFailed);
  // One bit of input would otherwise be tried both ways.
  const Term either = t_.Ite(t_.NewVariable(1), Real(2), Real(1));
  EXPECT_EQ(Ask({is_off(Call("exp", either))}), Answer::kTimedOut);
}

}  // namespace
}  // namespace seacoral::symex
