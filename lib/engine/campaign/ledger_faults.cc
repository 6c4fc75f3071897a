// The part of the ledger that is about labels which need a fault.

#include <set>
#include <utility>

#include "lib/engine/campaign/ledger.h"

namespace seacoral {

bool Ledger::IsFaultOf(uint32_t label, const pb::Finding& fault) const {
  return NeedsFault(label) && LabelAt(label).line() == fault.line() &&
         LabelAt(label).file() == fault.file() && !RunsOut(fault);
}

std::vector<uint32_t> Ledger::NewlyFaulted(const pb::Test& test, const pb::Finding& fault) const {
  std::vector<uint32_t> labels;
  for (const uint32_t label : test.labels()) {
    if (IsFaultOf(label, fault) && !facts_[label].has_faulted) labels.push_back(label);
  }
  return labels;
}

void Ledger::AddFailingRun(const pb::Finding& failing_run) {
  const std::vector<uint32_t> labels = NewlyFaulted(failing_run.test(), failing_run);
  if (labels.empty()) return;
  for (const uint32_t label : labels) {
    facts_[label].has_faulted = true;
    CheckProofs(label);
  }
  findings_.try_emplace(FindingKey(failing_run), failing_run);
  failing_runs_.push_back(failing_run);
}

std::vector<pb::Finding> Ledger::FailingTests() const {
  std::vector<pb::Finding> failing;
  std::set<uint32_t> covered;
  const auto add = [&](pb::Finding finding, bool only_if_new) {
    pb::Test& test = *finding.mutable_test();
    const size_t before = covered.size();
    for (const uint32_t label : std::exchange(*test.mutable_labels(), {})) {
      if (!IsFaultOf(label, finding) || !facts_[label].has_faulted) continue;
      test.add_labels(label);
      covered.insert(label);
    }
    test.set_id(tests_.size() + failing.size() + 1);
    if (!only_if_new || covered.size() > before) failing.push_back(std::move(finding));
  };
  for (pb::Finding& finding : ReportedFindings()) add(std::move(finding), false);
  for (const pb::Finding& failing_run : failing_runs_) add(failing_run, true);
  return failing;
}

std::vector<uint32_t> Ledger::WitnessesOf(uint32_t label) const {
  if (!facts_[label].has_faulted) return facts_[label].witnesses;
  auto& witnesses = Derive().failing_witnesses;
  if (!witnesses.empty()) return witnesses[label];
  for (const pb::Finding& finding : FailingTests()) {
    for (const uint32_t met : finding.test().labels())
      witnesses[met].push_back(finding.test().id());
  }
  return witnesses[label];
}

}  // namespace seacoral
