#include "lib/results/overall/totals.h"

#include <map>
#include <optional>
#include <set>

#include "lib/engine/language/project.h"
#include "lib/engine/pass/pass.h"

namespace seacoral {
namespace {

// What all units say of one label.
struct Evidence {
  const Label* label = nullptr;
  bool is_covered = false;
  std::set<size_t> provers;
  std::optional<size_t> owner;
  std::vector<Verdict*> verdicts;
};

// Whether every way into this unit's function leads through a unit that has proved the label.
bool IsCutOff(size_t unit, const std::vector<UnitInfo>& units, const std::set<size_t>& provers) {
  std::set<size_t> seen = {unit};
  bool has_proof = false;
  for (std::vector<size_t> pending = {unit}; !pending.empty();) {
    const size_t next = pending.back();
    pending.pop_back();
    if (provers.contains(next)) {
      has_proof = true;
      continue;
    }
    if (units[next].only_callers.empty()) return false;
    for (const size_t caller : units[next].only_callers) {
      if (seen.insert(caller).second) pending.push_back(caller);
    }
  }
  return has_proof;
}

std::map<SourceLabel, Evidence> Gather(const std::vector<UnitInfo>& units,
                                       std::vector<UnitReport>& reports) {
  std::map<SourceLabel, Evidence> all;
  for (size_t unit = 0; unit < units.size(); ++unit) {
    UnitReport& report = reports[unit];
    const std::vector<SourceLabel> keys = SourceLabels(report.labels);
    for (size_t i = 0; i < keys.size(); ++i) {
      Evidence& evidence = all[keys[i]];
      evidence.label = &report.labels[i];
      evidence.verdicts.push_back(&report.verdicts[i]);
      evidence.is_covered |= report.verdicts[i].kind == Verdict::Kind::kCovered;
      if (report.verdicts[i].kind == Verdict::Kind::kUncoverable) evidence.provers.insert(unit);
      // The only unit is all that the user has asked about.
      if (units[unit].is_only || IsOwn(report.labels[i], units[unit])) evidence.owner = unit;
    }
  }
  return all;
}

// Also sets each overall verdict.
std::vector<Total> CountOnce(const std::vector<UnitInfo>& units, std::vector<UnitReport>& reports) {
  std::vector<Total> totals;
  std::map<std::tuple<std::string, std::string, std::string>, size_t> rows;
  for (const auto& [key, evidence] : Gather(units, reports)) {
    const Label& label = *evidence.label;
    const auto [row, is_new] =
        rows.try_emplace({label.file, label.function, label.criterion}, totals.size());
    if (is_new) totals.push_back({label.file, label.function, label.criterion});
    Total& total = totals[row->second];
    Verdict::Kind overall = Verdict::Kind::kUnknown;
    if (evidence.is_covered) {
      overall = Verdict::Kind::kCovered;
      ++total.covered;
    } else if (evidence.owner.has_value() && IsCutOff(*evidence.owner, units, evidence.provers)) {
      overall = Verdict::Kind::kUncoverable;
      ++total.uncoverable;
    } else {
      ++total.unknown;
    }
    for (Verdict* verdict : evidence.verdicts) verdict->overall = overall;
  }
  return totals;
}

}  // namespace

void Coverage::Add(const Total& total) {
  covered += total.covered;
  uncoverable += total.uncoverable;
  justified += total.justified;
  open += total.unknown - total.justified;
}

void Coverage::Add(const Verdict& verdict) {
  if (verdict.overall == Verdict::Kind::kUnknown) {
    ++(verdict.justification.has_value() ? justified : open);
  } else {
    ++(verdict.overall == Verdict::Kind::kCovered ? covered : uncoverable);
  }
}

std::map<std::string, Coverage> CoverageOf(const Report& report) {
  std::map<std::string, Coverage> criteria;
  for (const Total& total : report.totals) criteria[total.criterion].Add(total);
  return criteria;
}

void AddTotals(const Project& project, const Settings& settings, SourceIndex& sources,
               Report& report) {
  for (size_t i = 0; i < report.units.size(); ++i) {
    if (!IsInShard(i, settings)) report.units[i] = {};
  }
  sources.Fingerprint(report);
  report.totals = CountOnce(project.units(), report.units);
  std::erase_if(report.units, [](const UnitReport& unit) { return unit.entrypoint.empty(); });
  for (const Project::Unread& unread : project.unread()) {
    report.units.push_back({.file = unread.file, .failure = unread.reason});
  }
}

}  // namespace seacoral
