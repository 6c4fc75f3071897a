#include "lib/c/unit/set_up_text.h"

#include <algorithm>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/substitute.h"
#include "lib/c/unit/set_up.h"
#include "seacoral/plugin/names.h"

namespace seacoral {
namespace {

using absl::StrAppend;
using absl::StrCat;
using absl::Substitute;
using absl::SubstituteAndAppend;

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
      return Substitute(
          "for (unsigned char *$0 = $1; $0 != $1 + $2 && SC_GOES_ON(*$0); $0 += $3) $4", own, at,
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
  // Gives the entry point's parameter the pointer that is at the address `from`.
  std::string SetObject(uint32_t parameter, const std::string& from) const {
    const auto built = std::ranges::find_if(model_.globals, [&](const Global& global) {
      return global.role == Global::kBuilt &&
             global.identifier == model_.parameters[parameter].name;
    });
    return Substitute(
        "if ((*(void **)$0() = *(void **)of_entry[$1] = *(void **)($2)) == 0) SC_REJECT();\n",
        built->accessor, parameter, from);
  }

  std::string Call(const Type::Field& step, const std::string& at) {
    const InputModel::Call& call = model_.calls[*step.call];
    const Type& fields = model_.types[step.type];
    const auto address = [&](const std::string& name) {
      if (name.empty()) return StrCat("of_entry[", *call.object, "]");
      return StrCat(at, " + ", FindField(model_, fields, name)->bit_offset / 8);
    };
    std::string text = "void *arguments[] = {";
    for (const std::string& name : call.arguments) StrAppend(&text, address(name), ", ");
    SubstituteAndAppend(&text,
                        "0};\nvoid $0(void **, void *);\n"
                        "unsigned char result[$1] __attribute__((aligned(16)));\n"
                        "for (int i = 0; i <= $2; i++) {\n$0(arguments, result);\n$3}\n",
                        call.callee.caller, call.callee.result_size + 1,
                        call.may_repeat ? StrCat("SC_REPEATS(*(", at, "))") : "0",
                        call.moves_object ? SetObject(*call.object, "result") : "");
    if (!call.makes_object) return text;
    if (call.returns_status) {
      SubstituteAndAppend(&text, "if (result[$0] $1) SC_REJECT();\n", call.callee.result_size - 1,
                          call.result_kind == Type::kBool ? "== 0" : ">= 128");
    }
    text +=
        SetObject(*call.object, call.initializes.empty() ? "result" : address(call.initializes));
    const Type::Field* then = FindField(model_, fields, SC_LATER_CALLS_MEMBER);
    return then == nullptr ? text
                           : text + Steps(model_.types[then->type], address(SC_LATER_CALLS_MEMBER));
  }

  const InputModel& model_;
  int count_ = 0;
};

}  // namespace

std::string WriteSetUp(const UnitCode& unit) {
  const InputModel& model = unit.model;
  const int index = FindGlobal(model, Global::kSetUp);
  if (index < 0) return "";
  std::set<std::string> peripherals;
  for (const InputModel::Call& call : model.calls) {
    if (PeripheralOf(call).empty()) continue;
    peripherals.insert(
        Substitute("void $0(void **none, void *result) { *(void **)result = (void *)$1u; }\n",
                   call.callee.caller, PeripheralOf(call)));
  }
  const Global& set_up = model.globals[index];
  return Substitute(
      "#ifdef SC_SETTING_UP\n$0void " SC_SET_UP_FUNCTION
      "(void **of_entry, void *ignored) {\n$1"
      "SC_SETTING_UP(1);\n$2SC_SETTING_UP(0);\n}\n#endif\n",
      absl::StrJoin(peripherals, ""),
      unit.has_init() ? Substitute("void $0(void **, void *);\n$0(0, ignored);\n", unit.init.caller)
                      : "",
      Stepper(model).Steps(model.types[set_up.type], set_up.accessor + "()"));
}

}  // namespace seacoral
