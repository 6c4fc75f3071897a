#include "lib/c/replay/agreement.h"

#include <algorithm>
#include <map>
#include <optional>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "lib/c/replay/call_text.h"
#include "lib/c/unit/bits.h"
#include "lib/c/unit/sign_check.h"

namespace seacoral {
namespace {

using Check = pb::COutcome::Check;
using Calls = std::vector<std::string>;

constexpr int kMostChecks = 100;

// Leaves out the type, of which the model has several entries.
std::string KeyOf(Check check) {
  check.clear_type();
  return check.SerializeAsString();
}

std::string PlaceOf(const Check& check) { return check.place().SerializeAsString(); }

// The checks of one run, to look up.
class Checks {
 public:
  explicit Checks(const pb::COutcome& outcome) {
    for (const Check& check : outcome.checks()) {
      keys_.insert(KeyOf(check));
      places_.emplace(PlaceOf(check), &check);
    }
  }

  bool Has(const Check& check) const { return keys_.contains(KeyOf(check)); }
  const Check* AtPlaceOf(const Check& check) const {
    const auto found = places_.find(PlaceOf(check));
    return found != places_.end() ? found->second : nullptr;
  }

 private:
  absl::flat_hash_set<std::string> keys_;
  absl::flat_hash_map<std::string, const Check*> places_;
};

Calls CallsOf(const pb::COutcome& outcome) {
  return {outcome.calls().begin(), outcome.calls().end()};
}

bool EndAlike(const pb::COutcome& a, const pb::COutcome& b) {
  return std::ranges::equal(a.freed(), b.freed()) && a.has_exit_status() == b.has_exit_status() &&
         a.exit_status() == b.exit_status();
}

// Only the order of those to one address is ever checked.
std::vector<std::string> AccessesOf(const pb::COutcome& outcome) {
  std::multimap<uint64_t, std::string> by_address;
  for (const auto& access : outcome.accesses()) {
    by_address.emplace(access.address(), access.SerializeAsString());
  }
  std::vector<std::string> accesses;
  accesses.reserve(by_address.size());
  for (auto& [address, text] : by_address) accesses.push_back(std::move(text));
  return accesses;
}

std::vector<const pb::COutcome*> OthersOf(const Sightings& seen) {
  std::vector<const pb::COutcome*> others = {&seen.moved};
  for (const pb::COutcome& variant : seen.variants) others.push_back(&variant);
  return others;
}

// Nothing unless it is about a signed integer.
std::optional<Check> SignOf(const pb::InputModel& model, const Check* check) {
  if (check == nullptr || !check->has_bits()) return std::nullopt;
  const pb::Type& type = model.types(static_cast<int>(check->type()));
  if (type.kind() != pb::Type::INTEGER || !type.is_signed() || type.is_character()) {
    return std::nullopt;
  }
  const absl::int128 value = ToInteger(check->bits(), true);
  Check sign = *check;
  TakeSign(sign.mutable_place());
  sign.set_bits(FromInteger((value > 0 ? 1 : 0) - (value < 0 ? 1 : 0), type.size()));
  return sign;
}

void AddChecks(const pb::InputModel& model, const Sightings& seen, pb::COutcome* agreed) {
  std::vector<Checks> others;
  for (const pb::COutcome* other : OthersOf(seen)) others.emplace_back(*other);
  for (const Check& check : seen.first.checks()) {
    if (std::ranges::all_of(others, [&](const Checks& other) { return other.Has(check); })) {
      *agreed->add_checks() = check;
      continue;
    }
    const std::optional<Check> sign = seen.has_magnitudes ? SignOf(model, &check) : std::nullopt;
    const auto has_sign = [&](const Checks& other) {
      const std::optional<Check> own = SignOf(model, other.AtPlaceOf(check));
      return own.has_value() && own->bits() == sign->bits();
    };
    if (!sign.has_value() || !std::ranges::all_of(others, has_sign)) continue;
    // What a comparison gave is the same at any address, and differs from variant to variant.
    if (others.front().Has(check) && !others.back().Has(*others[1].AtPlaceOf(check))) {
      *agreed->add_checks() = *sign;
    }
  }
}

void AddCalls(const pb::CUnit& unit, const Sightings& seen, pb::COutcome* agreed) {
  Calls calls = CallsOf(seen.first);
  bool is_whole = KeepAgreedCalls(CallsOf(seen.moved), &calls);
  if (!seen.variants.empty()) {
    Calls varied = CallsOf(seen.variants.front());
    for (const pb::COutcome& variant : seen.variants) {
      is_whole &= KeepAgreedCalls(CallsOf(variant), &varied);
    }
    if (unit.has_unordered_calls()) varied = InOrderOf(calls, std::move(varied));
    is_whole &= KeepAgreedCalls(varied, &calls);
  }
  agreed->mutable_calls()->Assign(calls.begin(), calls.end());
  agreed->set_has_more_calls(agreed->has_more_calls() || !is_whole);
}

pb::COutcome WholeAgreement(const pb::CUnit& unit, const Sightings& seen) {
  const pb::COutcome& first = seen.first;
  const std::vector<const pb::COutcome*> others = OthersOf(seen);
  pb::COutcome agreed;
  if (seen.may_stray || first.varies() || std::ranges::any_of(others, [&](const auto* other) {
        return other->varies() || !EndAlike(first, *other);
      })) {
    agreed.set_varies(true);
    *agreed.mutable_accesses() = first.accesses();
    return agreed;
  }
  agreed = first;
  agreed.clear_checks();
  AddChecks(unit.model(), seen, &agreed);
  AddCalls(unit, seen, &agreed);
  for (const pb::COutcome* other : others) {
    if (other->has_more_calls()) agreed.set_has_more_calls(true);
    // As when a register is given a buffer's address.
    if (AccessesOf(first) != AccessesOf(*other)) agreed.set_has_more_accesses(true);
    absl::flat_hash_set<std::string> left;
    for (const auto& place : other->left()) left.insert(place.SerializeAsString());
    const auto gone = std::ranges::remove_if(*agreed.mutable_left(), [&](const auto& place) {
      return !left.contains(place.SerializeAsString());
    });
    agreed.mutable_left()->erase(gone.begin(), gone.end());
  }
  return agreed;
}

// The bit-fields that the place may be, going by their names.
std::vector<const pb::Type::Field*> BitFieldsAt(const pb::InputModel& model, const Check& check) {
  const std::string& path = check.place().after();
  const std::string member = path.substr(path.find_last_of(".>") + 1);
  std::vector<const pb::Type::Field*> fields;
  for (const pb::Type& type : model.types()) {
    for (const pb::Type::Field& field : type.fields()) {
      if (field.bit_width() > 0 && field.name() == member) fields.push_back(&field);
    }
  }
  return fields;
}

// Release 0.1 knew unset memory by its fill pattern, and left out each value that looked like it.
bool WasTakenForUnset(const pb::InputModel& model, const Check& check) {
  if (!check.has_bits()) return false;
  const pb::Type& type = model.types(static_cast<int>(check.type()));
  if (type.kind() == pb::Type::FLOAT) return check.bits().find_first_not_of('\xFF') >= 4;
  const std::string pattern(1 + type.size(), '\xAA');
  if (check.bits() == pattern.substr(1)) return true;
  // A few bits often match by chance. Outside the result, that could hide a new write.
  return check.place().has_result() &&
         std::ranges::any_of(BitFieldsAt(model, check), [&](const pb::Type::Field* field) {
           return check.bits() ==
                  Extract(pattern, field->bit_offset() % 8, type, field->bit_width());
         });
}

class Restater {
 public:
  Restater(const pb::CUnit& unit, const Sightings& seen)
      : unit_(unit), seen_(seen), whole_(WholeAgreement(unit, seen)), first_(seen.first) {
    for (const pb::COutcome& variant : seen.variants) variants_.emplace_back(variant);
  }

