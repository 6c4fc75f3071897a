#include "lib/c/replay/agreement.h"

#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "lib/c/replay/call_text.h"
#include "lib/c/replay/worth_asserting.h"
#include "seacoral/model/bits.h"
#include "seacoral/model/outcome.h"

namespace seacoral {
namespace {

using Check = Outcome::Check;
using Calls = std::vector<std::string>;

// Release 0.1 cut each list of checks to this length.
constexpr size_t kFormerMostChecks = 100;

// The checks of one run, to look up.
class Checks {
 public:
  explicit Checks(const Outcome& outcome) : all_(outcome.checks.begin(), outcome.checks.end()) {
    for (const Check& check : outcome.checks) places_.emplace(check.place, &check);
  }

  bool Has(const Check& check) const { return all_.contains(check); }
  const Check* AtPlaceOf(const Check& check) const {
    const auto found = places_.find(check.place);
    return found != places_.end() ? found->second : nullptr;
  }

 private:
  std::set<Check> all_;
  std::map<Outcome::Place, const Check*> places_;
};

bool EndAlike(const Outcome& a, const Outcome& b) {
  return a.freed == b.freed && a.exit_status == b.exit_status;
}

// Register accesses by address, since tests only check their order within one address.
std::map<uint64_t, std::vector<Outcome::Access>> AccessesOf(const Outcome& outcome) {
  std::map<uint64_t, std::vector<Outcome::Access>> by_address;
  for (const Outcome::Access& access : outcome.accesses)
    by_address[access.address].push_back(access);
  return by_address;
}

std::vector<const Outcome*> OthersOf(const Sightings& seen) {
  std::vector<const Outcome*> others = {&seen.moved};
  for (const Outcome& variant : seen.variants) others.push_back(&variant);
  return others;
}

// The check of only the value's sign. Nothing unless the value is a signed integer.
std::optional<Check> SignOf(const InputModel& model, const Check* check) {
  if (check == nullptr || check->kind != Check::kBits) return std::nullopt;
  const Type& type = model.types[check->type];
  if (type.kind != Type::kInteger || !type.is_signed || type.is_character) return std::nullopt;
  const absl::int128 value = ToInteger(check->bytes, true);
  Check sign = *check;
  sign.place.is_sign = true;
  sign.bytes = FromInteger((value > 0 ? 1 : 0) - (value < 0 ? 1 : 0), type.size);
  return sign;
}

void AddChecks(const InputModel& model, const Sightings& seen, Outcome* agreed) {
  std::vector<Checks> others;
  for (const Outcome* other : OthersOf(seen)) others.emplace_back(*other);
  for (const Check& check : seen.first.checks) {
    if (std::ranges::all_of(others, [&](const Checks& other) { return other.Has(check); })) {
      agreed->checks.push_back(check);
      continue;
    }
    const std::optional<Check> sign = seen.has_magnitudes ? SignOf(model, &check) : std::nullopt;
    const auto has_sign = [&](const Checks& other) {
      const std::optional<Check> own = SignOf(model, other.AtPlaceOf(check));
      return own.has_value() && own->bytes == sign->bytes;
    };
    if (!sign.has_value() || !std::ranges::all_of(others, has_sign)) continue;
    // Check the sign only if the value looks like the result of strcmp or the like: it stays the
    // same when addresses move, and differs between the variants.
    if (others.front().Has(check) && !others.back().Has(*others[1].AtPlaceOf(check))) {
      agreed->checks.push_back(*sign);
    }
  }
}

void KeepAgreed(const Outcome& other, std::vector<Check>& kept) {
  std::set<std::reference_wrapper<const Check>, std::less<Check>> seen(other.checks.begin(),
                                                                       other.checks.end());
  seen.insert(other.kept.begin(), other.kept.end());
  std::erase_if(kept, [&](const Check& check) { return !seen.contains(check); });
}

void AddCalls(const UnitCode& unit, const Sightings& seen, Outcome* agreed) {
  Calls calls = seen.first.calls;
  bool is_whole = KeepAgreedCalls(seen.moved.calls, &calls);
  if (!seen.variants.empty()) {
    Calls varied = seen.variants.front().calls;
    for (const Outcome& variant : seen.variants) {
      is_whole &= KeepAgreedCalls(variant.calls, &varied);
    }
    if (unit.has_unordered_calls) varied = InOrderOf(calls, std::move(varied));
    is_whole &= KeepAgreedCalls(varied, &calls);
  }
  agreed->calls = std::move(calls);
  agreed->has_more_calls |= !is_whole;
}

Outcome WholeAgreement(const UnitCode& unit, const Sightings& seen) {
  const Outcome& first = seen.first;
  const std::vector<const Outcome*> others = OthersOf(seen);
  if (seen.may_stray || first.varies || std::ranges::any_of(others, [&](const auto* other) {
        return other->varies || !EndAlike(first, *other);
      })) {
    return {.varies = true, .accesses = first.accesses};
  }
  Outcome agreed = first;
  agreed.checks.clear();
  AddChecks(unit.model, seen, &agreed);
  AddCalls(unit, seen, &agreed);
  for (const Outcome* other : others) {
    if (other->has_more_calls) agreed.has_more_calls = true;
    // As when a register is given a buffer's address.
    if (AccessesOf(first) != AccessesOf(*other)) agreed.has_more_accesses = true;
    KeepAgreed(*other, agreed.kept);
    std::erase_if(agreed.streams, [&](const Outcome::Stream& stream) {
      return std::ranges::count(other->streams, stream) == 0;
    });
    if (other->blocks_gained != first.blocks_gained) agreed.blocks_gained.reset();
  }
  if (!CountsBlocks(unit)) agreed.blocks_gained.reset();
  return agreed;
}

// The bit-fields that the place may be, going by their names.
std::vector<const Type::Field*> BitFieldsAt(const InputModel& model, const Check& check) {
  const std::vector<Path::Step>& steps = check.place.path.steps;
  const std::string member = steps.empty() ? "" : steps.back().member;
  std::vector<const Type::Field*> fields;
  for (const Type& type : model.types) {
    for (const Type::Field& field : type.fields) {
      if (field.bit_width > 0 && field.name == member) fields.push_back(&field);
    }
  }
  return fields;
}

// Release 0.1 knew unset memory by its fill pattern, and left out each value that looked like it.
bool WasTakenForUnset(const InputModel& model, const Check& check) {
  if (check.kind != Check::kBits) return false;
  const Type& type = model.types[check.type];
  if (type.kind == Type::kFloat) return check.bytes.find_first_not_of('\xFF') >= 4;
  const std::string pattern(1 + type.size, '\xAA');
  if (check.bytes == pattern.substr(1)) return true;
  // A few bits often match by chance. Outside the result, that could hide a new write.
  return check.place.root == Outcome::Place::kResult &&
         std::ranges::any_of(BitFieldsAt(model, check), [&](const Type::Field* field) {
           return check.bytes == Extract(pattern, field->bit_offset % 8, type, field->bit_width);
         });
}

class Restater {
 public:
  Restater(const CUnit& unit, const Instance& test, const Sightings& seen)
      : unit_(unit.code), seen_(seen), whole_(Agreement(unit, test, seen)), first_(seen.first) {
    for (const Outcome& variant : seen.variants) variants_.emplace_back(variant);
  }

