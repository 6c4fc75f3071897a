#ifndef SEACORAL_LIB_ENGINE_CAMPAIGN_OFFER_CHECKER_H_
#define SEACORAL_LIB_ENGINE_CAMPAIGN_OFFER_CHECKER_H_

#include <cstdint>
#include <functional>
#include <map>
#include <string>

#include "absl/status/statusor.h"
#include "absl/time/clock.h"
#include "absl/time/time.h"
#include "lib/engine/campaign/event_reporter.h"
#include "lib/engine/campaign/ledger.h"
#include "lib/engine/language/replayer.h"
#include "lib/engine/store/store.h"

namespace seacoral {

struct TriedOffer;

// Replays the candidates that analyzers offer, and enters what they show, and any proofs, in the
// ledger. An error means that the replayer or the store cannot go on.
class OfferChecker {
 public:
  struct Candidate {
    std::string analyzer;
    std::string inputs;
    bool shrunk = false;
    bool is_evidence = false;  // It is diagnosed however many others have been at its place.
  };

  // If a store is given, each result is saved before the observer is told of it.
  OfferChecker(Replayer& replayer, Ledger& ledger, EventReporter& events, Store* store,
               absl::Time start = absl::Now());

  // Returns the finding that the candidate runs into, new or not; else null. Diagnosis is cut short
  // to suit `deadline`.
  absl::StatusOr<const pb::Finding*> Consider(const Candidate& candidate, absl::Time deadline);
  // The same in two steps, of which the first is quick.
  absl::StatusOr<Trial> Try(const Candidate& candidate) {
    return replayer_.TryBriefly(candidate.inputs);
  }
  absl::Status Answer(const TriedOffer& offer, absl::Time deadline);

  // The unit's own assumptions are added to the proof's.
  absl::Status AcceptProof(const pb::Proof& offered);

 private:
  // A kind and place as a quick run names it, which diagnosis may name differently.
  struct Place {
    std::string finding;  // The key that it was last diagnosed as.
    int diagnoses = 0;
  };

  absl::StatusOr<const pb::Finding*> Consider(const Candidate& candidate, const Trial& trial,
                                              absl::Time deadline);
  absl::StatusOr<const pb::Finding*> Weigh(const Candidate& candidate, Trial trial,
                                           absl::Time deadline);
  absl::StatusOr<Trial> ConfirmAndCredit(const Candidate& candidate);
  absl::StatusOr<const pb::Finding*> Explain(const Candidate& candidate, const pb::Test& run,
                                             const pb::Finding& fault, absl::Time deadline);
  absl::StatusOr<const pb::Finding*> KeepWorst(pb::Finding finding);
  absl::Status NoteFailure(const Trial& trial, const pb::Finding* finding);
  void NoteAdvance(const pb::Record& cause, const std::vector<uint32_t>& were_unknown);
  absl::Status Enter(const pb::Record& record);

  Replayer& replayer_;
  Ledger& ledger_;
  EventReporter& events_;
  Store* store_;
  absl::Time start_;
  absl::Duration diagnosing_;
  std::map<std::string, Place> places_;
  std::map<uint32_t, int> label_diagnoses_;
  std::map<uint32_t, int> repairs_;  // By label: failing runs that met it while it was open.
};

// A candidate that has had its quick run.
struct TriedOffer {
  OfferChecker::Candidate candidate;
  Trial trial;
  std::function<void(const pb::Finding&)> on_finding;  // For the one that it runs into.
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_ENGINE_CAMPAIGN_OFFER_CHECKER_H_
