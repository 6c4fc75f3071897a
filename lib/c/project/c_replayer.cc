#include <algorithm>
#include <cstring>
#include <map>

#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "lib/c/grade/distinguish.h"
#include "lib/c/grade/finding.h"
#include "lib/c/grade/invent.h"
#include "lib/c/grade/mend.h"
#include "lib/c/grade/pursuit.h"
#include "lib/c/grade/remedy.h"
#include "lib/c/grade/shrink.h"
#include "lib/c/grade/vary.h"
#include "lib/c/project/c_project.h"
#include "lib/c/replay/agreement.h"
#include "lib/c/replay/contract_checker.h"
#include "lib/c/replay/runner.h"
#include "lib/c/seeds/calls.h"
#include "lib/c/seeds/texts.h"
#include "lib/support/status.h"
#include "seacoral/c_unit.pb.h"
#include "seacoral/model/flat.h"
#include "seacoral/model/input_model.h"
#include "seacoral/model/test_notation.h"
#include "seacoral/model/wire.h"

namespace seacoral {
namespace {

constexpr int kMostPlainRepairs = 12;
constexpr int64_t kStepsOfBriefRun = 250'000;

std::string PlaceOf(const pb::Finding& fault) {
  return absl::StrCat(fault.kind(), " ", fault.line(), " ", fault.file());
}

class CReplayer : public Replayer {
 public:
  CReplayer(const CUnit& unit, std::filesystem::path cache, std::filesystem::path scratch, int stop)
      : unit_(unit),
        model_(unit.code.model),
        cache_(std::move(cache)),
        scratch_(std::move(scratch)),
        stop_(stop) {}

  absl::Status Prepare() override {
    if (runner_ == nullptr) {
      SC_ASSIGN_OR_RETURN(runner_, Runner::Build(unit_, cache_, scratch_, stop_));
    }
    if (unit_.contracts.has_value() && checker_ == nullptr) {
      SC_ASSIGN_OR_RETURN(
          checker_, ContractChecker::Build(unit_.code, *unit_.contracts, cache_, scratch_, stop_));
      runner_->set_checker(checker_.get());
      variations_.emplace(runner_.get(), *unit_.contracts);
    }
    return runner_->status();
  }

  absl::StatusOr<Trial> Try(const std::string& inputs) override { return TryIn({}, inputs); }

  absl::StatusOr<Trial> TryBriefly(const std::string& inputs) override {
    const Execution brief = {.steps = kStepsOfBriefRun};
    return TryIn({.like = &brief}, inputs);
  }

  absl::StatusOr<Trial> Confirm(const std::string& inputs) override {
    SC_RETURN_IF_ERROR(Prepare());
    const absl::StatusOr<Instance> instance = Read(inputs);
    if (!instance.ok()) return Trial{.detail = std::string(instance.status().message())};
    Execution run = Run(*instance, {.fresh = true, .observe = true});
    if (!run.is_clean()) return ToTrial(*instance, run);
    const std::optional<Sightings> seen = Repeat(*instance, &run);
    if (!seen.has_value()) {
      SC_RETURN_IF_ERROR(runner_->status());
      return Trial{.detail = "it does not end cleanly on every run"};
    }
    SC_ASSIGN_OR_RETURN(Trial trial, ToTrial(*instance, run));
    trial.test.set_outcome(Serialize(Agreement(unit_, *instance, *seen)));
    trial.test.set_summary(Summarize(model_, *instance));
    return trial;
  }

  absl::StatusOr<pb::Test> Restate(const pb::Test& stored) override {
    SC_RETURN_IF_ERROR(Prepare());
    SC_ASSIGN_OR_RETURN(const Instance instance, Read(stored.inputs()));
    Execution run = Run(instance, {.fresh = true, .observe = true});
    const std::optional<Sightings> seen = run.is_clean() ? Repeat(instance, &run) : std::nullopt;
    SC_RETURN_IF_ERROR(runner_->status());
    pb::Test restated = stored;
    const absl::StatusOr<Outcome> outcome = ParseOutcome(stored.outcome());
    if (seen.has_value() && outcome.ok()) {
      restated.set_outcome(Serialize(Restated(unit_, instance, *seen, *outcome)));
    }
    return restated;
  }

