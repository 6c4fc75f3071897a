#include "lib/c/export/test_names.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "lib/c/unit/bits.h"
#include "lib/c/unit/c_text.h"
#include "lib/c/unit/planned_calls.h"
#include "lib/c/unit/types.h"
#include "lib/support/text.h"

namespace seacoral {
namespace {

using absl::StrCat;
using Holder = Instance::Holder;

constexpr size_t kLongestName = 32;

// The functions, variables and enumerators that a test may mention.
std::set<std::string> ValueNames(const pb::CUnit& unit) {
  std::set<std::string> names = {unit.entry().name(), unit.init().name(), unit.oracle().name()};
  for (const pb::Global& global : unit.model().globals()) {
    if (IsOfProgram(global) || global.role() == pb::Global::ANSWERS)
      names.insert(global.identifier());
  }
  for (const pb::InputModel::Call& call : unit.model().calls()) names.insert(call.callee().name());
  for (const pb::Type& type : unit.model().types()) {
    for (const pb::Type::Function& function : type.functions()) names.insert(function.name());
    for (const pb::Type::Enumerator& enumerator : type.enumerators()) {
      names.insert(enumerator.name());
    }
  }
  return names;
}

// The names that a test's own variables must not hide.
std::set<std::string> NamesInUse(const pb::CUnit& unit) {
  std::set<std::string> names = ValueNames(unit);
  // Joining a pointer's name and a member's can spell these keywords.
  names.insert({"static_assert", "thread_local", "typeof_unqual"});
  const auto add_typedefs = [&](const pb::Spelling& spelling) {
    absl::string_view previous;
    for (const absl::string_view word :
         absl::StrSplit(spelling.prefix(), absl::ByAnyChar(" *("), absl::SkipEmpty())) {
      if (previous != "struct" && previous != "union" && previous != "enum") names.emplace(word);
      previous = word;
    }
  };
  for (const pb::Parameter& parameter : unit.model().parameters()) {
    add_typedefs(parameter.spelling());
    add_typedefs(parameter.pointee());
  }
  add_typedefs(unit.model().result().spelling());
  for (const pb::Type& type : unit.model().types()) add_typedefs(type.spelling());
  return names;
}

}  // namespace

TestNames::TestNames(const pb::CUnit& unit, const Instance& instance, std::string test)
    : unit_(unit),
      model_(unit.model()),
      instance_(instance),
      test_(std::move(test)),
      taken_(NamesInUse(unit)) {
  for (const pb::Parameter& parameter : model_.parameters()) {
    parameters_.push_back(Unique(parameter.name(), unit.entry().source()));
  }
  for (const Holder& holder : instance.holders) {
    if (holder.kind == Holder::Kind::kParameter) {
      homes_.push_back(unit.entry().source());
      names_.push_back(parameters_[holder.index]);
    } else if (holder.kind == Holder::Kind::kGlobal) {
      homes_.push_back(model_.globals(holder.index).source());
      names_.push_back(model_.globals(holder.index).identifier());
    } else {
      AddObject(holder);
    }
  }
  result_ = Unique("result", unit.entry().source());
}

std::optional<uint32_t> TestNames::ParameterOwning(const Holder& object) const {
  if (IsParameter(object.owner)) return instance_.holders[object.owner.holder].index;
  for (const PlannedCall& planned : PlannedCalls(model_, instance_)) {
    for (int i = 0; i < planned.call->arguments_size(); ++i) {
      const auto& argument = planned.arguments[i];
      if (argument.has_value() && planned.call->arguments(i) == planned.call->initializes() &&
          argument->holder == object.owner.holder && argument->leaf == object.owner.leaf) {
        return planned.call->object();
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

// An object is named after the first pointer to it.
void TestNames::AddObject(const Holder& object) {
  const pb::Type& pointer = model_.types(object.type);
  const uint32_t home =
      pointer.has_element_source() ? pointer.element_source() : homes_[object.owner.holder];
  const std::string& path = instance_.at(object.owner).path;
  const bool is_argument = !model_.calls().empty() && object.owner.holder == 0;
  const std::string owner =
      Identifier(is_argument ? path.substr(path.rfind('.')) : Lvalue(object.owner.holder, path));
  std::string wish = absl::StrJoin(absl::StrSplit(owner, '_', absl::SkipEmpty()), "_");
  if (wish.size() > kLongestName || wish.empty() || absl::ascii_isdigit(wish[0])) {
    wish = StrCat("object_", object.index + 1);
  }
  if (home != unit_.entry().source()) wish = StrCat(test_, "_", wish);
  homes_.push_back(home);
  const std::optional<uint32_t> parameter = ParameterOwning(object);
  names_.push_back(parameter.has_value() && home == unit_.entry().source() ? parameters_[*parameter]
                                                                           : Unique(wish, home));
}

std::string TestNames::ValueOf(Instance::Reference at) const {
  const Instance::Leaf& leaf = instance_.at(at);
  const pb::Type& type = model_.types(leaf.type);
  if (leaf.role != Instance::Leaf::Role::kPointer) return Literal(type, leaf.bits);
  if (!leaf.target.has_value()) return "NULL";
  if (leaf.target->has_function()) return leaf.target->function();
  if (HomeOf(*leaf.target) == homes_[at.holder])
    return (NeedsCast(type) ? "(void *)" : "") + Address(*leaf.target);
  pb::CInputs::Pointer start = *leaf.target;
  start.clear_offset();
  return StrCat("sc_block(", CStringLiteral(Address(start)), ", ",
                leaf.target->offset() * model_.types(type.element()).size(), ")");
}

std::string TestNames::Unique(const std::string& wish, uint32_t home) {
  const auto& macros = unit_.sources(home).macros();
  std::string name = wish;
  for (int n = 2; std::ranges::binary_search(macros, name) || !taken_.insert(name).second; ++n) {
    name = StrCat(wish, "_", n);
  }
  return name;
}

const pb::Global& TestNames::GlobalNamed(const std::string& name) const {
  const auto found = std::ranges::find(model_.globals(), name, &pb::Global::name);
  return found == model_.globals().end() ? pb::Global::default_instance() : *found;
}

bool TestNames::IsParameter(Instance::Reference leaf) const {
  return instance_.holders[leaf.holder].kind == Holder::Kind::kParameter &&
         instance_.at(leaf).path.empty();
}

std::string TestNames::Lvalue(size_t holder, const std::string& path) const {
  const Holder& own = instance_.holders[holder];
  if (own.kind != Holder::Kind::kObject) return names_[holder] + path;
  return ElementExpression(names_[holder], path, model_.types(own.type).extent() != pb::Type::ONE);
}

std::string TestNames::Address(const pb::CInputs::Pointer& pointer) const {
  const std::string offset = pointer.offset() == 0 ? "" : StrCat(" + ", pointer.offset());
  if (pointer.has_object()) return names_[instance_.objects[pointer.object()]] + offset;
  const pb::Global& global = GlobalNamed(pointer.global());
  const bool is_array = model_.types(global.type()).kind() == pb::Type::ARRAY;
  return StrCat(is_array ? "" : "&", global.identifier(), offset);
}

uint32_t TestNames::HomeOf(const pb::CInputs::Pointer& pointer) const {
  return pointer.has_object() ? homes_[instance_.objects[pointer.object()]]
                              : GlobalNamed(pointer.global()).source();
}

TestNames::Located TestNames::Locate(const pb::COutcome::Place& place) const {
  Located root = {unit_.entry().source(), result_};
  if (place.has_object()) {
    const size_t holder = instance_.objects[place.object()];
    root = {homes_[holder], names_[holder]};
  } else if (place.has_global()) {
    const pb::Global& global = GlobalNamed(place.global());
    root = {global.source(), global.identifier()};
    for (int i = 0; i < model_.parameters_size() && global.role() == pb::Global::BUILT; ++i) {
      if (model_.parameters(i).name() == global.identifier()) root.lvalue = parameters_[i];
    }
  }
  return {root.home, StrCat(place.before(), root.lvalue, place.after())};
}

bool NeedsCast(const pb::Type& pointer) {
  return pointer.is_retyped() && !pointer.spelling().prefix().ends_with("void *");
}

std::vector<std::string> MacrosInTheWay(const pb::CUnit& unit, uint32_t source) {
  std::set<std::string> names = ValueNames(unit);
  for (const pb::Type& type : unit.model().types()) {
    for (const pb::Type::Field& field : type.fields()) names.insert(field.name());
  }
  std::vector<std::string> macros;
  std::ranges::set_intersection(names, unit.sources(source).macros(), std::back_inserter(macros));
  return macros;
}

}  // namespace seacoral
