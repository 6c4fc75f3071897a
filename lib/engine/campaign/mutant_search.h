#ifndef SEACORAL_LIB_ENGINE_CAMPAIGN_MUTANT_SEARCH_H_
#define SEACORAL_LIB_ENGINE_CAMPAIGN_MUTANT_SEARCH_H_

#include <cstdint>
#include <vector>

#include "absl/status/status.h"
#include "absl/time/time.h"
#include "lib/engine/campaign/event_reporter.h"
#include "lib/engine/campaign/job.h"
#include "lib/engine/campaign/ledger.h"

namespace seacoral {

// Records in the ledger which of the job's mutants its tests notice. For as long as `time` allows,
// it adds tests that notice more, and proofs that a mutant changes nothing. Then it drops the tests
// that add neither a label nor a mutant.
absl::Status TryMutants(const Job& job, absl::Duration time, Ledger& ledger, EventReporter& events);

// From best to worst.
enum class MutantFate : uint8_t { kNoticed, kEquivalent, kSurvived };

// What the ledger has recorded for its present tests, for each of the job's mutants in order.
std::vector<MutantFate> MutantFates(const Job& job, const Ledger& ledger);

}  // namespace seacoral

#endif  // SEACORAL_LIB_ENGINE_CAMPAIGN_MUTANT_SEARCH_H_