  absl::StatusOr<std::optional<pb::Finding>> Diagnose(const std::string& inputs,
                                                      absl::Time deadline) override {
    SC_RETURN_IF_ERROR(Prepare());
    absl::StatusOr<Instance> instance = Read(inputs);
    if (!instance.ok()) return std::nullopt;
    const Execution first = Run(*instance, {.fresh = true});
    if (!IsReported(first)) return Nothing();
    const std::optional<Diagnosis> diagnosis =
        Minimize(*runner_, unit_, *std::move(instance), first, deadline);
    if (!diagnosis.has_value()) return Nothing();
    const auto& [grading, failure] = *diagnosis;
    if (grading.grade == pb::PRECONDITION && grading.is_sure)
      preconditions_.emplace(PlaceOf(failure.fault), grading);
    SC_ASSIGN_OR_RETURN(Trial trial, ToTrial(grading.instance, failure));
    pb::Finding finding = FindingOf(unit_, *diagnosis);
    *finding.mutable_test() = std::move(trial.test);
    finding.mutable_test()->set_summary(Summarize(model_, grading.instance));
    if (FindGlobal(model_, Global::kRegisters) >= 0) {
      const Execution run = runner_->Run(grading.instance, {.fresh = true, .observe = true});
      finding.mutable_test()->set_outcome(Serialize(Outcome{.accesses = run.outcome.accesses}));
    }
    if (failure.clause != nullptr) DescribeViolation(grading, failure, &finding);
    return finding;
  }

  absl::StatusOr<pb::Finding> Advise(const pb::Finding& finding, absl::Time deadline) override {
    SC_RETURN_IF_ERROR(Prepare());
    SC_ASSIGN_OR_RETURN(const Instance test, Read(finding.test().inputs()));
    const Execution failure = Run(test, {});
    if (PlaceOf(failure.fault) != PlaceOf(finding)) return finding;
    const Fault fault = {*runner_, unit_, failure};
    const Grading own = Grade(fault, test);
    if (own.grade != pb::PRECONDITION || IsTrusted(unit_, own)) return finding;
    Remedy remedy(unit_);
    remedy.Add(own);
    for (auto [other, end] = preconditions_.equal_range(PlaceOf(finding)); other != end; ++other)
      remedy.Add(other->second);
    remedy.SearchAgainst(fault, deadline);
    SC_RETURN_IF_ERROR(runner_->status());
    pb::Finding advised = finding;
    remedy.WriteTo(advised);
    return advised;
  }

  absl::StatusOr<std::optional<std::string>> Pursue(const pb::Finding& suspect,
                                                    const std::vector<std::string>& tests,
                                                    absl::Time deadline) override {
    if (!unit_.is_public) return std::nullopt;
    SC_RETURN_IF_ERROR(Prepare());
    std::vector<Instance> seeds;
    if (suspect.has_test()) {
      SC_ASSIGN_OR_RETURN(seeds.emplace_back(), Read(suspect.test().inputs()));
    }
    for (const std::string& inputs : tests) {
      SC_ASSIGN_OR_RETURN(seeds.emplace_back(), Read(inputs));
    }
    const std::optional<Instance> found =
        seacoral::Pursue(*runner_, unit_, suspect, seeds, deadline);
    SC_RETURN_IF_ERROR(runner_->status());
    return found.has_value() ? std::optional(Serialize(found->inputs)) : std::nullopt;
  }

  absl::StatusOr<std::string> Shrink(const std::string& inputs, const std::vector<uint32_t>& labels,
                                     const std::vector<std::string>& /*observations*/,
                                     absl::Time deadline) override {
    SC_RETURN_IF_ERROR(Prepare());
    SC_ASSIGN_OR_RETURN(Instance instance, Read(inputs));
    // A test that is kept for no label would check little if it were all zeros.
    if (labels.empty()) return Serialize(WithoutIdleInputs(*runner_, instance, deadline).inputs);
    const Execution original = Run(instance, {});
    const auto covers = [&](const Instance& candidate) {
      const Execution run = runner_->Run(candidate, {.like = &original});
      return run.is_clean() && std::ranges::all_of(labels, [&](uint32_t label) {
               return std::ranges::binary_search(run.labels, label);
             });
    };
    // A quarter of the time is kept for the last step.
    const absl::Time sooner = absl::Now() + (deadline - absl::Now()) * 0.75;
    instance = seacoral::Shrink(model_, std::move(instance), {covers, sooner});
    if (std::optional<Instance> built = WithBuiltObjects(model_, instance, covers, sooner)) {
      instance = seacoral::Shrink(model_, *std::move(built), {covers, sooner});
    }
    instance = Distinguish(*runner_, std::move(instance), deadline);
    SC_RETURN_IF_ERROR(runner_->status());
    return Serialize(instance.inputs);
  }

