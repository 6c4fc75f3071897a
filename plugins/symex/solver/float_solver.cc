// Shares a query about floats between intervals, search and Z3. The first two take milliseconds,
// and know libm; Z3 is complete, but takes seconds over a product of doubles.
//
// Tests run with this machine's libm, so the search counts on its accuracy. "Unsatisfiable" ends up
// in proofs, which must hold for any C library, and so does not.

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <random>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/time/clock.h"
#include "numeric_solver/libm.h"
#include "numeric_solver/solver.h"
#include "solver/numeric_terms.h"
#include "solver/stage.h"
#include "solver/watchdog.h"

namespace seacoral::symex {
namespace {

// Work is counted in operations, so that a seed gives the same answers on any machine that meets
// the deadline.
constexpr uint64_t kQuickSearch = 150'000;
constexpr uint64_t kQuickRefutation = 40'000;
constexpr uint64_t kSearchPerMillisecond = 5'000;
constexpr uint64_t kRefutationPerMillisecond = 1'000;
constexpr uint64_t kLibmSearchFactor = 3;
constexpr uint64_t kFewestEvaluations = 100;
constexpr absl::Duration kMostPatience = absl::Seconds(30);
// A search that has had this long is not asked for again where nothing else can answer.
constexpr absl::Duration kLastPatience = absl::Seconds(5);
constexpr size_t kMostCallsCompared = 8;

using numeric::Trust;

Model With(Model model, const Assignment& values) {
  for (const auto& [variable, value] : values) model.Set(variable, value);
  return model;
}

bool SatisfiesAll(const Model& model, const std::vector<Term>& conditions) {
  return std::ranges::all_of(conditions,
                             [&](Term condition) { return model.Satisfies(condition); });
}

// Some conditions, and the domains that they imply.
struct Problem {
  Problem(const std::vector<Term>& conditions, const std::function<bool()>& is_late)
      : terms(conditions), box(numeric::InferDomains(terms.formula(), Trust::kAccuracy, is_late)) {}

  CoralTerms terms;
  std::optional<numeric::Box> box;  // Nothing if they cannot hold with an accurate libm.
};

// One query. Each step returns a reply if it has settled the matter.
class Question {
 public:
  Question(const Query& query, const Model& model, Terms* terms, const Watchdog& watchdog,
           std::mt19937_64& random, Stage& z3)
      : query_(query),
        conditions_(query.Conditions()),
        start_(model),
        terms_(*terms),
        random_(random),
        z3_(z3),
        is_late_([&] { return watchdog.interrupted() || absl::Now() >= query.deadline; }),
        whole_(conditions_, is_late_) {}

  Reply Solve() {
    if (!whole_.box) return HasNoTest(kQuickRefutation);
    const uint64_t milliseconds =
        absl::ToInt64Milliseconds(std::min(query_.patience, kMostPatience));
    const uint64_t search =
        milliseconds * kSearchPerMillisecond * (has_calls() ? kLibmSearchFactor : 1);
    std::optional<Reply> reply = Search(kQuickSearch);
    if (!reply) reply = Refute(kQuickRefutation);
    if (!reply) reply = IntegersFirst();
    if (!reply) reply = FloatsFirst(search / 4);
    if (!reply) reply = Search(search);
    if (!reply) reply = Refute(milliseconds * kRefutationPerMillisecond);
    if (reply) return *std::move(reply);
    return has_calls() ? SearchFromZ3() : z3_.Solve(query_, start_);
  }

 private:
  bool has_calls() const { return !whole_.terms.calls().empty(); }

  std::optional<Reply> Checked(const Model& model) const {
    if (!SatisfiesAll(model, conditions_)) return std::nullopt;
    Reply reply = {.answer = Answer::kSatisfiable};
    for (const Term variable : query_.variables)
      reply.values.emplace_back(variable, model.Evaluate(variable));
    return reply;
  }

