#include "lib/c/unit/input_model.h"

#include <algorithm>
#include <map>
#include <set>

#include "absl/strings/str_cat.h"
#include "lib/c/unit/c_unit.h"
#include "lib/c/unit/model_types.h"
#include "lib/c/unit/stubs.h"
#include "lib/c/unit/unseen_code.h"
#include "lib/support/files.h"
#include "lib/support/limits.h"
#include "lib/support/status.h"
#include "lib/support/text.h"
#include "seacoral/model/input_model.h"
#include "seacoral/model/walk.h"
#include "seacoral/plugin/names.h"

namespace seacoral {
namespace {

Bound BoundOf(std::optional<uint32_t> set, uint32_t start, uint32_t ceiling) {
  return {.value = set.value_or(start), .fixed = set.has_value(), .ceiling = set.value_or(ceiling)};
}

// Visits the types in a variable and behind its pointers. A struct is visited once.
class TypeWalk : public Walk {
 public:
  TypeWalk(const InputModel& model, TypeVisitor visit) : Walk(model), visit_(std::move(visit)) {}

  void Start(const std::string& name, uint32_t type) {
    root_ = name;
    Visit({type});
  }

 private:
  void Visit(const Part& part) override {
    if (IsRecord(TypeOf(part)) && !seen_.insert(part.type).second) return;
    visit_(part.type, {root_, part.path});
    Walk::Visit(part);
  }

  void VisitElements(const Part& whole, uint64_t /*count*/) override {
    Visit({TypeOf(whole).element, whole.path.AnyIndex()});
  }

  void VisitLeaf(const Part& part) override {
    if (!IsModelledPointer(TypeOf(part)) || TypeOf(part).is_blank || TypeOf(part).is_stream) return;
    Visit({TypeOf(part).element,
           IsRecord(ElementTypeOf(part)) ? part.path.Pointee() : part.path.AnyIndex()});
  }

