#include "lib/c/grade/mend.h"

#include <algorithm>
#include <map>

#include "absl/time/clock.h"
#include "seacoral/model/bits.h"
#include "seacoral/model/edit.h"
#include "seacoral/model/input_model.h"

namespace seacoral {
namespace {

using Leaf = Instance::Leaf;
using Edits = std::vector<Edit>;

constexpr int kMostSteps = 16;
constexpr size_t kMostEditsPerStep = 24;
constexpr size_t kMostArraysPerStep = 8;
constexpr uint64_t kLeastRoom = 64;
constexpr int kLargeNumber = 64;

// What the program starts with is likelier to work than what an analyzer has put in its place.
void AddInitialValues(const InputModel& model, const Instance& test, Edits& edits) {
  for (size_t i = 0; i < test.holders.size(); ++i) {
    const Instance::Holder& holder = test.holders[i];
    if (holder.kind == Instance::Holder::Kind::kGlobal && model.globals[holder.index].may_keep &&
        IsOfProgram(model.globals[holder.index]))
      edits.emplace_back(model, test).KeepInitial(i);
  }
}

void AddObjects(const InputModel& model, const Instance& test, Edits& edits) {
  for (const Instance::Reference at : LeavesOf(test, Leaf::Role::kPointer)) {
    const Type& type = model.types[test.at(at).type];
    if (test.at(at).target.has_value() || edits.size() == kMostEditsPerStep) continue;
    if (!type.functions.empty()) {
      edits.emplace_back(model, test)
          .SetTarget(at, Pointer{Pointer::kFunction, 0, type.functions[0].name});
    } else if (IsModelledPointer(type)) {
      edits.emplace_back(model, test)
          .SetFresh(at.holder, test.at(at).path, type.extent == Type::kOne ? 1 : 0);
    }
  }
}

// For each array, and first for that nearest to the access. Code may read back from an array's end,
// or divide by a part of its length.
void AddRoom(const InputModel& model, const Instance& test, const Execution& failure,
             Edits& edits) {
  const uint64_t address = failure.address.value_or(0);
  std::multimap<uint64_t, size_t> holders;
  for (size_t i = 0; i < std::min(failure.objects.size(), test.objects.size()); ++i) {
    const uint64_t start = failure.objects[i];
    holders.emplace(std::max(start, address) - std::min(start, address), test.objects[i]);
  }
  for (const auto& [distance, holder] : holders) {
    const uint64_t length = test.holders[holder].length;
    const Type& type = model.types[test.holders[holder].type];
    const uint64_t room =
        std::min<uint64_t>(std::max(4 * length, kLeastRoom), model.array_length.limit());
    if (edits.size() >= kMostArraysPerStep) return;
    if (type.extent == Type::kString) {
      // Code that reads a word at a time needs the terminator to end one.
      edits.emplace_back(model, test).SetLength(holder, (length + 1) | 7);
    } else if (type.extent == Type::kSeveral && room > length) {
      if (test.holders[holder].size.has_value())
        edits.emplace_back(model, test).SetLength(holder, room);
      if (!type.length.has_value()) edits.emplace_back(model, test).SetRoom(holder, room);
    }
  }
}

void AddSmallerNumbers(const InputModel& model, const Instance& test, Edits& edits) {
  for (const Instance::Reference at : LeavesOf(test, Leaf::Role::kScalar)) {
    const Type& type = model.types[test.at(at).type];
    if (type.kind != Type::kInteger || type.size == 1 || edits.size() == kMostEditsPerStep)
      continue;
    const absl::int128 value = ToInteger(test.at(at).bits, type.is_signed);
    if (value >= 0 && value <= kLargeNumber) continue;
    edits.emplace_back(model, test).SetBits(at, FromInteger(1 + (value & 7), type.size));
  }
}

}  // namespace

std::optional<Instance> Mend(Runner& runner, Instance test, const std::vector<uint32_t>& wanted,
                             absl::Time deadline) {
  const InputModel& model = runner.model();
  const auto is_on_course = [&](const Execution& run) {
    return wanted.empty() || std::ranges::find_first_of(run.labels, wanted) != run.labels.end();
  };
  // A mended run may go much further than the one that failed early.
  const Execution patience = {.steps = 50'000};
  Execution last = runner.Run(test, {.like = &patience});
  for (int step = 0; step < kMostSteps && last.is_failure() && is_on_course(last); ++step) {
    Edits edits;
    AddInitialValues(model, test, edits);
    last.used_null() ? AddObjects(model, test, edits) : AddRoom(model, test, last, edits);
    AddSmallerNumbers(model, test, edits);
    std::optional<Instance> next;
    for (auto edit = edits.begin();
         edit != edits.end() && !next.has_value() && absl::Now() < deadline; ++edit) {
      std::optional<Instance> mended = edit->Finish();
      if (!mended.has_value()) continue;
      Execution run = runner.Run(*mended, {.like = &patience});
      if (!is_on_course(run)) continue;
      if (run.is_clean()) return mended;
      if (!run.is_failure() || (run.FailsLike(last) && run.steps <= last.steps)) continue;
      last = std::move(run);
      next = std::move(mended);
    }
    if (!next.has_value()) break;
    test = *std::move(next);
  }
  return std::nullopt;
}

}  // namespace seacoral
