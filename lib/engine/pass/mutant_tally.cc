#include "lib/engine/pass/mutant_tally.h"

#include <algorithm>

#include "lib/engine/campaign/event_reporter.h"

namespace seacoral {
namespace {

std::vector<SourceLabel> KeysOfMutants(const pb::Unit& mutants) {
  std::vector<Label> labels;
  for (const pb::Label& label : mutants.labels())
    labels.emplace_back(ToLabel(label)).predicate = label.mutant().summary();
  return SourceLabels(labels);
}

}  // namespace

Job::Mutation MutantTally::Enter(const UnitInfo& unit, const pb::Unit& mutants,
                                 MutantJudge& judge) {
  const std::vector<SourceLabel> keys = KeysOfMutants(mutants);
  Job::Mutation mutation = {mutants, judge};
  const std::scoped_lock lock(mutex_);
  has_units_ = true;
  std::vector<const Mutant*> entered;
  for (const pb::Label& label : mutants.labels()) {
    entered.push_back(&mutants_.try_emplace(keys[label.id() - 1], label.mutant()).first->second);
    if (unit.is_only || IsOwn(ToLabel(label), unit)) mutation.own.insert(label.id());
  }
  mutation.noticed_elsewhere = [this, entered] {
    MutantJudge::Mutants noticed;
    const std::scoped_lock reading(mutex_);
    for (uint32_t i = 0; i < entered.size(); ++i) {
      if (entered[i]->fate != MutantFate::kSurvived) noticed.insert(i + 1);
    }
    return noticed;
  };
  return mutation;
}

void MutantTally::Record(const pb::Unit& mutants, const std::vector<MutantFate>& fates) {
  const std::vector<SourceLabel> keys = KeysOfMutants(mutants);
  const std::scoped_lock lock(mutex_);
  for (size_t i = 0; i < fates.size(); ++i) {
    MutantFate& best = mutants_[keys[i]].fate;
    best = std::min(best, fates[i]);
  }
}

std::optional<MutationScore> MutantTally::Score() const {
  const std::scoped_lock lock(mutex_);
  if (!has_units_) return std::nullopt;
  MutationScore score;
  for (const auto& [key, mutant] : mutants_) {
    if (mutant.fate == MutantFate::kNoticed) ++score.noticed;
    if (mutant.fate == MutantFate::kEquivalent) ++score.equivalent;
    if (mutant.fate != MutantFate::kSurvived) continue;
    score.survivors.push_back({std::get<0>(key), std::get<1>(key), std::get<3>(key),
                               mutant.change.before(), mutant.change.after()});
  }
  return score;
}

}  // namespace seacoral
