#include "lib/c/unit/step_catalog.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "lib/c/unit/callees.h"
#include "lib/c/unit/library_calls.h"
#include "lib/c/unit/pointer_flow.h"
#include "lib/c/unit/shapes.h"
#include "seacoral/model/input_model.h"

namespace seacoral {
namespace {

constexpr size_t kMostMakers = 3;
constexpr size_t kMostProducers = 2;
constexpr size_t kMostChangers = 8;

constexpr char kMakerWords[] =
    "new create make alloc open init initialize initialise setup construct";
constexpr char kInitWords[] = "reset clear start begin setkey";
constexpr char kEnderWords[] =
    "free destroy delete close release deinit uninit fini final finalize finish cleanup dispose "
    "unref terminate shutdown";

// The name of the user's struct that the parameter points to, or else the spelling of its scalar or
// void after a star. Nothing for any other.
std::string RecordBehind(const SourceFile& file, const Parameter& parameter) {
  const Type& pointer = file.types[parameter.type];
  if (pointer.kind != Type::kPointer) return "";
  const Type& record = file.types[pointer.element];
  if (IsScalar(record) || record.kind == Type::kVoid) return "*" + record.spelling.prefix;
  const bool is_ours = record.kind == Type::kStruct || record.size == 0;
  return is_ours && !record.names.empty() ? record.names[0] : "";
}

// A test can declare it without the types of its own file.
bool CanBeDeclared(const Linkage& linkage, Symbol function) {
  const Function& own = linkage.function(function);
  const auto is_enum = [&](const Parameter& of) {
    return linkage.file(function).types[of.type].kind == Type::kEnum;
  };
  return !own.is_static && !own.is_internal && own.has_prototype &&
         !IsRecord(linkage.file(function).types[own.result.type]) &&
         std::ranges::none_of(own.parameters, is_enum, &FunctionParameter::declared);
}

}  // namespace

bool HasPlainParameters(const Linkage& linkage, Symbol function, uint32_t entry_file) {
  const Function& own = linkage.function(function);
  const std::vector<Type>& types = linkage.file(function).types;
  return !own.caller.empty() && !own.is_variadic && own.name != "main" &&
         std::ranges::all_of(own.parameters, [&](const FunctionParameter& parameter) {
           const Type& type = types[parameter.declared.type];
           // The test must be able to name a callback.
           return IsScalar(type) ||
                  (type.kind == Type::kPointer && !parameter.is_list &&
                   (function.file == entry_file || types[type.element].kind != Type::kFunction));
         });
}

StepCatalog::StepCatalog(const Linkage& linkage) : linkage_(linkage) {
  for (const Symbol symbol : AllFunctions(linkage.program(), /*with_fixtures=*/false)) Add(symbol);
  const auto name = [&](const SetUpStep& step) { return linkage.function(step.function).name; };
  for (auto& [record, candidates] : by_record_) {
    std::ranges::sort(candidates.makers, {}, name);
    std::ranges::sort(candidates.resetters, {}, name);
    std::ranges::sort(candidates.changers, {}, [&](const SetUpStep& step) {
      return std::pair(linkage.function(step.function).parameters.size(), step.function);
    });
  }
}

void StepCatalog::Add(Symbol symbol) {
  const Function& function = linkage_.function(symbol);
  // A private function may break the object's rules for a while.
  const bool is_private = function.is_static && function.place.file.extension() == ".c";
  if (is_private || HasWord(function.name, kEnderWords)) return;
  std::map<std::string, std::vector<uint32_t>> takers;
  for (uint32_t i = 0; i < function.parameters.size(); ++i) {
    takers[RecordBehind(linkage_.file(symbol), function.parameters[i].declared)].push_back(i);
  }
  const std::string result = RecordBehind(linkage_.file(symbol), function.result);
  const bool is_maker = HasWord(function.name, kMakerWords);
  if (result.starts_with('*') || !takers.contains(result)) {
    Candidates& candidates = by_record_[result];
    (is_maker && !result.starts_with('*') ? candidates.makers : candidates.producers)
        .push_back({symbol});
  }
  for (const auto& [record, places] : takers) {
    // A struct that is returned may be another one, but a handle that is returned has moved.
    const bool moves = record == result && record.starts_with('*') && places[0] == 0;
    if ((!moves && (record == result || places.size() > 1)) ||
        function.parameters[places[0]].declared.points_to_const) {
      continue;
    }
    const SetUpStep step = {symbol, places[0]};
    Candidates& candidates = by_record_[record];
    if (record.starts_with('*')) {
      candidates.changers.push_back(step);
      continue;
    }
    (is_maker ? candidates.makers : candidates.changers).push_back(step);
    if (!is_maker && HasWord(function.name, kInitWords)) candidates.resetters.push_back(step);
  }
}

bool StepCatalog::ChangesObject(const SetUpStep& step) const {
  if (!step.object.has_value()) return true;
  const std::scoped_lock lock(mutex_);
  const auto [known, is_new] = changes_.try_emplace({step.function, *step.object});
  if (!is_new) return known->second;
  const PointerFlow flow(linkage_, linkage_.ReachFrom({step.function}).functions);
  const std::string cell = ParameterCell(
      flow.FunctionCell(step.function.file, linkage_.function(step.function).name), *step.object);
  const Parameter& declared = linkage_.function(step.function).parameters[*step.object].declared;
  const bool is_record = !RecordBehind(linkage_.file(step.function), declared).starts_with('*');
  const bool moves = declared.type == linkage_.function(step.function).result.type;
  known->second = (moves || (!flow.Leads(cell, PointerFact::Kind::kIsFreed) &&
                             flow.Leads(cell, PointerFact::Kind::kWrites))) &&
                  (is_record || flow.IsHandle(cell));
  return known->second;
}

StepCatalog::Product StepCatalog::ProductOf(Symbol function) const {
  const std::scoped_lock lock(mutex_);
  const auto [known, is_new] = products_.try_emplace(function);
  if (!is_new) return known->second;
  const Reach reach = linkage_.ReachFrom({function});
  const auto allocates = [](const std::string& name) {
    return Allocates(name) || absl::StrContains(absl::AsciiStrToLower(name), "alloc");
  };
  const auto names_allocator = [&](Symbol global) {
    return std::ranges::any_of(linkage_.global(global).uses.addressed, allocates);
  };
  if (std::ranges::none_of(reach.external_calls, allocates) &&
      std::ranges::none_of(reach.globals, names_allocator)) {
    return {};
  }
  const PointerFlow flow(linkage_, reach.functions);
  const Function& own = linkage_.function(function);
  const std::string cell = flow.FunctionCell(function.file, own.name);
  known->second = {reach.functions.size(), flow.GetsInnerPointer(ResultCell(cell))};
  for (uint32_t i = 0; i < own.parameters.size(); ++i) {
    if (flow.IsHandle(ParameterCell(cell, i))) known->second.handle = i;
  }
  return known->second;
}

// A parser builds more kinds of object than a constructor does, so those that do most come first.
// One that grows a handle makes one too, of NULL, but is the last resort.
StepCatalog::Steps StepCatalog::Producers(const Steps& steps, Symbol entry, bool of_handle) const {
  Steps found;
  for (const SetUpStep& step : Usable(steps, entry, steps.size())) {
    const Product product = ProductOf(step.function);
    if (product.effort > 0 && (product.is_inner || !of_handle)) found.push_back(step);
  }
  std::ranges::sort(found, std::greater(), [&](const SetUpStep& step) {
    const Product product = ProductOf(step.function);
    return std::tuple(!product.handle.has_value(), product.effort,
                      linkage_.function(step.function).name);
  });
  found.resize(std::min(found.size(), of_handle ? kMostMakers : kMostProducers));
  return found;
}

StepCatalog::Steps StepCatalog::Usable(const Steps& steps, Symbol entry, size_t most) const {
  Steps usable;
  for (const SetUpStep& step : steps) {
    const std::string& name = linkage_.function(step.function).name;
    if (!(linkage_.file(entry).visible.contains(name) || CanBeDeclared(linkage_, step.function)) ||
        linkage_.FindFunction(entry.file, name) != step.function ||
        !HasPlainParameters(linkage_, step.function, entry.file) || !ChangesObject(step)) {
      continue;
    }
    usable.push_back(step);
    if (usable.size() == most) break;
  }
  return usable;
}

std::optional<SetUpRecipe> StepCatalog::RecipeFor(Symbol entry, uint32_t parameter,
                                                  bool is_handle) const {
  const Function& function = linkage_.function(entry);
  const std::string record =
      RecordBehind(linkage_.file(entry), function.parameters[parameter].declared);
  const auto found = by_record_.find(record);
  if (record.empty() || found == by_record_.end() ||
      (!is_handle && (record.starts_with('*') || HasWord(function.name, kMakerWords)))) {
    return std::nullopt;
  }
  Steps makers = Usable(found->second.makers, entry, kMostMakers);
  if (makers.empty()) {
    Steps resetters = found->second.resetters;
    std::erase_if(resetters, [&](const SetUpStep& step) { return step.function == entry; });
    makers = Usable(resetters, entry, kMostMakers);
  }
  std::ranges::copy(Producers(found->second.producers, entry, record.starts_with('*')),
                    std::back_inserter(makers));
  if (makers.empty()) return std::nullopt;
  return SetUpRecipe{parameter, std::move(makers),
                     Usable(found->second.changers, entry, kMostChangers)};
}

}  // namespace seacoral
