#include "lib/c/unit/input_model.h"

#include <algorithm>
#include <map>
#include <set>

#include "absl/strings/str_cat.h"
#include "lib/c/unit/model_types.h"
#include "lib/c/unit/stubs.h"
#include "lib/c/unit/types.h"
#include "lib/c/unit/unseen_code.h"
#include "lib/support/files.h"
#include "lib/support/limits.h"
#include "lib/support/status.h"
#include "lib/support/text.h"

namespace seacoral {
namespace {

void SetBound(std::optional<uint32_t> set, uint32_t start, uint32_t ceiling, pb::Bound* bound) {
  bound->set_value(set.value_or(start));
  bound->set_fixed(set.has_value());
  bound->set_ceiling(set.value_or(ceiling));
}

void ForEachType(const pb::InputModel& model, uint32_t id, const std::string& path,
                 std::set<uint32_t>* seen, const TypeVisitor& visit) {
  const pb::Type& type = model.types(id);
  if (IsRecord(type) && !seen->insert(id).second) return;
  visit(id, path);
  if (type.kind() == pb::Type::ARRAY || (IsModelledPointer(type) && !type.is_blank())) {
    const bool to_members =
        type.kind() == pb::Type::POINTER && IsRecord(model.types(type.element()));
    ForEachType(model, type.element(), path + (to_members ? "->" : "[_]"), seen, visit);
  }
  for (const pb::Type::Field& field : type.fields()) {
    ForEachType(model, field.type(),
                path.ends_with("->") ? path + field.name() : FieldPath(path, field), seen, visit);
  }
}

// An initializer cannot be trusted to keep what the user has stated.
bool HoldsStated(const pb::InputModel& model, uint32_t type) {
  bool stated = false;
  std::set<uint32_t> seen;
  ForEachType(model, type, "", &seen, [&](uint32_t part, const std::string&) {
    stated |= model.types(part).has_length() || model.types(part).non_null();
  });
  return stated;
}

// Tests name a global from the entry point's file where they can, since they include that one.
Symbol HomeOfGlobal(const Linkage& linkage, Symbol global, uint32_t entry_file) {
  const SourceFile& file = linkage.program().files[entry_file];
  const Global& defined = linkage.global(global);
  const uint64_t size = linkage.program().files[global.file].types[defined.type].size();
  if (linkage.FindGlobal(entry_file, defined.name) != global) return global;
  for (uint32_t i = 0; i < file.globals.size(); ++i) {
    const Global& declared = file.globals[i];
    if (declared.name == defined.name && declared.at_file_scope &&
        file.types[declared.type].size() == size) {
      return {entry_file, i};
    }
  }
  return global;
}

bool IsInput(const Linkage& linkage, Symbol symbol, const Reach& reach, bool is_closed) {
  const Global& global = linkage.global(symbol);
  if (!reach.read.contains(symbol) || (global.is_const && global.is_defined)) return false;
  return !global.has_initializer || linkage.IsWritten(symbol) || (!global.is_static && !is_closed);
}

void AddGlobals(const Linkage& linkage, uint32_t entry_file, const Reach& reach,
                const Settings& settings, ModelTypes* types, pb::InputModel* model) {
  const Settings::Names& ignored = settings.project.ignored_globals;
  std::map<std::string, int> uses_of_name;
  for (const Symbol symbol : reach.globals) ++uses_of_name[linkage.global(symbol).name];
  for (const Symbol symbol : reach.globals) {
    const Global& global = linkage.global(symbol);
    const Symbol home = HomeOfGlobal(linkage, symbol, entry_file);
    const bool is_ignored = settings.project.is_whole_program ||
                            std::ranges::find(ignored, global.name) != ignored.end();
    const bool is_input =
        !is_ignored && IsInput(linkage, symbol, reach, IsClosed(linkage, settings));
    const std::string file =
        DisplayPath(linkage.program().files[symbol.file].path, settings.project_dir);
    pb::Global* added = model->add_globals();
    added->set_name(global.is_static && uses_of_name[global.name] > 1 ? file + ":" + global.name
                                                                      : global.name);
    added->set_identifier(global.name);
    const Sibling variable = {
        global.name,
        PointerFlow::InFile(symbol.file, NamedCell(global.name, global.is_static)),
        {home.file, linkage.global(home).type}};
    added->set_type(is_input ? types->Add(std::vector{variable}, /*obey_rules=*/true)[0]
                             : types->Add(variable.type));
    added->set_source(home.file);
    added->set_accessor(global.is_defined ? global.accessor : "sc_undefined_" + global.name);
    added->set_is_input(is_input);
    added->set_may_keep(is_input && global.has_initializer);
    added->set_has_initializer(global.has_initializer);
    added->set_is_ignored(is_ignored);
    added->set_is_static(global.is_static);
    added->set_is_const(global.is_const);
    added->set_is_volatile(global.is_volatile);
    added->set_is_defined(global.is_defined);
    added->set_is_declared(linkage.global(home).at_file_scope);
    added->set_is_target(!global.is_static && !global.is_const && !global.is_volatile &&
                         !is_ignored && !linkage.program().files[symbol.file].is_fixture);
  }
}

void WarnOfUnknownIgnored(const Program& program, const Settings& settings,
                          std::vector<Warning>* warnings) {
  std::vector<std::string> names;
  for (const SourceFile& file : program.files) {
    for (const Global& global : file.globals) names.push_back(global.name);
  }
  for (const std::string& name : settings.project.ignored_globals) {
    if (std::ranges::find(names, name) != names.end()) continue;
    warnings->push_back({absl::StrCat("project.ignored-globals: there is no global ", Quoted(name)),
                         DidYouMean(name, names)});
  }
}

std::string WhyUnmodelled(const pb::Type& type) {
  if (type.kind() == pb::Type::OPAQUE && type.names().empty()) {
    return "has a type that is not supported, so it stays zero";
  }
  if (type.kind() == pb::Type::ARRAY && type.count() == 0) {
    return "is an array of unknown size, so tests give it no elements";
  }
  const bool stays_null = type.extent() == pb::Type::UNMODELLED && type.functions().empty();
  return stays_null ? "points to a type of unknown size, so tests leave it NULL" : "";
}

// What every test would have to hold. An object further off is only left NULL.
absl::Status CheckSize(const pb::InputModel& model) {
  std::multimap<uint64_t, std::string> inputs;
  for (const pb::Parameter& parameter : model.parameters()) {
    const pb::Type& type = model.types(parameter.type());
    inputs.emplace(IsModelledPointer(type) ? model.types(type.element()).size() : type.size(),
                   Quoted(parameter.name()) + "; make its type smaller, as with project.defines");
  }
  for (const pb::Global& global : model.globals()) {
    if (!global.is_input() || global.may_keep()) continue;
    inputs.emplace(model.types(global.type()).size(),
                   Quoted(global.identifier()) + "; add it to project.ignored-globals");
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

// Whatever the code does with them, which may be to hand them to getopt.
void InferArguments(const Function& function, ModelTypes* types, pb::InputModel* model) {
  if (function.name != "main" || model->parameters_size() < 2) return;
  pb::Type argv = model->types(model->parameters(1).type());
  if (argv.kind() != pb::Type::POINTER) return;
  pb::Type word = model->types(argv.element());
  if (word.kind() != pb::Type::POINTER || (word.extent() != pb::Type::ONE && !word.is_inferred()))
    return;
  word.set_extent(pb::Type::STRING);
  word.set_is_inferred(true);
  word.clear_likely_length();
  argv.set_element(types->AddNew(word));
  model->mutable_parameters(1)->set_type(types->AddNew(argv));
}

}  // namespace

std::vector<Sibling> ParametersOf(const Linkage& linkage, const PointerFlow& flow,
                                  Symbol function) {
  const Function& own = linkage.function(function);
  const std::string cell = flow.FunctionCell(function.file, own.name);
  std::vector<Sibling> variables;
  variables.reserve(own.parameters.size());
  for (const Parameter& parameter : own.parameters) {
    variables.push_back({parameter.declared.name(),
                         ParameterCell(cell, variables.size()),
                         {function.file, parameter.declared.type()}});
  }
  return variables;
}

pb::Global* AddOwnGlobal(const std::string& name, pb::Global::Role role, uint32_t type,
                         pb::CUnit* unit) {
  pb::Global* global = unit->mutable_model()->add_globals();
  global->set_name("sc_" + name);
  global->set_identifier(name);
  global->set_role(role);
  global->set_type(type);
  global->set_source(unit->entry().source());
  global->set_accessor("sc_own_global_" + name);
  global->set_is_input(true);
  global->set_is_defined(true);
  global->set_is_declared(true);
  return global;
}

absl::Status AddInputModel(const Linkage& linkage, const SetUp& set_up, const Reach& reach,
                           const std::set<std::string>& linked, const Settings& settings,
                           pb::CUnit* unit, std::vector<Warning>* warnings) {
  const Symbol entry = set_up.entry;
  const Function& function = linkage.function(entry);
  pb::InputModel& model = *unit->mutable_model();
  SetBound(settings.pointers.max_array_length, 4, 4096, model.mutable_array_length());
  SetBound(settings.pointers.max_string_length, 16, 4096, model.mutable_string_length());
  SetBound(settings.pointers.max_depth, 3, 64, model.mutable_depth());
  model.set_empty_blocks(settings.pointers.empty_blocks);

  SC_ASSIGN_OR_RETURN(PointerRules rules, ReadPointerRules(settings.pointers, function));
  const PointerFlow flow(linkage, reach.functions);
  const Shapes shapes(linkage, flow);
  ModelTypes types(linkage, shapes, reach.files, std::move(rules), &model);
  for (const uint32_t type : types.Add(ParametersOf(linkage, flow, entry), /*obey_rules=*/true)) {
    pb::Parameter parameter = function.parameters[model.parameters_size()].declared;
    parameter.set_type(type);
    *model.add_parameters() = std::move(parameter);
  }
  InferArguments(function, &types, &model);
  *model.mutable_result() = function.result;
  model.mutable_result()->set_type(types.Add(Symbol{entry.file, function.result.type()}));
  AddGlobals(linkage, entry.file, reach, settings, &types, &model);
  AddSetUp(linkage, flow, set_up, &types, unit);
  AddSurroundings(linkage, reach, shapes, linked,
                  ReplaceableFunctions(linkage, settings, reach, entry),
                  settings.project.is_whole_program, &types, unit);
  SC_RETURN_IF_ERROR(types.Finish(warnings));
  WarnOfUnknownIgnored(linkage.program(), settings, warnings);

  for (pb::Global& global : *model.mutable_globals()) {
    if (HoldsStated(model, global.type())) global.set_may_keep(false);
  }
  return CheckSize(model);
}

void ForEachInputType(const pb::InputModel& model, const TypeVisitor& visit, bool only_of_program) {
  std::set<uint32_t> seen;
  for (const pb::Parameter& parameter : model.parameters()) {
    ForEachType(model, parameter.type(), parameter.name(), &seen, visit);
  }
  for (const pb::Global& global : model.globals()) {
    if (!global.is_input() || (only_of_program && !IsOfProgram(global))) continue;
    ForEachType(model, global.type(), global.identifier(), &seen, visit);
  }
}

std::vector<std::string> Limitations(const pb::InputModel& model) {
  std::vector<std::string> lines;
  const auto note = [&](uint32_t type, const std::string& path) {
    const std::string why = WhyUnmodelled(model.types(type));
    if (!why.empty()) lines.push_back(absl::StrCat("the input ", Quoted(path), " ", why));
  };
  ForEachInputType(model, note, /*only_of_program=*/true);
  return lines;
}

}  // namespace seacoral
