#include "lib/results/overall/merged.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "lib/results/overall/causes.h"

namespace seacoral {

using absl::StrCat;

std::vector<MergedLabel> MergeLabels(const Report& report) {
  std::map<std::tuple<std::string, uint32_t, uint32_t, std::string>, MergedLabel> all;
  for (const UnitReport& unit : report.units) {
    for (size_t i = 0; i < std::min(unit.labels.size(), unit.verdicts.size()); ++i) {
      const Label& label = unit.labels[i];
      MergedLabel& known = all[{label.file, label.line, label.column, label.fingerprint}];
      const bool is_own = label.file == unit.file &&
                          label.function == unit.entrypoint.substr(unit.entrypoint.rfind(':') + 1);
      const Verdict& verdict = unit.verdicts[i];
      if (known.label == nullptr || known.verdict->kind != known.verdict->overall ||
          (is_own && verdict.kind == verdict.overall))
        known = {&label, &verdict};
    }
  }
  std::vector<MergedLabel> labels;
  labels.reserve(all.size());
  for (const auto& [place, label] : all) labels.push_back(label);
  return labels;
}

std::vector<MergedFinding> MergeFindings(const Report& report) {
  std::vector<MergedFinding> all;
  for (const UnitReport& unit : report.units) {
    for (const Finding& finding : unit.findings) all.push_back({&finding, &unit});
  }
  // Each place is told of once: at its worst, with the most of its cause, by the shortest path.
  std::ranges::sort(all, {}, [](const MergedFinding& merged) {
    const Finding& finding = *merged.finding;
    return std::tuple(finding.grade, -std::ssize(finding.also), finding.stack.size(), merged.unit,
                      merged.finding);
  });
  std::set<std::string> told;
  std::vector<MergedFinding> findings;
  for (const MergedFinding& merged : all) {
    const size_t before = told.size();
    for (const Finding* place : PlacesOf(*merged.finding)) told.insert(place->fingerprint);
    if (told.size() > before) findings.push_back(merged);
  }
  std::ranges::sort(findings, {}, [](const MergedFinding& merged) {
    return std::tie(merged.finding->file, merged.finding->line, merged.finding->kind);
  });
  return findings;
}

const char* StandingOf(const Verdict& verdict) {
  if (verdict.overall == Verdict::Kind::kCovered) return "covered";
  if (verdict.overall == Verdict::Kind::kUncoverable) return "proved";
  return verdict.justification.has_value() ? "justified" : "open";
}

std::string Explain(const Verdict& verdict) {
  if (verdict.overall == Verdict::Kind::kUncoverable) {
    return StrCat("Proved uncoverable by ", verdict.analyzer,
                  verdict.assumptions.empty() ? "" : ", assuming: ",
                  absl::StrJoin(verdict.assumptions, "; "), ".");
  }
  if (verdict.justification.has_value()) {
    return StrCat("Justified by ", verdict.justification->author,
                  ", and not proved: ", verdict.justification->reason);
  }
  return StrCat("Unknown: ",
                verdict.kind == Verdict::Kind::kUnknown
                    ? verdict.reason
                    : "it is proved uncoverable for some callers only",
                ".");
}

const char* GradeName(Finding::Grade grade) {
  if (grade == Finding::Grade::kDefect) return "DEFECT";
  return grade == Finding::Grade::kPrecondition ? "PRECONDITION" : "RESOURCE";
}

std::string OtherLines(const Finding& finding) {
  std::set<uint32_t> lines;
  for (const Finding& other : finding.also) lines.insert(other.line);
  lines.erase(finding.line);
  if (lines.empty()) return "";
  return StrCat(lines.size() > 1 ? "lines " : "line ", absl::StrJoin(lines, ", "));
}

std::string Describe(const Finding& finding, const UnitReport& unit) {
  std::string text =
      StrCat(finding.kind, " (", GradeName(finding.grade), "): ", finding.explanation, ".");
  const auto test = std::ranges::find(unit.tests, finding.test, &Test::id);
  if (test != unit.tests.end())
    absl::StrAppend(&text, "\nReproduced by ", test->name, ": ", test->inputs);
  if (const std::string lines = OtherLines(finding); !lines.empty())
    absl::StrAppend(&text, "\nIt also shows on ", lines);
  if (!finding.remedy.empty()) absl::StrAppend(&text, "\nTo rule it out:\n", finding.remedy);
  return text;
}

const Finding* FindingOf(const UnitReport& unit, const Test& test) {
  const auto finding = std::ranges::find_if(unit.findings, [&](const Finding& candidate) {
    return candidate.test == test.id || std::ranges::count(candidate.more_tests, test.id) > 0;
  });
  return finding == unit.findings.end() ? nullptr : &*finding;
}

}  // namespace seacoral
