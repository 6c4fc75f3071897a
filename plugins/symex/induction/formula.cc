#include "induction/formula.h"

#include <algorithm>

namespace seacoral::symex::induction {

const Guard* Formula::Extend(const Guard* guard, Term condition) {
  if (condition->is_constant()) return condition->is_true() ? guard : nullptr;
  return &guards_.emplace_back(Guard{condition, guard, guard->size + 1});
}

const Guard* Formula::Join(const std::vector<const Guard*>& guards, std::vector<Term>* choices) {
  const Guard* common = guards.front();
  for (const Guard* guard : guards) {
    while (guard != common) {
      const Guard*& longer = guard->size > common->size ? guard : common;
      longer = longer->earlier;
    }
  }
  Term any = terms.Bool(false);
  for (const Guard* guard : guards) {
    Term own = terms.Bool(true);
    for (; guard != common; guard = guard->earlier) own = terms.And(guard->condition, own);
    choices->push_back(own);
    any = terms.Or(any, own);
  }
  return Extend(common, any);
}

Term Formula::NewVariable(unsigned width, uint32_t birth) {
  births_.push_back(birth);
  return terms.NewVariable(width);
}

uint32_t Formula::BirthOf(Term term) {
  uint32_t birth = 0;
  for (const Term variable : terms.VariablesOf(term))
    birth = std::max(birth, births_[variable->index]);
  return birth;
}

std::vector<Term> ConditionsOf(const Guard* guard) {
  std::vector<Term> conditions(guard->size);
  for (; guard->size > 0; guard = guard->earlier) conditions[guard->size - 1] = guard->condition;
  return conditions;
}

}  // namespace seacoral::symex::induction
