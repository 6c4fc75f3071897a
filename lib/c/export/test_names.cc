#include "lib/c/export/test_names.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "lib/c/unit/c_text.h"
#include "lib/support/text.h"
#include "seacoral/model/input_model.h"
#include "seacoral/model/instance.h"

namespace seacoral {
namespace {

using absl::StrCat;
using Holder = Instance::Holder;

constexpr size_t kLongestName = 32;

// The functions, variables and enumerators that a test may mention.
std::set<std::string> ValueNames(const UnitCode& unit) {
  std::set<std::string> names = {unit.entry.name, unit.init.name, unit.oracle.name};
  for (const Global& global : unit.model.globals) {
    if (IsOfProgram(global) || global.role == Global::kAnswers) names.insert(global.identifier);
  }
  for (const InputModel::Call& call : unit.model.calls) names.insert(call.callee.name);
  for (const Type& type : unit.model.types) {
    for (const Type::Function& function : type.functions) names.insert(function.name);
    for (const Type::Enumerator& enumerator : type.enumerators) names.insert(enumerator.name);
  }
  return names;
}

// The names that a test's own variables must not hide.
std::set<std::string> NamesInUse(const UnitCode& unit) {
  std::set<std::string> names = ValueNames(unit);
  // Joining a pointer's name and a member's can spell these keywords.
  names.insert({"static_assert", "thread_local", "typeof_unqual"});
  const auto add_typedefs = [&](const Spelling& spelling) {
    absl::string_view previous;
    for (const absl::string_view word :
         absl::StrSplit(spelling.prefix, absl::ByAnyChar(" *("), absl::SkipEmpty())) {
      if (previous != "struct" && previous != "union" && previous != "enum") names.emplace(word);
      previous = word;
    }
  };
  for (const Parameter& parameter : unit.model.parameters) {
    add_typedefs(parameter.spelling);
    add_typedefs(parameter.pointee);
  }
  add_typedefs(unit.model.result.spelling);
  for (const Type& type : unit.model.types) add_typedefs(type.spelling);
  return names;
}

}  // namespace

TestNames::TestNames(const CUnit& whole, const Instance& instance, std::string test)
    : unit_(whole.code),
      model_(unit_.model),
      instance_(instance),
      speller_(whole),
      takes_literals_(whole.takes_literals),
      variadics_(whole.variadics),
      test_(std::move(test)),
      taken_(NamesInUse(unit_)) {
  const UnitCode& unit = unit_;
  for (const auto& [subject, constants] : whole.vocabulary.constants) {
    for (const Vocabulary::Constant& constant : constants) taken_.insert(constant.text);
  }
  for (const Parameter& parameter : model_.parameters) {
    parameters_.push_back(Unique(parameter.name, unit.entry.source));
  }
  for (const Holder& holder : instance.holders) {
    if (holder.kind == Holder::Kind::kParameter) {
      homes_.push_back(unit.entry.source);
      names_.push_back(parameters_[holder.index]);
    } else if (holder.kind == Holder::Kind::kGlobal) {
      homes_.push_back(model_.globals[holder.index].source);
      names_.push_back(model_.globals[holder.index].identifier);
    } else {
      AddObject(holder);
    }
  }
  result_ = Unique("result", unit.entry.source);
  is_in_test_.resize(instance.holders.size());
  for (size_t i = 0; i < instance.holders.size(); ++i) {
    const Holder& holder = instance.holders[i];
    const bool is_parameter = holder.kind == Holder::Kind::kParameter;
    if (holder.kind == Holder::Kind::kGlobal || (is_parameter && IsPassed(holder.index)))
      PutInTest(i);
  }
}

std::optional<uint32_t> TestNames::ParameterOwning(const Holder& object) const {
  if (IsParameter(object.owner)) return instance_.holders[object.owner.holder].index;
  for (const PlannedCall& planned : PlannedCalls(model_, instance_)) {
    for (uint32_t i = 0; i < planned.call->arguments.size(); ++i) {
      const auto& argument = planned.arguments[i];
      if (argument == object.owner && planned.call->arguments[i] == planned.call->initializes) {
        return planned.call->object;
      }
    }
  }
  return std::nullopt;
}

const Holder* TestNames::StandIn(uint32_t parameter) const {
  const auto found = std::ranges::find_if(
      instance_.objects, [&](size_t holder) { return names_[holder] == parameters_[parameter]; });
  return found != instance_.objects.end() ? &instance_.holders[*found] : nullptr;
}

size_t TestNames::HolderOf(uint32_t parameter) const {
  const auto is_it = [&](const Holder& holder) {
    return holder.kind == Holder::Kind::kParameter && holder.index == parameter;
  };
  return std::ranges::find_if(instance_.holders, is_it) - instance_.holders.begin();
}

bool TestNames::IsWrittenOut(uint32_t parameter) const {
  const Holder& holder = instance_.holders[HolderOf(parameter)];
  const Type& type = model_.types[holder.type];
  if (variadics_ && variadics_->IsSpare(parameter)) return !IsRecord(type);
  if (!takes_literals_ || holder.leaves.size() != 1) return false;
  // Among many numbers, only a name tells which is which.
  if (type.kind != Type::kPointer) return IsScalar(type) && model_.parameters.size() <= 2;
  const std::optional<Pointer>& target = holder.leaves[0].target;
  return !target.has_value() || target->kind == Pointer::kFunction;
}

std::string TestNames::Argument(uint32_t parameter) const {
  if (IsWrittenOut(parameter)) return ValueOf({HolderOf(parameter), 0});
  const Holder* block = StandIn(parameter);
  const bool needs_cast = block != nullptr && NeedsCast(model_.types[block->type]);
  return (needs_cast ? "(void *)" : "") + parameters_[parameter];
}

// No prototype converts it, so its type must be right.
std::string TestNames::Spell(const Variadics::Argument& argument) const {
  const Instance::Reference at = {HolderOf(argument.parameter), 0};
  const Type& type = model_.types[model_.parameters[argument.parameter].type];
  if (IsRecord(type)) return parameters_[argument.parameter];
  if (argument.letter == 'i') {
    const Type narrow = {.kind = Type::kInteger, .size = model_.target.int_size, .is_signed = true};
    return speller_.Spell("", narrow, instance_.at(at).bits.substr(0, narrow.size));
  }
  const bool has_block = instance_.at(at).target.has_value();
  if (argument.letter == 'd' || has_block) return ValueOf(at);
  const std::string cast = argument.letter == 'q' ? "long long" : Declare(type.spelling, "");
  return StrCat("(", cast, ")", ValueOf(at));
}

std::vector<std::string> TestNames::Arguments() const {
  std::vector<std::string> arguments;
  for (uint32_t i = 0; i < model_.parameters.size(); ++i) {
    if (!variadics_ || !variadics_->IsSpare(i)) arguments.push_back(Argument(i));
  }
  if (!variadics_) return arguments;
  const std::vector<Variadics::Argument> further = variadics_->ArgumentsOf(model_, instance_);
  if (variadics_->list) arguments.push_back(StrCat(further.size()));
  for (const Variadics::Argument& argument : further) arguments.push_back(Spell(argument));
  return arguments;
}

bool TestNames::IsPassed(uint32_t parameter) const {
  return !variadics_ || !variadics_->IsSpare(parameter) ||
         std::ranges::count(variadics_->ArgumentsOf(model_, instance_), parameter,
                            &Variadics::Argument::parameter) > 0;
}

void TestNames::PutInTest(size_t holder) {
  for (std::vector<size_t> pending = {holder}; !pending.empty();) {
    const size_t next = pending.back();
    pending.pop_back();
    if (is_in_test_[next]) continue;
    is_in_test_[next] = true;
    for (const Instance::Leaf& leaf : instance_.holders[next].leaves) {
      if (leaf.target.has_value() && leaf.target->kind == Pointer::kObject)
        pending.push_back(instance_.objects[leaf.target->object]);
    }
  }
}

// An object is named after the first pointer to it.
void TestNames::AddObject(const Holder& object) {
  const Type& pointer = model_.types[object.type];
  const uint32_t home = pointer.element_source.value_or(homes_[object.owner.holder]);
  const Path& path = instance_.at(object.owner).path;
  const bool is_argument = !model_.calls.empty() && object.owner.holder == 0;
  const std::string owner =
      Identifier(is_argument ? Lvalue{"", path}.LastName() : PartOf(object.owner.holder, path));
  std::string wish = absl::StrJoin(absl::StrSplit(owner, '_', absl::SkipEmpty()), "_");
  if (pointer.is_stream) wish = std::string(absl::StripPrefix(wish, "sc_io_"));
  if (wish.size() > kLongestName || wish.empty() || absl::ascii_isdigit(wish[0])) {
    wish = StrCat("object_", object.index + 1);
  }
  if (home != unit_.entry.source) wish = StrCat(test_, "_", wish);
  homes_.push_back(home);
  const std::optional<uint32_t> parameter = ParameterOwning(object);
  names_.push_back(parameter.has_value() && home == unit_.entry.source ? parameters_[*parameter]
                                                                       : Unique(wish, home));
}

std::string TestNames::ValueOf(Instance::Reference at) const {
  const Instance::Leaf& leaf = instance_.at(at);
  const Type& type = model_.types[leaf.type];
  if (leaf.role != Instance::Leaf::Role::kPointer)
    return speller_.Spell(speller_.SubjectOf(instance_, at), type, leaf.bits);
  if (!leaf.target.has_value()) return "NULL";
  if (leaf.target->kind == Pointer::kFunction) return leaf.target->name;
  if (HomeOf(*leaf.target) == homes_[at.holder])
    return (NeedsCast(type) ? "(void *)" : "") + Address(*leaf.target);
  Pointer start = *leaf.target;
  start.offset = 0;
  return StrCat("sc_block(", CStringLiteral(Address(start)), ", ",
                leaf.target->offset * model_.types[type.element].size, ")");
}

std::string TestNames::Unique(const std::string& wish, uint32_t home) {
  const auto& macros = unit_.sources[home].macros;
  std::string name = wish;
  for (int n = 2; std::ranges::binary_search(macros, name) || !taken_.insert(name).second; ++n) {
    name = StrCat(wish, "_", n);
  }
  return name;
}

bool TestNames::IsParameter(Instance::Reference leaf) const {
  return instance_.holders[leaf.holder].kind == Holder::Kind::kParameter &&
         instance_.at(leaf).path.empty();
}

std::string TestNames::PartOf(size_t holder, const Path& path) const {
  return Lvalue{names_[holder], AsWritten(model_, instance_.holders[holder], path)}.ToC();
}

std::string TestNames::Address(const Pointer& pointer) const {
  const std::string offset = pointer.offset == 0 ? "" : StrCat(" + ", pointer.offset);
  if (pointer.kind == Pointer::kObject) return names_[instance_.objects[pointer.object]] + offset;
  const Global& global = *GlobalNamed(model_, pointer.name);
  const bool is_array = model_.types[global.type].kind == Type::kArray;
  return StrCat(is_array ? "" : "&", global.identifier, offset);
}

uint32_t TestNames::HomeOf(const Pointer& pointer) const {
  return pointer.kind == Pointer::kObject ? homes_[instance_.objects[pointer.object]]
                                          : GlobalNamed(model_, pointer.name)->source;
}

TestNames::Located TestNames::Locate(const Outcome::Place& place) const {
  Located root = {unit_.entry.source, result_};
  if (place.root == Outcome::Place::kObject) {
    const size_t holder = instance_.objects[place.object];
    root = {homes_[holder], names_[holder]};
  } else if (place.root == Outcome::Place::kGlobal) {
    const Global& global = *GlobalNamed(model_, place.global);
    root = {global.source, global.identifier};
    for (uint32_t i = 0; i < model_.parameters.size() && global.role == Global::kBuilt; ++i) {
      if (model_.parameters[i].name == global.identifier) root.lvalue = parameters_[i];
    }
  }
  return {root.home, Lvalue{root.lvalue, place.path}.ToC()};
}

bool NeedsCast(const Type& pointer) {
  return pointer.is_retyped && !pointer.is_stream && !pointer.spelling.prefix.ends_with("void *");
}

std::vector<std::string> MacrosInTheWay(const UnitCode& unit, uint32_t source) {
  std::set<std::string> names = ValueNames(unit);
  for (const Type& type : unit.model.types) {
    for (const Type::Field& field : type.fields) names.insert(field.name);
  }
  std::vector<std::string> macros;
  std::ranges::set_intersection(names, unit.sources[source].macros, std::back_inserter(macros));
  return macros;
}

}  // namespace seacoral
