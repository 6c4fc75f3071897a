#include "lib/c/grade/distinguish.h"

#include <algorithm>
#include <array>
#include <functional>
#include <set>
#include <span>

#include "absl/time/clock.h"
#include "lib/c/grade/shrink.h"
#include "seacoral/model/bits.h"
#include "seacoral/model/edit.h"
#include "seacoral/model/input_model.h"
#include "seacoral/model/wire.h"
#include "seacoral/plugin/names.h"

namespace seacoral {
namespace {

// Sums, products and shifts of different primes seldom coincide.
constexpr std::array kPrimes = {3,  5,  7,  11, 13, 17, 19, 23, 29, 31,  37,  41,  43,  47,  53,
                                59, 61, 67, 71, 73, 79, 83, 89, 97, 101, 103, 107, 109, 113, 127};
constexpr uint64_t kFewElements = 3;
constexpr uint64_t kFilledElements = 8;  // Of one array, which then still fits a line.
constexpr size_t kMostZeros = 48;        // Of one variable or block.
constexpr int kMostRuns = 300;

std::string Changes(Execution run) {
  run.outcome.kept.clear();
  return Serialize(run.outcome);
}

class Distinguisher {
 public:
  Distinguisher(Runner& runner, Instance test, absl::Time deadline,
                const std::function<bool(const Instance&)>& keeps_purpose)
      : runner_(runner),
        model_(runner.model()),
        deadline_(deadline),
        keeps_purpose_(keeps_purpose),
        best_(std::move(test)) {}

  Instance Run() && {
    original_ = runner_.Run(best_, {});
    if (!original_.is_clean() || original_.outcome.varies) return std::move(best_);
    const Instance plain = best_;
    const std::set<Lvalue> were_null = ReplaceNullArrays();
    keeps_holders_ = true;
    const Instance empty = best_;
    for (size_t holder = 0; holder < best_.holders.size(); ++holder) Lengthen(holder);
    const std::vector<Zero> zeros = FindZeros();
    InGroups(zeros, [&](Zeros group) { return Fill(group); });

    // What makes no difference to the results is taken back.
    results_ = ResultsOf(best_);
    if (!results_.has_value() || results_ == ResultsOf(empty)) return plain;
    InGroups(StillFilled(zeros), [&](Zeros group) { return KeepIfSameResults(Cleared(group)); });
    // Values that may be idle would only mislead a reader.
    if (IsSpent()) return plain;
    for (size_t holder = 0; holder < best_.holders.size(); ++holder) {
      if (best_.holders[holder].length == empty.holders[holder].length) continue;
      KeepIfSameResults(Start().SetLength(holder, empty.holders[holder].length));
    }
    for (const Zero& zero : StillFilled(zeros)) {
      if (IsAtBound(zero)) KeepIfAlike(Cleared({&zero, 1}));
    }
    keeps_holders_ = false;
    RestoreNulls(were_null);
    return std::move(best_);
  }

 private:
  // A number that was zero, and the value that it is to get.
  struct Zero {
    size_t holder = 0;
    Path path;
    const Type* type = nullptr;
    std::string bits;
  };
  using Zeros = std::span<const Zero>;

  bool IsSpent() const { return runs_ >= kMostRuns || absl::Now() >= deadline_; }
  Edit Start() const { return {model_, best_}; }

  // Tries the whole group, and each half of one that is refused.
  void InGroups(Zeros zeros, const std::function<bool(Zeros)>& keep) const {
    if (zeros.empty() || IsSpent() || keep(zeros) || zeros.size() == 1) return;
    InGroups(zeros.first(zeros.size() / 2), keep);
    InGroups(zeros.subspan(zeros.size() / 2), keep);
  }

  std::optional<Instance> Variation(const Edit& edit) {
    std::optional<Instance> edited = IsSpent() ? std::nullopt : edit.Finish();
    if (!edited.has_value()) return std::nullopt;
    if (keeps_holders_ && edited->holders.size() != best_.holders.size()) return std::nullopt;
    ++runs_;
    return edited;
  }

