#ifndef SEACORAL_PLUGINS_SYMEX_ENGINE_RUN_H_
#define SEACORAL_PLUGINS_SYMEX_ENGINE_RUN_H_

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "code/flow.h"
#include "engine/inputs.h"
#include "engine/ledger.h"
#include "seacoral/model/unit_code.h"
#include "solver/solver.h"

namespace seacoral::symex {

// What all states of one unit have in common.
struct World {
  World(const UnitCode& unit, const Code& code, uint32_t labels, Client* client, uint64_t seed);

  const UnitCode& unit;
  const Code& code;
  Terms terms;
  Solver solver;
  Variables variables;
  Inputs inputs;
  Reach reach;
  const Flow flow;
  Ledger ledger;
  std::array<uint64_t, SC_BOUND_COUNT> bounds = {};
  std::vector<Value> constants;
  std::vector<uint8_t> forks;  // By instruction, up to the count at which merging starts.
  bool merges = true;
  bool ignores_faults = false;  // A run may go on past some fault that we would stop at.
  bool is_exact = true;         // Nothing that is not modelled has been met.
  uint64_t steps = 0;
  uint64_t merged = 0;
};

// Asks whether the state's pending conditions can hold, and if so makes them part of its path.
Answer Settle(World* world, State* state);

// One state, while it is being executed, and the ways in which it can split.
//
// The state always takes the side that its model satisfies, which needs no solver. The other side
// is spawned unasked, to repeat the present instruction if it is ever picked; so an instruction
// must do all its splitting before it changes anything. A call that yields false or nothing has
// taken the state away, and the instruction must return at once.
class Run {
 public:
  Run(World* world, State* state, std::vector<State>* spawned)
      : world(*world), terms(world->terms), state(*state), spawned_(*spawned) {}

  bool is_over() const { return is_over_; }
  const Frame& frame() const { return *state.frames.back(); }
  const Instruction& instruction() const { return world.code.instructions[frame().pc]; }
  uint32_t pointer_size() const { return world.unit.model.target.pointer_size; }
  Term Number(uint64_t value) { return terms.Constant(value, 64); }

  bool Decide(Term condition);
  // Takes one value now and leaves the others for later.
  uint64_t Enumerate(Term term);
  // Goes on only where the condition holds.
  bool Assume(Term condition);
  // The same, and where it does not the path ends as given.
  bool Require(Term condition, const Ending& otherwise);
  // The same, and where it does not the path waits for the bound to grow.
  bool KeepWithin(Term condition, sc_bound_name bound, uint64_t needs);
  uint64_t BoundNow(sc_bound_name bound) const;

  Ending Fault();
  // `what` is not modelled.
  Ending Cut(const std::string& what, const std::string& remedy = "");
  bool IsInModel() { return Site() != frame().pc; }     // Or in other code that is not the user's.
  std::string Obstacle(const std::string& what) const;  // The start of a reason.
  // For a reason that is complete as it stands.
  Ending CutFor(const std::string* reason);
  void End(const Ending& ending);
  // Notes that the path ends so where the condition holds, yet goes on with it either way.
  void MayEnd(Term condition, const Ending& ending);
  // Goes on with a guess at `what`, and so gives up proving any label that this path may meet.
  void Doubt(const std::string& what, const std::string& remedy = "");

  // A copy that exists where the condition holds. It is spawned, and lasts until the next is.
  State& Spawn(Term condition);
  void Spawn(State other) { spawned_.push_back(std::move(other)); }
  void Constrain(Term condition);
  void Suspend();
  void Drop() { is_over_ = true; }
  // Carries on with another state, after Suspend.
  void Resume(State other) {
    state = std::move(other);
    is_over_ = false;
  }

  // A value from the surroundings: any at all, or `usual` as far as a test can make it.
  Term AnyValue(unsigned width);
  Term Unlike(Term usual, const std::string& need);
  std::string Where() const;
  const LabelSet* Ahead();

  World& world;
  Terms& terms;
  State& state;

 private:
  Pc Site() const;

  std::vector<State>& spawned_;
  bool is_over_ = false;
};

// Drops the labels that the state has met only under a condition that cannot hold. Left there, they
// would hold up their proofs for as long as the state lives.
void Sift(World* world, State* state);

}  // namespace seacoral::symex

#endif  // SEACORAL_PLUGINS_SYMEX_ENGINE_RUN_H_