  std::optional<Model> FindModel(const Problem& problem, uint64_t work) {
    const numeric::Formula& formula = problem.terms.formula();
    const numeric::Result result =
        numeric::Search(formula, &*problem.box,
                        {.seed = random_(),
                         .evaluations = std::max(kFewestEvaluations, work / (formula.size() + 1)),
                         .start = problem.terms.PointIn(start_),
                         .should_stop = is_late_});
    if (result.verdict != numeric::Verdict::kSatisfiable) return std::nullopt;
    return With(start_, problem.terms.ValuesAt(result.model));
  }

  std::optional<Reply> Search(uint64_t work) {
    const std::optional<Model> model = FindModel(whole_, work);
    return model ? Checked(*model) : std::nullopt;
  }

  std::optional<Reply> Refute(uint64_t work) {
    if (!numeric::Refute(whole_.terms.formula(), Trust::kAccuracy, *whole_.box, work, is_late_))
      return std::nullopt;
    return HasNoTest(work);
  }

  // No accurate libm gives a model. That leaves the question of whether any other does.
  Reply HasNoTest(uint64_t work) {
    if (!has_calls()) return {.answer = Answer::kUnsatisfiable};
    const Answer answer = AskOfAnyLibm(work).answer;
    return {.answer = answer == Answer::kSatisfiable ? Answer::kFailed : answer};
  }

  Reply AskZ3(std::vector<Term> conditions) {
    std::erase_if(conditions, [](Term condition) { return condition->is_true(); });
    Query part = {.goals = std::move(conditions), .deadline = query_.deadline};
    part.ListVariables(&terms_);
    return z3_.Solve(part, start_);
  }

  // Z3 meets the conditions that have no floats, and the search goes on from there.
  std::optional<Reply> IntegersFirst() {
    std::vector<Term> integers = conditions_;
    std::erase_if(integers, std::mem_fn(&Node::has_float));
    if (SatisfiesAll(start_, integers)) return std::nullopt;
    Reply reply = AskZ3(integers);
    if (reply.answer == Answer::kUnsatisfiable) {
      if (reply.core.empty()) reply.core = std::move(integers);
      return reply;
    }
    if (reply.answer != Answer::kSatisfiable) return std::nullopt;
    start_ = With(start_, reply.values);
    return Search(kQuickSearch);
  }

  // The search fixes the variables that floats depend on, and Z3 fits the others to them.
  std::optional<Reply> FloatsFirst(uint64_t work) {
    absl::flat_hash_set<Term> searched;
    for (const Term condition : conditions_) {
      if (!condition->has_float) continue;
      for (const Term variable : terms_.VariablesOf(condition)) searched.insert(variable);
    }
    std::vector<Term> floats;
    std::vector<Term> rest;
    for (const Term condition : conditions_) {
      const bool is_searched =
          std::ranges::all_of(terms_.VariablesOf(condition),
                              [&](Term variable) { return searched.contains(variable); });
      (is_searched ? floats : rest).push_back(condition);
    }
    if (rest.empty()) return std::nullopt;
    const Problem problem(floats, is_late_);
    const std::optional<Model> model = problem.box ? FindModel(problem, work) : std::nullopt;
    if (!model) return std::nullopt;
    for (const Term variable : query_.variables) {
      if (searched.contains(variable))
        rest.push_back(terms_.Eq(variable, terms_.Like(variable, model->Evaluate(variable))));
    }
    const Reply reply = AskZ3(std::move(rest));
    return reply.answer == Answer::kSatisfiable ? Checked(With(*model, reply.values))
                                                : std::nullopt;
  }

  Term IsWithin(Term term, const numeric::Domain& domain) {
    Term within = terms_.Bool(false);
    for (const auto [least, greatest] : domain.spans()) {
      const Term offset = terms_.Sub(term, terms_.Like(term, least));
      within = terms_.Or(within, terms_.Ule(offset, terms_.Like(term, greatest - least)));
    }
    return within;
  }

