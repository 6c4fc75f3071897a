#include "lib/c/grade/pursuit.h"

#include <algorithm>
#include <set>

#include "absl/time/clock.h"
#include "lib/c/grade/grade.h"
#include "lib/c/grade/invent.h"
#include "lib/c/grade/tweak.h"

namespace seacoral {
namespace {

constexpr int kMostPursuits = 1500;
constexpr int kMostSightings = 8;
constexpr size_t kMostHandFilled = 3;
constexpr uint64_t kEditsPerPursuit = 3;
constexpr int kWeightOfValues = 4;

std::vector<int64_t> FavouritesOf(const CUnit& unit, const pb::Finding& suspect) {
  std::vector<int64_t> numbers(unit.vocabulary.numbers.begin(), unit.vocabulary.numbers.end());
  for (int i = 0; i < kWeightOfValues; ++i)
    numbers.insert(numbers.end(), suspect.values().begin(), suspect.values().end());
  return numbers;
}

class Pursuer {
 public:
  Pursuer(Runner& runner, const CUnit& unit, const pb::Finding& suspect)
      : runner_(runner),
        unit_(unit),
        suspect_(suspect),
        tweaker_(unit.code.model, FavouritesOf(unit, suspect)) {}

  std::optional<Instance> Run(const std::vector<Instance>& seeds, absl::Time deadline) && {
    const auto is_spent = [&] {
      return found_.has_value() || runs_ >= kMostPursuits || gradings_ >= kMostSightings ||
             absl::Now() >= deadline;
    };
    size_t hand_filled = 0;
    for (auto seed = seeds.begin(); seed != seeds.end() && !is_spent(); ++seed) {
      if (FilledByHand(unit_.code.model, *seed).empty()) {
        Try(*seed);
      } else if (++hand_filled <= kMostHandFilled) {
        WithBuiltObjects(
            unit_.code.model, *seed, [&](const Instance& built) { return Try(built); }, deadline);
      }
    }
    for (; !nearest_.empty() && !is_spent(); ++runs_) {
      const Instance test =
          tweaker_.Tweak(nearest_[tweaker_.Below(nearest_.size())], kEditsPerPursuit);
      if (FilledByHand(unit_.code.model, test).empty()) Try(test);
    }
    return std::move(found_);
  }

 private:
  // The last line before the fault's that the run has come to, in the fault's function.
  uint32_t Progress(const Execution& run) const {
    uint32_t line = 0;
    for (const uint32_t id : run.labels) {
      const pb::Label& label = unit_.description.labels(static_cast<int>(id) - 1);
      if (label.function() == suspect_.stack(0).function() && label.line() <= suspect_.line())
        line = std::max(line, label.line());
    }
    return line;
  }

  // Returns whether the test is a legal call.
  bool Try(const Instance& test) {
    const Execution patience = {.steps = 50'000};
    const Execution run = runner_.Run(test, {.like = &patience});
    const bool is_there = run.is_failure() && run.fault.file() == suspect_.file() &&
                          run.fault.line() == suspect_.line();
    if (is_there && !run.used_null() && gradings_++ < kMostSightings) {
      Grading grading = Grade({runner_, unit_, run}, test);
      if (grading.grade == pb::DEFECT) found_ = std::move(grading.instance);
    }
    if (!run.is_clean()) return is_there;
    const uint32_t progress = Progress(run);
    if (progress > best_) nearest_.clear();
    best_ = std::max(best_, progress);
    if (progress == best_ && (ways_.insert(run.choices.path).second || nearest_.empty()))
      nearest_.push_back(test);
    return true;
  }

  Runner& runner_;
  const CUnit& unit_;
  const pb::Finding& suspect_;
  Tweaker tweaker_;
  std::vector<Instance> nearest_;
  std::set<uint64_t> ways_;
  uint32_t best_ = 0;
  std::optional<Instance> found_;
  int runs_ = 0;
  int gradings_ = 0;
};

}  // namespace

std::optional<Instance> Pursue(Runner& runner, const CUnit& unit, const pb::Finding& suspect,
                               const std::vector<Instance>& seeds, absl::Time deadline) {
  return Pursuer(runner, unit, suspect).Run(seeds, deadline);
}

}  // namespace seacoral
