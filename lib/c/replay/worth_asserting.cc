#include "lib/c/replay/worth_asserting.h"

#include <algorithm>

#include "seacoral/model/input_model.h"

namespace seacoral {
namespace {

using Check = Outcome::Check;

constexpr size_t kMostLines = 100;
constexpr size_t kMostKeptLines = 24;
constexpr size_t kMostElements = 1024;
constexpr size_t kFewLines = 4;

// The elements of one array are one line.
size_t CountWithin(const InputModel& model, const std::vector<Check>& checks, size_t most_lines) {
  size_t lines = 0;
  for (size_t i = 0; i < checks.size(); ++i) {
    const bool goes_on = i > 0 && IsOfElement(model, checks[i]) &&
                         IsOfElement(model, checks[i - 1]) &&
                         ArrayOf(checks[i].place) == ArrayOf(checks[i - 1].place);
    if (i == kMostElements || (!goes_on && ++lines > most_lines)) return i;
  }
  return checks.size();
}

// Whether the entry point promises not to change it, or it is what a stub gives.
bool IsOnlyRead(const InputModel& model, const Instance& test, const Outcome::Place& place) {
  // Replay keeps a pointer to what a set-up call has built, and the entry point only gets a copy.
  if (place.root == Outcome::Place::kGlobal)
    return place.path.empty() && GlobalNamed(model, place.global)->role == Global::kBuilt;
  if (place.root != Outcome::Place::kObject) return false;
  for (const Instance::Holder* holder = &test.object(place.object);;) {
    const Instance::Holder& owner = test.holders[holder->owner.holder];
    if (owner.kind == Instance::Holder::Kind::kParameter)
      return model.parameters[owner.index].points_to_const;
    if (owner.kind == Instance::Holder::Kind::kGlobal)
      return model.globals[owner.index].role == Global::kAnswers;
    holder = &owner;
  }
}

// A pointer need not be checked if the test looks behind it anyway.
void DropFollowedPointers(Outcome& outcome) {
  std::set<Outcome::Place> followed;
  for (const std::vector<Check>* checks : {&outcome.checks, &outcome.kept}) {
    for (const Check& check : *checks) {
      for (Outcome::Place above = check.place; !above.path.empty();) {
        above.path.steps.pop_back();
        if (!followed.insert(above).second) break;
      }
    }
  }
  std::erase_if(outcome.kept, [&](const Check& check) {
    return check.kind == Check::kNotNull && followed.contains(check.place);
  });
}

}  // namespace

void KeepWorthAsserting(const CUnit& unit, const Instance& test, Outcome& outcome) {
  const InputModel& model = unit.code.model;
  if (outcome.blocks_gained == 0 && !unit.may_use_heap) outcome.blocks_gained.reset();
  outcome.checks.resize(CountWithin(model, outcome.checks, kMostLines));

  std::set<Outcome::Place> changed_arrays;
  for (const Check& check : outcome.checks) {
    if (IsOfElement(model, check)) changed_arrays.insert(ArrayOf(check.place));
  }
  std::vector<Check> others;
  for (Check& check : std::exchange(outcome.kept, {})) {
    if (std::max(outcome.kept.size(), others.size()) > 2 * kMostElements) break;
    const bool may_change =
        (IsOfElement(model, check) && changed_arrays.contains(ArrayOf(check.place))) ||
        unit.vocabulary.written.contains(NameOf(model, test, check.place));
    if (IsOnlyRead(model, test, check.place)) continue;
    (may_change ? outcome.kept : others).push_back(std::move(check));
  }
  outcome.kept.resize(CountWithin(model, outcome.kept, kMostKeptLines));
  if (CountWithin(model, others, kFewLines) == others.size())
    std::ranges::move(others, std::back_inserter(outcome.kept));
  DropFollowedPointers(outcome);
}

}  // namespace seacoral
