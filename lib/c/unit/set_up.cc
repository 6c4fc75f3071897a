#include "lib/c/unit/set_up.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "lib/c/unit/callees.h"
#include "lib/c/unit/input_model.h"
#include "lib/c/unit/shapes.h"
#include "seacoral/model/input_model.h"

namespace seacoral {
namespace {

constexpr uint32_t kDefaultCalls = 5;
constexpr size_t kMostRecipes = 2;
constexpr uint64_t kTagSize = 16;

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
  // A tagged union of no call and of each step.
  uint32_t Choice(const std::vector<SetUpStep>& steps, std::optional<uint32_t> object,
                  bool makes_object, std::optional<uint32_t> then) {
    Type choice = {.kind = Type::kUnion, .alignment = kTagSize, .is_tagged = true};
    const auto add = [&](const std::string& name, const Type& fields,
                         std::optional<uint32_t> call) {
      choice.fields.push_back(
          {.name = name, .type = types_.AddNew(fields), .bit_offset = 8 * kTagSize, .call = call});
      choice.size = std::max(choice.size, (fields.size + (2 * kTagSize) - 1) / kTagSize * kTagSize);
    };
    add("sc_none", {.kind = Type::kStruct}, std::nullopt);
    for (const SetUpStep& step : steps) {
      model_.calls.push_back({.callee = DescribeCallee(linkage_, step.function),
                              .object = object,
                              .makes_object = makes_object});
      Type arguments = Describe(step, &model_.calls.back());
      if (then.has_value()) types_.AddField(&arguments, "sc_then", *then);
      add(model_.calls.back().callee.name, arguments, model_.calls.size() - 1);
    }
    return types_.AddNew(choice);
  }

  // Fills in the rest of the call, and returns the struct of its arguments.
  Type Describe(const SetUpStep& step, InputModel::Call* call) {
    const Function& function = linkage_.function(step.function);
    const Type& result = linkage_.file(step.function).types[function.result.type];
    call->result_kind = result.kind;
    call->returns_status = call->makes_object &&
                           (result.kind == Type::kBool || (IsInteger(result) && result.is_signed));
    call->may_repeat = !call->makes_object;

    Type arguments;
    std::vector<uint32_t> ids = types_.Add(ParametersOf(linkage_, flow_, step.function),
                                           /*obey_rules=*/false, &arguments.own_lengths);
    types_.AddField(&arguments, "sc_again", types_.SmallNumber());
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
    if (!settings.fixtures.init.empty() || function.parameters[i].is_array ||
        IsConfigured(variables[i].name, settings.pointers) ||
        flow.Leads(variables[i].cell, PointerFact::Kind::kIndexedBy)) {
      continue;
    }
    if (auto recipe = catalog.RecipeFor(entry, i)) set_up.recipes.push_back(*std::move(recipe));
  }
  return set_up;
}

void AddSetUp(const Linkage& linkage, const PointerFlow& flow, const SetUp& set_up,
              ModelTypes* types, UnitCode* unit) {
  SetUpBuilder(linkage, flow, types, unit).Run(set_up);
}

}  // namespace seacoral
