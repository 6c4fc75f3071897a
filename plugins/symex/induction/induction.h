#ifndef SEACORAL_PLUGINS_SYMEX_INDUCTION_INDUCTION_H_
#define SEACORAL_PLUGINS_SYMEX_INDUCTION_INDUCTION_H_

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "induction/conjectures.h"
#include "induction/formula.h"
#include "solver/solver.h"

namespace seacoral::symex::induction {

// Proves labels dead for any number of turns of each loop. Of the conjectures about the cuts, it
// drops those that an arrival can break while all the rest hold, until none can be broken. That is
// Houdini (Flanagan and Leino, 2001).
class Induction {
 public:
  // It gives up once `should_stop` says so.
  Induction(std::unique_ptr<Formula> formula, uint64_t seed, std::function<bool()> should_stop);

  // For a label that the formula was made for. Invariants prove more, and take longer.
  bool IsDead(uint32_t label, bool with_invariants);

  // Gives each question longer, and takes back the conjectures, since a time-out drops some.
  void BeMorePatient();

  absl::Duration patience() const { return patience_; }
  const SolverCounts& counts() const { return solver_.counts(); }

 private:
  struct Invariant {
    const Cut* cut = nullptr;
    std::optional<std::vector<Conjecture>> conjectures;  // Made when they are first needed.
    bool is_inductive = false;
  };

  // Of the cuts that a run has passed if the guard holds.
  std::vector<Invariant*> InvariantsBefore(const Guard* guard);
  Answer Ask(const Guard* guard, const std::vector<Invariant*>& assumed, Term goal);
  // Returns whether it dropped any conjecture.
  bool Weaken(Invariant& invariant, size_t arrival);
  void MakeInductive(std::vector<Invariant*> invariants);

  const std::unique_ptr<Formula> formula_;
  const std::function<bool()> should_stop_;
  Terms& terms_;
  Solver solver_;
  absl::Duration patience_ = absl::Milliseconds(150);
  Model model_;
  Conjecturer conjecturer_;
  std::map<uint32_t, Invariant> invariants_;  // By the number of the cut's is_entered.
};

}  // namespace seacoral::symex::induction

#endif  // SEACORAL_PLUGINS_SYMEX_INDUCTION_INDUCTION_H_