  const TypeVisitor visit_;
  std::string root_;
  std::set<uint32_t> seen_;
};

// Whether the user has stated a size or non-null for a part of it, which an initializer may break.
bool HoldsStated(const InputModel& model, uint32_t type) {
  bool stated = false;
  TypeWalk(model, [&](uint32_t part, const Lvalue& /*name*/) {
    stated |= model.types[part].length.has_value() || model.types[part].non_null;
  }).Start("", type);
  return stated;
}

// Tests name a global from the entry point's file where they can, since they include that one.
Symbol HomeOfGlobal(const Linkage& linkage, Symbol global, uint32_t entry_file) {
  const SourceFile& file = linkage.program().files[entry_file];
  const GlobalVariable& defined = linkage.global(global);
  const uint64_t size = linkage.file(global).types[defined.type].size;
  if (linkage.FindGlobal(entry_file, defined.name) != global) return global;
  for (uint32_t i = 0; i < file.globals.size(); ++i) {
    const GlobalVariable& declared = file.globals[i];
    if (declared.name == defined.name && declared.at_file_scope &&
        file.types[declared.type].size == size) {
      return {entry_file, i};
    }
  }
  return global;
}

bool IsInput(const Linkage& linkage, Symbol symbol, const Reach& reach, bool is_closed) {
  const GlobalVariable& global = linkage.global(symbol);
  if (!reach.read.contains(symbol) || (global.is_const && global.is_defined)) return false;
  return !global.has_initializer || linkage.IsWritten(symbol) || (!global.is_static && !is_closed);
}

void AddGlobals(const Linkage& linkage, uint32_t entry_file, const Reach& reach,
                const Settings& settings, ModelTypes* types, InputModel* model) {
  const Settings::Names& ignored = settings.project.ignored_globals;
  std::map<std::string, int> uses_of_name;
  for (const Symbol symbol : reach.globals) ++uses_of_name[linkage.global(symbol).name];
  for (const Symbol symbol : reach.globals) {
    const GlobalVariable& global = linkage.global(symbol);
    const Symbol home = HomeOfGlobal(linkage, symbol, entry_file);
    const bool is_ignored = settings.project.is_whole_program ||
                            std::ranges::find(ignored, global.name) != ignored.end();
    const bool is_input =
        !is_ignored && IsInput(linkage, symbol, reach, IsClosed(linkage, settings));
    const std::string file = DisplayPath(linkage.file(symbol).path, settings.project_dir);
    const bool shares_name = global.is_static && uses_of_name[global.name] > 1;
    const Sibling variable = {
        global.name,
        PointerFlow::InFile(symbol.file, NamedCell(global.name, global.is_static)),
        {home.file, linkage.global(home).type}};
    model->globals.push_back(
        {.name = shares_name ? file + ":" + global.name : global.name,
         .identifier = global.name,
         .type = is_input ? types->Add(std::vector{variable}, /*obey_rules=*/true)[0]
                          : types->Add(variable.type),
         .source = home.file,
         .accessor = global.is_defined ? global.accessor : "sc_undefined_" + global.name,
         .is_input = is_input,
         .may_keep = is_input && global.has_initializer,
         .is_static = global.is_static,
         .is_const = global.is_const,
         .is_volatile = global.is_volatile,
         .is_defined = global.is_defined,
         .is_target = !global.is_static && !global.is_const && !global.is_volatile && !is_ignored &&
                      !linkage.file(symbol).is_fixture,
         .is_declared = linkage.global(home).at_file_scope,
         .has_initializer = global.has_initializer,
         .is_ignored = is_ignored});
  }
}

void WarnOfUnknownIgnored(const Program& program, const Settings& settings,
                          std::vector<Warning>* warnings) {
  std::vector<std::string> names;
  for (const SourceFile& file : program.files) {
    for (const GlobalVariable& global : file.globals) names.push_back(global.name);
  }
  for (const std::string& name : settings.project.ignored_globals) {
    if (std::ranges::find(names, name) != names.end()) continue;
    warnings->push_back({absl::StrCat("project.ignored-globals: there is no global ", Quoted(name)),
                         DidYouMean(name, names)});
  }
}

std::string WhyUnmodelled(const Type& type) {
  if (type.kind == Type::kOpaque && type.names.empty()) {
    return "has a type that is not supported, so it stays zero";
  }
  if (type.kind == Type::kArray && type.count == 0) {
    return "is an array of unknown size, so tests give it no elements";
  }
  const bool stays_null = type.extent == Type::kUnmodelled && type.functions.empty();
  return stays_null ? "points to a type of unknown size, so tests leave it NULL" : "";
}

// Limits the inputs that every test must allocate. Objects behind further pointers do not count,
// since tests can leave those pointers NULL.
absl::Status CheckSize(const InputModel& model) {
  std::multimap<uint64_t, std::string> inputs;
  for (const Parameter& parameter : model.parameters) {
    const Type& type = model.types[parameter.type];
    inputs.emplace(IsModelledPointer(type) ? model.types[type.element].size : type.size,
                   Quoted(parameter.name) + "; make its type smaller, as with project.defines");
  }
  for (const Global& global : model.globals) {
    if (!global.is_input || global.may_keep) continue;
    inputs.emplace(model.types[global.type].size,
                   Quoted(global.identifier) + "; add it to project.ignored-globals");
  }
  uint64_t total = 0;
  for (const auto& [size, advice] : inputs) {
    total += size;
    if (total <= limits::kInputMegabytes << 20) continue;
    return absl::InvalidArgumentError(absl::StrCat("the inputs take more than ",
                                                   limits::kInputMegabytes, " MB, most of all ",
                                                   inputs.rbegin()->second));
  }
  return absl::OkStatus();
}

// Takes main's arguments as strings however the code uses them, since it may just call getopt.
void InferArguments(const Function& function, ModelTypes* types, InputModel* model) {
  if (function.name != "main" || model->parameters.size() < 2) return;
  Type argv = model->types[model->parameters[1].type];
  if (argv.kind != Type::kPointer) return;
  Type word = model->types[argv.element];
  if (word.kind != Type::kPointer || (word.extent != Type::kOne && !word.is_inferred)) return;
  word.extent = Type::kString;
  word.is_inferred = true;
  word.likely_length.reset();
  argv.element = types->AddNew(word);
  model->parameters[1].type = types->AddNew(argv);
}

}  // namespace

std::vector<Sibling> ParametersOf(const Linkage& linkage, const PointerFlow& flow,
                                  Symbol function) {
  const Function& own = linkage.function(function);
  const std::string cell = flow.FunctionCell(function.file, own.name);
  std::vector<Sibling> variables;
  variables.reserve(own.parameters.size());
  for (const FunctionParameter& parameter : own.parameters) {
    variables.push_back({parameter.declared.name,
                         ParameterCell(cell, variables.size()),
                         {function.file, parameter.declared.type}});
  }
  return variables;
}

Global& AddOwnGlobal(const std::string& name, Global::Role role, uint32_t type, UnitCode* unit) {
  return unit->model.globals.emplace_back(Global{.name = "sc_" + name,
                                                 .identifier = name,
                                                 .type = type,
                                                 .source = unit->entry.source,
                                                 .accessor = SC_OWN_GLOBAL_ACCESSOR_PREFIX + name,
                                                 .is_input = true,
                                                 .is_defined = true,
                                                 .is_declared = true,
                                                 .role = role});
}

absl::Status AddInputModel(const Linkage& linkage, const SetUp& set_up, const Reach& reach,
                           const std::set<std::string>& linked, const Settings& settings,
                           CUnit* whole) {
  UnitCode* unit = &whole->code;
  std::vector<Warning>* warnings = &whole->warnings;
  const Symbol entry = set_up.entry;
  const Function& function = linkage.function(entry);
  InputModel& model = unit->model;
  model.array_length = BoundOf(settings.pointers.max_array_length, 4, 4096);
  model.string_length = BoundOf(settings.pointers.max_string_length, 16, 4096);
  model.depth = BoundOf(settings.pointers.max_depth, 3, 64);
  model.empty_blocks = settings.pointers.empty_blocks;

  SC_ASSIGN_OR_RETURN(PointerRules rules, ReadPointerRules(settings.pointers, function));
  const PointerFlow flow(linkage, reach.functions);
  const Shapes shapes(linkage, flow);
  ModelTypes types(linkage, shapes, reach.files, std::move(rules), &model);
  for (const uint32_t type : types.Add(ParametersOf(linkage, flow, entry), /*obey_rules=*/true)) {
    Parameter parameter = function.parameters[model.parameters.size()].declared;
    parameter.type = type;
    model.parameters.push_back(std::move(parameter));
  }
  InferArguments(function, &types, &model);
  model.result = function.result;
  model.result.type = types.Add(Symbol{entry.file, function.result.type});
  AddGlobals(linkage, entry.file, reach, settings, &types, &model);
  whole->variadics = AddVariadics(linkage, reach, entry, linked, &types, unit);
  AddSetUp(linkage, flow, set_up, &types, unit);
  AddSurroundings(linkage, reach, flow, linked,
                  ReplaceableFunctions(linkage, settings, reach, entry),
                  settings.project.is_whole_program, &types, unit);
  SC_RETURN_IF_ERROR(types.Finish(warnings));
  WarnOfUnknownIgnored(linkage.program(), settings, warnings);

  for (Global& global : model.globals) {
    if (HoldsStated(model, global.type)) global.may_keep = false;
  }
  return CheckSize(model);
}

void ForEachInputType(const InputModel& model, const TypeVisitor& visit, bool only_of_program) {
  TypeWalk walk(model, visit);
  for (const Parameter& parameter : model.parameters) walk.Start(parameter.name, parameter.type);
  for (const Global& global : model.globals) {
    if (!global.is_input || (only_of_program && !IsOfProgram(global))) continue;
    walk.Start(global.identifier, global.type);
  }
}

std::vector<std::string> Limitations(const InputModel& model) {
  std::vector<std::string> lines;
  const auto note = [&](uint32_t type, const Lvalue& name) {
    const std::string why = WhyUnmodelled(model.types[type]);
    if (!why.empty()) lines.push_back(absl::StrCat("the input ", Quoted(name.ToC()), " ", why));
  };
  ForEachInputType(model, note, /*only_of_program=*/true);
  return lines;
}

}  // namespace seacoral
