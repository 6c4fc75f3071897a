#include "lib/engine/campaign/turn.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "lib/support/status.h"
#include "lib/support/text.h"

namespace seacoral {
namespace {

constexpr int kMaxLoudLines = 100;
constexpr absl::Duration kLongestListen = absl::Milliseconds(3);

void AddFinding(const pb::Finding& finding, uint64_t tag, wire::ToWorker& message) {
  wire::ToWorker::Finding& added = *message.add_findings();
  added.set_kind(finding.kind());
  // An incidental defect is sent as a precondition, since a worse fault may yet be found there.
  added.set_grade(finding.incidental() && finding.grade() == pb::DEFECT ? pb::PRECONDITION
                                                                        : finding.grade());
  added.set_file(finding.file());
  added.set_line(finding.line());
  added.set_tag(tag);
}

}  // namespace

Turn::Turn(const Tool& tool, std::string version, const wire::Job& job, uint32_t memory_mb,
           const Ledger& ledger, TestQueue& tests, const EventReporter& events)
    : tool_(tool),
      version_(std::move(version)),
      ledger_(ledger),
      tests_(tests),
      events_(events),
      deadline_(absl::Now() + absl::Seconds(job.seconds())),
      outcome_{.analyzer = tool.name},
      decided_(ledger.label_count() + 1) {
  events_.Log(Level::kInfo, absl::StrCat("starting ", tool.name, " for up to ",
                                         absl::SixDigits(job.seconds()), " s"));
  wire::ToWorker first = CollectNews();
  *first.mutable_job() = job;
  if (tool.takes_seeds) {
    for (const std::string& seed : ledger.seeds()) first.add_seeds(seed);
    for (const pb::Test& dropped_test : ledger.dropped_tests())
      first.add_seeds(dropped_test.inputs());
  }
  absl::StatusOr<std::unique_ptr<Worker>> started = Worker::Run(tool.path, first, memory_mb);
  if (started.ok()) {
    worker_ = *std::move(started);
  } else {
    outcome_.failure = absl::StrCat("failed: ", started.status().message());
    outcome_.ending = AnalyzerRun::Ending::kFailed;
  }
}

wire::ToWorker Turn::CollectNews() {
  wire::ToWorker news;
  revision_ = Revision();
  for (; tests_told_ < ledger_.tests().size(); ++tests_told_) {
    const pb::Test& test = ledger_.tests()[tests_told_].test;
    const bool is_its_own = worker_ != nullptr && test.analyzer() == tool_.name;
    if (tool_.takes_seeds && !IsUsers(test) && !is_its_own) news.add_seeds(test.inputs());
  }
  const std::vector<bool> claimed = tests_.ClaimsAgainst(tool_.name);
  for (uint32_t label = 1; label <= ledger_.label_count(); ++label) {
    const bool decided = !ledger_.IsOpen(label) || claimed[label];
    if (decided == decided_[label]) continue;
    decided_[label] = decided;
    decided ? news.add_decided(label) : news.add_reopened(label);
  }
  for (const auto& [key, finding] : ledger_.findings()) {
    if (!finding.incidental() && std::exchange(grades_[key], finding.grade()) != finding.grade()) {
      AddFinding(finding, 0, news);
    }
  }
  return news;
}

void Turn::ShareNews() {
  if (!running() || revision_ == Revision()) return;
  const wire::ToWorker news = CollectNews();
  if (news.ByteSizeLong() > 0) worker_->Send(news);
}

void Turn::ShareCompany(bool has_company) {
  if (!running() || std::exchange(has_company_, has_company) == has_company) return;
  wire::ToWorker news;
  news.set_has_company(has_company);
  worker_->Send(news);
}

absl::Status Turn::Listen(OfferChecker& checker, FaultQueue& faults, absl::Time deadline) {
  for (const absl::Time end = absl::Now() + kLongestListen; has_messages();) {
    const wire::FromWorker message = worker_->Take();
    SC_RETURN_IF_ERROR(Handle(message, checker));
    if (!message.has_candidate() || absl::Now() > last_call_) continue;
    SC_RETURN_IF_ERROR(HandleCandidate(message.candidate(), checker, faults, deadline));
    if (absl::Now() > end) break;
  }
  if (absl::Now() > last_call_) tests_.DropThoseOf(tool_.name);
  if (!over_ && !running() && !has_messages() && !tests_.HasAnyOf(tool_.name)) Conclude();
  return absl::OkStatus();
}

absl::Status Turn::Handle(const wire::FromWorker& message, OfferChecker& checker) {
  if (message.has_building() || message.has_built()) {
    is_building_ = message.has_building();
    building_ += absl::Seconds(message.built());
    return absl::OkStatus();
  }
  // An analyzer that offers something is searching, whether or not it has said so.
  if (!message.has_log() && !ready_since_.has_value()) ready_since_ = absl::Now();
  if (message.has_proof()) return HandleProof(message.proof(), checker);
  if (message.has_log()) Relay(static_cast<Level>(message.log().level()), message.log().text());
  if (message.has_explanation() && message.explanation().label() <= ledger_.label_count()) {
    explanations_[message.explanation().label()] = message.explanation().reason();
  }
  return absl::OkStatus();
}

absl::Status Turn::HandleCandidate(const wire::FromWorker::Candidate& candidate,
                                   OfferChecker& checker, FaultQueue& faults, absl::Time deadline) {
  const auto answer = [this, tag = candidate.tag()](const pb::Finding& finding) {
    wire::ToWorker message;
    AddFinding(finding, tag, message);
    if (tag != 0) worker_->Send(message);
  };
  TriedOffer offer = {.candidate = {tool_.name, candidate.inputs()}, .on_finding = answer};
  SC_ASSIGN_OR_RETURN(offer.trial, checker.Try(offer.candidate));
  if (offer.trial.ending == Trial::Ending::kFailed) return faults.Add(std::move(offer), deadline);
  if (offer.trial.ending == Trial::Ending::kClean && ledger_.IsNew(offer.trial.test))
    tests_.Add(std::move(offer));
  return absl::OkStatus();
}

absl::Status Turn::HandleProof(const wire::FromWorker::Proof& proof, OfferChecker& checker) {
  if (tool_.proves && ledger_.HasLabel(proof.label())) {
    pb::Proof offered;
    offered.set_label(proof.label());
    offered.set_analyzer(tool_.name);
    offered.set_version(version_);
    *offered.mutable_assumptions() = proof.assumptions();
    return checker.AcceptProof(offered);
  }
  Relay(Level::kWarning,
        absl::StrCat("its proof of label ", proof.label(), " is ignored: ",
                     tool_.proves ? "there is no such label" : "it does not declare SC_PROVES"));
  return absl::OkStatus();
}

// Past a point, what an analyzer has to say goes to the log file only.
void Turn::Relay(Level level, const std::string& text) {
  if (level < Level::kInfo && ++loud_lines_ > kMaxLoudLines) level = Level::kDebug;
  events_.Log(level, absl::StrCat(tool_.name, ": ", text));
}

void Turn::Conclude() {
  over_ = true;
  timed_out_ = absl::Now() >= deadline();
  if (worker_ != nullptr) {
    outcome_.seconds = absl::ToDoubleSeconds(worker_->age());
    outcome_.failure = worker_->failure();
    outcome_.ending = worker_->ending();
    if (!worker_->last_output().empty()) Relay(Level::kDebug, worker_->last_output());
  }
  if (outcome_.failure.empty()) {
    events_.Log(Level::kInfo,
                absl::StrCat(tool_.name, exhausted() ? " exhausted the unit" : " ended", " after ",
                             absl::SixDigits(outcome_.seconds), " s"));
  } else {
    events_.Log(Level::kWarning,
                absl::StrCat("the analyzer ", Quoted(tool_.name), " ", outcome_.failure));
  }
}

std::string Turn::Explanation(uint32_t label) const {
  const auto found = explanations_.find(label);
  return found != explanations_.end() ? found->second : "";
}

}  // namespace seacoral
