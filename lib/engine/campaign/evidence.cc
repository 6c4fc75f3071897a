#include "lib/engine/campaign/evidence.h"

#include <optional>
#include <string>
#include <vector>

#include "absl/time/clock.h"
#include "lib/support/status.h"

namespace seacoral {
namespace {

std::vector<pb::Finding> SuspectsOf(const Job& job, const Ledger& ledger) {
  std::vector<pb::Finding> suspects = ledger.ReportedFindings();
  std::erase_if(suspects, [](const pb::Finding& finding) { return !finding.is_suspect(); });
  for (pb::Finding& other : job.suspects ? job.suspects() : std::vector<pb::Finding>()) {
    const pb::Finding* own = ledger.FindingAt(FindingKey(other));
    if (own == nullptr || (own->grade() != pb::DEFECT && !own->is_suspect()))
      suspects.push_back(std::move(other));
  }
  return suspects;
}

}  // namespace

absl::Status LookForEvidence(const Job& job, absl::Duration time, const Ledger& ledger,
                             OfferChecker& checker) {
  const std::vector<pb::Finding> suspects = SuspectsOf(job, ledger);
  std::vector<std::string> tests;
  for (const Ledger::Entry& entry : ledger.tests()) {
    if (!IsUsers(entry.test)) tests.push_back(entry.test.inputs());
  }
  const absl::Time deadline = absl::Now() + time;
  for (size_t i = 0; i < suspects.size() && !job.Cancelled() && absl::Now() < deadline; ++i) {
    const absl::Time share = absl::Now() + (deadline - absl::Now()) / (suspects.size() - i);
    SC_ASSIGN_OR_RETURN(const std::optional<std::string> inputs,
                        job.replayer.Pursue(suspects[i], tests, share));
    if (!inputs.has_value()) continue;
    SC_RETURN_IF_ERROR(
        checker.Consider({.analyzer = "seacoral", .inputs = *inputs, .is_evidence = true}, deadline)
            .status());
  }
  return absl::OkStatus();
}

absl::Status Advise(const Job& job, absl::Duration time, Ledger& ledger) {
  std::vector<pb::Finding> findings = ledger.ReportedFindings();
  std::erase_if(findings, [](const pb::Finding& finding) {
    return finding.grade() != pb::PRECONDITION || finding.is_advised();
  });
  const absl::Time deadline = absl::Now() + time;
  for (size_t i = 0; i < findings.size() && !job.Cancelled() && absl::Now() < deadline; ++i) {
    // Most need far less than an even share, so each may take two.
    const absl::Time share = absl::Now() + (deadline - absl::Now()) * 2 / (findings.size() - i + 1);
    pb::Record record;
    SC_ASSIGN_OR_RETURN(*record.mutable_finding(), job.replayer.Advise(findings[i], share));
    record.mutable_finding()->set_is_advised(true);
    ledger.Apply(record);
  }
  return absl::OkStatus();
}

}  // namespace seacoral
