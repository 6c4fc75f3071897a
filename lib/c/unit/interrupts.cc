#include "lib/c/unit/interrupts.h"

#include <algorithm>
#include <set>

#include "absl/strings/substitute.h"
#include "lib/c/unit/callees.h"
#include "lib/c/unit/input_model.h"

namespace seacoral {
namespace {

constexpr size_t kMostHandlers = 4;
constexpr uint32_t kMostInterrupts = 8;

std::set<Symbol> GlobalsIn(const Linkage& linkage, const Reach& reach,
                           const std::set<std::string>& (*names_of)(const Function&)) {
  std::set<Symbol> globals;
  for (const Symbol function : reach.functions) {
    for (const std::string& name : names_of(linkage.function(function))) {
      if (const auto global = linkage.FindGlobal(function.file, name)) globals.insert(*global);
    }
  }
  return globals;
}

}  // namespace

std::vector<Symbol> FindHandlers(const Linkage& linkage, const Reach& called, Symbol entry) {
  const std::set<Symbol> awaited =
      GlobalsIn(linkage, called, [](const Function& one) -> auto& { return one.awaited; });
  if (awaited.empty()) return {};
  const std::vector<Symbol> all = AllFunctions(linkage.program(), /*with_fixtures=*/false);
  std::set<std::string> has_callers = {"main"};
  for (const Symbol symbol : all) {
    const std::set<std::string>& names = linkage.function(symbol).uses.called;
    has_callers.insert(names.begin(), names.end());
  }
  std::vector<Symbol> handlers;
  for (const Symbol symbol : all) {
    const Function& function = linkage.function(symbol);
    if (!function.parameters.empty() || function.caller.empty() ||
        linkage.file(symbol).types[function.result.type].kind != Type::kVoid ||
        has_callers.contains(function.name) || called.functions.contains(symbol) ||
        linkage.FindFunction(entry.file, function.name) != symbol) {
      continue;
    }
    const std::set<Symbol> written =
        GlobalsIn(linkage, linkage.ReachFrom({symbol}),
                  [](const Function& one) -> auto& { return one.uses.written; });
    if (std::ranges::find_first_of(written, awaited) != written.end()) handlers.push_back(symbol);
  }
  // A function that resets the flag writes it too.
  std::ranges::sort(handlers, {}, [&](Symbol symbol) {
    const std::string& name = linkage.function(symbol).name;
    return std::pair(!HasWord(name, "handler irqhandler irq isr interrupt vector"), name);
  });
  if (handlers.size() > kMostHandlers) handlers.resize(kMostHandlers);
  return handlers;
}

std::vector<Callee> AddInterrupts(const Linkage& linkage, const std::vector<Symbol>& handlers,
                                  UnitCode* unit) {
  if (handlers.empty()) return {};
  std::vector<Callee> callees;
  Type choice = {.kind = Type::kEnum, .size = 1, .alignment = 1, .enumerators = {{"none", 0}}};
  for (const Symbol handler : handlers) {
    callees.push_back(DescribeCallee(linkage, handler));
    choice.enumerators.push_back({callees.back().name, std::ssize(callees)});
  }
  std::deque<Type>& types = unit->model.types;
  types.push_back(std::move(choice));
  types.push_back({.kind = Type::kArray,
                   .size = kMostInterrupts,
                   .alignment = 1,
                   .element = static_cast<uint32_t>(types.size() - 1),
                   .count = kMostInterrupts});
  AddOwnGlobal("interrupts", Global::kInterrupts, types.size() - 1, unit);
  return callees;
}

std::string WriteWaits(const UnitCode& unit, const std::vector<Callee>& handlers) {
  if (handlers.empty()) return "";
  std::string cases;
  for (size_t i = 0; i < handlers.size(); ++i) {
    absl::SubstituteAndAppend(&cases, "  void $0(void **, void *);\n  if (next == $1) $0(0, 0);\n",
                              handlers[i].caller, i + 1);
  }
  // A wait that a handler starts is never ended, since interrupts do not nest in a test.
  return absl::Substitute(
      "#ifdef SC_HAS_INTERRUPTS\nvoid sc_own_wait(void) {\n  static unsigned turn, is_busy;\n"
      "  if (turn == $0 || is_busy++) SC_REJECT();\n"
      "  const unsigned next = ((unsigned char *)$1())[turn++];\n"
      "  if (next - 1 >= $2) SC_REJECT();\n$3  is_busy = 0;\n}\n#endif\n",
      kMostInterrupts, unit.model.globals[FindGlobal(unit.model, Global::kInterrupts)].accessor,
      handlers.size(), cases);
}

}  // namespace seacoral
