#include "lib/c/unit/proof_limits.h"

#include <algorithm>
#include <optional>
#include <set>
#include <vector>

#include "absl/strings/str_cat.h"
#include "lib/c/unit/library_calls.h"
#include "lib/c/unit/unseen_code.h"
#include "lib/support/files.h"
#include "lib/support/text.h"

namespace seacoral {
namespace {

// What an operand does, with all that it calls.
struct Effects {
  const OpenOrder::Operand* operand = nullptr;
  Reach reach;
  std::set<Symbol> written;  // Globals.
  bool calls_unseen_code = false;
  bool writes_through_pointers = false;
};

bool HoldsPointers(const std::vector<Type>& types, uint32_t id) {
  const Type& type = types[id];
  if (type.kind == Type::kArray) return HoldsPointers(types, type.element);
  return type.kind == Type::kPointer ||
         std::ranges::any_of(type.fields, [&](const Type::Field& field) {
           return HoldsPointers(types, field.type);
         });
}

// Finds an expression in which one operand may change what another uses. Provers see Clang's order
// of evaluation there, and gcc often takes the opposite one.
class InterferenceFinder {
 public:
  InterferenceFinder(const Linkage& linkage, const UnitCode& unit)
      : linkage_(linkage),
        has_callbacks_(std::ranges::count(unit.stubs, Stub::kCallback, &Stub::kind) > 0) {}

  std::optional<Mismatch> Find(const Reach& reach) const {
    for (const Symbol function : reach.functions) {
      for (const OpenOrder& order : linkage_.function(function).open_orders) {
        if (!Interfere(function.file, order)) continue;
        return Mismatch{
            order.place,
            "C leaves the order of these operands open, and one may change what another uses"};
      }
    }
    return std::nullopt;
  }

 private:
  bool Interfere(uint32_t file, const OpenOrder& order) const {
    std::vector<Effects> all;
    all.reserve(order.operands.size());
    for (const OpenOrder::Operand& operand : order.operands)
      all.push_back(EffectsOf(file, operand));
    return std::ranges::any_of(all, [&](const Effects& one) {
      return one.operand->writes_shared ||
             (one.operand->lends_shared && one.writes_through_pointers) ||
             std::ranges::any_of(
                 all, [&](const Effects& other) { return &other != &one && Disturbs(one, other); });
    });
  }

  Effects EffectsOf(uint32_t file, const OpenOrder::Operand& operand) const {
    Effects effects = {&operand, linkage_.ReachFrom(file, operand.uses)};
    const Reach& reach = effects.reach;
    const auto note_writes = [&](uint32_t writer, const Uses& uses) {
      for (const std::string& name : uses.written) {
        const std::optional<Symbol> global = linkage_.FindGlobal(writer, name);
        if (global.has_value() && !linkage_.global(*global).is_const)
          effects.written.insert(*global);
      }
    };
    note_writes(file, operand.uses);
    for (const Symbol function : reach.functions) {
      note_writes(function.file, linkage_.function(function).uses);
    }
    effects.calls_unseen_code =
        (has_callbacks_ && !reach.indirect_calls.empty()) ||
        std::ranges::any_of(reach.external_calls, [](const std::string& name) {
          return !OnlyComputes(name) && !IsInLibc(name) && !IsInLibm(name);
        });
    effects.writes_through_pointers = effects.calls_unseen_code ||
                                      reach.traits[kWritesThroughPointers] ||
                                      !std::ranges::all_of(reach.external_calls, OnlyComputes);
    return effects;
  }

  bool Disturbs(const Effects& one, const Effects& other) const {
    const auto may_change = [&](Symbol symbol) {
      const GlobalVariable& global = linkage_.global(symbol);
      return one.written.contains(symbol) ||
             (one.calls_unseen_code && !global.is_static && !global.is_const) ||
             (one.writes_through_pointers && one.reach.read.contains(symbol) &&
              HoldsPointers(linkage_.file(symbol).types, global.type));
    };
    const auto keeps_state = [&](Symbol function) {
      return one.reach.functions.contains(function) &&
             linkage_.function(function).traits[kHasStaticLocals];
    };
    return std::ranges::any_of(other.reach.globals, may_change) ||
           std::ranges::any_of(other.reach.functions, keeps_state);
  }

