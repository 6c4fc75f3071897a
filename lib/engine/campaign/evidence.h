#ifndef SEACORAL_LIB_ENGINE_CAMPAIGN_EVIDENCE_H_
#define SEACORAL_LIB_ENGINE_CAMPAIGN_EVIDENCE_H_

#include "absl/status/status.h"
#include "absl/time/time.h"
#include "lib/engine/campaign/job.h"
#include "lib/engine/campaign/ledger.h"
#include "lib/engine/campaign/offer_checker.h"

namespace seacoral {

// Looks for tests that show the unit's preconditions, and those of its callees, to be defects.
absl::Status LookForEvidence(const Job& job, absl::Duration time, const Ledger& ledger,
                             OfferChecker& checker);

// Completes the remedy of each precondition that is to be reported, as far as the time allows.
absl::Status Advise(const Job& job, absl::Duration time, Ledger& ledger);

}  // namespace seacoral

#endif  // SEACORAL_LIB_ENGINE_CAMPAIGN_EVIDENCE_H_
