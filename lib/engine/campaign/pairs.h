#ifndef SEACORAL_LIB_ENGINE_CAMPAIGN_PAIRS_H_
#define SEACORAL_LIB_ENGINE_CAMPAIGN_PAIRS_H_

#include <cstdint>
#include <vector>

#include "absl/functional/function_ref.h"
#include "seacoral/campaign.pb.h"
#include "seacoral/verdict.h"

namespace seacoral {

// An objective is a label with pairings. Its `firsts` are evaluations that make a decision true and
// its `seconds` ones that make it false, and the predicate of each is its Evaluation::values.

// What is known of an objective, given what is known of its goals.
struct Standing {
  Verdict::Kind kind = Verdict::Kind::kUnknown;
  // Covered: the goals of its best pair. Unknown: a goal that is met and may yet be half of a pair,
  // or 0.
  uint32_t first = 0;
  uint32_t second = 0;
  bool is_fallback = false;
  // The goals that could give it a pair, or a better one. Those that would complete one come first.
  std::vector<uint32_t> wanted;
  std::vector<uint32_t> proved;  // Uncoverable: the goals whose proofs make it so.
};

using KindOfGoal = absl::FunctionRef<Verdict::Kind(uint32_t)>;

// Every goal that one of the label's pairings names. None unless it is an objective.
std::vector<uint32_t> PairedGoals(const pb::Label& label);

Standing Assess(const pb::Label& objective, KindOfGoal kind_of);

// Ways for a suite to keep what it has shown of one objective. Any one of them will do.
using Demand = std::vector<pb::Label::Pairing>;

// For a covered objective, the pairings that are met and as good as its best, with only the goals
// that are met. For an unknown one, each half that it has.
std::vector<Demand> DemandsOf(const pb::Label& objective, KindOfGoal kind_of);

// The demand that some test still meets this goal.
Demand DemandFor(uint32_t goal);

// The label under which users hear of this one, which is itself unless it is a goal.
uint32_t ShownAs(const pb::Unit& unit, uint32_t label);

}  // namespace seacoral

#endif  // SEACORAL_LIB_ENGINE_CAMPAIGN_PAIRS_H_
