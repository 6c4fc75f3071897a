#ifndef SEACORAL_TESTS_ENGINE_CAMPAIGN_FAKE_REPLAYER_H_
#define SEACORAL_TESTS_ENGINE_CAMPAIGN_FAKE_REPLAYER_H_

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "lib/engine/language/replayer.h"

namespace seacoral {

// Inputs are text that says what running it does, one character at a time:
//   1-9  meets that label       o  makes an observation     _  nothing; it shrinks away
//   D P  fails at a.c:10, as a defect or a precondition     I  the same, as an incidental defect
//   W    fails at a.c:99, which diagnosis shrinks to D      T U  times out, at two lines of one
//   loop X    fails, and is no finding      ~  is clean only in a quick run      ^  fails only in
//   one
class FakeReplayer : public Replayer {
 public:
  absl::Status Prepare() override { return prepared; }

  absl::StatusOr<Trial> Try(const std::string& inputs) override {
    ++runs;
    return Interpret(inputs, true);
  }

  absl::StatusOr<Trial> Confirm(const std::string& inputs) override {
    ++runs;
    return Interpret(inputs, false);
  }

  absl::StatusOr<std::optional<pb::Finding>> Diagnose(const std::string& inputs,
                                                      absl::Time /*deadline*/) override {
    ++diagnoses;
    std::string smaller = inputs;
    std::ranges::replace(smaller, 'W', 'D');
    Trial trial = Interpret(smaller, false);
    if (!trial.fault.has_value()) return std::nullopt;
    trial.fault->set_grade(absl::StrContains(inputs, 'P') ? pb::PRECONDITION : pb::DEFECT);
    if (trial.fault->kind() == "timeout") trial.fault->set_grade(pb::RESOURCE);
    trial.fault->set_incidental(absl::StrContains(inputs, 'I'));
    *trial.fault->mutable_test() = trial.test;
    return trial.fault;
  }

  absl::StatusOr<std::string> Shrink(const std::string& /*inputs*/,
                                     const std::vector<uint32_t>& labels,
                                     const std::vector<std::string>& observations,
                                     absl::Time /*deadline*/) override {
    ++shrinks;
    return absl::StrJoin(labels, "") + absl::StrJoin(observations, "") + after_shrinking;
  }

  absl::Status prepared;
  std::string after_shrinking;
  uint32_t label_count = 9;
  int runs = 0;
  int diagnoses = 0;
  int shrinks = 0;

 private:
  static pb::Finding Fault(const std::string& kind, uint32_t line) {
    pb::Finding fault;
    fault.set_kind(kind);
    fault.set_file("a.c");
    fault.set_line(line);
    fault.add_stack()->set_function("f");
    return fault;
  }

  Trial Interpret(const std::string& inputs, bool quick) const {
    Trial trial = {.ending = Trial::Ending::kClean};
    trial.test.set_inputs(inputs);
    trial.test.set_summary(inputs);
    for (const char c : std::set<char>(inputs.begin(), inputs.end())) {
      if (c >= '1' && c <= '0' + static_cast<int>(label_count)) trial.test.add_labels(c - '0');
      if (c == 'o') trial.test.add_observations("o");
      if (c == 'D' || c == 'P' || c == 'I' || (c == '^' && quick))
        trial.fault = Fault("overflow", 10);
      if (c == 'W') trial.fault = Fault("wild", 99);
      if (c == 'T' || c == 'U') trial.fault = Fault("timeout", c);
      if (c == 'X') trial.detail = "the oracle failed";
      if (c == '~' && !quick) trial.ending = Trial::Ending::kRejected;
    }
    if (trial.fault.has_value() || !trial.detail.empty()) trial.ending = Trial::Ending::kFailed;
    return trial;
  }
};

}  // namespace seacoral

#endif  // SEACORAL_TESTS_ENGINE_CAMPAIGN_FAKE_REPLAYER_H_
