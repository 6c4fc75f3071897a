#include "induction/induction.h"

#include <algorithm>

namespace seacoral::symex::induction {

Induction::Induction(std::unique_ptr<Formula> formula, uint64_t seed,
                     std::function<bool()> should_stop)
    : formula_(std::move(formula)),
      should_stop_(std::move(should_stop)),
      terms_(formula_->terms),
      solver_(&terms_, seed, {.floats = false}),
      conjecturer_(formula_.get()) {
  for (const Cut& cut : formula_->cuts) invariants_[cut.is_entered->index].cut = &cut;
}

std::vector<Induction::Invariant*> Induction::InvariantsBefore(const Guard* guard) {
  std::set<uint32_t> numbers;
  for (const Term condition : ConditionsOf(guard)) {
    for (const Term variable : terms_.VariablesOf(condition)) {
      if (invariants_.contains(variable->index)) numbers.insert(variable->index);
    }
  }
  std::vector<Invariant*> invariants;
  for (const uint32_t number : numbers) {
    Invariant* invariant = invariants.emplace_back(&invariants_.at(number));
    if (!invariant->conjectures) invariant->conjectures = conjecturer_.About(*invariant->cut);
  }
  return invariants;
}

Answer Induction::Ask(const Guard* guard, const std::vector<Invariant*>& assumed, Term goal) {
  if (should_stop_()) return Answer::kFailed;
  std::vector<Term> goals = ConditionsOf(guard);
  for (const Invariant* invariant : assumed) {
    for (const Conjecture& conjecture : invariant->conjectures.value())
      goals.push_back(terms_.Or(terms_.Not(invariant->cut->is_entered), conjecture.at_cut));
  }
  goals.push_back(goal);
  return solver_.Solve(Path(), goals, patience_, &model_);
}

bool Induction::Weaken(Invariant& invariant, size_t arrival) {
  std::vector<Conjecture>& conjectures = invariant.conjectures.value();
  const Guard* guard = invariant.cut->arrivals[arrival].guard;
  const std::vector<Invariant*> assumed = InvariantsBefore(guard);
  const size_t before = conjectures.size();
  while (!conjectures.empty()) {
    Term all = terms_.Bool(true);
    for (const Conjecture& one : conjectures) all = terms_.And(all, one.on_arrival[arrival]);
    const Answer answer = Ask(guard, assumed, terms_.Not(all));
    if (answer == Answer::kUnsatisfiable) break;
    const size_t dropped = std::erase_if(conjectures, [&](const Conjecture& one) {
      return answer == Answer::kSatisfiable ? !model_.Satisfies(one.on_arrival[arrival])
                                            : one.is_costly;
    });
    if (dropped == 0) conjectures.clear();
  }
  return conjectures.size() < before;
}

void Induction::MakeInductive(std::vector<Invariant*> invariants) {
  std::erase_if(invariants, [](const Invariant* one) { return one->is_inductive; });
  // Each arrival's check rests on the invariants before it, and is made again if one gets weaker.
  using Check = std::pair<size_t, size_t>;  // Of `invariants`, and of its cut's arrivals.
  std::set<Check> due;
  std::map<const Invariant*, std::vector<Check>> resting_on;
  for (size_t i = 0; i < invariants.size(); ++i) {
    const Cut& cut = *invariants[i]->cut;
    for (size_t arrival = 0; arrival < cut.arrivals.size(); ++arrival) {
      due.emplace(i, arrival);
      for (Invariant* earlier : InvariantsBefore(cut.arrivals[arrival].guard)) {
        resting_on[earlier].emplace_back(i, arrival);
        if (!earlier->is_inductive && std::ranges::count(invariants, earlier) == 0)
          invariants.push_back(earlier);
      }
    }
  }
  while (!due.empty()) {
    const Check check = *due.begin();
    Invariant& invariant = *invariants[check.first];
    if (Weaken(invariant, check.second))
      due.insert(resting_on[&invariant].begin(), resting_on[&invariant].end());
    due.erase(check);
  }
  for (Invariant* invariant : invariants) invariant->is_inductive = true;
}

void Induction::BeMorePatient() {
  patience_ *= 4;
  for (auto& [number, invariant] : invariants_) invariant = {.cut = invariant.cut};
}

bool Induction::IsDead(uint32_t label, bool with_invariants) {
  std::vector<const Guard*>& guards = formula_->labels[label];
  for (; !guards.empty(); guards.pop_back()) {
    std::vector<Invariant*> assumed;
    if (with_invariants) MakeInductive(assumed = InvariantsBefore(guards.back()));
    if (Ask(guards.back(), assumed, terms_.Bool(true)) != Answer::kUnsatisfiable) return false;
  }
  return true;
}

}  // namespace seacoral::symex::induction
