#include <map>
#include <set>

#include "lib/results/overall/merged.h"

namespace seacoral {
namespace {

std::map<std::string, const Finding*> FindingsOf(const Report& report) {
  std::map<std::string, const Finding*> findings;
  for (const MergedFinding& merged : MergeFindings(report))
    findings[merged.finding->fingerprint] = merged.finding;
  return findings;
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
  const std::map<std::string, const Finding*> before = FindingsOf(baseline);
  const std::map<std::string, const Finding*> now = FindingsOf(report);
  for (const auto& [fingerprint, finding] : now) {
    const auto known = before.find(fingerprint);
    if (known == before.end() ||
        (finding->grade == Finding::Grade::kDefect && known->second->grade != finding->grade)) {
      comparison.new_findings.push_back(*finding);
    }
  }
  for (const auto& [fingerprint, finding] : before) {
    if (!now.contains(fingerprint)) comparison.gone_findings.push_back(*finding);
  }
  return comparison;
}

}  // namespace seacoral
