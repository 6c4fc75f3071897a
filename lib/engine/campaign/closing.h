#ifndef SEACORAL_LIB_ENGINE_CAMPAIGN_CLOSING_H_
#define SEACORAL_LIB_ENGINE_CAMPAIGN_CLOSING_H_

#include <cstddef>
#include <cstdint>

#include "absl/time/time.h"
#include "lib/engine/campaign/job.h"
#include "lib/engine/campaign/ledger.h"

namespace seacoral {

// What a unit does after its search, in this order. It comes out of the same budget.
enum class ClosingStep : uint8_t { kEvidence, kShrinking, kAdvice, kMutants };

// The time that the unit's search and closing have together, builds and spare time aside.
absl::Duration BudgetOf(const Job& job);

// By how much a unit may overrun its budget, and so how much of its closing the search need not
// make room for.
absl::Duration GraceOf(const Job& job);

// The time to keep for closing, if the search ended now with faults left that take so long to
// diagnose.
absl::Duration TimeToClose(const Job& job, const Ledger& ledger, absl::Duration faults);

// The step's share of the time up to `end`, beside the steps that follow it.
absl::Duration TimeFor(ClosingStep step, const Job& job, const Ledger& ledger, absl::Time end);

}  // namespace seacoral

#endif  // SEACORAL_LIB_ENGINE_CAMPAIGN_CLOSING_H_
