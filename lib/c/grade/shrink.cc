#include "lib/c/grade/shrink.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "absl/time/clock.h"
#include "seacoral/model/bits.h"
#include "seacoral/model/edit.h"
#include "seacoral/model/input_model.h"
#include "seacoral/model/instance.h"

namespace seacoral {
namespace {

using Holder = Instance::Holder;
using Leaf = Instance::Leaf;
using Reference = Instance::Reference;
using Group = std::vector<Reference>;

constexpr int kMostAttempts = 4000;
constexpr int kMostRounds = 4;
constexpr size_t kMostPaired = 8;

class Shrinker {
 public:
  Shrinker(const InputModel& model, Instance instance, const ShrinkOptions& options)
      : model_(model), options_(options), best_(std::move(instance)) {}

  Instance Run() && {
    for (int round = 0; round < kMostRounds && !Spent(); ++round) {
      const int before = accepted_;
      if (!options_.values_only) {
        for (const uint32_t length : std::set(best_.departures))
          Accept(Start().Follow(length).Finish());
        DropSteps();
      }
      if (round == 0 && !options_.values_only) SweepFromTheEnd();
      for (size_t holder = 0; holder < best_.holders.size(); ++holder) {
        if (!options_.values_only) Prune(holder);
        if (holder < best_.holders.size()) ClearScalars(holder);
      }
      LowerEqualValues();
      LowerPairs();
      for (size_t i = 0; i < scalars_.size() && !Spent(); ++i) Lower({scalars_[i]});
      if (accepted_ == before) break;
    }
    return std::move(best_);
  }

 private:
  bool Spent() const { return attempts_ >= kMostAttempts || absl::Now() >= options_.deadline; }
  Edit Start() const { return {model_, best_}; }

  bool Accept(std::optional<Instance> candidate) {
    if (!candidate.has_value() || Spent()) return false;
    ++attempts_;
    if (!options_.still_holds(*candidate)) return false;
    best_ = *std::move(candidate);
    scalars_ = LeavesOf(best_, Leaf::Role::kScalar);
    ++accepted_;
    return true;
  }

  // Drops set-up calls, except those that make an object, which would then be filled in by hand.
  void DropSteps() {
    for (size_t i = PlannedCalls(model_, best_).size(); i-- > 0;) {
      const std::vector<PlannedCall> calls = PlannedCalls(model_, best_);
      if (i >= calls.size() || calls[i].call->makes_object) continue;
      Accept(Start().Clear(0, {best_.at(calls[i].choice).path}).Finish());
    }
  }

  // Most of what a fuzzer sets does not matter. One attempt at each holder clears that away, so
  // that it is gone even if the time runs out on a long array.
  void SweepFromTheEnd() {
    for (size_t holder = best_.holders.size(); holder-- > 0 && !Spent();) {
      if (holder >= best_.holders.size()) continue;
      const Holder& own = best_.holders[holder];
      if (own.kind == Holder::Kind::kGlobal && Accept(Start().KeepInitial(holder).Finish()))
        continue;
      const std::vector<Path> paths = NonZeroScalars(holder);
      if (paths.size() > 2) Accept(Start().Clear(holder, paths).Finish());
    }
  }

  // An edit to one holder leaves the holders up to it where they are.
  void Prune(size_t holder) {
    while (best_.holders[holder].kind == Holder::Kind::kGlobal &&
           Accept(Start().KeepInitial(holder).Finish())) {
      if (holder >= best_.holders.size()) return;
    }
    if (best_.holders[holder].kind == Holder::Kind::kObject) Shorten(holder);
    for (size_t leaf = 0;
         holder < best_.holders.size() && leaf < best_.holders[holder].leaves.size() && !Spent();
         ++leaf) {
      const Reference at = {holder, leaf};
      if (!best_.at(at).target.has_value()) continue;
      if (Accept(Start().SetTarget(at, std::nullopt).Finish())) continue;
      if (best_.at(at).shares()) {
        Accept(Start().SetCopy(at).Finish());
      } else {
        while (Bypass(at)) {
        }
      }
    }
  }

