#include "lib/engine/campaign/ledger.h"

#include <algorithm>
#include <iterator>
#include <tuple>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "lib/engine/campaign/reasons.h"
#include "lib/support/text.h"

namespace seacoral {
namespace {

constexpr size_t kMaxDroppedTests = 1000;

// How well a finding explains a label; a failure that is no finding ranks lowest.
int Rank(const pb::Finding* finding) {
  if (finding == nullptr) return 0;
  return finding->incidental() ? 1 : 2;
}

}  // namespace

bool RunsOut(const pb::Finding& finding) {
  return finding.kind() == "timeout" || finding.kind() == "stack-overflow";
}

std::string FindingKey(const pb::Finding& finding) {
  const std::string function = finding.stack().empty() ? "" : finding.stack(0).function();
  return absl::StrCat(finding.kind(), " ",
                      RunsOut(finding) ? function : absl::StrCat(finding.line()), " ",
                      finding.file());
}

std::string FindingTitle(const pb::Finding& finding) {
  return absl::StrCat(finding.kind(), " at ", finding.file(), ":", finding.line());
}

Ledger::Ledger(const pb::Unit& unit, std::set<std::string> pinned, std::set<std::string> refuted)
    : unit_(unit),
      pinned_(std::move(pinned)),
      facts_(label_count() + 1),
      refuted_(std::move(refuted)) {
  for (uint32_t label = 1; label <= label_count(); ++label) {
    if (LabelAt(label).is_goal()) stepping_stones_.insert(label);
  }
  shown_count_ = label_count() - stepping_stones_.size();
  for (const pb::Label& label : unit.labels()) {
    for (const uint32_t goal : PairedGoals(label)) stepping_stones_.erase(goal);
  }
}

void Ledger::Apply(const pb::Record& record) {
  ++revision_;
  switch (record.what_case()) {
    case pb::Record::kTest:
      AddTest({record.test(), false});
      break;
    case pb::Record::kShrunkTest:
      AddTest({record.shrunk_test(), true});
      break;
    case pb::Record::kFinding:
      findings_[FindingKey(record.finding())] = record.finding();
      break;
    case pb::Record::kFailingRun:
      AddFailingRun(record.failing_run());
      break;
    case pb::Record::kProof:
      AddProof(record.proof());
      break;
    case pb::Record::kFailure:
      AddFailure(record.failure());
      break;
    case pb::Record::kReason:
      for (const uint32_t label : record.reason().labels()) {
        if (HasLabel(label)) facts_[label].reason = record.reason().text();
      }
      break;
    case pb::Record::kDroppedTest:
      dropped_tests_.push_back(record.dropped_test());
      break;
    case pb::Record::kAdvance:
      timeline_.push_back(record.advance());
      break;
    case pb::Record::kRefutation:
      refuted_.insert(record.refutation().analyzer());
      refutations_[record.refutation().analyzer()] = record.refutation().version();
      break;
    case pb::Record::kMutantProof:
      mutant_proofs_.push_back(record.mutant_proof());
      break;
    case pb::Record::kNoticed:
      noticed_ = record.noticed();
      break;
    case pb::Record::kSearch:
    case pb::Record::WHAT_NOT_SET:
      break;
  }
}

void Ledger::ReplaceTests(std::vector<Entry> tests) {
  ++revision_;
  tests_.clear();
  observations_.clear();
  for (Facts& facts : facts_) {
    facts.witnesses.clear();
    facts.is_reached = false;
  }
  for (Entry& entry : tests) AddTest(std::move(entry));
}

void Ledger::SetAside(uint32_t label, const std::string& reason) {
  ++revision_;
  facts_[label].is_set_aside = true;
  facts_[label].reason = reason;
  for (const uint32_t goal : PairedGoals(LabelAt(label))) facts_[goal].reason = reason;
}

void Ledger::AddTest(Entry entry) {
  entry.test.set_id(tests_.size() + 1);
  entry.is_pinned = !IsUsers(entry.test) && IsPinned(entry.test.inputs());
  entry.shrunk |= entry.is_pinned;
  auto& labels = *entry.test.mutable_labels();
  labels.erase(std::remove_if(labels.begin(), labels.end(),
                              [&](uint32_t label) { return NeedsFault(label); }),
               labels.end());
  tests_.push_back(entry);
  for (const uint32_t label : entry.test.labels()) {
    if (!HasLabel(label)) continue;
    facts_[label].witnesses.push_back(entry.test.id());
    facts_[label].is_reached |= !IsUsers(entry.test);
    CheckProofs(label);
  }
  observations_.insert(entry.test.observations().begin(), entry.test.observations().end());
}

void Ledger::CheckProofs(uint32_t label) {
  Facts& facts = facts_[label];
  if (!facts.is_refuted()) return;
  for (const pb::Proof& proof : facts.proofs) {
    refuted_.insert(proof.analyzer());
    refutations_[proof.analyzer()] = proof.version();
  }
  // The user's tests give up the label, so that the suite keeps the one that refutes the proof.
  std::erase_if(facts.witnesses, [&](uint32_t witness) {
    pb::Test& test = tests_[witness - 1].test;
    if (IsUsers(test)) test.mutable_labels()->erase(std::ranges::find(test.labels(), label));
    return IsUsers(test);
  });
}

void Ledger::AddProof(const pb::Proof& proof) {
  if (!HasLabel(proof.label()) || !LabelAt(proof.label()).pairings().empty()) return;
  // A proof of an unprovable label is about another program than the user's, so it is dropped: it
  // must not count, and a test that meets the label must not refute the analyzer. But that
  // program is the one that replay runs, so a search for a test would be in vain.
  if (!LabelAt(proof.label()).unprovable().empty()) {
    return SetAside(proof.label(), reasons::kDeadAsBuilt);
  }
  facts_[proof.label()].proofs.push_back(proof);
  CheckProofs(proof.label());
}

void Ledger::AddFailure(const pb::Record::Failure& failure) {
  pb::Record::Failure cause = failure;
  cause.clear_labels();
  for (const uint32_t label : failure.labels()) {
    if (HasLabel(label)) facts_[label].failure = cause;
  }
}

std::vector<pb::Record> Ledger::Records() const {
  std::vector<pb::Record> records;
  std::set<std::string> inputs;
  for (const Entry& entry : tests_) {
    pb::Record& record = records.emplace_back();
    *(entry.shrunk ? record.mutable_shrunk_test() : record.mutable_test()) = entry.test;
    if (!IsUsers(entry.test)) inputs.insert(entry.test.inputs());
  }
  for (const auto& [key, finding] : findings_) {
    *records.emplace_back().mutable_finding() = finding;
    inputs.insert(finding.test().inputs());
  }
  for (const pb::Finding& failing_run : failing_runs_) {
    *records.emplace_back().mutable_failing_run() = failing_run;
    inputs.insert(failing_run.test().inputs());
  }
  const size_t most = records.size() + kMaxDroppedTests;
  for (const pb::Test& dropped_test : dropped_tests_) {
    if (records.size() < most && inputs.insert(dropped_test.inputs()).second) {
      *records.emplace_back().mutable_dropped_test() = dropped_test;
    }
  }
  RecordLabels(records);
  for (const auto& [analyzer, version] : refutations_) {
    pb::Record::Refutation& refutation = *records.emplace_back().mutable_refutation();
    refutation.set_analyzer(analyzer);
    refutation.set_version(version);
  }
  for (const pb::Record::Advance& advance : timeline_) {
    *records.emplace_back().mutable_advance() = advance;
  }
  for (const pb::Record::MutantProof& proof : mutant_proofs_)
    *records.emplace_back().mutable_mutant_proof() = proof;
  if (!noticed_.key().empty()) *records.emplace_back().mutable_noticed() = noticed_;
  return records;
}

void Ledger::RecordLabels(std::vector<pb::Record>& records) const {
  std::map<std::string, pb::Record::Reason> by_text;
  for (uint32_t label = 1; label <= label_count(); ++label) {
    const Facts& facts = facts_[label];
    for (const pb::Proof& proof : facts.proofs) *records.emplace_back().mutable_proof() = proof;
    if (KindByFacts(label) != Verdict::Kind::kUnknown) continue;
    if (!facts.reason.empty()) by_text[facts.reason].add_labels(label);
    if (facts.failure.has_value()) {
      pb::Record::Failure& failure = *records.emplace_back().mutable_failure();
      failure = *facts.failure;
      failure.add_labels(label);
    }
  }
  for (auto& [text, reason] : by_text) {
    reason.set_text(text);
    *records.emplace_back().mutable_reason() = std::move(reason);
  }
}

bool Ledger::IsNew(const pb::Test& test) const {
  const auto uncovered = [&](uint32_t label) { return LacksTest(label); };
  const auto unseen = [&](const std::string& seen) { return !observations_.contains(seen); };
  const auto is_it = [&](const Entry& entry) { return entry.test.inputs() == test.inputs(); };
  return HasNoCleanCall() || (IsPinned(test.inputs()) && std::ranges::none_of(tests_, is_it)) ||
         std::any_of(test.labels().begin(), test.labels().end(), uncovered) ||
         std::any_of(test.observations().begin(), test.observations().end(), unseen);
}

pb::Test Ledger::Shown(pb::Test test) const {
  std::set<uint32_t> labels;
  for (const uint32_t label : test.labels()) {
    if (label <= shown_count_) labels.insert(label);
  }
  for (const auto& [objective, standing] : Derive().standings) {
    for (const Evaluation& half : PairOf(standing)) {
      if (half.test == test.id()) labels.insert(objective);
    }
  }
  test.mutable_labels()->Assign(labels.begin(), labels.end());
  return test;
}

Demands Ledger::SuiteDemands() const {
  std::vector<Demand> demands;
  for (uint32_t label = 1; label <= label_count(); ++label) {
    // Without the test that refutes it, a wrong proof would stand again.
    if (label > shown_count_ && facts_[label].is_refuted()) demands.push_back(DemandFor(label));
    if (StandingOf(label) == nullptr) continue;
    std::ranges::move(DemandsOf(LabelAt(label), [&](uint32_t goal) { return KindByFacts(goal); }),
                      std::back_inserter(demands));
  }
  return {shown_count_ + 1, std::move(demands)};
}

const pb::Finding* Ledger::FindingAt(const std::string& key) const {
  const auto found = findings_.find(key);
  return found != findings_.end() ? &found->second : nullptr;
}

std::vector<pb::Finding> Ledger::ReportedFindings() const {
  std::set<std::string> explaining;
  for (uint32_t label = 1; label <= shown_count_; ++label) {
    const Facts& facts = FactsThatExplain(label);
    if (facts.witnesses.empty() && facts.failure.has_value()) {
      explaining.insert(facts.failure->finding());
    }
  }
  for (const pb::Finding& failing_run : failing_runs_) explaining.insert(FindingKey(failing_run));
  std::vector<pb::Finding> reported;
  for (const auto& [key, finding] : findings_) {
    if (finding.is_trusted()) continue;
    if (!finding.incidental() || explaining.contains(key)) reported.push_back(finding);
  }
  std::ranges::sort(reported, {}, [](const pb::Finding& finding) {
    return std::tuple(finding.grade(), finding.file(), finding.line(), finding.kind());
  });
  return reported;
}

bool Ledger::FailureIsNews(uint32_t label, const pb::Finding* finding) const {
  if (!HasLabel(label) || NeedsFault(label) || facts_[label].is_covered()) return false;
  const std::optional<pb::Record::Failure>& known = facts_[label].failure;
  return !known.has_value() || Rank(finding) > Rank(FindingAt(known->finding()));
}

bool Ledger::HasProof(uint32_t label, const std::string& analyzer) const {
  return std::ranges::count(facts_[label].proofs, analyzer, &pb::Proof::analyzer) > 0;
}

std::vector<Contradiction> Ledger::Contradictions() const {
  std::vector<Contradiction> contradictions;
  std::set<std::pair<uint32_t, std::string>> listed;
  for (const Facts& facts : facts_) {
    if (!facts.is_refuted()) continue;
    for (const pb::Proof& proof : facts.proofs) {
      const uint32_t label = ShownAs(unit_, proof.label());
      if (!listed.emplace(label, proof.analyzer()).second) continue;
      contradictions.push_back({label, proof.analyzer(), WitnessesOf(proof.label()).front()});
    }
  }
  return contradictions;
}

const pb::Proof* Ledger::StandingProof(const Facts& facts) const {
  if (facts.failure.has_value()) return nullptr;
  for (const pb::Proof& proof : facts.proofs) {
    if (!refuted_.contains(proof.analyzer())) return &proof;
  }
  return nullptr;
}

Verdict::Kind Ledger::KindByFacts(uint32_t label) const {
  if (facts_[label].is_covered()) return Verdict::Kind::kCovered;
  return StandingProof(facts_[label]) != nullptr ? Verdict::Kind::kUncoverable
                                                 : Verdict::Kind::kUnknown;
}

const Ledger::Derived& Ledger::Derive() const {
  if (derived_.has_value() && derived_->revision == revision_) return *derived_;
  Derived& derived = derived_.emplace(Derived{.revision = revision_});
  std::vector<bool>& is_open = derived.is_open;
  is_open.resize(label_count() + 1);
  const auto kind_of = [&](uint32_t label) { return KindByFacts(label); };
  for (uint32_t label = 1; label <= shown_count_; ++label) {
    const bool is_wanted = !facts_[label].is_set_aside;
    if (LabelAt(label).pairings().empty()) {
      is_open[label] = is_wanted && kind_of(label) == Verdict::Kind::kUnknown;
      continue;
    }
    const Standing& standing = derived.standings[label] = Assess(LabelAt(label), kind_of);
    for (const uint32_t goal : standing.wanted) is_open[goal] = is_open[goal] || is_wanted;
  }
  if (std::ranges::find(is_open, true) == is_open.end()) return derived;
  for (const uint32_t goal : stepping_stones_) {
    is_open[goal] = kind_of(goal) == Verdict::Kind::kUnknown;
  }
  return derived;
}

const Standing* Ledger::StandingOf(uint32_t label) const {
  return LabelAt(label).pairings().empty() ? nullptr : &Derive().standings.at(label);
}

Verdict::Kind Ledger::KindOf(uint32_t label) const {
  const Standing* standing = StandingOf(label);
  return standing != nullptr ? standing->kind : KindByFacts(label);
}

uint32_t Ledger::CountOpen() const { return std::ranges::count(Derive().is_open, true); }

uint32_t Ledger::Count(Verdict::Kind kind) const {
  uint32_t count = 0;
  for (uint32_t label = 1; label <= shown_count_; ++label) count += KindOf(label) == kind ? 1 : 0;
  return count;
}

Verdict Ledger::VerdictOf(uint32_t label) const {
  Verdict verdict = {.kind = KindOf(label), .witnesses = WitnessesOf(label)};
  const Standing* standing = StandingOf(label);
  if (verdict.kind == Verdict::Kind::kUnknown) verdict.reason = WhyUnknown(label);
  if (verdict.kind == Verdict::Kind::kUncoverable) {
    CiteProofs(standing != nullptr ? standing->proved : std::vector{label}, verdict);
    if (standing != nullptr) verdict.reason = "no pair exists";
  }
  if (verdict.kind == Verdict::Kind::kCovered && standing != nullptr) {
    verdict.pair = PairOf(*standing);
    const std::set<uint32_t> tests = {verdict.pair.front().test, verdict.pair.back().test};
    verdict.witnesses.assign(tests.begin(), tests.end());
  }
  return verdict;
}

void Ledger::CiteProofs(const std::vector<uint32_t>& labels, Verdict& verdict) const {
  std::set<std::string> analyzers;
  for (const uint32_t label : labels) {
    const pb::Proof& proof = *StandingProof(facts_[label]);
    analyzers.insert(proof.analyzer());
    for (const std::string& assumption : proof.assumptions()) {
      if (std::ranges::count(verdict.assumptions, assumption) == 0) {
        verdict.assumptions.push_back(assumption);
      }
    }
  }
  verdict.analyzer = absl::StrJoin(analyzers, ", ");
}

std::vector<Evaluation> Ledger::PairOf(const Standing& standing) const {
  if (standing.kind != Verdict::Kind::kCovered) return {};
  const auto half = [&](uint32_t goal, bool outcome) {
    return Evaluation{facts_[goal].witnesses.front(), LabelAt(goal).predicate(), outcome};
  };
  return {half(standing.first, true), half(standing.second, false)};
}

// An unknown objective is explained by a goal that it lacks, if possible one with a failing run.
const Ledger::Facts& Ledger::FactsThatExplain(uint32_t label) const {
  const Standing* standing = StandingOf(label);
  if (standing == nullptr || standing->kind != Verdict::Kind::kUnknown) return facts_[label];
  const auto has_failure = [&](uint32_t goal) { return facts_[goal].failure.has_value(); };
  return facts_[*std::ranges::max_element(standing->wanted, {}, has_failure)];
}

std::string Ledger::WhyUnknown(uint32_t label) const {
  const Facts& facts = FactsThatExplain(label);
  std::string reason = facts.reason.empty() ? "no search has run to its end yet" : facts.reason;
  if (facts.failure.has_value()) {
    const pb::Finding* finding = FindingAt(facts.failure->finding());
    const std::string cause = finding != nullptr ? FindingTitle(*finding) : facts.failure->detail();
    reason = absl::StrCat(reasons::kOnlyFailingRuns, cause.empty() ? "" : ": ", cause);
    if (finding != nullptr && !facts.failure->inputs().empty() &&
        std::ranges::count(finding->test().labels(), &facts - facts_.data()) == 0) {
      // A line that is cut short may lack the very inputs that matter.
      const std::string& inputs = facts.failure->inputs();
      absl::StrAppend(&reason, "; ", reasons::kOtherInputs,
                      inputs.ends_with("...") ? "other inputs than the finding's test" : inputs);
    }
    if (facts.reason.ends_with(reasons::kNeedsFault)) absl::StrAppend(&reason, "; ", facts.reason);
  } else if (!LabelAt(label).unprovable().empty() &&
             (reason == reasons::kDeadAsBuilt || reason.starts_with(reasons::kNeeds))) {
    absl::StrAppend(&reason, "; ", reasons::kNoProofCounts, LabelAt(label).unprovable());
  } else if (!facts.proofs.empty()) {
    absl::StrAppend(&reason, "; the proof by ", Quoted(facts.proofs.front().analyzer()),
                    " was withdrawn, since a test refuted another of its proofs");
  }
  for (const std::string& limitation : unit_.limitations()) {
    absl::StrAppend(&reason, "; ", limitation);
  }
  return reason;
}

}  // namespace seacoral
