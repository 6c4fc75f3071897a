#include <algorithm>
#include <map>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "lib/c/export/test_steps.h"
#include "lib/support/text.h"
#include "seacoral/model/input_model.h"
#include "seacoral/model/instance.h"

namespace seacoral {

using absl::StrCat;
using Lines = TestSteps::Lines;

namespace {

bool HasRegisters(const UnitCode& unit) { return FindGlobal(unit.model, Global::kRegisters) >= 0; }

}  // namespace

Lines SetUpLines(const TestNames& names) {
  const InputModel& model = names.unit().model;
  Lines lines;
  for (const PlannedCall& planned : PlannedCalls(model, names.instance())) {
    const InputModel::Call& call = *planned.call;
    const std::string object = call.object.has_value() ? names.parameter(*call.object) : "";
    Lines arguments;
    for (uint32_t i = 0; i < call.arguments.size(); ++i) {
      const auto& argument = planned.arguments[i];
      const bool is_object = !argument.has_value() || call.arguments[i] == call.initializes;
      if (argument.has_value() && is_object && names.ValueOf(*argument) != object) {
        lines.push_back(StrCat(object, " = ", names.ValueOf(*argument), ";"));
      }
      arguments.push_back(is_object ? object : names.ValueOf(*argument));
    }
    std::string line = StrCat(call.callee.name, "(", absl::StrJoin(arguments, ", "), ");");
    if (call.makes_object && call.initializes.empty()) {
      line = StrCat(object, " = ", line);
    } else if (call.result_kind != Type::kVoid) {
      line = "(void)" + line;
    }
    lines.push_back(planned.times > 1 ? StrCat("SC_TIMES(", planned.times, ") ", line) : line);
  }
  return lines;
}

Lines RegisterLines(const UnitCode& unit, const Outcome& outcome) {
  Lines lines;
  if (!HasRegisters(unit)) return lines;
  for (const Outcome::Access& access : outcome.accesses) {
    const char* verb = access.is_write ? "SC_EXPECT_WRITE" : "SC_READ_YIELDS";
    lines.push_back(absl::StrFormat("%s(0x%08X, %d, 0x%X, %d);", verb, access.address, access.size,
                                    access.value, access.count));
  }
  return lines;
}

Lines AllocationLines(const TestNames& names) {
  for (const Instance::Holder& holder : names.instance().holders) {
    if (holder.kind != Instance::Holder::Kind::kGlobal ||
        names.unit().model.globals[holder.index].role != Global::kAllocation)
      continue;
    const int first = static_cast<uint8_t>(holder.leaves[0].bits[0]);
    const int more = static_cast<uint8_t>(holder.leaves[1].bits[0]);
    if (first > 0) return {StrCat("sc_fail_allocations(", first, ", ", first + more, ");")};
  }
  return {};
}

Lines InteractionChecks(const UnitCode& unit, const Outcome& outcome) {
  // An old expectation can outlive the last stub or register.
  if (unit.stubs.empty() && !outcome.calls.empty()) {
    return {StrCat("SC_STILL_EXPECTS(", CStringLiteral("a call of " + outcome.calls[0]), ");")};
  }
  if (!HasRegisters(unit) && !outcome.accesses.empty())
    return {"SC_STILL_EXPECTS(\"an access to a register\");"};
  Lines lines;
  // Other compilers may make other calls among the first.
  if (!unit.stubs.empty() && !(unit.has_unordered_calls && outcome.has_more_calls)) {
    // In any order, a pattern with `?` could take the call that an exact one needs.
    std::multimap<size_t, std::string> calls;
    for (const std::string& call : outcome.calls) {
      calls.emplace(unit.has_unordered_calls ? std::ranges::count(call, '?') : 0, call);
    }
    for (const auto& [open, call] : calls) {
      lines.push_back(StrCat(unit.has_unordered_calls ? "SC_CHECK_CALLED(" : "SC_CHECK_NEXT_CALL(",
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
