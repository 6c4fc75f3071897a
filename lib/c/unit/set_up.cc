#include "lib/c/unit/set_up.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "lib/c/unit/callees.h"
#include "lib/c/unit/input_model.h"
#include "lib/c/unit/shapes.h"
#include "seacoral/model/input_model.h"
#include "seacoral/plugin/names.h"

namespace seacoral {
namespace {

constexpr uint32_t kDefaultCalls = 5;
constexpr size_t kMostRecipes = 2;
constexpr uint64_t kTagSize = 16;
constexpr size_t kMostAddresses = 8;
// Where a Cortex-M has its first peripheral.
constexpr uint64_t kSomePeripheral = 0x40000000;
constexpr uint64_t kLeastAddress = 0x20;
constexpr char kPeripheralPrefix[] = "peripheral_at_";

// Whether a pointer option may apply to the parameter. Set-up calls might not respect it.
bool IsConfigured(const std::string& parameter, const Settings::Pointers& pointers) {
  for (const Settings::Names* names :
       {&pointers.arrays, &pointers.strings, &pointers.size_mappings}) {
    for (const std::string& name : *names) {
      if (name.starts_with('{') || absl::StrContains(name, parameter)) return true;
    }
  }
  return std::ranges::any_of(pointers.non_null, [&](const std::string& name) {
    return name != parameter && (name.starts_with('{') || name.starts_with(parameter));
  });
}

std::optional<SetUpRecipe> PeripheralRecipe(const PointerFlow& flow, const std::string& cell,
                                            Symbol entry, uint32_t parameter, bool has_16_bit_int) {
  std::set<uint64_t> addresses = flow.Addresses(cell);
  // Code also compares pointers with marks, such as 1 and -1.
  std::erase_if(addresses,
                [](uint64_t address) { return address < kLeastAddress || address >= UINT32_MAX; });
  if (addresses.empty() && flow.Leads(cell, PointerFact::Kind::kIsPeripheral))
    addresses.insert(has_16_bit_int ? kLeastAddress : kSomePeripheral);
  if (addresses.empty()) return std::nullopt;
  SetUpRecipe recipe = {parameter};
  for (const uint64_t address : addresses) {
    if (recipe.makers.size() < kMostAddresses)
      recipe.makers.push_back({.function = entry, .address = address});
  }
  return recipe;
}

class SetUpBuilder {
 public:
  SetUpBuilder(const Linkage& linkage, const PointerFlow& flow, ModelTypes* types, UnitCode* unit)
      : linkage_(linkage), flow_(flow), types_(*types), unit_(*unit), model_(unit->model) {}

  void Run(const SetUp& set_up) {
    Type all;
    for (const SetUpRecipe& recipe : set_up.recipes) {
      std::optional<uint32_t> then;
      if (!recipe.changers.empty() && set_up.most_calls > 2) {
        then = types_.ArrayOf(Choice(recipe.changers, recipe.parameter, false, std::nullopt),
                              set_up.most_calls - 2);
      }
      const Parameter& parameter = model_.parameters[recipe.parameter];
      types_.AddField(&all, parameter.name, Choice(recipe.makers, recipe.parameter, true, then));
      Global& built =
          AddOwnGlobal("built_" + parameter.name, Global::kBuilt, parameter.type, &unit_);
      built.identifier = parameter.name;
      built.is_input = false;
    }
    if (set_up.repeats_entry) {
      types_.AddField(&all, "sc_earlier",
                      types_.ArrayOf(Choice({{set_up.entry}}, std::nullopt, false, std::nullopt),
                                     set_up.most_calls - 1));
    }
    if (!all.fields.empty()) AddOwnGlobal("set_up", Global::kSetUp, types_.AddNew(all), &unit_);
  }

 private:
  // A tagged union of no call and of each step. They do not overlap, so that each byte has one
  // meaning to a solver.
  uint32_t Choice(const std::vector<SetUpStep>& steps, std::optional<uint32_t> object,
                  bool makes_object, std::optional<uint32_t> then) {
    Type choice = {
        .kind = Type::kUnion, .size = kTagSize, .alignment = kTagSize, .is_tagged = true};
    const auto add = [&](const std::string& name, const Type& fields,
                         std::optional<uint32_t> call) {
      choice.fields.push_back({.name = name,
                               .type = types_.AddNew(fields),
                               .bit_offset = 8 * choice.size,
                               .call = call});
      choice.size += (fields.size + kTagSize - 1) / kTagSize * kTagSize;
    };
    add("sc_none", {.kind = Type::kStruct}, std::nullopt);
    for (const SetUpStep& step : steps) {
      model_.calls.push_back({.callee = DescribeCallee(linkage_, step.function),
                              .object = object,
                              .makes_object = makes_object});
      Type arguments = Describe(step, &model_.calls.back());
      if (then.has_value()) types_.AddField(&arguments, SC_LATER_CALLS_MEMBER, *then);
      add(model_.calls.back().callee.name, arguments, model_.calls.size() - 1);
    }
    return types_.AddNew(choice);
  }

  Type DescribePeripheral(uint64_t address, InputModel::Call* call) {
    const std::string name = absl::StrFormat("%s0x%08X", kPeripheralPrefix, address);
    call->callee = {.name = name,
                    .caller = SC_SURROUNDINGS_PREFIX + name,
                    .source = unit_.entry.source,
                    .result_size = model_.target.pointer_size};
    call->result_kind = Type::kPointer;
    Type arguments;
    types_.AddField(&arguments, SC_REPEATS_MEMBER, types_.SmallNumber());
    return arguments;
  }

