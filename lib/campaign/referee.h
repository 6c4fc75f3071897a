#ifndef SEACORAL_LIB_CAMPAIGN_REFEREE_H_
#define SEACORAL_LIB_CAMPAIGN_REFEREE_H_

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/time/clock.h"
#include "absl/time/time.h"
#include "lib/campaign/announcer.h"
#include "lib/campaign/archive.h"
#include "lib/campaign/judge.h"
#include "lib/campaign/ledger.h"

namespace seacoral {

// Decides what an analyzer's offer is worth, and enters that in the ledger. An error means that the
// judge or the archive cannot go on.
class Referee {
 public:
  struct Candidate {
    std::string analyzer;
    std::string inputs;
    bool shrunk = false;
  };

  // With an archive, each result is stored before anybody hears of it.
  Referee(Judge& judge, Ledger& ledger, Announcer& announcer, Archive* archive,
          absl::Time start = absl::Now());

  // Returns the finding that the candidate runs into, new or not; else null. Diagnosis is cut short
  // to suit `deadline`.
  absl::StatusOr<const pb::Finding*> Consider(const Candidate& candidate, absl::Time deadline);

  // The unit's own assumptions are added to the proof's.
  absl::Status AcceptProof(const pb::Proof& offered);

 private:
  // A kind and place as a quick run names it, which diagnosis may name differently.
  struct Place {
    std::string finding;  // The key that it was last diagnosed as.
    int diagnoses = 0;
  };

  absl::StatusOr<const pb::Finding*> Weigh(const Candidate& candidate, Trial trial,
                                           absl::Time deadline);
  absl::StatusOr<Trial> ConfirmAndCredit(const Candidate& candidate);
  absl::StatusOr<const pb::Finding*> Explain(const Candidate& candidate, const pb::Test& run,
                                             const pb::Finding& fault, absl::Time deadline);
  absl::StatusOr<const pb::Finding*> KeepWorst(pb::Finding finding);
  absl::Status NoteFailure(const Trial& trial, const pb::Finding* finding);
  void NoteAdvance(const pb::Record& cause, uint32_t were_unknown);
  absl::Status Enter(const pb::Record& record);

  Judge& judge_;
  Ledger& ledger_;
  Announcer& announcer_;
  Archive* archive_;
  absl::Time start_;
  std::map<std::string, Place> places_;
  std::map<uint32_t, int> label_diagnoses_;
  std::map<uint32_t, int> repairs_;  // By label: failing runs that met it while it was open.
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_CAMPAIGN_REFEREE_H_
