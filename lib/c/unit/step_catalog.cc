#include "lib/c/unit/step_catalog.h"

#include <algorithm>
#include <utility>

#include "lib/c/unit/callees.h"
#include "lib/c/unit/pointer_flow.h"
#include "lib/c/unit/shapes.h"
#include "seacoral/model/input_model.h"

namespace seacoral {
namespace {

constexpr size_t kMostMakers = 3;
constexpr size_t kMostChangers = 8;

constexpr char kMakerWords[] =
    "new create make alloc open init initialize initialise setup construct";
constexpr char kInitWords[] = "reset clear start begin setkey";
constexpr char kEnderWords[] =
    "free destroy delete close release deinit uninit fini final finalize finish cleanup dispose "
    "unref terminate shutdown";

// The name of the user's struct that the parameter points to, or nothing.
std::string RecordBehind(const SourceFile& file, const Parameter& parameter) {
  const Type& pointer = file.types[parameter.type];
  if (pointer.kind != Type::kPointer) return "";
  const Type& record = file.types[pointer.element];
  const bool is_ours = record.kind == Type::kStruct || record.size == 0;
  return is_ours && !record.names.empty() ? record.names[0] : "";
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
  if (is_maker && !takers.contains(result)) by_record_[result].makers.push_back({symbol});
  for (const auto& [record, places] : takers) {
    // One that returns the object may have moved it.
    if (record == result || places.size() > 1 ||
        function.parameters[places[0]].declared.points_to_const) {
      continue;
    }
    const SetUpStep step = {symbol, places[0]};
    Candidates& candidates = by_record_[record];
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
  known->second = !flow.Leads(cell, PointerFact::Kind::kIsFreed) &&
                  flow.Leads(cell, PointerFact::Kind::kWrites);
  return known->second;
}

StepCatalog::Steps StepCatalog::Usable(const Steps& steps, Symbol entry, size_t most) const {
  Steps usable;
  for (const SetUpStep& step : steps) {
    const std::string& name = linkage_.function(step.function).name;
    if (!linkage_.file(entry).visible.contains(name) ||
        linkage_.FindFunction(entry.file, name) != step.function ||
        !HasPlainParameters(linkage_, step.function, entry.file) || !ChangesObject(step)) {
      continue;
    }
    usable.push_back(step);
    if (usable.size() == most) break;
  }
  return usable;
}

std::optional<SetUpRecipe> StepCatalog::RecipeFor(Symbol entry, uint32_t parameter) const {
  const Function& function = linkage_.function(entry);
  const std::string record =
      RecordBehind(linkage_.file(entry), function.parameters[parameter].declared);
  const auto found = by_record_.find(record);
  if (record.empty() || found == by_record_.end() || HasWord(function.name, kMakerWords)) {
    return std::nullopt;
  }
  Steps makers = Usable(found->second.makers, entry, kMostMakers);
  if (makers.empty()) {
    Steps resetters = found->second.resetters;
    std::erase_if(resetters, [&](const SetUpStep& step) { return step.function == entry; });
    makers = Usable(resetters, entry, kMostMakers);
  }
  if (makers.empty()) return std::nullopt;
  return SetUpRecipe{parameter, std::move(makers),
                     Usable(found->second.changers, entry, kMostChangers)};
}

}  // namespace seacoral
