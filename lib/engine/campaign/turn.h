#ifndef SEACORAL_LIB_ENGINE_CAMPAIGN_TURN_H_
#define SEACORAL_LIB_ENGINE_CAMPAIGN_TURN_H_

#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/time/time.h"
#include "lib/engine/campaign/event_reporter.h"
#include "lib/engine/campaign/fault_queue.h"
#include "lib/engine/campaign/ledger.h"
#include "lib/engine/campaign/offer_checker.h"
#include "lib/engine/campaign/test_queue.h"
#include "lib/engine/worker/worker.h"
#include "seacoral/config.h"
#include "seacoral/report.h"

namespace seacoral {

// One analyzer's turn on a unit: its worker, what it has been told, and what it has said.
class Turn {
 public:
  // Starts the worker. A failure to do so is a turn that has failed.
  Turn(const Tool& tool, std::string version, const wire::Job& job, uint32_t memory_mb,
       const Ledger& ledger, TestQueue& tests, const EventReporter& events);

  // Acts on what the worker has said, for a few milliseconds. Once `last_call` has passed,
  // candidates are dropped. After the last one has been confirmed, reports how the turn ended.
  absl::Status Listen(OfferChecker& checker, FaultQueue& faults, absl::Time deadline);
  void set_last_call(absl::Time time) { last_call_ = std::min(last_call_, time); }

  // Tells the worker what the ledger has gained.
  void ShareNews();
  // Tells it whether another analyzer that makes tests is at work.
  void ShareCompany(bool has_company);

  const Tool& tool() const { return tool_; }
  absl::Time deadline() const { return deadline_ + building_; }
  absl::Duration building() const { return building_; }  // How long its builds took.
  bool is_building() const { return is_building_ && running(); }
  Worker* worker() const { return worker_.get(); }  // Null if it could not be started.
  bool running() const { return worker_ != nullptr && worker_->running(); }
  bool has_messages() const { return worker_ != nullptr && worker_->has_messages(); }
  std::optional<absl::Time> ready_since() const { return ready_since_; }

  // Whether the worker has ended and all its messages have been handled.
  bool over() const { return over_; }
  bool exhausted() const { return over_ && worker_ != nullptr && worker_->exhausted(); }
  bool timed_out() const { return timed_out_; }
  const AnalyzerRun& outcome() const { return outcome_; }

  // Why the analyzer says that the label is open; empty if it has not said. Label 0 has its reason
  // for all the rest.
  std::string Explanation(uint32_t label) const;

 private:
  uint64_t Revision() const { return ledger_.revision() + tests_.revision(); }
  wire::ToWorker CollectNews();
  absl::Status Handle(const wire::FromWorker& message, OfferChecker& checker);
  absl::Status HandleCandidate(const wire::FromWorker::Candidate& candidate, OfferChecker& checker,
                               FaultQueue& faults, absl::Time deadline);
  absl::Status HandleProof(const wire::FromWorker::Proof& proof, OfferChecker& checker);
  void Relay(Level level, const std::string& text);
  void Conclude();

  const Tool& tool_;
  const std::string version_;  // For its proofs.
  const Ledger& ledger_;
  TestQueue& tests_;
  const EventReporter& events_;
  absl::Time deadline_;
  absl::Duration building_;
  bool is_building_ = false;
  absl::Time last_call_ = absl::InfiniteFuture();
  std::unique_ptr<Worker> worker_;
  std::optional<absl::Time> ready_since_;
  std::map<uint32_t, std::string> explanations_;
  int loud_lines_ = 0;
  bool over_ = false;
  bool timed_out_ = false;
  AnalyzerRun outcome_;

  // What the worker has been told.
  uint64_t revision_ = 0;
  size_t tests_told_ = 0;
  bool has_company_ = true;
  std::vector<bool> decided_;  // By label.
  std::map<std::string, pb::Grade> grades_;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_ENGINE_CAMPAIGN_TURN_H_