  // Takes a node out of a list or tree, by pointing to one of its children instead.
  bool Bypass(Reference at) {
    if (at.holder >= best_.holders.size() || at.leaf >= best_.holders[at.holder].leaves.size()) {
      return false;
    }
    const Leaf pointer = best_.at(at);
    if (!pointer.owns || !pointer.target.has_value()) return false;
    const std::vector<Leaf> children = best_.object(pointer.target->object).leaves;
    return std::ranges::any_of(children, [&](const Leaf& child) {
      return child.owns && model_.types[child.type].element == model_.types[pointer.type].element &&
             Accept(Start().SetTarget(at, child.target).Finish());
    });
  }

  void Shorten(size_t holder) {
    const uint32_t type = best_.holders[holder].type;
    const Type& pointer = model_.types[type];
    const bool follows =
        pointer.likely_length && !best_.departures.contains(*pointer.likely_length);
    const Type::Extent extent = follows ? WithLikelyLength(model_, pointer).extent : pointer.extent;
    if (extent != Type::kSeveral && extent != Type::kString) return;
    // A size that several arrays share can take earlier holders with it.
    const auto length = [&] {
      return holder < best_.holders.size() && best_.holders[holder].type == type
                 ? best_.holders[holder].length
                 : 0;
    };
    for (uint64_t chunk = length(); chunk > 0; chunk /= 2) {
      for (uint64_t end = length(); end >= chunk && !Spent(); end -= chunk) {
        if (end <= length()) Accept(Start().RemoveElements(holder, end - chunk, chunk).Finish());
      }
    }
  }

  // Zero in a string is read as 'a'.
  void ClearScalars(size_t holder) { ClearSome(holder, NonZeroScalars(holder)); }

  std::vector<Path> NonZeroScalars(size_t holder) const {
    std::vector<Path> paths;
    for (Leaf leaf : best_.holders[holder].leaves) {
      if (leaf.role != Leaf::Role::kScalar || IsZero(leaf.bits)) continue;
      leaf.bits.assign(leaf.bits.size(), '\0');
      if (!IsOutsideEnum(model_, leaf)) paths.push_back(leaf.path);
    }
    return paths;
  }

  void ClearSome(size_t holder, const std::vector<Path>& paths) {
    if (paths.empty() || Spent() || holder >= best_.holders.size()) return;
    if (Accept(Start().Clear(holder, paths).Finish()) || paths.size() == 1) return;
    const auto middle = paths.begin() + static_cast<ptrdiff_t>(paths.size() / 2);
    ClearSome(holder, {middle, paths.end()});
    ClearSome(holder, {paths.begin(), middle});
  }

  bool Set(const Group& group, const std::string& bits) {
    Edit edit = Start();
    for (const Reference leaf : group) edit.SetBits(leaf, bits);
    return Accept(edit.Finish());
  }

  // Values that the code compares for equality can only move together.
  void LowerEqualValues() {
    for (size_t i = 0; i < scalars_.size() && !Spent(); ++i) {
      const std::string bits = best_.at(scalars_[i]).bits;
      if (IsZero(bits) || bits.size() == 1) continue;
      Group group(scalars_.begin() + static_cast<ptrdiff_t>(i), scalars_.end());
      std::erase_if(group, [&](Reference leaf) { return best_.at(leaf).bits != bits; });
      if (group.size() > 1) Lower(group);
    }
  }

  // Lowers two numbers by the same amount, for code that only looks at their difference.
  void LowerPairs() {
    Group numbers = scalars_;
    std::erase_if(numbers, [&](Reference leaf) {
      const Type& type = model_.types[best_.at(leaf).type];
      return type.kind != Type::kInteger || type.size == 1 || Magnitude(leaf) < 100;
    });
    if (numbers.size() > kMostPaired) return;
    for (const Reference a : numbers) {
      for (const Reference b : numbers) {
        if (Magnitude(a) >= Magnitude(b) || (Integer(a) < 0) != (Integer(b) < 0)) continue;
        const absl::int128 one = Integer(a) < 0 ? -1 : 1;
        Edit edit = Start();
        edit.SetBits(a, FromInteger(one, best_.at(a).bits.size()));
        edit.SetBits(b, FromInteger(Integer(b) - Integer(a) + one, best_.at(b).bits.size()));
        if (Magnitude(a) > 1) Accept(edit.Finish());
      }
    }
  }