  bool IsAlike(const Instance& test, const Execution& run) const {
    return run.is_clean() &&
           (keeps_purpose_ ? keeps_purpose_(test) : run.labels == original_.labels);
  }

  // Nothing unless the test keeps its purpose.
  std::optional<std::string> ResultsOf(const Instance& test) {
    const Execution run = runner_.Run(test, {.observe = true, .like = &original_});
    return IsAlike(test, run) ? std::optional(Changes(run)) : std::nullopt;
  }

  bool KeepIfAlike(const Edit& edit) {
    std::optional<Instance> edited = Variation(edit);
    if (!edited.has_value() ||
        !(keeps_purpose_ ? keeps_purpose_(*edited)
                         : IsAlike(*edited, runner_.Run(*edited, {.like = &original_}))))
      return false;
    best_ = *std::move(edited);
    return true;
  }

  bool KeepIfSameResults(const Edit& edit) {
    std::optional<Instance> edited = Variation(edit);
    if (!edited.has_value() || ResultsOf(*edited) != results_) return false;
    best_ = *std::move(edited);
    return true;
  }

  bool Fill(Zeros zeros) {
    Edit edit = Start();
    for (const Zero& zero : zeros) edit.SetBitsAt(zero.holder, zero.path, zero.bits);
    if (KeepIfAlike(edit)) return true;
    if (zeros.size() > 1 || zeros[0].type->kind != Type::kInteger) return false;
    // It may be a count or an index, which has to stay within an array of a few elements.
    return KeepIfAlike(Start().SetBitsAt(zeros[0].holder, zeros[0].path,
                                         FromInteger(kFewElements - 1, zeros[0].type->size)));
  }

  Edit Cleared(Zeros zeros) const {
    Edit edit = Start();
    for (const Zero& zero : zeros) edit.SetBitsAt(zero.holder, zero.path, "");
    return edit;
  }

  // Whether -1 goes another way. Zero then shows a mistake in the comparison, as no other value
  // can.
  bool IsAtBound(const Zero& zero) {
    if (zero.type->kind != Type::kInteger || !zero.type->is_signed) return false;
    const std::optional<Instance> below =
        Variation(Start().SetBitsAt(zero.holder, zero.path, FromInteger(-1, zero.type->size)));
    if (!below.has_value()) return false;
    const Execution run = runner_.Run(*below, {.like = &original_});
    return run.is_clean() && !IsAlike(*below, run);
  }

  // Points each NULL that has a size beside it to an empty array, and returns their names.
  std::set<Lvalue> ReplaceNullArrays() {
    std::set<Lvalue> names;
    for (size_t i = 0; i < Pointers().size() && !IsSpent(); ++i) {
      const Instance::Reference at = Pointers()[i];
      const Instance::Leaf leaf = best_.at(at);
      const Type& type = model_.types[leaf.type];
      if (leaf.target.has_value() || !(type.length || type.likely_length)) continue;
      if (KeepIfAlike(Start().SetFresh(at.holder, leaf.path, 0)))
        names.insert(LvalueOf(model_, best_, at));
    }
    return names;
  }

  void RestoreNulls(const std::set<Lvalue>& names) {
    for (size_t i = 0; !names.empty() && i < Pointers().size(); ++i) {
      if (names.contains(LvalueOf(model_, best_, Pointers()[i])))
        KeepIfSameResults(Start().SetTarget(Pointers()[i], std::nullopt));
    }
  }

  std::vector<Instance::Reference> Pointers() const {
    return LeavesOf(best_, Instance::Leaf::Role::kPointer);
  }

  void Lengthen(size_t index) {
    const Instance::Holder& holder = best_.holders[index];
    if (holder.kind != Instance::Holder::Kind::kObject || holder.length > 0) return;
    KeepIfAlike(Start().SetLength(index, kFewElements));
  }