  absl::StatusOr<std::vector<std::string>> Vary(const std::string& inputs,
                                                const std::vector<uint32_t>& wanted,
                                                absl::Time deadline) override {
    std::vector<std::string> found;
    if (inputs.empty()) {
      SC_RETURN_IF_ERROR(Prepare());
      const Execution brief;
      const auto is_clean = [&](const Instance& test) {
        return runner_->Run(test, {.like = &brief}).is_clean();
      };
      std::optional<Instance> plain = PlainTest(model_, is_clean);
      int repairs = 0;
      const auto can_be_mended = [&](const Instance& test) {
        if (++repairs <= kMostPlainRepairs) plain = Mend(*runner_, test, {}, deadline);
        return plain.has_value();
      };
      if (!plain.has_value()) PlainTest(model_, can_be_mended);
      if (plain.has_value()) found.push_back(Serialize(plain->inputs));
    }
    if (inputs.empty() || (wanted.empty() && !variations_.has_value())) return found;
    SC_ASSIGN_OR_RETURN(const Instance instance, Read(inputs));
    if (variations_.has_value()) {
      for (const Instance& variation : variations_->Around(instance, wanted, deadline)) {
        found.push_back(Serialize(variation.inputs));
      }
    } else if (const std::optional<Instance> mended = Mend(*runner_, instance, wanted, deadline)) {
      found.push_back(Serialize(mended->inputs));
    }
    SC_RETURN_IF_ERROR(runner_->status());
    return found;
  }

  absl::StatusOr<std::vector<std::string>> CallsOf(const pb::Unit& callee,
                                                   const std::string& inputs) override {
    SC_RETURN_IF_ERROR(Prepare());
    SC_ASSIGN_OR_RETURN(const Instance test, Read(inputs));
    pb::CUnit message;
    if (!message.ParseFromString(callee.payload())) return absl::InternalError("a malformed unit");
    std::vector<std::string> calls;
    for (const TestInputs& call : seacoral::CallsOf(*ReadUnitCode(message), *runner_, test))
      calls.push_back(Serialize(call));
    return calls;
  }

  std::set<std::string> TextsIn(const pb::Test& test) const override {
    return seacoral::TextsIn(model_, ParseOutcome(test.outcome()).value_or(Outcome()));
  }

  std::vector<std::string> WithText(const std::string& inputs,
                                    const std::string& text) const override {
    std::vector<std::string> variations;
    if (const absl::StatusOr<Instance> test = Read(inputs); test.ok()) {
      for (const Instance& variation : seacoral::WithText(model_, *test, text))
        variations.push_back(Serialize(variation.inputs));
    }
    return variations;
  }

 private:
  absl::StatusOr<Trial> TryIn(const Runner::Mode& mode, const std::string& inputs) {
    SC_RETURN_IF_ERROR(Prepare());
    const absl::StatusOr<Instance> instance = Read(inputs);
    if (!instance.ok()) return Trial{.detail = std::string(instance.status().message())};
    const bool is_brief = mode.like != nullptr;
    const Execution run = is_brief ? runner_->Run(*instance, mode) : Run(*instance, mode);
    SC_ASSIGN_OR_RETURN(Trial trial, ToTrial(*instance, run));
    trial.is_cut_short = is_brief && run.fault.kind() == "timeout";
    return trial;
  }

  // The exported suite has no E-ACSL, so the finding's test asserts the results that broke the
  // contract.
  void DescribeViolation(const Grading& grading, const Execution& failure, pb::Finding* finding) {
    const std::string& more = grading.blame.explanation;
    finding->set_explanation(
        absl::StrCat(failure.fault.explanation(), more.empty() ? "" : "; ", more));
    Execution run = runner_->Run(grading.instance, {.fresh = true, .observe = true});
    const Sightings seen = Repeat(grading.instance, &run).value_or(Sightings{.may_stray = true});
    finding->mutable_test()->set_outcome(Serialize(Agreement(unit_, grading.instance, seen)));
  }

