#ifndef SEACORAL_PLUGINS_SYMEX_INDUCTION_CONJECTURES_H_
#define SEACORAL_PLUGINS_SYMEX_INDUCTION_CONJECTURES_H_

#include <map>
#include <vector>

#include "induction/formula.h"

namespace seacoral::symex::induction {

// Something that may be true whenever a run passes a cut.
struct Conjecture {
  Term at_cut = nullptr;
  std::vector<Term> on_arrival;  // The same, said of the values of each arrival.
  bool is_costly = false;        // For the solver.
};

// Guesses intervals, congruences and orders, from what the code compares its variables with and
// adds to them. A wrong guess costs only time.
class Conjecturer {
 public:
  explicit Conjecturer(Formula* formula);

  std::vector<Conjecture> About(const Cut& cut);

 private:
  Term Leader(Term variable);

  Formula& formula_;
  // Variables of cuts that pass values to each other have one leader, and share their comparisons.
  std::map<Term, Term> leaders_;
  std::map<Term, std::vector<Comparison>> comparisons_;  // By leader, who is on the left.
};

}  // namespace seacoral::symex::induction

#endif  // SEACORAL_PLUGINS_SYMEX_INDUCTION_CONJECTURES_H_
