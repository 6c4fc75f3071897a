#include "lib/engine/campaign/event_reporter.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/time/clock.h"
#include "lib/support/text.h"

namespace seacoral {
namespace {

constexpr absl::Duration kTickInterval = absl::Milliseconds(100);

Finding::Grade ToGrade(pb::Grade grade) {
  if (grade == pb::PRECONDITION) return Finding::Grade::kPrecondition;
  return grade == pb::RESOURCE ? Finding::Grade::kResource : Finding::Grade::kDefect;
}

}  // namespace

Label ToLabel(const pb::Label& label) {
  return {.id = label.id(),
          .file = label.file(),
          .line = label.line(),
          .column = label.column(),
          .function = label.function(),
          .criterion = label.criterion(),
          .predicate = label.predicate()};
}

Test ToTest(const pb::Test& test) {
  return {.id = test.id(),
          .analyzer = test.analyzer(),
          .labels = {test.labels().begin(), test.labels().end()},
          .inputs = test.summary(),
          .file = test.file()};
}

Finding ToFinding(const pb::Finding& finding) {
  Finding result = {.kind = finding.kind(),
                    .grade = ToGrade(finding.grade()),
                    .file = finding.file(),
                    .line = finding.line(),
                    .explanation = finding.explanation(),
                    .remedy = finding.remedy(),
                    .test = finding.test().id(),
                    .evidence = finding.evidence(),
                    .conditions = {finding.conditions().begin(), finding.conditions().end()},
                    .trusted = {finding.trusted().begin(), finding.trusted().end()},
                    .cause = finding.cause()};
  for (const pb::Frame& frame : finding.stack()) {
    result.stack.push_back({frame.function(), frame.file(), frame.line()});
  }
  return result;
}

EventReporter::EventReporter(const Ledger& ledger, const Observer& observer)
    : ledger_(ledger), observer_(observer), started_(absl::Now()), next_tick_(started_) {
  for (uint32_t label = 1; label <= ledger.shown_count(); ++label) {
    kinds_.push_back(ledger.KindOf(label));
  }
  for (const pb::Finding& finding : ledger.ReportedFindings()) {
    grades_[FindingKey(finding)] = finding.grade();
  }
}

void EventReporter::Log(Level level, const std::string& text) const {
  if (observer_.on_log) observer_.on_log(level, text);
}

void EventReporter::NewTest(const pb::Test& test) const {
  Log(Level::kInfo, absl::StrCat(test.analyzer(), " found a test for labels {",
                                 absl::StrJoin(test.labels(), ", "),
                                 "}: ", IsUsers(test) ? test.file() : test.summary()));
  if (observer_.on_test) observer_.on_test(ToTest(test));
}

void EventReporter::Update() {
  UpdateFindings();
  UpdateContradictions();
  for (int i = 0; i < std::ssize(kinds_); ++i) {
    const Verdict::Kind kind = ledger_.KindOf(i + 1);
    if (std::exchange(kinds_[i], kind) != kind && observer_.on_verdict) {
      observer_.on_verdict(ToLabel(ledger_.unit().labels(i)), ledger_.VerdictOf(i + 1));
    }
  }
}

// An incidental finding is not reported yet: the next test may take away its reason to be reported.
void EventReporter::UpdateFindings() {
  for (const auto& [key, finding] : ledger_.findings()) {
    if (finding.incidental() || std::exchange(grades_[key], finding.grade()) == finding.grade()) {
      continue;
    }
    Log(Level::kInfo, absl::StrCat(finding.test().analyzer(), " found ", FindingTitle(finding),
                                   " (", pb::Grade_Name(finding.grade()), ")"));
    if (observer_.on_finding) observer_.on_finding(ToFinding(finding));
  }
}

// A contradiction from an earlier run is reported again, since its analyzer is still unsound.
void EventReporter::UpdateContradictions() {
  for (const Contradiction& found : ledger_.Contradictions()) {
    if (!contradictions_.emplace(found.label, found.analyzer).second) continue;
    const pb::Label& label = ledger_.unit().labels(static_cast<int>(found.label - 1));
    Log(Level::kWarning,
        absl::StrCat("CONTRADICTION: ", Quoted(found.analyzer), " called label ", found.label, " (",
                     label.file(), ":", label.line(), ") uncoverable, but a test covers it. The ",
                     "test wins, and this analyzer's other proofs are withdrawn."));
  }
}

void EventReporter::Tick(std::vector<std::string> running) {
  const absl::Time now = absl::Now();
  if (!observer_.on_progress || now < next_tick_) return;
  next_tick_ = now + kTickInterval;
  observer_.on_progress({.entrypoint = ledger_.unit().entrypoint(),
                         .labels = ledger_.shown_count(),
                         .covered = ledger_.Count(Verdict::Kind::kCovered),
                         .uncoverable = ledger_.Count(Verdict::Kind::kUncoverable),
                         .tests = static_cast<uint32_t>(ledger_.tests().size()),
                         .findings = static_cast<uint32_t>(grades_.size()),
                         .seconds = absl::ToDoubleSeconds(now - started_),
                         .running = std::move(running)});
}

}  // namespace seacoral
