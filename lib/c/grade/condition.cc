#include "lib/c/grade/condition.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "seacoral/model/input_model.h"

namespace seacoral {
namespace {

using absl::StrCat;

// What lies further away is part of a list or a tree, of which no one path says enough.
constexpr size_t kMostPointers = 2;

std::string Null(const CUnit& unit) {
  return std::ranges::count(unit.code.sources[unit.code.entry.source].macros, "NULL") > 0 ? "NULL"
                                                                                          : "0";
}

std::optional<uint32_t> TypeOfRoot(const UnitCode& unit, const std::string& root) {
  const std::vector<Parameter>& parameters = unit.model.parameters;
  const auto parameter = std::ranges::find(parameters, root, &Parameter::name);
  if (parameter != parameters.end()) {
    if (unit.entry_is_variadic && root.starts_with("variadic_")) return std::nullopt;
    return parameter->type;
  }
  for (const Global& global : unit.model.globals) {
    if (IsOfProgram(global) && global.identifier == root && global.is_declared &&
        global.source == unit.entry.source && !global.is_volatile)
      return global.type;
  }
  return std::nullopt;
}

// The C that must come before a use of the input, such as "p == NULL || ".
std::optional<std::string> GuardOf(const CUnit& unit, const Lvalue& name, size_t most_pointers) {
  const InputModel& model = unit.code.model;
  std::optional<uint32_t> id = TypeOfRoot(unit.code, name.root);
  if (!id.has_value()) return std::nullopt;
  std::string guard;
  Lvalue passed = {name.root};
  for (const Path::Step& step : name.path.steps) {
    const Type& type = model.types[*id];
    if (type.kind == Type::kUnion) return std::nullopt;
    if (type.kind == Type::kPointer) {
      const bool is_there = type.extent == Type::kOne || type.extent == Type::kFixed;
      if (!is_there || type.is_retyped || most_pointers-- == 0) return std::nullopt;
      absl::StrAppend(&guard, passed.ToC(), " == ", Null(unit), " || ");
    }
    // One element says little about an array.
    if (step.kind == Path::Step::kIndex) return std::nullopt;
    const Destination next = Follow(model, *id, {{step}});
    if (next.kind != Destination::kFound) return std::nullopt;
    id = next.type;
    passed.path.steps.push_back(step);
  }
  return guard;
}

using PairTest = std::function<bool(long double, long double)>;

// It holds of a test that lacks one of the two, as its guards do.
std::optional<Condition> Make(const CUnit& unit, const Lvalue& left, const Lvalue& right,
                              const std::string& text, const PairTest& test,
                              size_t most_pointers = kMostPointers) {
  const std::optional<std::string> first = GuardOf(unit, left, most_pointers);
  const std::optional<std::string> second = GuardOf(unit, right, most_pointers);
  if (!first.has_value() || !second.has_value()) return std::nullopt;
  const auto holds = [=](const InputValues& values) {
    return !values.contains(left) || !values.contains(right) ||
           test(values.at(left), values.at(right));
  };
  return Condition{StrCat(*first, first == second ? "" : *second, text), "", holds};
}

const char* SymbolOf(Relation relation) {
  if (relation == Relation::kDiffers) return " != ";
  if (relation == Relation::kAtLeast) return " >= ";
  return relation == Relation::kAtMost ? " <= " : " < ";
}

bool Relates(long double a, Relation relation, long double b) {
  if (relation == Relation::kDiffers) return a != b;
  if (relation == Relation::kAtLeast) return a >= b;
  return relation == Relation::kAtMost ? a <= b : a < b;
}

// The length of a string, or of a block with an end pointer, has no variable.
bool HasVariable(const CUnit& unit, const InputNumber& number) {
  const std::optional<uint32_t> root = TypeOfRoot(unit.code, number.name.root);
  return root.has_value() &&
         IsScalar(unit.code.model.types[Follow(unit.code.model, *root, number.name.path).type]);
}

}  // namespace

InputValues ValuesOf(const CUnit& unit, const Instance& test) {
  const InputModel& model = unit.code.model;
  InputValues values;
  for (const InputNumber& number : NumbersOf(unit, test)) values[number.name] = number.value;
  for (const Instance::Reference at : LeavesOf(test, Instance::Leaf::Role::kSize)) {
    values.try_emplace(LvalueOf(model, test, at), 0);
  }
  for (const Instance::Reference at : LeavesOf(test, Instance::Leaf::Role::kPointer)) {
    const std::optional<Pointer>& target = test.at(at).target;
    const bool is_block = target.has_value() && target->kind == Pointer::kObject;
    values[LvalueOf(model, test, at)] = is_block ? 2 + target->object : target.has_value() ? 1 : 0;
  }
  // What earlier calls leave in an object, only a run could tell.
  for (const PlannedCall& planned : PlannedCalls(model, test)) {
    if (!planned.call->object.has_value()) continue;
    const std::string& built = model.parameters[*planned.call->object].name;
    std::erase_if(values, [&](const auto& value) { return value.first.root == built; });
  }
  return values;
}

std::optional<Condition> NotNull(const CUnit& unit, const Lvalue& pointer) {
  return Make(
      unit, pointer, pointer, StrCat(pointer.ToC(), " != ", Null(unit)),
      [](long double a, long double /*same*/) { return a != 0; }, kMostPointers - 1);
}

std::optional<Condition> Apart(const CUnit& unit, const Lvalue& pointer, const Lvalue& other) {
  return Make(
      unit, pointer, other,
      StrCat(pointer.ToC(), " == ", Null(unit), " || ", pointer.ToC(), " != ", other.ToC()),
      [](long double a, long double b) { return a == 0 || a != b; }, kMostPointers - 1);
}

std::optional<Condition> IsEnumerator(const CUnit& unit, const Lvalue& name, const Type& type) {
  const std::vector<Type::Enumerator>& known = type.enumerators;
  const std::string own = name.ToC();
  const auto [least, greatest] = std::ranges::minmax(known, {}, &Type::Enumerator::value);
  std::string text = StrCat(own, " >= ", least.name, " && ", own, " <= ", greatest.name);
  if (absl::int128(greatest.value) - least.value >= known.size()) {
    text = absl::StrJoin(known, " || ", [&](std::string* out, const auto& enumerator) {
      absl::StrAppend(out, own, " == ", enumerator.name);
    });
  } else if (!name.path.empty()) {
    text = StrCat("(", text, ")");
  }
  return Make(unit, name, name, text, [&known](long double a, long double /*same*/) {
    return std::ranges::count(known, a, &Type::Enumerator::value) > 0;
  });
}

std::optional<Condition> Compared(const CUnit& unit, const InputNumber& number, Relation relation,
                                  long double constant) {
  if (!HasVariable(unit, number) || !std::isfinite(constant)) return std::nullopt;
  const std::string left = number.name.ToC() + SymbolOf(relation);
  const std::string literal =
      number.is_real() ? absl::StrFormat("%.17g", constant)
                       : absl::StrFormat("%.0f%s", constant, constant > INT64_MAX ? "u" : "");
  std::optional<Condition> condition =
      Make(unit, number.name, number.name, left + literal,
           [=](long double a, long double /*same*/) { return Relates(a, relation, constant); });
  if (condition.has_value() && relation != Relation::kDiffers) condition->bound = left;
  return condition;
}

std::optional<Condition> Compared(const CUnit& unit, const InputNumber& number, Relation relation,
                                  const InputNumber& other) {
  if (!HasVariable(unit, number) || !HasVariable(unit, other)) return std::nullopt;
  return Make(unit, number.name, other.name,
              StrCat(number.name.ToC(), SymbolOf(relation), other.name.ToC()),
              [=](long double a, long double b) { return Relates(a, relation, b); });
}

std::string SubjectOf(const UnitCode& unit, const Lvalue& name) {
  for (const Stub& stub : unit.stubs) {
    if (stub.answers && unit.model.globals[*stub.answers].identifier == name.root) return stub.name;
  }
  return name.root;
}

}  // namespace seacoral