  // All that Z3 is told of libm: each result is within its interval, a NaN gives a NaN, and equal
  // arguments give equal results.
  std::vector<Term> WithFactsOfCalls(const numeric::Box& box) {
    std::vector<Term> facts = conditions_;
    const std::vector<Term>& calls = whole_.terms.calls();
    for (const Term call : calls) {
      facts.push_back(IsWithin(call, box[whole_.terms.NodeOf(call)]));
      const auto [a, b, stand_in] = call->operands;
      if (numeric::LibmFunctions()[call->index].arguments == 1) {
        const Term is_number = terms_.Not(terms_.Unary(Op::kFIsNan, a));
        facts.push_back(terms_.Or(is_number, terms_.Unary(Op::kFIsNan, call)));
      }
      for (size_t i = 0; calls.size() <= kMostCallsCompared && calls[i] != call; ++i) {
        const auto [x, y, other_stand_in] = calls[i]->operands;
        // A compiler may work out a call on constants, and differ from libm in the last bit.
        if (calls[i]->index != call->index || calls[i]->width != call->width ||
            (a->is_constant() && b->is_constant()) || (x->is_constant() && y->is_constant())) {
          continue;
        }
        const Term differ = terms_.Not(terms_.And(terms_.Eq(a, x), terms_.Eq(b, y)));
        facts.push_back(terms_.Or(differ, terms_.Eq(call, calls[i])));
      }
    }
    return facts;
  }

  // A model of this may need results that no real libm gives.
  Reply AskOfAnyLibm(uint64_t work) {
    const numeric::Formula& formula = whole_.terms.formula();
    const std::optional<numeric::Box> box =
        numeric::InferDomains(formula, Trust::kRangeAndSign, is_late_);
    if (!box || numeric::Refute(formula, Trust::kRangeAndSign, *box, work, is_late_))
      return {.answer = Answer::kUnsatisfiable};
    return AskZ3(WithFactsOfCalls(*box));
  }

  Reply SearchFromZ3() {
    const Reply reply = AskOfAnyLibm(/*work=*/0);
    if (reply.answer == Answer::kUnsatisfiable || reply.answer == Answer::kTimedOut)
      return {.answer = reply.answer};
    start_ = With(start_, reply.values);
    if (std::optional<Reply> found = Checked(start_)) return *std::move(found);
    if (std::optional<Reply> found = Search(kQuickSearch)) return *std::move(found);
    const bool is_hopeless =
        whole_.terms.formula().variables().empty() || query_.patience >= kLastPatience;
    return {.answer = is_hopeless ? Answer::kFailed : Answer::kTimedOut};
  }

  const Query& query_;
  const std::vector<Term> conditions_;
  Model start_;
  Terms& terms_;
  std::mt19937_64& random_;
  Stage& z3_;
  const std::function<bool()> is_late_;
  const Problem whole_;
};

class FloatSolver final : public Stage {
 public:
  FloatSolver(Terms* terms, uint64_t seed, const Watchdog* watchdog, std::unique_ptr<Stage> next)
      : terms_(terms), random_(seed), watchdog_(watchdog), next_(std::move(next)) {}

  Reply Solve(const Query& query, const Model& model) override {
    if (!query.HasFloat()) return next_->Solve(query, model);
    return Question(query, model, terms_, *watchdog_, random_, *next_).Solve();
  }

 private:
  Terms* terms_;
  std::mt19937_64 random_;
  const Watchdog* watchdog_;
  std::unique_ptr<Stage> next_;
};

}  // namespace

std::unique_ptr<Stage> NewFloatSolver(Terms* terms, uint64_t seed, const Watchdog* watchdog,
                                      std::unique_ptr<Stage> next) {
  return std::make_unique<FloatSolver>(terms, seed, watchdog, std::move(next));
}

}  // namespace seacoral::symex