  const Linkage& linkage_;
  const bool has_callbacks_;
};

std::vector<Mismatch> MismatchesIn(const Linkage& linkage, const Reach& reach) {
  std::vector<Mismatch> found;
  const auto add = [&](const std::optional<Mismatch>& mismatch) {
    if (mismatch.has_value()) found.push_back(*mismatch);
  };
  for (const Symbol function : reach.functions) add(linkage.function(function).mismatch);
  for (const Symbol global : reach.globals) add(linkage.global(global).mismatch);
  return found;
}

// A weak definition that other code may replace, though no test can.
std::optional<Mismatch> FindFixedWeak(const Linkage& linkage, const Settings& settings,
                                      Symbol entry, const Reach& reach) {
  if (IsClosed(linkage, settings)) return std::nullopt;
  const auto replaceable = [](const auto& weak) {
    return Mismatch{weak.place, Quoted(weak.name) +
                                    " is weak, so other code may replace it; see project.closed"};
  };
  const std::set<Symbol> stubbed = ReplaceableFunctions(linkage, settings, reach, entry);
  for (const Symbol symbol : reach.functions) {
    const Function& function = linkage.function(symbol);
    if (function.is_weak && symbol != entry && !stubbed.contains(symbol))
      return replaceable(function);
  }
  for (const Symbol symbol : reach.read) {
    const GlobalVariable& global = linkage.global(symbol);
    if (global.is_weak && global.is_const) return replaceable(global);
  }
  return std::nullopt;
}

// Then nothing that the rest of the unit does can lead there.
bool IsSwitchedOff(const Linkage& linkage, const Settings& settings, const pb::Label& label) {
  const std::vector<Symbol>& named = linkage.Named(label.function());
  return !named.empty() && std::ranges::all_of(named, [&](Symbol symbol) {
    const Function& function = linkage.function(symbol);
    return !function.mismatch.has_value() &&
           DisplayPath(function.place.file, settings.project_dir) == label.file() &&
           std::ranges::any_of(function.switched_off, [&](const auto& lines) {
             return lines.first < label.line() && label.line() < lines.second;
           });
  });
}

}  // namespace

void LimitProofs(const Linkage& linkage, const Settings& settings, Symbol entry,
                 const Reach& called, const Reach& all, CUnit* unit) {
  const auto text = [&](const Mismatch& mismatch) {
    return absl::StrCat(DisplayPath(mismatch.place.file, settings.project_dir), ":",
                        mismatch.place.line, ": ", mismatch.what);
  };
  const std::vector<Mismatch> anywhere = MismatchesIn(linkage, all);
  const auto in_results = std::ranges::find_if(anywhere, &Mismatch::changes_results);
  if (in_results != anywhere.end()) {
    unit->code.depends_on_target = true;
    unit->warnings.push_back({"its tests assert no result, because of " + text(*in_results)});
  }
  // Its C library would look for the arguments that a test adds in other places than replay's does.
  if (unit->code.entry_is_variadic && !unit->variadics && unit->machine.is_reproduced())
    unit->code.depends_on_target = true;
  const std::vector<Mismatch> in_call = MismatchesIn(linkage, called);
  std::optional<Mismatch> bar =
      in_call.empty() ? FindFixedWeak(linkage, settings, entry, called) : in_call.front();
  if (!bar.has_value()) bar = InterferenceFinder(linkage, unit->code).Find(called);
  if (!bar.has_value()) return;
  for (pb::Label& label : *unit->description.mutable_labels()) {
    if (!IsSwitchedOff(linkage, settings, label)) label.set_unprovable(text(*bar));
  }
}

}  // namespace seacoral