  bool IsFilled(size_t holder, const Path& path) const {
    return std::ranges::any_of(best_.holders[holder].leaves, [&](const Instance::Leaf& leaf) {
      return leaf.path == path && !IsZero(leaf.bits);
    });
  }

  std::vector<Zero> StillFilled(std::vector<Zero> zeros) const {
    std::erase_if(zeros, [&](const Zero& zero) { return !IsFilled(zero.holder, zero.path); });
    return zeros;
  }

  std::vector<Zero> FindZeros() const {
    std::vector<Zero> zeros;
    for (size_t holder = 0; holder < best_.holders.size(); ++holder) AddZeros(holder, zeros);
    return zeros;
  }

  void AddZeros(size_t index, std::vector<Zero>& zeros) const {
    const Instance::Holder& holder = best_.holders[index];
    if (holder.kind == Instance::Holder::Kind::kGlobal &&
        model_.globals[holder.index].role == Global::kAllocation)
      return;
    // A stream's own numbers make it fail.
    if (holder.kind == Instance::Holder::Kind::kObject && model_.types[holder.type].is_stream)
      return;
    const size_t most = zeros.size() + kMostZeros;
    const auto add = [&](const Path& path, const Type& type) {
      const bool is_number = type.kind == Type::kInteger || type.kind == Type::kFloat;
      const bool counts_calls = !path.empty() && path.steps.back().member == SC_REPEATS_MEMBER;
      if (zeros.size() == most || !is_number || counts_calls || IsFilled(index, path)) return;
      zeros.push_back({index, path, &type, NthValue(zeros.size(), type)});
    };
    // The zeros of an array of numbers are no leaves.
    const auto add_elements = [&](const Path& array, const Type& whole, uint64_t count) {
      for (uint64_t i = 0; i < std::min(count, kFilledElements); ++i)
        add(array.Index(i), model_.types[whole.element]);
    };
    if (holder.kind == Instance::Holder::Kind::kObject)
      add_elements({}, model_.types[holder.type], holder.length);
    for (const Instance::Leaf& leaf : holder.leaves) {
      const Type& type = model_.types[leaf.type];
      if (leaf.role == Instance::Leaf::Role::kBlock) add_elements(leaf.path, type, type.count);
      if (leaf.role == Instance::Leaf::Role::kScalar && IsZero(leaf.bits)) add(leaf.path, type);
    }
  }

  static std::string NthValue(size_t number, const Type& type) {
    const int prime = kPrimes[number % kPrimes.size()];
    if (type.kind == Type::kFloat) return FromReal(prime, type.size);
    return FromInteger(IsPlainChar(type) ? 'b' + static_cast<int>(number % 25) : prime, type.size);
  }

  Runner& runner_;
  const InputModel& model_;
  const absl::Time deadline_;
  const std::function<bool(const Instance&)>& keeps_purpose_;
  Instance best_;
  Execution original_;
  std::optional<std::string> results_;  // With all the values that its purpose allows.
  bool keeps_holders_ = false;  // Set while zeros are known by the numbers of their holders.
  int runs_ = 0;
};

}  // namespace

Instance Distinguish(Runner& runner, Instance test, absl::Time deadline,
                     const std::function<bool(const Instance&)>& keeps_purpose) {
  return Distinguisher(runner, std::move(test), deadline, keeps_purpose).Run();
}

Instance WithoutIdleInputs(Runner& runner, const Instance& test, absl::Time deadline) {
  const Execution original = runner.Run(test, {.observe = true});
  if (!original.is_clean() || original.outcome.varies) return test;
  const std::string results = Changes(original);
  const auto is_same = [&](const Instance& smaller) {
    const Execution run = runner.Run(smaller, {.observe = true, .like = &original});
    return run.is_clean() && run.labels == original.labels && Changes(run) == results;
  };
  return Shrink(runner.model(), test, {is_same, deadline});
}

}  // namespace seacoral
