#include "lib/unit/proof_limits.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "absl/strings/str_cat.h"
#include "lib/support/files.h"
#include "lib/support/text.h"
#include "lib/unit/library_calls.h"
#include "lib/unit/unseen_code.h"

namespace seacoral {
namespace {

std::vector<Mismatch> MismatchesIn(const Linkage& linkage, const Reach& reach) {
  std::vector<Mismatch> found;
  const auto add = [&](const std::optional<Mismatch>& mismatch) {
    if (mismatch.has_value()) found.push_back(*mismatch);
  };
  for (const Symbol function : reach.functions) add(linkage.function(function).mismatch);
  for (const Symbol global : reach.globals) add(linkage.global(global).mismatch);
  return found;
}

bool HasEffects(const Linkage& linkage, uint32_t file, const std::string& name) {
  const auto may_write = [](const std::string& external) { return !OnlyComputes(external); };
  const std::optional<Symbol> function = linkage.FindFunction(file, name);
  if (!function.has_value()) return may_write(name);
  const Reach reach = linkage.ReachFrom({*function});
  return reach.traits[kWritesThroughPointers] || reach.traits[kHasStaticLocals] ||
         !reach.indirect_calls.empty() || std::ranges::any_of(reach.external_calls, may_write) ||
         std::ranges::any_of(reach.functions, [&](Symbol one) {
           return !linkage.function(one).uses.written.empty();
         });
}

// Provers see Clang's order, and gcc often takes the opposite one.
std::optional<Mismatch> FindOpenOrder(const Linkage& linkage, const Reach& reach) {
  std::set<std::pair<uint32_t, std::string>> seen;
  for (const Symbol symbol : reach.functions) {
    for (const auto& [name, place] : linkage.function(symbol).unordered_calls) {
      if (!seen.emplace(symbol.file, name).second || !HasEffects(linkage, symbol.file, name))
        continue;
      return Mismatch{place, "C leaves open whether this call comes before what stands beside it"};
    }
  }
  return std::nullopt;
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
    const Global& global = linkage.global(symbol);
    if (global.is_weak && global.is_const) return replaceable(global);
  }
  return std::nullopt;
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
    unit->code.set_depends_on_target(true);
    unit->warnings.push_back("its tests assert no result, because of " + text(*in_results));
  }
  const std::vector<Mismatch> in_call = MismatchesIn(linkage, called);
  std::optional<Mismatch> bar =
      in_call.empty() ? FindFixedWeak(linkage, settings, entry, called) : in_call.front();
  if (!bar.has_value()) bar = FindOpenOrder(linkage, called);
  if (!bar.has_value()) return;
  for (pb::Label& label : *unit->description.mutable_labels()) label.set_unprovable(text(*bar));
}

}  // namespace seacoral
