#include "lib/c/unit/harness.h"

#include <algorithm>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/substitute.h"
#include "lib/c/unit/c_text.h"
#include "lib/support/text.h"
#include "seacoral/model/input_model.h"
#include "seacoral/plugin/names.h"

namespace seacoral {
namespace {

using absl::StrAppend;
using absl::StrCat;
using absl::Substitute;
using absl::SubstituteAndAppend;

std::string Tables(const UnitCode& unit, uint32_t label_count) {
  const InputModel& model = unit.model;
  std::string text =
      Substitute("const unsigned sc_label_count = $0;\nconst unsigned sc_global_count = $1;\n",
                 label_count, model.globals.size());
  SubstituteAndAppend(&text, "SC_DEFINITIONS($0)\n", label_count);
  text += "const struct sc_bound sc_bounds[SC_BOUND_COUNT] = {";
  for (const Bound* bound : {&model.array_length, &model.string_length, &model.depth}) {
    SubstituteAndAppend(&text, "{$0u, $1u}, ", bound->value, bound->limit());
  }
  text += "};\nconst char *const sc_ignored_kinds[] = {";
  for (const std::string& kind : unit.ignored_kinds) StrAppend(&text, CStringLiteral(kind), ", ");
  text += "0};\n";
  for (const CSource& source : unit.sources) {
    StrAppend(&text, "const unsigned " SC_LABEL_TABLE_PREFIX, source.id, "[] = {");
    for (const uint32_t label : source.site_labels) StrAppend(&text, label, ", ");
    text += "0};\n";
  }
  return text;
}

std::string AddressTable(const std::string& function, const std::string& cases) {
  return Substitute(
      "\nvoid *$0(unsigned index) {\n  switch (index) {\n$1    default: return 0;\n  }\n}\n",
      function, cases);
}

// The last arguments of the hooks that define storage.
std::string Layout(const InputModel& model, uint32_t id) {
  const Type& type = model.types[id];
  return StrCat(id, ", ", std::max<uint64_t>(type.size, 1), ", ", std::max(type.alignment, 1U));
}

std::string Globals(const InputModel& model) {
  std::string text;
  std::string cases;
  for (uint32_t i = 0; i < model.globals.size(); ++i) {
    const Global& global = model.globals[i];
    if (global.is_defined) {
      SubstituteAndAppend(&text, "void *$0(void);\n", global.accessor);
    } else {
      SubstituteAndAppend(&text, "SC_DEFINE_GLOBAL($0, $1, $2)\n", global.identifier,
                          global.accessor, Layout(model, global.type));
    }
    SubstituteAndAppend(&cases, "    case $0: return $1();\n", i, global.accessor);
  }
  return text + AddressTable("sc_global_address", cases);
}

std::string Functions(const InputModel& model) {
  std::string text;
  std::string cases;
  size_t count = 0;
  for (const auto& [name, accessor] : InputFunctions(model)) {
    SubstituteAndAppend(&text, "void *$0(void);\n", accessor);
    SubstituteAndAppend(&cases, "    case $0: return $1();\n", count++, accessor);
  }
  return StrCat(text, "const unsigned sc_function_count = ", count, ";\n",
                AddressTable("sc_function_address", cases));
}

std::string CallEntry(const UnitCode& unit) {
  const InputModel& model = unit.model;
  std::string text;
  for (const Callee* callee : {&unit.entry, &unit.init, &unit.oracle}) {
    if (!callee->caller.empty()) StrAppend(&text, "void ", callee->caller, "(void **, void *);\n");
  }
  text += "\nvoid sc_call_entry(void) {\n  void *arguments[] = {";
  for (uint32_t i = 0; i < model.parameters.size(); ++i) StrAppend(&text, "SC_ARGUMENT(", i, "), ");
  text += "sc_result};\n  SC_PHASE(SC_INIT);\n";
  SubstituteAndAppend(&text, "  unsigned char ignored[$0];\n", unit.init.result_size + 1);
  const std::string init = unit.has_init() ? StrCat("  ", unit.init.caller, "(0, ignored);\n") : "";
  text +=
      FindGlobal(model, Global::kSetUp) < 0
          ? init
          : StrCat("#ifdef SC_SETTING_UP\n  " SC_SET_UP_FUNCTION "(arguments, ignored);\n#else\n",
                   init, "#endif\n");
  text += "  SC_PHASE(SC_CALL);\n";
  if (const int index = FindGlobal(model, Global::kAllocation); index >= 0) {
    SubstituteAndAppend(&text,
                        "  const unsigned char *failing = $0();\n"
                        "  SC_FAIL_ALLOCATIONS(failing[0], failing[1]);\n",
                        model.globals[index].accessor);
  }
  SubstituteAndAppend(
      &text, "  $0(arguments, sc_result);\n  SC_FAIL_ALLOCATIONS(0, 0);\n  SC_PHASE(SC_ORACLE);\n",
      unit.entry.caller);
  if (unit.has_oracle()) {
    SubstituteAndAppend(&text,
                        "  unsigned long long passed = 0;\n  $0(arguments, &passed);\n"
                        "  if (passed == 0) SC_ORACLE_FAILED();\n",
                        unit.oracle.caller);
  }
  return text + "}\n";
}

}  // namespace

std::map<std::string, std::string> InputFunctions(const InputModel& model) {
  std::map<std::string, std::string> accessors;
  for (const Type& type : model.types) {
    for (const Type::Function& function : type.functions)
      accessors.emplace(function.name, function.accessor);
  }
  return accessors;
}

std::string WriteHarness(const UnitCode& unit, uint32_t label_count) {
  const InputModel& model = unit.model;
  std::string storage = RawStorage("sc_result", model.types[model.result.type]);
  for (uint32_t i = 0; i < model.parameters.size(); ++i) {
    SubstituteAndAppend(&storage, "SC_DEFINE_ARGUMENT($0, $1)\n", i,
                        Layout(model, model.parameters[i].type));
  }
  return absl::StrJoin(std::vector<std::string>{"#include <seacoral/plugin/draw.h>\n",
                                                unit.surroundings, Tables(unit, label_count),
                                                storage, Globals(model) + Functions(model),
                                                WriteFillers(model), CallEntry(unit)},
                       "\n");
}

}  // namespace seacoral
