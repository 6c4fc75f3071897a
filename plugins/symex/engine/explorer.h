#ifndef SEACORAL_PLUGINS_SYMEX_ENGINE_EXPLORER_H_
#define SEACORAL_PLUGINS_SYMEX_ENGINE_EXPLORER_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/time/time.h"
#include "engine/client.h"
#include "engine/dead_labels.h"
#include "engine/frontier.h"
#include "engine/run.h"
#include "seacoral/model/unit_code.h"

namespace seacoral::symex {

// The search: follows paths, and turns their ends into tests, findings and proofs.
class Explorer {
 public:
  struct Options {
    uint64_t seed = 0;
    uint64_t max_queries = 0;  // 0: no limit.
    uint64_t max_memory_mb = 1024;
    bool merge = true;
  };

  // The unit, the code and the client must outlive it.
  Explorer(const UnitCode& unit, const Code& code, uint32_t labels, Client* client,
           const Options& options);

  // Returns whether it has followed every path within the bounds, and exactly.
  bool Explore() { return Explore(UINT64_MAX).value_or(false); }
  // The same for so many turns. Nothing if there is more to do, for which it can be called again.
  std::optional<bool> Explore(uint64_t turns);

  // From any thread: ends the solver's present question. The client should then say to stop.
  void Interrupt() { world_.solver.Interrupt(); }

  const World& world() const { return world_; }
  SolverCounts induction_counts() const { return dead_labels_.counts(); }

 private:
  // A model that a test can have, or else why there is none.
  struct Witness {
    std::optional<Model> model;
    const std::string* obstacle = nullptr;
  };

  bool IsOverBudget();
  bool IsInductionDue() const;
  void TakeNews(absl::Duration patience);
  void Refresh();
  bool Grow(bool for_labels);
  bool FindMoreWork();
  void Take(State state);
  void Postpone(State state, Answer answer);
  void Conclude(const State& state);
  void ConcludeLabel(const State& state, const Met& met);
  std::vector<Term> LikelyShapes(const State& state, bool keeps_small);
  // A fault that needs an unlikely shape is no news, but a label may need one.
  Witness FindWitness(const State& state, Term hint, bool may_depart);
  void Offer(const State& state, const Model& model, bool covers);
  bool KeepToMemory();

  Client& client_;
  const Options options_;
  World world_;
  Frontier frontier_;
  DeadLabels dead_labels_;
  std::vector<bool> shown_failing_;  // By label.
  absl::Time last_offer_;
  uint64_t turns_ = 0;
  uint64_t last_progress_ = 0;  // In turns.
  uint64_t growths_ = 0;
};

}  // namespace seacoral::symex

#endif  // SEACORAL_PLUGINS_SYMEX_ENGINE_EXPLORER_H_