  Outcome Run(Outcome stored) const {
    if (stored.varies) return stored;
    RestateFunctions(&stored);
    RestateChecks(&stored);
    RestateKept(&stored);
    RestateCalls(&stored);
    if (whole_.has_more_accesses && AccessesOf(stored) == AccessesOf(seen_.first)) {
      stored.has_more_accesses = true;
    }
    const bool expects_no_more = stored.checks.empty() && stored.calls.empty() &&
                                 EndAlike(stored, seen_.first) && !seen_.first.varies;
    return whole_.varies && expects_no_more ? whole_ : stored;
  }

 private:
  // Whether the twin gives another value, as for __LINE__. It may then differ from the stored one
  // though the code does the same.
  bool DependsOnBuild(const Check& stored) const {
    const Check* now = first_.AtPlaceOf(stored);
    const Check* other = variants_.empty() ? nullptr : variants_.front().AtPlaceOf(stored);
    return now != nullptr && other != nullptr && !variants_.front().Has(*now) &&
           std::ranges::all_of(variants_, [&](const Checks& own) { return own.Has(*other); });
  }

  // Release 0.1 saw only that a function pointer was set, and not to which function.
  void RestateFunctions(Outcome* stored) const {
    for (const Check& check : whole_.checks) {
      if (check.kind != Check::kPointer || check.pointer.kind != Pointer::kFunction) continue;
      const auto expected = std::ranges::find(stored->checks, check.place, &Check::place);
      const auto former = std::ranges::find(seen_.overwritten, check.place, &Check::place);
      if (expected != stored->checks.end()) {
        if (expected->kind == Check::kNotNull) *expected = check;
      } else if (former != seen_.overwritten.end() && former->kind != Check::kNull) {
        stored->checks.push_back(check);
      }
    }
  }

