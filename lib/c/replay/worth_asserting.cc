#include "lib/c/replay/worth_asserting.h"

#include <algorithm>

#include "seacoral/model/bits.h"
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

// The parameter that a set-up call builds in the block that this argument points to, if any.
std::optional<uint32_t> BuiltIn(const InputModel& model, const Instance& test,
                                Instance::Reference argument) {
  for (const PlannedCall& planned : PlannedCalls(model, test)) {
    for (uint32_t i = 0; i < planned.arguments.size(); ++i) {
      if (planned.arguments[i] == argument &&
          planned.call->arguments[i] == planned.call->initializes)
        return planned.call->object;
    }
  }
  return std::nullopt;
}

// Whether the entry point promises not to change it or never sees it, or it is what a stub gives.
bool IsOnlyRead(const InputModel& model, const Instance& test, const Outcome::Place& place) {
  if (place.root == Outcome::Place::kGlobal) {
    const Global& global = *GlobalNamed(model, place.global);
    if (global.role != Global::kBuilt) return false;
    // Replay keeps a pointer to what a set-up call has built, and the entry point only gets a copy.
    const auto parameter = std::ranges::find(model.parameters, global.identifier, &Parameter::name);
    return place.path.empty() ||
           (parameter != model.parameters.end() && parameter->points_to_const);
  }
  if (place.root != Outcome::Place::kObject) return false;
  for (const Instance::Holder* holder = &test.object(place.object);;) {
    const Instance::Holder& owner = test.holders[holder->owner.holder];
    if (owner.kind == Instance::Holder::Kind::kParameter)
      return model.parameters[owner.index].points_to_const;
    if (owner.kind == Instance::Holder::Kind::kGlobal) {
      const std::optional<uint32_t> built = BuiltIn(model, test, holder->owner);
      return built.has_value() ? model.parameters[*built].points_to_const
                               : model.globals[owner.index].role == Global::kAnswers;
    }
    holder = &owner;
  }
}

// Whether it is a character that an input string had all along, behind the string's new end.
bool IsLeftOver(const InputModel& model, const Instance& test, const Check& check) {
  if (check.place.root != Outcome::Place::kObject || !IsOfElement(model, check)) return false;
  const Instance::Holder& object = test.object(check.place.object);
  if (model.types[object.type].extent != Type::kString) return false;
  const std::string text = TextOf(object) + '\0';
  const uint64_t index = check.place.path.steps.back().index;
  return index > 0 && index < text.size() && check.bytes == text.substr(index, 1);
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
  // Blocks that nothing new points to have leaked, and mending that must not fail a test.
  const auto is_new_pointer = [](const Check& check) {
    return check.kind == Check::kNotNull || check.kind == Check::kText;
  };
  if (outcome.blocks_gained > 0 && std::ranges::none_of(outcome.checks, is_new_pointer))
    outcome.blocks_gained.reset();
  std::erase_if(outcome.checks, [&](const Check& check) { return IsLeftOver(model, test, check); });
  outcome.checks.resize(CountWithin(model, outcome.checks, kMostLines));

  std::set<Outcome::Place> changed_arrays;
  for (const Check& check : outcome.checks) {
    if (IsOfElement(model, check)) changed_arrays.insert(ArrayOf(check.place));
  }
  std::vector<Check> others;
  for (Check& check : std::exchange(outcome.kept, {})) {
    if (std::max(outcome.kept.size(), others.size()) > 2 * kMostElements) break;
    if (IsOnlyRead(model, test, check.place)) continue;
    const bool may_change =
        (IsOfElement(model, check) && changed_arrays.contains(ArrayOf(check.place))) ||
        unit.vocabulary.written.contains(NameOf(model, test, check.place));
    if (!may_change && check.place.root == Outcome::Place::kGlobal &&
        IsOfProgram(*GlobalNamed(model, check.place.global)))
      continue;
    (may_change ? outcome.kept : others).push_back(std::move(check));
  }
  // A long list of zeros would bury the results, and says the least.
  if (CountWithin(model, outcome.kept, kFewLines) < outcome.kept.size()) {
    std::erase_if(outcome.kept, [&](const Check& check) {
      return check.kind == Check::kNull ||
             (check.kind == Check::kBits && IsZero(check.bytes) && !IsOfElement(model, check));
    });
  }
  outcome.kept.resize(CountWithin(model, outcome.kept, kMostKeptLines));
  if (CountWithin(model, others, kFewLines) == others.size())
    std::ranges::move(others, std::back_inserter(outcome.kept));
  DropFollowedPointers(outcome);
}

}  // namespace seacoral
