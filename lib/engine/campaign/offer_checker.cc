#include "lib/engine/campaign/offer_checker.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/time/clock.h"
#include "lib/support/status.h"

namespace seacoral {
namespace {

constexpr int kMaxDiagnosesPerPlace = 30;
// After this many, a fault at the same place is shrunk only if it already has a worse grade.
constexpr int kFullDiagnosesPerPlace = 4;
// A fault that does not reproduce counts as this many diagnoses, since the next one at the same
// place seldom reproduces either.
constexpr int kVainDiagnosis = 10;
constexpr int kMaxRepairsPerLabel = 3;
constexpr absl::Duration kShortestDiagnosis = absl::Milliseconds(100);
constexpr absl::Duration kLongestDiagnosis = absl::Seconds(1);
constexpr int kDiagnosesInTimeLeft = 16;
// Past this, known faults are not diagnosed again, since tests for labels would wait behind them.
constexpr absl::Duration kLeastForDiagnoses = absl::Milliseconds(400);
constexpr double kShareOfDiagnoses = 0.15;

// When a diagnosis must end. It is kept short because all analyzers' offers wait for it.
absl::Time Limit(absl::Time deadline) {
  const absl::Time now = absl::Now();
  return std::min(deadline, now + std::clamp((deadline - now) / kDiagnosesInTimeLeft,
                                             kShortestDiagnosis, kLongestDiagnosis));
}

bool CouldWorsen(const pb::Finding& finding) {
  return finding.grade() == pb::PRECONDITION || finding.incidental();
}

// Of two equals the old one stays, so that a rerun changes nothing.
bool Beats(const pb::Finding& candidate, const pb::Finding& known) {
  return std::tuple(candidate.is_trusted(), candidate.incidental(), candidate.grade()) <
         std::tuple(known.is_trusted(), known.incidental(), known.grade());
}

}  // namespace

OfferChecker::OfferChecker(Replayer& replayer, Ledger& ledger, EventReporter& events, Store* store,
                           absl::Time start)
    : replayer_(replayer), ledger_(ledger), events_(events), store_(store), start_(start) {
  if (!ledger.timeline().empty()) start_ -= absl::Seconds(ledger.timeline().back().seconds());
}

absl::StatusOr<const pb::Finding*> OfferChecker::Consider(const Candidate& candidate,
                                                          absl::Time deadline) {
  SC_ASSIGN_OR_RETURN(const Trial trial, replayer_.Try(candidate.inputs));
  return Consider(candidate, trial, deadline);
}

absl::Status OfferChecker::Answer(const TriedOffer& offer, absl::Time deadline) {
  SC_ASSIGN_OR_RETURN(const pb::Finding* finding,
                      offer.trial.is_cut_short ? Consider(offer.candidate, deadline)
                                               : Consider(offer.candidate, offer.trial, deadline));
  if (finding != nullptr) offer.on_finding(*finding);
  return absl::OkStatus();
}

absl::StatusOr<const pb::Finding*> OfferChecker::Consider(const Candidate& candidate,
                                                          const Trial& trial, absl::Time deadline) {
  const size_t tests = ledger_.tests().size();
  SC_ASSIGN_OR_RETURN(const pb::Finding* finding, Weigh(candidate, trial, deadline));
  std::vector<uint32_t> wanted;
  for (const uint32_t label : trial.test.labels()) {
    if (trial.ending == Trial::Ending::kFailed && ledger_.HasLabel(label) &&
        ledger_.IsOpen(label) && ++repairs_[label] <= kMaxRepairsPerLabel) {
      wanted.push_back(label);
    }
  }
  if ((ledger_.tests().size() == tests && wanted.empty()) || ledger_.IsPinned(candidate.inputs)) {
    return finding;
  }
  SC_ASSIGN_OR_RETURN(const std::vector<std::string> variations,
                      replayer_.Vary(candidate.inputs, wanted, Limit(deadline)));
  for (const std::string& inputs : variations) {
    SC_RETURN_IF_ERROR(Consider({candidate.analyzer, inputs}, deadline).status());
  }
  return finding;
}

absl::StatusOr<const pb::Finding*> OfferChecker::Weigh(const Candidate& candidate, Trial trial,
                                                       absl::Time deadline) {
  const bool confirming = trial.ending == Trial::Ending::kClean && ledger_.IsNew(trial.test);
  if (confirming) {
    SC_ASSIGN_OR_RETURN(trial, ConfirmAndCredit(candidate));
  }
  if (trial.ending != Trial::Ending::kFailed) return nullptr;

  const pb::Finding* finding = nullptr;
  if (trial.fault.has_value()) {
    SC_ASSIGN_OR_RETURN(finding, Explain(candidate, trial.test, *trial.fault, deadline));
  }
  if (trial.fault.has_value() && finding == nullptr) {
    // Earlier candidates left something behind in the quick run's process; this one may be sound.
    if (!confirming) SC_RETURN_IF_ERROR(ConfirmAndCredit(candidate).status());
    return nullptr;
  }
  SC_RETURN_IF_ERROR(NoteFailure(trial, finding));
  return finding;
}

absl::StatusOr<Trial> OfferChecker::ConfirmAndCredit(const Candidate& candidate) {
  SC_ASSIGN_OR_RETURN(Trial trial, replayer_.Confirm(candidate.inputs));
  if (trial.ending == Trial::Ending::kRejected) {
    events_.Log(Level::kDebug,
                "a test from " + candidate.analyzer + " was not confirmed: " + trial.detail);
  }
  if (trial.ending != Trial::Ending::kClean || !ledger_.IsNew(trial.test)) return trial;
  trial.test.set_analyzer(candidate.analyzer);
  pb::Record record;
  *(candidate.shrunk ? record.mutable_shrunk_test() : record.mutable_test()) = trial.test;
  SC_RETURN_IF_ERROR(Enter(record));
  return trial;
}

// Null if the fault does not reproduce.
absl::StatusOr<const pb::Finding*> OfferChecker::Explain(const Candidate& candidate,
                                                         const pb::Test& run,
                                                         const pb::Finding& fault,
                                                         absl::Time deadline) {
  const std::string key = FindingKey(fault);
  Place& place = places_[key];
  const pb::Finding* known = ledger_.FindingAt(key);
  if (known == nullptr) known = ledger_.FindingAt(place.finding);
  const std::vector<uint32_t> faulted = ledger_.NewlyFaulted(run, fault);
  // A label has a budget of its own, which attempts at a worse grade cannot use up.
  int& diagnoses = faulted.empty() ? place.diagnoses : label_diagnoses_[faulted.back()];
  const bool is_settled = known != nullptr && !CouldWorsen(*known) && faulted.empty();
  if (is_settled || (diagnoses >= kMaxDiagnosesPerPlace && !candidate.is_evidence)) return known;
  const absl::Time began = absl::Now();
  const bool is_retry =
      known != nullptr && faulted.empty() && !candidate.is_evidence && store_ != nullptr;
  if (is_retry && diagnosing_ > kLeastForDiagnoses + ((began - start_) * kShareOfDiagnoses))
    return known;
  const absl::Cleanup count_time = [&] { diagnosing_ += absl::Now() - began; };
  if (++diagnoses > kFullDiagnosesPerPlace && known != nullptr && faulted.empty()) {
    SC_ASSIGN_OR_RETURN(const std::optional<pb::Finding> rough,
                        replayer_.Diagnose(candidate.inputs, absl::InfinitePast()));
    if (rough.has_value() && !Beats(*rough, *known)) return known;
  }
  const absl::Time limit =
      ledger_.IsPinned(candidate.inputs) ? absl::InfinitePast() : Limit(deadline);
  SC_ASSIGN_OR_RETURN(std::optional<pb::Finding> found,
                      replayer_.Diagnose(candidate.inputs, limit));
  if (!found.has_value()) {
    events_.Log(Level::kDebug, FindingTitle(fault) + " did not reproduce");
    diagnoses += kVainDiagnosis - 1;
    return nullptr;
  }
  found->mutable_test()->set_analyzer(candidate.analyzer);
  // Whoever wrote these inputs wants to know, however unlikely they look.
  if (candidate.analyzer == kAuthor) found->set_incidental(found->is_trusted());
  place.finding = FindingKey(*found);
  if (!found->is_trusted() && !ledger_.NewlyFaulted(found->test(), *found).empty()) {
    pb::Record record;
    *record.mutable_failing_run() = *found;
    SC_RETURN_IF_ERROR(Enter(record));
  }
  return KeepWorst(*std::move(found));
}

absl::StatusOr<const pb::Finding*> OfferChecker::KeepWorst(pb::Finding finding) {
  const std::string key = FindingKey(finding);
  const pb::Finding* known = ledger_.FindingAt(key);
  if (known == nullptr || Beats(finding, *known)) {
    pb::Record record;
    *record.mutable_finding() = std::move(finding);
    SC_RETURN_IF_ERROR(Enter(record));
  }
  return ledger_.FindingAt(key);
}

absl::Status OfferChecker::NoteFailure(const Trial& trial, const pb::Finding* finding) {
  pb::Record record;
  pb::Record::Failure& failure = *record.mutable_failure();
  for (const uint32_t label : trial.test.labels()) {
    if (ledger_.FailureIsNews(label, finding)) failure.add_labels(label);
  }
  if (failure.labels().empty()) return absl::OkStatus();
  if (finding != nullptr) failure.set_finding(FindingKey(*finding));
  failure.set_detail(trial.detail);
  failure.set_inputs(trial.test.summary());
  return Enter(record);
}

absl::Status OfferChecker::AcceptProof(const pb::Proof& offered) {
  if (ledger_.HasProof(offered.label(), offered.analyzer())) return absl::OkStatus();
  pb::Record record;
  pb::Proof& proof = *record.mutable_proof() = offered;
  *proof.mutable_assumptions() = ledger_.unit().assumptions();
  for (const std::string& assumption : offered.assumptions()) {
    const auto& listed = proof.assumptions();
    if (std::count(listed.begin(), listed.end(), assumption) == 0)
      proof.add_assumptions(assumption);
  }
  return Enter(record);
}

// Adds newly decided labels to the timeline, unless there is no store: then old results are only
// being replayed.
void OfferChecker::NoteAdvance(const pb::Record& cause, const std::vector<uint32_t>& were_unknown) {
  pb::Record record;
  pb::Record::Advance& advance = *record.mutable_advance();
  for (const uint32_t label : were_unknown) {
    if (ledger_.KindOf(label) != Verdict::Kind::kUnknown) advance.add_decided(label);
  }
  if (store_ == nullptr || advance.decided().empty()) return;
  advance.set_seconds(absl::ToDoubleSeconds(absl::Now() - start_));
  advance.set_analyzer(cause.has_proof() ? cause.proof().analyzer() : TestOf(cause)->analyzer());
  advance.set_labels(advance.decided_size());
  ledger_.Apply(record);
}

absl::Status OfferChecker::Enter(const pb::Record& record) {
  if (store_ != nullptr) {
    SC_RETURN_IF_ERROR(store_->Append(ledger_.unit().entrypoint(), record));
  }
  std::vector<uint32_t> unknown;
  for (uint32_t label = 1; label <= ledger_.shown_count(); ++label) {
    if (ledger_.KindOf(label) == Verdict::Kind::kUnknown) unknown.push_back(label);
  }
  ledger_.Apply(record);
  NoteAdvance(record, unknown);
  if (record.has_test() || record.has_shrunk_test()) {
    events_.NewTest(ledger_.Shown(ledger_.tests().back().test));
  }
  events_.Update();
  return absl::OkStatus();
}

}  // namespace seacoral
