#include "lib/c/export/test_program.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/substitute.h"
#include "lib/c/export/test_names.h"
#include "lib/c/unit/c_text.h"
#include "lib/c/unit/library_calls.h"
#include "lib/c/unit/stub_text.h"
#include "lib/support/files.h"
#include "lib/support/status.h"
#include "seacoral/model/input_model.h"

namespace seacoral {
namespace {

using absl::StrCat;
using Words = std::vector<std::string>;

Words LinesBefore(const CUnit& unit, uint32_t source) {
  const UnitCode& code = unit.code;
  const CSource& own = code.sources[source];
  Words lines;
  if (!code.shadowing.empty()) {
    lines.emplace_back(
        "/* These names are not the C library's here, and its inline functions would go past them. "
        "*/\n"
        "#undef _FORTIFY_SOURCE\n#undef __NO_INLINE__\n#define __NO_INLINE__ 1");
  }
  for (const std::string& name : code.shadowing)
    lines.push_back(StrCat("#define ", name, " sc_user_", name));
  // Only the symbol is renamed, because a function must be named `main` to end without a return.
  if (code.defines_main) lines.push_back(code.main_declaration + " __asm__(\"sc_user_main\");");
  if (own.has_foreign_assembly) lines.emplace_back("#include \"no_assembly.h\"");
  for (const std::string& name : own.replaced_outside)
    lines.push_back(StrCat("#undef ", name, "\n#define ", name, " sc_replaced_", name));
  const auto entries = unit.table_entries.find(source);
  if (entries != unit.table_entries.end() && entries->second.empty())
    lines.emplace_back("#include \"local_entries.h\"");
  return lines;
}

std::vector<Inclusion::Definition> StubsOf(const UnitCode& code, uint32_t source) {
  std::vector<Inclusion::Definition> stubs;
  for (const Stub& stub : code.stubs) {
    if (stub.kind == Stub::kWeak) {
      if (stub.source == source) stubs.push_back({stub.name, WriteReplacement(code, stub)});
      continue;
    }
    const auto is_inside = [&](const CSource& other) {
      return std::ranges::count(other.replaced_inside, stub.name) > 0;
    };
    // Each file may have a static copy, so all of them hand on to one stub.
    const bool is_shared = std::ranges::any_of(code.sources, is_inside);
    const std::string name = (is_shared ? "sc_stub_" : "") + stub.name;
    if (stub.source == source)
      stubs.push_back({name, WriteTypedStub(code, stub, name), stub.kind == Stub::kCallback});
    if (!is_inside(code.sources[source])) continue;
    stubs.push_back({StrCat(stub.name, " in ", code.sources[source].id),
                     StrCat("/* The Makefile takes its body out of a copy of the source. */\n",
                            TypedHead(stub, name), ";\n", TypedHead(stub, stub.name), "\n{\n    ",
                            Forwarding(code, stub, name), "\n}\n")});
  }
  return stubs;
}

void AddGlobals(const InputModel& model, uint32_t source, Inclusion& inclusion) {
  for (const Global& global : model.globals) {
    if (global.source != source) continue;
    const Type& type = model.types[global.type];
    const std::string& name = global.identifier;
    if (!global.is_declared) {
      inclusion.declarations.push_back(StrCat("extern ", global.is_const ? "const " : "",
                                              global.is_volatile ? "volatile " : "",
                                              Declare(type.spelling, name), ";"));
    }
    if (type.size == 0 || (global.is_const && global.is_defined)) continue;
    if (global.role == Global::kAnswers) {
      inclusion.restoring.push_back(StrCat("SC_CLEAR(", name, ");\n", name, "_given = 0;"));
    } else if (IsOfProgram(global)) {
      // Replay's pointers are larger than those of a 16-bit machine.
      const bool is_smaller = model.target.int_size == 2 && HasPointers(model, type);
      inclusion.restoring.push_back(StrCat(
          "SC_RESTORE(", name, ", ", is_smaller ? "sizeof " + name : StrCat(type.size), ");"));
    }
  }
}

Inclusion InclusionOf(const CUnit& unit, uint32_t source) {
  const UnitCode& code = unit.code;
  const CSource& own = code.sources[source];
  const Words macros = MacrosInTheWay(code, source);
  Inclusion inclusion = {.path = own.path,
                         .id = own.id,
                         .flags = own.flags,
                         .before = LinesBefore(unit, source),
                         .replaced = own.replaced_inside,
                         .is_rewritten = unit.rewritten.contains(source),
                         .macros_in_the_way = {macros.begin(), macros.end()},
                         .imports = unit.imports[source],
                         .stubs = StubsOf(code, source)};
  if (own.has_foreign_assembly) inclusion.flags.emplace_back("-ftrivial-auto-var-init=zero");
  // Replay saw the sum wrap around, which an optimizer need not repeat unless told.
  if (std::ranges::count(code.ignored_kinds, "signed-integer-overflow") > 0)
    inclusion.flags.emplace_back("-fwrapv");
  if (unit.table_entries.contains(source)) inclusion.table_entries = unit.table_entries.at(source);
  AddGlobals(code.model, source, inclusion);
  return inclusion;
}

std::string ListMaker(const CUnit& unit) {
  const InputModel& model = unit.code.model;
  Words parameters;
  Words arguments;
  for (uint32_t i = 0; i < unit.variadics->first_spare; ++i) {
    const Parameter& parameter = model.parameters[i];
    arguments.push_back(parameter.name);
    if (i != unit.variadics->list)
      parameters.push_back(Declare(parameter.spelling, parameter.name));
  }
  parameters.insert(parameters.end(), {"int sc_count", "..."});
  const bool has_result = model.types[model.result.type].kind != Type::kVoid;
  return absl::Substitute(
      "static __attribute__((unused)) $0\n{\n    __builtin_va_list $1;\n"
      "    __builtin_va_start($1, sc_count);\n    $2$3($4);\n    __builtin_va_end($1);\n$5}\n",
      Declare(model.result.spelling, FunctionDeclarator(CalledName(unit), parameters)),
      arguments[*unit.variadics->list],
      has_result ? Declare(model.result.spelling, "sc_value") + " = " : "", unit.code.entry.name,
      absl::StrJoin(arguments, ", "), has_result ? "    return sc_value;\n" : "");
}

void AddFixturePrototypes(const UnitCode& code, Words& lines) {
  const InputModel& model = code.model;
  const auto add = [&](const Callee& fixture, const Words& parameters) {
    if (fixture.name.empty() || fixture.source == code.entry.source) return;
    lines.push_back(Declare(fixture.result, FunctionDeclarator(fixture.name, parameters)) + ";");
  };
  Words parameters;
  for (const Parameter& parameter : model.parameters)
    parameters.push_back(Declare(parameter.spelling, ""));
  if (model.types[model.result.type].kind != Type::kVoid)
    parameters.push_back(Declare(model.result.spelling, ""));
  add(code.init, {});
  add(code.oracle, parameters);
}

// Whether the tests would do the same if the source were compiled apart from them.
bool CanDoWithHeaders(const CUnit& unit) {
  const UnitCode& code = unit.code;
  const auto is_private = [&](const Global& global) {
    return IsOfProgram(global) && global.source == code.entry.source && global.is_static &&
           !global.is_const;
  };
  const CSource& home = code.sources[code.entry.source];
  return !code.entry.is_static && !code.defines_main && unit.table_entries.empty() &&
         home.replaced_inside.empty() && home.replaced_outside.empty() &&
         std::ranges::count(code.stubs, Stub::kWeak, &Stub::kind) == 0 &&
         std::ranges::none_of(code.model.globals, is_private);
}

void AddLinking(const CUnit& unit, TestProgram& program) {
  const UnitCode& code = unit.code;
  program.linking = unit.linking;
  program.link_flags = code.link_flags;
  // Otherwise lld drops the entries, to which nothing refers.
  if (!unit.table_entries.empty()) program.link_flags.emplace_back("-Wl,-z,nostart-stop-gc");
  for (const Stub& stub : code.stubs) {
    if (stub.kind == Stub::kWeak) program.link_flags.push_back(ReplacementLinkFlag(stub));
  }
  for (const Global& global : code.model.globals) {
    if (global.is_defined) continue;
    program.undefined_globals[global.identifier] =
        RawStorage(global.identifier, code.model.types[global.type]);
  }
}

}  // namespace

absl::StatusOr<TestProgram> ProgramOf(const CUnit& unit, const SuiteContents& contents) {
  const UnitCode& code = unit.code;
  TestProgram program;
  program.function = code.entry.name;
  program.file = DisplayPath(code.entry.file, code.project_dir);
  program.line = code.entry.line;
  program.machine = unit.machine;
  for (const pb::Test& test : contents.tests) {
    SC_ASSIGN_OR_RETURN(program.tests.emplace_back(), WriteCTest(unit, test, nullptr, contents));
  }
  for (const auto& [name, reason] : contents.retired)
    program.tests.push_back(WriteRetiredTest(name, reason));
  for (const pb::Finding& finding : contents.findings) {
    SC_ASSIGN_OR_RETURN(program.findings.emplace_back(),
                        WriteCTest(unit, finding.test(), &finding, contents));
  }
  for (std::vector<CTest>* tests : {&program.tests, &program.findings})
    std::ranges::sort(*tests, {}, &CTest::name);

  for (uint32_t source = 0; source < code.sources.size(); ++source)
    (source == code.entry.source ? program.home : program.others.emplace_back()) =
        InclusionOf(unit, source);
  AddFixturePrototypes(code, program.home.declarations);
  std::ranges::copy(unit.prototypes, std::back_inserter(program.home.declarations));
  if (unit.variadics && unit.variadics->list)
    program.home.stubs.push_back({CalledName(unit), ListMaker(unit)});
  if (!code.stubs.empty()) program.home.restoring.emplace_back("sc_forget_calls();");
  if (FindGlobal(code.model, Global::kRegisters) >= 0)
    program.home.restoring.emplace_back("sc_forget_accesses();");
  if (FindGlobal(code.model, Global::kStreams) >= 0)
    program.home.restoring.emplace_back("sc_forget_streams();");
  if (CanDoWithHeaders(unit)) program.headers = unit.headers;
  AddLinking(unit, program);
  program.timeout = code.test_timeout;
  program.has_static_locals = unit.has_static_locals;
  program.stays_in_process =
      !code.has_assembly && std::ranges::all_of(code.external_calls, [&](const std::string& name) {
        return StaysInProcess(name) || std::ranges::count(code.stubs, name, &Stub::name) > 0;
      });
  program.counts_blocks = CountsBlocks(code);
  return program;
}

}  // namespace seacoral