  // Runs the test again with other addresses, and with other choices where C leaves any open.
  // Nothing if one of these runs does not end cleanly. `run` keeps the labels that it always meets.
  std::optional<Sightings> Repeat(const Instance& instance, Execution* run) {
    Execution moved = runner_->Run(instance, {.fresh = true, .observe = true, .moved = true});
    if (!moved.is_clean()) return std::nullopt;
    std::erase_if(run->labels,
                  [&](uint32_t label) { return !std::ranges::binary_search(moved.labels, label); });
    Sightings seen = {.first = run->outcome,
                      .moved = std::move(moved.outcome),
                      .may_stray = runner_->twin() == Runner::Twin::kFailed,
                      .overwritten = run->overwritten};
    bool has_choices = runner_->twin() == Runner::Twin::kBuilt || run->choices.met != 0;
    uint64_t path = 0;
    for (uint32_t variant = 1; has_choices && variant <= SC_VARIANTS; ++variant) {
      Execution other =
          runner_->Run(instance, {.fresh = true, .observe = true, .variant = variant, .like = run});
      if (!other.is_clean()) return std::nullopt;
      has_choices = other.choices.met != 0;
      seen.has_magnitudes |= (other.choices.met & SC_MET_MAGNITUDE) != 0;
      seen.may_stray |= variant > 1 && other.choices.path != path;
      path = other.choices.path;
      seen.variants.push_back(std::move(other.outcome));
    }
    return seen;
  }

  absl::StatusOr<Instance> Read(const std::string& inputs) const {
    return InstantiateStored(model_, inputs);
  }

  // A time-out takes the whole limit, so one that has just been seen is not sat through again.
  Execution Run(const Instance& instance, const Runner::Mode& mode) {
    if (last_timeout_.has_value() && last_timeout_->first == instance.flat) {
      return last_timeout_->second;
    }
    Execution run = runner_->Run(instance, mode);
    if (run.fault.kind() == "timeout") last_timeout_.emplace(instance.flat, run);
    return run;
  }

  bool IsReported(const Execution& run) const {
    return run.is_failure() &&
           (run.fault.kind() != "oracle-failure" || unit_.code.seek_oracle_failures);
  }

  absl::StatusOr<std::optional<pb::Finding>> Nothing() const {
    SC_RETURN_IF_ERROR(runner_->status());
    return std::nullopt;
  }

  absl::StatusOr<Trial> ToTrial(const Instance& instance, const Execution& run) const {
    SC_RETURN_IF_ERROR(runner_->status());
    Trial trial = {.ending = run.ending, .detail = run.detail};
    trial.test.set_language("c");
    trial.test.set_inputs(Serialize(instance.inputs));
    if (unit_.variadics) {
      const std::string letters(run.choices.arguments,
                                strnlen(run.choices.arguments, kMostVariadicArguments));
      SC_ASSIGN_OR_RETURN(const Instance typed,
                          Instantiate(model_, WithArguments(model_, instance.inputs, letters)));
      trial.test.set_inputs(Serialize(typed.inputs));
    }
    trial.test.mutable_labels()->Assign(run.labels.begin(), run.labels.end());
    // A run that breaks the precondition counts as failed, so that the labels it met report why
    // they are not covered, and no prover can call them uncoverable.
    if (run.requires_held.has_value()) trial.ending = Trial::Ending::kFailed;
    if (IsReported(run)) {
      trial.fault = run.fault;
      trial.test.set_summary(Summarize(model_, instance));
    } else if (run.is_failure()) {
      trial.detail = "the oracle rejects the result; see fixtures.seek-oracle-failures";
    }
    return trial;
  }

  const CUnit& unit_;
  const InputModel& model_;
  const std::filesystem::path cache_;
  const std::filesystem::path scratch_;
  const int stop_;
  std::unique_ptr<ContractChecker> checker_;
  std::unique_ptr<Runner> runner_;
  std::optional<Variations> variations_;
  std::multimap<std::string, Grading> preconditions_;  // Each that was diagnosed, by PlaceOf.
  std::optional<std::pair<std::string, Execution>> last_timeout_;
};

}  // namespace

std::unique_ptr<Replayer> MakeCReplayer(const CUnit& unit, std::filesystem::path cache,
                                        std::filesystem::path scratch, int stop) {
  return std::make_unique<CReplayer>(unit, std::move(cache), std::move(scratch), stop);
}

}  // namespace seacoral
