#include <algorithm>
#include <map>
#include <set>

#include "lib/results/overall/causes.h"
#include "lib/results/overall/merged.h"

namespace seacoral {
namespace {

// The worst grade at each place, by its fingerprint.
std::map<std::string, Finding::Grade> GradesOf(const Report& report) {
  std::map<std::string, Finding::Grade> grades;
  for (const MergedFinding& merged : MergeFindings(report)) {
    for (const Finding* place : PlacesOf(*merged.finding)) {
      Finding::Grade& worst = grades.emplace(place->fingerprint, place->grade).first->second;
      worst = std::min(worst, place->grade);
    }
  }
  return grades;
}

std::vector<Label> OpenLabelsOf(const Report& report) {
  std::vector<Label> labels;
  for (const auto& [label, verdict] : MergeLabels(report)) {
    if (verdict->overall == Verdict::Kind::kUnknown && !verdict->justification.has_value())
      labels.push_back(*label);
  }
  return labels;
}

std::vector<Label> Without(std::vector<Label> labels, const std::vector<Label>& others) {
  std::set<std::string> fingerprints;
  for (const Label& other : others) fingerprints.insert(other.fingerprint);
  std::erase_if(labels,
                [&](const Label& label) { return fingerprints.contains(label.fingerprint); });
  return labels;
}

}  // namespace

Comparison Compare(const Report& baseline, const Report& report) {
  const std::vector<Label> were_open = OpenLabelsOf(baseline);
  const std::vector<Label> open = OpenLabelsOf(report);
  Comparison comparison = {.newly_open = Without(open, were_open),
                           .no_longer_open = Without(were_open, open)};
  const std::map<std::string, Finding::Grade> before = GradesOf(baseline);
  const std::map<std::string, Finding::Grade> now = GradesOf(report);
  const auto is_new = [&](const Finding* place) {
    const auto known = before.find(place->fingerprint);
    return known == before.end() ||
           (place->grade == Finding::Grade::kDefect && known->second != place->grade);
  };
  const auto stays = [&](const Finding* place) { return now.contains(place->fingerprint); };
  for (const auto& [finding, unit] : MergeFindings(report)) {
    if (std::ranges::any_of(PlacesOf(*finding), is_new))
      comparison.new_findings.push_back(*finding);
  }
  for (const auto& [finding, unit] : MergeFindings(baseline)) {
    if (std::ranges::none_of(PlacesOf(*finding), stays))
      comparison.gone_findings.push_back(*finding);
  }
  return comparison;
}

}  // namespace seacoral
