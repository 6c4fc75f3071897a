#include "lib/c/unit/labels.h"

#include <algorithm>
#include <map>
#include <string>
#include <tuple>

#include "lib/c/unit/callees.h"
#include "lib/c/unit/entry_points.h"
#include "lib/support/files.h"
#include "lib/support/status.h"

namespace seacoral {
namespace {

// A function in a header has sites in each file that includes it, and they are one label each.
class Numberer {
 public:
  Numberer(const Linkage& linkage, const Settings& settings, const std::set<Symbol>& functions,
           const std::vector<uint32_t>& files, CUnit* unit)
      : linkage_(linkage), settings_(settings), unit_(*unit) {
    for (const Symbol function : functions) {
      for (const Symbol copy : linkage.CopiesOf(function)) {
        const auto file = std::ranges::lower_bound(files, copy.file);
        if (file == files.end() || *file != copy.file) continue;
        copies_.emplace(copy, &unit->code.sources[file - files.begin()]);
      }
    }
  }

  void NumberSites(bool goals) {
    std::map<std::tuple<Symbol, uint32_t, uint32_t, std::string>, uint32_t> ids;
    for (const auto& [copy, source] : copies_) {
      const Symbol original = linkage_.CopiesOf(copy).front();
      uint32_t ordinal = 0;
      ForEachSite(copy, [&](const Site& site, size_t number) {
        if (site.is_goal != goals) return;
        const auto [known, is_new] =
            ids.emplace(std::tuple(original, ordinal++, site.place.line, site.predicate),
                        unit_.description.labels_size() + 1);
        source->site_labels[number] = known->second;
        if (!is_new) return;
        pb::Label& label = *unit_.description.add_labels();
        label = LabelOf(linkage_.file(copy), site, settings_.project_dir);
        label.set_id(known->second);
      });
    }
  }

  // Macros can give a header's function other goals in each file, and a pair from any will do.
  void AddPairings() {
    std::set<std::pair<uint32_t, std::string>> added;
    for (const auto& [copy, source] : copies_) {
      const auto& labels = source->site_labels;
      ForEachSite(copy, [&](const Site& site, size_t number) {
        for (pb::Label::Pairing pairing : site.pairings) {
          for (uint32_t& goal : *pairing.mutable_firsts()) goal = labels[goal];
          for (uint32_t& goal : *pairing.mutable_seconds()) goal = labels[goal];
          if (!added.emplace(labels[number], pairing.SerializeAsString()).second) continue;
          *unit_.description.mutable_labels(labels[number] - 1)->add_pairings() =
              std::move(pairing);
        }
      });
    }
  }

 private:
  template <typename Visit>
  void ForEachSite(Symbol function, const Visit& visit) const {
    const std::vector<Site>& sites = linkage_.file(function).sites;
    for (const Site& site : std::ranges::equal_range(sites, function.index, {}, &Site::function)) {
      visit(site, &site - sites.data());
    }
  }

  const Linkage& linkage_;
  const Settings& settings_;
  CUnit& unit_;
  std::map<Symbol, CSource*> copies_;
};

}  // namespace

absl::StatusOr<std::set<Symbol>> FunctionsToCover(const Linkage& linkage, const Settings& settings,
                                                  Symbol entry) {
  const Settings::Names& names = settings.project.functions_to_cover;
  std::set<Symbol> chosen;
  if (names.empty()) chosen = linkage.ReachFrom({entry}).functions;
  for (const std::string& name : names) {
    SC_ASSIGN_OR_RETURN(
        const std::vector<Symbol> found,
        name == "*" ? AllFunctions(linkage.program(), false)
                    : FindFunctions(linkage, settings, "project.functions-to-cover", name, false));
    chosen.insert(found.begin(), found.end());
  }
  std::erase_if(chosen, [&](Symbol symbol) {
    return symbol != entry && IsExcluded(linkage.function(symbol), settings);
  });
  return chosen;
}

pb::Label LabelOf(const SourceFile& file, const Site& site, const std::filesystem::path& project) {
  pb::Label label;
  label.set_file(DisplayPath(site.place.file, project));
  label.set_line(site.place.line);
  label.set_column(site.place.column);
  label.set_function(file.functions[site.function].name);
  label.set_criterion(site.criterion);
  label.set_predicate(site.predicate);
  label.set_is_goal(site.is_goal);
  label.set_needs_fault(site.needs_fault);
  if (site.mutant.has_value()) *label.mutable_mutant() = *site.mutant;
  return label;
}

void AddLabels(const Linkage& linkage, const Settings& settings, const std::set<Symbol>& functions,
               const std::vector<uint32_t>& files, CUnit* unit) {
  Numberer numberer(linkage, settings, functions, files, unit);
  numberer.NumberSites(/*goals=*/false);
  numberer.NumberSites(/*goals=*/true);
  numberer.AddPairings();
}

}  // namespace seacoral
