#include "induction/versions.h"

#include <algorithm>
#include <optional>

#include "solver/operation.h"

namespace seacoral::symex::induction {

struct Version {
  enum class Kind : uint8_t { kAny, kStore, kClobber, kJoin, kLoop };

  Kind kind = Kind::kAny;
  std::vector<Version*> before;  // A loop's are in the order of its arrivals.
  Value address;
  unsigned width = 0;
  Versions::Content content;
  std::vector<Term> choices;
  Cut* cut = nullptr;
  std::set<ObjectId> written;
  uint32_t birth = 0;
};

namespace {

constexpr size_t kMostVariablesOfCut = 24;

// An address as a term, null if there is none, plus a constant.
std::pair<Term, Bits> Split(Term address) {
  if (address->is_constant()) return {nullptr, address->least};
  if (address->op == Op::kAdd && address->operands[1]->is_constant())
    return {address->operands[0], address->operands[1]->least};
  return {address, 0};
}

// In bits, if it is fixed.
std::optional<SignedBits> Distance(Term from, Term to) {
  const auto [from_base, from_offset] = Split(from);
  const auto [to_base, to_offset] = Split(to);
  if (from_base != to_base) return std::nullopt;
  return 8 * ToSigned((to_offset - from_offset) & Ones(from->width), from->width);
}

bool AreApart(Term a, unsigned a_width, Term b, unsigned b_width) {
  const std::optional<SignedBits> distance = Distance(a, b);
  return distance.has_value() && (*distance >= a_width || -*distance >= b_width);
}

}  // namespace

Value Choose(Terms* terms, const std::vector<Term>& choices, const std::vector<Value>& values) {
  Value chosen = values.back();
  for (size_t i = values.size() - 1; i-- > 0;) {
    chosen = {terms->Ite(choices[i], values[i].bits, chosen.bits),
              values[i].object == chosen.object ? chosen.object : 0};
  }
  return chosen;
}

Versions::Versions(Formula* formula, IsExposed is_exposed)
    : formula_(*formula), is_exposed_(std::move(is_exposed)) {}

Versions::~Versions() = default;

Version* Versions::Add(Version version) {
  version.birth = formula_.now();
  return versions_.emplace_back(std::make_unique<Version>(std::move(version))).get();
}

Version* Versions::Any() { return Add({}); }

Version* Versions::Store(Version* before, Value address, Value value) {
  return StoreBlock(before, address, value.bits->width, [value](uint64_t, unsigned width) {
    return width == value.bits->width ? value : Value();
  });
}

Version* Versions::StoreBlock(Version* before, Value address, unsigned width, Content content) {
  return Add({.kind = Version::Kind::kStore,
              .before = {before},
              .address = address,
              .width = width,
              .content = std::move(content)});
}

Version* Versions::Clobber(Version* before, ObjectId object) {
  return Add({.kind = Version::Kind::kClobber, .before = {before}, .written = {object}});
}

Version* Versions::Join(std::vector<Term> choices, std::vector<Version*> ways) {
  if (std::ranges::count(ways, ways.front()) == std::ssize(ways)) return ways.front();
  return Add(
      {.kind = Version::Kind::kJoin, .before = std::move(ways), .choices = std::move(choices)});
}

Version* Versions::EnterLoop(Version* before, Cut* cut, std::set<ObjectId> written) {
  return Add({.kind = Version::Kind::kLoop,
              .before = {before},
              .cut = cut,
              .written = std::move(written)});
}

void Versions::RepeatLoop(Version* head, Version* latest) { head->before.push_back(latest); }

bool Versions::MayBeOne(ObjectId a, ObjectId b) const {
  return a == b || (a == 0 && is_exposed_(b)) || (b == 0 && is_exposed_(a));
}

bool Versions::MayChange(const Version& version, Value address, unsigned width) const {
  if (version.kind == Version::Kind::kAny || version.kind == Version::Kind::kJoin) return true;
  if (version.kind == Version::Kind::kStore) {
    return MayBeOne(version.address.object, address.object) &&
           !AreApart(version.address.bits, version.width, address.bits, width);
  }
  return std::ranges::any_of(version.written,
                             [&](ObjectId object) { return MayBeOne(object, address.object); });
}

Value Versions::Load(Version* version, Value address, unsigned width) {
  while (!MayChange(*version, address, width)) version = version->before.front();
  const std::tuple key(version, address.bits, address.object, width);
  if (const auto known = read_.find(key); known != read_.end()) return known->second;
  const Value value = Read(version, address, width);
  return read_[key] = value;
}

Value Versions::Read(Version* version, Value address, unsigned width) {
  if (version->kind == Version::Kind::kJoin) {
    std::vector<Value> values;
    values.reserve(version->before.size());
    for (Version* way : version->before) values.push_back(Load(way, address, width));
    return Choose(&formula_.terms, version->choices, values);
  }
  if (version->kind == Version::Kind::kStore) {
    const std::optional<SignedBits> distance = Distance(version->address.bits, address.bits);
    if (distance.has_value() && *distance >= 0 && *distance + width <= version->width) {
      const Value stored = version->content(static_cast<uint64_t>(*distance / 8), width);
      if (stored.bits != nullptr) return stored;
    }
  }
  const Term value =
      formula_.NewVariable(width, std::max(version->birth, formula_.BirthOf(address.bits)));
  if (version->cut != nullptr && formula_.IsFixedIn(*version->cut, address.bits))
    places_.emplace_back(version, address, value);
  return {value};
}

void Versions::AddPlacesToCuts() {
  for (; !places_.empty(); places_.pop_front()) {
    const auto [head, address, variable] = places_.front();
    Cut& cut = *head->cut;
    if (cut.variables.size() >= kMostVariablesOfCut) continue;
    cut.variables.push_back(variable);
    for (size_t i = 0; i < cut.arrivals.size(); ++i)
      cut.arrivals[i].values.push_back(Load(head->before[i], address, variable->width).bits);
  }
}

}  // namespace seacoral::symex::induction