  absl::int128 Integer(Reference leaf) const {
    return ToInteger(best_.at(leaf).bits, model_.types[best_.at(leaf).type].is_signed);
  }

  absl::uint128 Magnitude(Reference leaf) const {
    const absl::uint128 bits(Integer(leaf));
    return Integer(leaf) < 0 ? -bits : bits;
  }

  // The references stay valid, because only setting zero can remove a leaf, and then this returns.
  void Lower(const Group& group) {
    const Leaf leaf = best_.at(group[0]);
    const Type& type = model_.types[leaf.type];
    const Holder& holder = best_.holders[group[0].holder];
    const bool in_string =
        holder.kind == Holder::Kind::kObject && model_.types[holder.type].extent == Type::kString;
    if (in_string) return LowerCharacter(group, leaf.bits[0]);
    for (const Type::Enumerator& enumerator : type.enumerators) {
      const std::string bits = FromInteger(enumerator.value, type.size);
      if (bits == leaf.bits || Set(group, bits)) return;
    }
    if (IsZero(leaf.bits) || Set(group, std::string(type.size, '\0'))) return;
    if (type.kind == Type::kFloat) return LowerReal(group, leaf.bits);
    if (type.kind != Type::kBool) LowerInteger(group, type.size);
  }

  void LowerCharacter(const Group& group, char now) {
    if (absl::ascii_isprint(now)) return;
    for (const char c : {'a', '0', 'A', ' ', '!', '~'}) {
      if (Set(group, std::string(1, c))) return;
    }
  }

  void LowerInteger(const Group& group, size_t size) {
    absl::uint128 high = Magnitude(group[0]);
    bool negative = Integer(group[0]) < 0;
    const auto set = [&](absl::uint128 magnitude, bool as_negative) {
      return Set(group, FromInteger(absl::int128(as_negative ? -magnitude : magnitude), size));
    };
    if (set(1, false) || (negative && set(1, true))) return;
    if (negative && set(high, false)) negative = false;
    // Most values are either exact or far too large, so look at both ends before halving.
    absl::uint128 low = 1;
    for (absl::uint128 guess = 2; guess < high && guess != 0; guess *= guess) {
      (set(guess, negative) ? high : low) = guess;
    }
    if (high - low > 1 && !set(high - 1, negative) && !set(high - 2, negative)) return;
    high = Magnitude(group[0]);
    while (high > low + 1 && !Spent()) {
      const absl::uint128 middle = low + (high - low) / 2;
      (set(middle, negative) ? high : low) = middle;
    }
  }

  void LowerReal(const Group& group, const std::string& bits) {
    const long double value = ToReal(bits);
    const auto settles_on = [&](long double simpler) {
      const std::string simpler_bits = FromReal(simpler, bits.size());
      return simpler_bits == bits || Set(group, simpler_bits);
    };
    for (const long double simple : {1.0L, -1.0L, 2.0L, -2.0L, 0.5L, -0.5L}) {
      if (settles_on(simple)) return;
    }
    const long double sign = std::signbit(value) ? -1 : 1;
    for (const int power : {1, 2, 3, 4, 6, 9, 12, 20, 30, -1, -2, -3, -6, -9, -20, -30}) {
      if (settles_on(sign * std::pow(10.0L, power))) return;
    }
    if (std::isnan(value)) settles_on(NAN);
    for (int digits = 0; std::isfinite(value) && digits < 17; ++digits) {
      const std::string rounded = absl::StrFormat("%.*e", digits, value);
      if (settles_on(std::strtold(rounded.c_str(), nullptr))) return;
    }
  }

  const InputModel& model_;
  const ShrinkOptions& options_;
  Instance best_;
  Group scalars_ = LeavesOf(best_, Leaf::Role::kScalar);
  int attempts_ = 0;
  int accepted_ = 0;
};

}  // namespace

Instance Shrink(const InputModel& model, Instance instance, const ShrinkOptions& options) {
  return Shrinker(model, std::move(instance), options).Run();
}

}  // namespace seacoral