  pb::COutcome Run(pb::COutcome stored) const {
    if (stored.varies()) return stored;
    RestateChecks(&stored);
    RestateCalls(&stored);
    if (whole_.has_more_accesses() && AccessesOf(stored) == AccessesOf(seen_.first)) {
      stored.set_has_more_accesses(true);
    }
    const bool expects_no_more = stored.checks().empty() && stored.calls().empty() &&
                                 EndAlike(stored, seen_.first) && !seen_.first.varies();
    return whole_.varies() && expects_no_more ? whole_ : stored;
  }

 private:
  // Such a value, as of __LINE__, need not be what it was when the test was stored.
  bool DependsOnBuild(const Check& stored) const {
    const Check* now = first_.AtPlaceOf(stored);
    const Check* other = variants_.empty() ? nullptr : variants_.front().AtPlaceOf(stored);
    return now != nullptr && other != nullptr && !variants_.front().Has(*now) &&
           std::ranges::all_of(variants_, [&](const Checks& own) { return own.Has(*other); });
  }

  void RestateChecks(pb::COutcome* stored) const {
    const pb::COutcome old = *stored;
    const Checks expected(old);
    pb::COutcome shown = whole_;
    while (shown.checks_size() > kMostChecks) shown.mutable_checks()->RemoveLast();
    const Checks current(shown);
    stored->clear_checks();
    for (const Check& check : old.checks()) {
      const bool is_unchanged = first_.Has(check) || DependsOnBuild(check);
      if (current.Has(check) || !is_unchanged) *stored->add_checks() = check;
    }
    for (const Check& check : shown.checks()) {
      if (expected.AtPlaceOf(check) != nullptr) continue;
      if (IsSign(check.place())
              ? ExpectsValueOf(old, check)
              : old.checks_size() >= kMostChecks || WasTakenForUnset(unit_.model(), check)) {
        *stored->add_checks() = check;
      }
    }
  }