  // Fills in the rest of the call, and returns the struct of its arguments.
  Type Describe(const SetUpStep& step, InputModel::Call* call) {
    if (step.address != 0) return DescribePeripheral(step.address, call);
    const Function& function = linkage_.function(step.function);
    const Type& result = linkage_.file(step.function).types[function.result.type];
    call->result_kind = result.kind;
    call->returns_status = call->makes_object &&
                           (result.kind == Type::kBool || (IsInteger(result) && result.is_signed));
    call->may_repeat = !call->makes_object;
    call->moves_object = !call->makes_object && step.object.has_value() &&
                         function.parameters[*step.object].declared.type == function.result.type;

    Type arguments;
    std::vector<uint32_t> ids = types_.Add(ParametersOf(linkage_, flow_, step.function),
                                           /*obey_rules=*/false, &arguments.own_lengths);
    types_.AddField(&arguments, SC_REPEATS_MEMBER, types_.SmallNumber());
    for (uint32_t i = 0; i < ids.size(); ++i) {
      const std::string& name = function.parameters[i].declared.name;
      const bool is_given = step.object == i && !call->makes_object;
      call->arguments.push_back(is_given ? "" : name);
      if (is_given) continue;
      Type type = model_.types[ids[i]];
      if (type.kind == Type::kPointer) {
        // A function that keeps or frees a block must not get it twice.
        call->may_repeat = call->may_repeat && function.parameters[i].declared.points_to_const;
        if (step.function.file != unit_.entry.source && !type.element_source.has_value() &&
            !IsScalar(model_.types[type.element])) {
          type.element_source = step.function.file;
          type.is_retyped = true;
        }
        if (step.object == i) Blank(name, &type, call);
        // No block of a test's own can stand for a handle.
        const std::string cell = flow_.FunctionCell(step.function.file, function.name);
        if (!step.object && call->makes_object && flow_.IsHandle(ParameterCell(cell, i)))
          type = {.kind = Type::kPointer,
                  .spelling = type.spelling,
                  .size = type.size,
                  .alignment = type.alignment,
                  .element = type.element,
                  .extent = Type::kUnmodelled};
        ids[i] = types_.AddNew(type);
      }
      types_.AddField(&arguments, name, ids[i]);
    }
    return arguments;
  }

  // Makes the argument a zeroed block for an init function to fill. It gets the type of the entry
  // point's parameter, since the test is compiled in that file.
  void Blank(const std::string& name, Type* type, InputModel::Call* call) const {
    *type = model_.types[model_.parameters[*call->object].type];
    type->extent = Type::kOne;
    type->length.reset();
    type->likely_length.reset();
    type->non_null = true;
    type->is_blank = true;
    call->initializes = name;
  }

  const Linkage& linkage_;
  const PointerFlow& flow_;
  ModelTypes& types_;
  UnitCode& unit_;
  InputModel& model_;
};

}  // namespace

std::vector<Symbol> SetUp::functions() const {
  std::vector<Symbol> all;
  for (const SetUpRecipe& recipe : recipes) {
    for (const SetUpStep& step : recipe.makers) all.push_back(step.function);
    for (const SetUpStep& step : recipe.changers) all.push_back(step.function);
  }
  return all;
}

SetUp PlanSetUp(const Linkage& linkage, const StepCatalog& catalog, Symbol entry,
                const Settings& settings) {
  SetUp set_up = {.entry = entry, .most_calls = settings.project.max_calls.value_or(kDefaultCalls)};
  if (set_up.most_calls == 1) return set_up;
  const Reach reach = linkage.ReachFrom({entry});
  set_up.repeats_entry =
      reach.traits[kHasStaticLocals] && HasPlainParameters(linkage, entry, entry.file);
  const PointerFlow flow(linkage, reach.functions);
  const Function& function = linkage.function(entry);
  const std::vector<Sibling> variables = ParametersOf(linkage, flow, entry);
  for (uint32_t i = 0; i < variables.size() && set_up.recipes.size() < kMostRecipes; ++i) {
    const std::string& cell = variables[i].cell;
    const bool is_handle = flow.IsHandle(cell);
    if (linkage.file(entry).types[variables[i].type.index].kind != Type::kPointer ||
        !settings.fixtures.init.empty() || function.parameters[i].is_array ||
        IsConfigured(variables[i].name, settings.pointers) ||
        (!is_handle && flow.Leads(cell, PointerFact::Kind::kIndexedBy))) {
      continue;
    }
    std::optional<SetUpRecipe> recipe =
        PeripheralRecipe(flow, cell, entry, i, linkage.file(entry).machine.has_16_bit_int());
    if (!recipe.has_value()) recipe = catalog.RecipeFor(entry, i, is_handle);
    if (recipe.has_value()) set_up.recipes.push_back(*std::move(recipe));
  }
  return set_up;
}

std::string PeripheralOf(const InputModel::Call& call) {
  return call.callee.caller.starts_with(SC_SURROUNDINGS_PREFIX)
             ? call.callee.name.substr(std::size(kPeripheralPrefix) - 1)
             : "";
}

void AddSetUp(const Linkage& linkage, const PointerFlow& flow, const SetUp& set_up,
              ModelTypes* types, UnitCode* unit) {
  SetUpBuilder(linkage, flow, types, unit).Run(set_up);
}

}  // namespace seacoral
