#include "lib/c/grade/vary.h"

#include <algorithm>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/time/clock.h"
#include "seacoral/model/bits.h"
#include "seacoral/model/input_model.h"

namespace seacoral {
namespace {

using Role = Instance::Leaf::Role;

// The first searches get the most runs, so that a large unit costs little more than a small one.
constexpr int kFirstRuns = 400;
constexpr int kFewestRuns = 16;
constexpr int kHalfLife = 3;
constexpr int kMostEdits = 3;
constexpr uint64_t kShortArray = 6;
constexpr uint64_t kLongestArray = 64;

}  // namespace

Variations::Variations(Runner* runner, const Contracts& contracts)
    : runner_(*runner), model_(runner->model()) {
  for (const Contracts::Clause& clause : contracts.clauses) {
    for (const absl::string_view word :
         absl::StrSplit(clause.predicate, absl::ByAnyChar(" ()[],"))) {
      int64_t value = 0;
      if (absl::SimpleAtoi(word, &value) && std::ranges::count(constants_, value) == 0) {
        constants_.push_back(value);
      }
    }
  }
}

int64_t Variations::Number(const Instance& test, const std::vector<Instance::Reference>& scalars) {
  uint64_t value = Below(8);
  const uint64_t source = Below(6);
  if (source == 0) value = constants_[Below(constants_.size())];
  if (source == 1) value = random_() >> Below(64);
  if (source == 2) value = Below(200);
  if (source == 3 && !test.objects.empty()) value = test.object(Below(test.objects.size())).length;
  if (source == 4 && !scalars.empty()) {
    value = absl::Int128Low64(ToInteger(test.at(scalars[Below(scalars.size())]).bits, true));
  }
  if (Below(3) == 0) value += Below(3) - 1;
  return static_cast<int64_t>(Below(5) == 0 ? -value : value);
}

std::string Variations::Bits(const Type& type, int64_t number) {
  if (!type.enumerators.empty()) number = type.enumerators[Below(type.enumerators.size())].value;
  if (type.kind != Type::kFloat) return FromInteger(number, type.size);
  return FromReal(static_cast<long double>(number) / (1U << Below(3)), type.size);
}

void Variations::ChangeScalar(const Instance& test, Instance::Reference at, int64_t number,
                              Edit* edit) {
  const Instance::Leaf& leaf = test.at(at);
  const Type& type = model_.types[leaf.type];
  if (leaf.role == Role::kSize) number = static_cast<int64_t>(Below(kShortArray + 1));
  if (type.kind == Type::kInteger && Below(3) == 0) {
    number = static_cast<int64_t>(ToInteger(leaf.bits, type.is_signed) + Below(9) - 4);
  }
  edit->SetBits(at, Bits(type, number));
}

// Preconditions often want an array sorted, or all its elements in a range.
void Variations::ChangeElements(size_t holder, const Path& path, const Type& element,
                                uint64_t count, int64_t number, Edit* edit) {
  if (count == 0 || !IsPlainScalar(element)) return;
  const uint64_t manner = Below(4);
  if (manner == 0) {
    edit->SetBitsAt(holder, path.Index(Below(count)), Bits(element, number));
    return;
  }
  uint64_t value = number;
  for (uint64_t i = 0; i < std::min(count, kLongestArray); ++i) {
    value = manner == 1 ? number + Below(10) : value + Below(3) + manner - 2;
    edit->SetBitsAt(holder, path.Index(i), Bits(element, static_cast<int64_t>(value)));
  }
}

void Variations::ChangePointer(const Instance& test, Instance::Reference at, int64_t number,
                               Edit* edit) {
  const Instance::Leaf& leaf = test.at(at);
  const Type& type = model_.types[leaf.type];
  const bool has_length = type.extent == Type::kSeveral || type.extent == Type::kString;
  uint64_t length =
      static_cast<uint64_t>(number) <= kLongestArray ? number : Below(kShortArray + 1);
  if (!has_length) length = 1;
  if (!leaf.owns || !leaf.target.has_value()) {
    edit->SetFresh(at.holder, leaf.path, length);
    return;
  }
  const size_t object = test.objects[leaf.target->object];
  const uint64_t choice = Below(8);
  if (choice == 0) {
    edit->SetTarget(at, std::nullopt);
  } else if (choice <= 3 && has_length) {
    edit->SetLength(object, length);
  } else {
    ChangeElements(object, {}, model_.types[type.element], test.holders[object].length, number,
                   edit);
  }
}

std::optional<Instance> Variations::Mutate(const Instance& test) {
  const std::vector<Instance::Reference> scalars = LeavesOf(test, Role::kScalar);
  // A holder first, so that a long array does not crowd out the parameters.
  if (test.holders.empty()) return std::nullopt;
  const size_t holder = Below(test.holders.size());
  if (test.holders[holder].leaves.empty()) return std::nullopt;
  const Instance::Reference at = {holder, Below(test.holders[holder].leaves.size())};
  const Instance::Leaf& leaf = test.at(at);
  const Type& type = model_.types[leaf.type];
  const int64_t number = Number(test, scalars);
  Edit edit(model_, test);
  if (leaf.role == Role::kScalar || leaf.role == Role::kSize) {
    ChangeScalar(test, at, number, &edit);
  } else if (leaf.role == Role::kPointer) {
    ChangePointer(test, at, number, &edit);
  } else if (leaf.role == Role::kBlock) {
    ChangeElements(holder, leaf.path, model_.types[type.element], type.count, number, &edit);
  }
  return edit.Finish();
}

std::vector<Instance> Variations::Around(const Instance& test, std::vector<uint32_t> wanted,
                                         absl::Time deadline) {
  const int runs = std::max(kFewestRuns, kFirstRuns * kHalfLife / (kHalfLife + searches_++));
  const Execution original = runner_.Run(test, {});
  std::vector<Instance> found;
  if (original.fault.kind() == "timeout") return found;
  const bool repairs = !wanted.empty();
  // The walk goes on from any test that is no further from the precondition than the last.
  const auto progress = [](const Execution& run) { return run.requires_held.value_or(UINT32_MAX); };
  uint32_t best = progress(original);
  Instance base = test;
  for (int i = 0; i < runs && absl::Now() < deadline && (!repairs || !wanted.empty()); ++i) {
    Instance candidate = Below(8) == 0 && best == progress(original) ? test : base;
    for (uint64_t edits = 1 + Below(kMostEdits); edits > 0; --edits) {
      candidate = Mutate(candidate).value_or(candidate);
    }
    if (candidate.flat == base.flat) continue;
    const Execution run = runner_.Run(candidate, {.like = &original});
    const auto is_met = [&](uint32_t label) {
      return std::ranges::binary_search(run.labels, label);
    };
    const bool on_course = repairs ? std::ranges::any_of(wanted, is_met) : run.is_clean();
    if ((run.is_clean() && std::erase_if(wanted, is_met) > 0) ||
        (run.clause != nullptr && broken_.insert(run.clause).second)) {
      found.push_back(candidate);
    }
    if (on_course && progress(run) >= best) {
      best = progress(run);
      base = std::move(candidate);
    }
  }
  return found;
}

}  // namespace seacoral