  bool ExpectsValueOf(const pb::COutcome& stored, const Check& sign) const {
    return std::ranges::any_of(stored.checks(), [&](const Check& check) {
      const std::optional<Check> own = SignOf(unit_.model(), &check);
      return own.has_value() && KeyOf(*own) == KeyOf(sign);
    });
  }

  void RestateCalls(pb::COutcome* stored) const {
    Calls steady = CallsOf(seen_.first);
    if (!seen_.variants.empty()) {
      Calls varied = CallsOf(seen_.variants.front());
      for (const pb::COutcome& variant : seen_.variants) KeepAgreedCalls(CallsOf(variant), &varied);
      for (size_t i = 0; i < steady.size() && i < varied.size(); ++i) {
        steady[i] = WithoutOtherArguments(steady[i], varied[i]);
      }
    }
    // Each call that the code still makes as it did is expected as it is now.
    bool is_unchanged = stored->has_more_calls() ? stored->calls_size() <= std::ssize(steady)
                                                 : stored->calls_size() == std::ssize(steady);
    for (int i = 0; i < stored->calls_size() && i < std::ssize(steady); ++i) {
      if (!MayBeOneCall(stored->calls(i), steady[i])) {
        is_unchanged = false;
      } else if (i < whole_.calls_size()) {
        stored->set_calls(i, whole_.calls(i));
      }
    }
    if (!is_unchanged) return;
    *stored->mutable_calls() = whole_.calls();
    stored->set_has_more_calls(whole_.has_more_calls());
  }

  const pb::CUnit& unit_;
  const Sightings& seen_;
  const pb::COutcome whole_;
  const Checks first_;
  std::vector<Checks> variants_;
};

}  // namespace

pb::COutcome Agreement(const pb::CUnit& unit, const Sightings& seen) {
  pb::COutcome agreed = WholeAgreement(unit, seen);
  while (agreed.checks_size() > kMostChecks) agreed.mutable_checks()->RemoveLast();
  return agreed;
}

pb::COutcome Restated(const pb::CUnit& unit, const Sightings& seen, const pb::COutcome& stored) {
  return Restater(unit, seen).Run(stored);
}

}  // namespace seacoral
