#ifndef SEACORAL_PLUGINS_SYMEX_INDUCTION_FORMULA_H_
#define SEACORAL_PLUGINS_SYMEX_INDUCTION_FORMULA_H_

#include <cstdint>
#include <deque>
#include <map>
#include <vector>

#include "solver/term.h"

namespace seacoral::symex::induction {

// What must hold for a run to get somewhere, as a list that shares its earlier parts.
struct Guard {
  Term condition = nullptr;
  const Guard* earlier = nullptr;  // Null only in the guard that always holds.
  uint32_t size = 0;
};

// A place where the formula forgets values: the head of a loop, or the start of a function that is
// not inlined. An invariant says again what is true of them.
struct Cut {
  struct Arrival {
    const Guard* guard = nullptr;
    std::vector<Term> values;  // One for each variable.
  };

  Term is_entered = nullptr;  // A variable that each guard behind the cut has.
  bool is_loop = false;       // Then the first arrival is the one from outside.
  std::vector<Term> variables;
  std::vector<Arrival> arrivals;
};

struct Comparison {
  Op op = Op::kEq;
  Term left = nullptr;
  Term right = nullptr;
};

// All paths of a unit at once. Whenever a run meets a label, the values from the latest turn of
// each loop satisfy one of that label's guards.
class Formula {
 public:
  const Guard* always() const { return &always_; }
  // Null if the condition is plainly false.
  const Guard* Extend(const Guard* guard, Term condition);
  // The guard of a place that these lead to. `choices` gets what tells each from the others.
  const Guard* Join(const std::vector<const Guard*>& guards, std::vector<Term>* choices);

  // A variable's birth tells which loops it may change in: those whose cuts were made before.
  uint32_t now() const { return births_.size(); }
  Term NewVariable(unsigned width) { return NewVariable(width, now() + 1); }
  Term NewVariable(unsigned width, uint32_t birth);
  uint32_t BirthOf(Term term);
  bool IsFixedIn(const Cut& cut, Term term) {
    return term->is_constant() || (cut.is_loop && BirthOf(term) <= cut.is_entered->index);
  }

  Terms terms;
  std::deque<Cut> cuts;
  std::map<uint32_t, std::vector<const Guard*>> labels;
  std::vector<Comparison> comparisons;

 private:
  Guard always_;
  std::deque<Guard> guards_;
  std::vector<uint32_t> births_;  // By variable.
};

// Earliest first.
std::vector<Term> ConditionsOf(const Guard* guard);

}  // namespace seacoral::symex::induction

#endif  // SEACORAL_PLUGINS_SYMEX_INDUCTION_FORMULA_H_