  void RestateChecks(Outcome* stored) const {
    const Outcome old = *stored;
    const Checks expected(old);
    const Checks current(whole_);
    stored->checks.clear();
    for (const Check& check : old.checks) {
      const bool is_unchanged = first_.Has(check) || DependsOnBuild(check);
      if (current.Has(check) || !is_unchanged) stored->checks.push_back(check);
    }
    for (const Check& check : whole_.checks) {
      if (expected.AtPlaceOf(check) != nullptr) continue;
      if (check.place.is_sign
              ? ExpectsValueOf(old, check)
              : old.checks.size() == kFormerMostChecks || WasTakenForUnset(unit_.model, check)) {
        stored->checks.push_back(check);
      }
    }
  }

  // A value that the call now changes, and the stored test did not, is expected to stay as it was.
  void RestateKept(Outcome* stored) const {
    const Checks expected(*stored);
    const Checks changed(whole_);
    stored->kept = whole_.kept;
    std::erase_if(stored->kept, [&](const Check& check) { return expected.AtPlaceOf(check); });
    for (const Check& check : seen_.overwritten) {
      if (changed.AtPlaceOf(check) != nullptr && expected.AtPlaceOf(check) == nullptr)
        stored->kept.push_back(check);
    }
  }

  bool ExpectsValueOf(const Outcome& stored, const Check& sign) const {
    return std::ranges::any_of(stored.checks, [&](const Check& check) {
      const std::optional<Check> own = SignOf(unit_.model, &check);
      return own.has_value() && own->key() == sign.key();
    });
  }

  void RestateCalls(Outcome* stored) const {
    Calls steady = seen_.first.calls;
    if (!seen_.variants.empty()) {
      Calls varied = seen_.variants.front().calls;
      for (const Outcome& variant : seen_.variants) KeepAgreedCalls(variant.calls, &varied);
      for (size_t i = 0; i < steady.size() && i < varied.size(); ++i) {
        steady[i] = WithoutOtherArguments(steady[i], varied[i]);
      }
    }
    // Each call that the code still makes as it did is expected as it is now.
    bool is_unchanged = stored->has_more_calls ? stored->calls.size() <= steady.size()
                                               : stored->calls.size() == steady.size();
    for (uint32_t i = 0; i < stored->calls.size() && i < steady.size(); ++i) {
      if (!MayBeOneCall(stored->calls[i], steady[i])) {
        is_unchanged = false;
      } else if (i < whole_.calls.size()) {
        stored->calls[i] = whole_.calls[i];
      }
    }
    if (!is_unchanged) return;
    stored->calls = whole_.calls;
    stored->has_more_calls = whole_.has_more_calls;
  }

  const UnitCode& unit_;
  const Sightings& seen_;
  const Outcome whole_;
  const Checks first_;
  std::vector<Checks> variants_;
};

}  // namespace

Outcome Agreement(const CUnit& unit, const Instance& test, const Sightings& seen) {
  Outcome agreed = WholeAgreement(unit.code, seen);
  KeepWorthAsserting(unit, test, agreed);
  return agreed;
}

Outcome Restated(const CUnit& unit, const Instance& test, const Sightings& seen,
                 const Outcome& stored) {
  return Restater(unit, test, seen).Run(stored);
}

}  // namespace seacoral
