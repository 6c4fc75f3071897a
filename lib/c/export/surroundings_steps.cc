#include <algorithm>
#include <map>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "lib/c/export/test_steps.h"
#include "lib/c/unit/c_text.h"
#include "lib/c/unit/set_up.h"
#include "lib/support/text.h"
#include "seacoral/model/bits.h"
#include "seacoral/model/input_model.h"
#include "seacoral/model/instance.h"

namespace seacoral {

using absl::StrCat;

namespace {

bool HasRegisters(const UnitCode& unit) { return FindGlobal(unit.model, Global::kRegisters) >= 0; }

// It points to something writable, whatever the entry point is given.
std::string DeclareBuilt(const Parameter& parameter, const std::string& name) {
  Spelling spelling = parameter.spelling;
  if (!parameter.pointee.prefix.empty()) spelling.prefix = parameter.pointee.prefix + "*";
  if (spelling.prefix.empty()) spelling.prefix = "void *";
  return Declare(spelling, name);
}

}  // namespace

TestLines SetUpLines(const TestNames& names) {
  const InputModel& model = names.unit().model;
  TestLines lines;
  for (const PlannedCall& planned : PlannedCalls(model, names.instance())) {
    const InputModel::Call& call = *planned.call;
    const std::string object = call.object.has_value() ? names.parameter(*call.object) : "";
    const std::string declared = call.makes_object && names.StandIn(*call.object) == nullptr
                                     ? DeclareBuilt(model.parameters[*call.object], object)
                                     : object;
    std::vector<std::string> arguments;
    for (uint32_t i = 0; i < call.arguments.size(); ++i) {
      const auto& argument = planned.arguments[i];
      const bool is_object = !argument.has_value() || call.arguments[i] == call.initializes;
      if (argument.has_value() && is_object && names.ValueOf(*argument) != object) {
        lines.emplace_back(StrCat(declared, " = ", names.ValueOf(*argument), ";"));
      }
      arguments.push_back(is_object ? object : names.ValueOf(*argument));
    }
    std::string line = StrCat(call.callee.name, "(", absl::StrJoin(arguments, ", "), ");");
    if (!PeripheralOf(call).empty()) line = StrCat("(void *)", PeripheralOf(call), ";");
    if (call.makes_object && call.initializes.empty()) line = StrCat(declared, " = ", line);
    if (call.moves_object) line = StrCat(object, " = ", line);
    lines.emplace_back(planned.times > 1 ? StrCat("SC_TIMES(", planned.times, ") ", line) : line);
  }
  return lines;
}

TestLines RegisterLines(const CUnit& unit, const Outcome& outcome) {
  TestLines lines;
  if (!HasRegisters(unit.code)) return lines;
  if (unit.machine.is_foreign() && unit.has_indirect_registers && !outcome.accesses.empty())
    lines.emplace_back("sc_need_register_traps();");
  for (const Outcome::Access& access : outcome.accesses) {
    const auto named = unit.vocabulary.registers.find({access.address, access.size});
    const bool has_name = named != unit.vocabulary.registers.end();
    const std::string lvalue =
        has_name ? named->second
                 : absl::StrFormat("SC_REGISTER(0x%08X, %s)", access.address,
                                   IntegerName(access.size, false, unit.code.model.target));
    std::string value = absl::StrFormat("0x%X", access.value);
    if (has_name) {
      const std::string spelled = Speller(unit).Spell(IdentifiersIn(lvalue).back(),
                                                      {.kind = Type::kInteger, .size = access.size},
                                                      FromInteger(access.value, access.size));
      if (!absl::ascii_isdigit(spelled[0])) value = spelled;
    }
    lines.emplace_back(StrCat(access.is_write ? "SC_EXPECT_WRITE(" : "SC_READ_YIELDS(", lvalue,
                              ", ", value, ", ", access.count, ");"));
  }
  return lines;
}

TestLines InterruptLines(const CUnit& unit, const Instance& test) {
  TestLines lines;
  for (const Instance::Holder& holder : test.holders) {
    if (holder.kind != Instance::Holder::Kind::kGlobal ||
        unit.code.model.globals[holder.index].role != Global::kInterrupts)
      continue;
    for (const Instance::Leaf& leaf : holder.leaves) {
      if (leaf.role != Instance::Leaf::Role::kScalar) continue;
      const size_t handler = static_cast<uint8_t>(leaf.bits[0]) - 1;
      if (leaf.offset() != lines.size() || handler >= unit.handlers.size()) break;
      lines.emplace_back(StrCat("sc_interrupt_wait(", unit.handlers[handler].name, ");"));
    }
  }
  return lines;
}

TestLines AllocationLines(const TestNames& names) {
  for (const Instance::Holder& holder : names.instance().holders) {
    if (holder.kind != Instance::Holder::Kind::kGlobal ||
        names.unit().model.globals[holder.index].role != Global::kAllocation)
      continue;
    const int first = static_cast<uint8_t>(holder.leaves[0].bits[0]);
    const int more = static_cast<uint8_t>(holder.leaves[1].bits[0]);
    if (first > 0) return {{StrCat("sc_fail_allocations(", first, ", ", first + more, ");")}};
  }
  return {};
}

TestLines InteractionChecks(const UnitCode& unit, const Outcome& outcome) {
  // An old expectation can outlive the last stub or register.
  if (unit.stubs.empty() && !outcome.calls.empty()) {
    return {{StrCat("SC_STILL_EXPECTS(", CStringLiteral("a call of " + outcome.calls[0]), ");")}};
  }
  if (!HasRegisters(unit) && !outcome.accesses.empty())
    return {{"SC_STILL_EXPECTS(\"an access to a register\");"}};
  TestLines lines;
  // Other compilers may make other calls among the first.
  if (!unit.stubs.empty() && !(unit.has_unordered_calls && outcome.has_more_calls)) {
    // In any order, a pattern with `?` could take the call that an exact one needs.
    std::multimap<size_t, std::string> calls;
    for (const std::string& call : outcome.calls) {
      calls.emplace(unit.has_unordered_calls ? std::ranges::count(call, '?') : 0, call);
    }
    for (const auto& [open, call] : calls) {
      lines.emplace_back(
          StrCat(unit.has_unordered_calls ? "SC_CHECK_CALLED(" : "SC_CHECK_NEXT_CALL(",
                 CStringLiteral(call), ");"));
    }
    if (!outcome.has_more_calls) lines.emplace_back("SC_CHECK_NO_OTHER_CALL();");
  }
  if (!outcome.accesses.empty() && !outcome.has_more_accesses) {
    lines.emplace_back("SC_CHECK_WRITES();");
  }
  return lines;
}

}  // namespace seacoral
