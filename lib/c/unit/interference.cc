#include "lib/c/unit/interference.h"

#include <algorithm>
#include <set>
#include <vector>

#include "lib/c/unit/library_calls.h"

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

class Finder {
 public:
  Finder(const Linkage& linkage, const UnitCode& unit)
      : linkage_(linkage),
        has_callbacks_(std::ranges::count(unit.stubs, Stub::kCallback, &Stub::kind) > 0) {}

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

 private:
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

}  // namespace

std::optional<Mismatch> FindInterference(const Linkage& linkage, const Reach& reach,
                                         const UnitCode& unit) {
  const Finder finder(linkage, unit);
  for (const Symbol function : reach.functions) {
    for (const OpenOrder& order : linkage.function(function).open_orders) {
      if (!finder.Interfere(function.file, order)) continue;
      return Mismatch{order.place,
                      "C leaves open whether this call comes before what stands beside it"};
    }
  }
  return std::nullopt;
}

}  // namespace seacoral
