#include "lib/c/unit/proof_limits.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "absl/strings/str_cat.h"
#include "lib/c/unit/interference.h"
#include "lib/c/unit/unseen_code.h"
#include "lib/support/files.h"
#include "lib/support/text.h"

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
  const std::vector<Mismatch> in_call = MismatchesIn(linkage, called);
  std::optional<Mismatch> bar =
      in_call.empty() ? FindFixedWeak(linkage, settings, entry, called) : in_call.front();
  if (!bar.has_value()) bar = FindInterference(linkage, called, unit->code);
  if (!bar.has_value()) return;
  for (pb::Label& label : *unit->description.mutable_labels()) label.set_unprovable(text(*bar));
}

}  // namespace seacoral
