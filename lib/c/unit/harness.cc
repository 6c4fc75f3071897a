#include "lib/c/unit/harness.h"

#include <algorithm>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/substitute.h"
#include "lib/c/unit/c_text.h"
#include "lib/support/text.h"
#include "seacoral/model/input_model.h"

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
    StrAppend(&text, "const unsigned sc_labels_", source.id, "[] = {");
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

std::string Globals(const InputModel& model) {
  std::string text;
  std::string cases;
  for (uint32_t i = 0; i < model.globals.size(); ++i) {
    const Global& global = model.globals[i];
    if (global.is_defined) {
      SubstituteAndAppend(&text, "void *$0(void);\n", global.accessor);
    } else {
      text += RawStorage(global.identifier, model.types[global.type]);
      SubstituteAndAppend(&text, "void *$0(void) { return $1; }\n", global.accessor,
                          global.identifier);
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

// Writes the statements that make the calls of a set-up.
class Stepper {
 public:
  explicit Stepper(const InputModel& model) : model_(model) {}

  // For the value of this type at the address `at`.
  std::string Steps(const Type& type, const std::string& at) {
    const std::string own = StrCat("at", ++count_);
    std::string body;
    if (type.kind == Type::kArray) {
      const Type& element = model_.types[type.element];
      return Substitute("for (unsigned char *$0 = $1; $0 != $1 + $2; $0 += $3) $4", own, at,
                        type.size, element.size, Steps(element, own));
    }
    for (uint32_t i = 0; i < type.fields.size(); ++i) {
      const Type::Field& field = type.fields[i];
      const std::string inner = StrCat(own, " + ", field.bit_offset / 8);
      if (!type.is_tagged) body += Steps(model_.types[field.type], inner);
      if (!field.call.has_value()) continue;
      SubstituteAndAppend(&body, "if (*$0 == $1) {\n$2}\n", own, i, Call(field, inner));
    }
    return Substitute("{\nunsigned char *$0 = $1;\n$2}\n", own, at, body);
  }

 private:
  std::string Call(const Type::Field& step, const std::string& at) {
    const InputModel::Call& call = model_.calls[*step.call];
    const Type& fields = model_.types[step.type];
    const auto address = [&](const std::string& name) {
      if (name.empty()) return StrCat("sc_argument_", *call.object);
      return StrCat(at, " + ", FindField(model_, fields, name)->bit_offset / 8);
    };
    std::string text = "void *arguments[] = {";
    for (const std::string& name : call.arguments) StrAppend(&text, address(name), ", ");
    SubstituteAndAppend(&text,
                        "0};\nvoid $0(void **, void *);\n"
                        "unsigned char result[$1] __attribute__((aligned(16)));\n"
                        "for (int i = 0; i <= $2; i++) $0(arguments, result);\n",
                        call.callee.caller, call.callee.result_size + 1,
                        call.may_repeat ? StrCat("*(", at, ")") : "0");
    if (!call.makes_object) return text;
    if (call.returns_status) {
      SubstituteAndAppend(&text, "if (result[$0] $1) SC_REJECT();\n", call.callee.result_size - 1,
                          call.result_kind == Type::kBool ? "== 0" : ">= 128");
    }
    const auto built = std::ranges::find_if(model_.globals, [&](const Global& global) {
      return global.role == Global::kBuilt &&
             global.identifier == model_.parameters[*call.object].name;
    });
    SubstituteAndAppend(&text,
                        "if ((*(void **)$0() = *(void **)$1 = *(void **)($2)) == 0) SC_REJECT();\n",
                        built->accessor, address(""),
                        call.initializes.empty() ? "result" : address(call.initializes));
    const Type::Field* then = FindField(model_, fields, "sc_then");
    return then == nullptr ? text : text + Steps(model_.types[then->type], address("sc_then"));
  }

  const InputModel& model_;
  int count_ = 0;
};

std::string CallEntry(const UnitCode& unit) {
  const InputModel& model = unit.model;
  std::string text;
  for (const Callee* callee : {&unit.entry, &unit.init, &unit.oracle}) {
    if (!callee->caller.empty()) StrAppend(&text, "void ", callee->caller, "(void **, void *);\n");
  }
  text += "\nvoid sc_call_entry(void) {\n  void *arguments[] = {";
  for (uint32_t i = 0; i < model.parameters.size(); ++i) StrAppend(&text, "sc_argument_", i, ", ");
  text += "sc_result};\n  SC_PHASE(SC_INIT);\n";
  if (unit.has_init()) {
    SubstituteAndAppend(&text, "  unsigned char ignored[$0];\n  $1(0, ignored);\n",
                        unit.init.result_size + 1, unit.init.caller);
  }
  if (const int index = FindGlobal(model, Global::kSetUp); index >= 0) {
    const Global& set_up = model.globals[index];
    StrAppend(&text, "#ifdef SC_SETTING_UP\nSC_SETTING_UP(1);\n",
              Stepper(model).Steps(model.types[set_up.type], set_up.accessor + "()"),
              "SC_SETTING_UP(0);\n#endif\n");
  }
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
    StrAppend(&storage, "static ",
              RawStorage(StrCat("sc_argument_", i), model.types[model.parameters[i].type]));
  }
  return absl::StrJoin(std::vector<std::string>{"#include <seacoral/plugin/draw.h>\n",
                                                unit.surroundings, Tables(unit, label_count),
                                                storage, Globals(model) + Functions(model),
                                                WriteFillers(model), CallEntry(unit)},
                       "\n");
}

}  // namespace seacoral
