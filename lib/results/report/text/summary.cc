#include <algorithm>
#include <cstdint>
#include <map>
#include <set>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "lib/engine/campaign/strategy.h"
#include "lib/results/overall/merged.h"
#include "lib/results/report/text/summary_parts.h"
#include "lib/support/text.h"
#include "seacoral/text.h"

namespace seacoral {
namespace {

constexpr size_t kLabelsPerReason = 12;
constexpr size_t kFramesShown = 6;
constexpr size_t kLongestDetail = 400;

std::string IdSet(const std::vector<uint32_t>& ids) {
  return absl::StrCat("{", absl::StrJoin(ids, ", "), "}");
}

template <typename Located>
std::string Place(const Located& item) {
  return absl::StrCat(OneLine(item.file), ":", item.line);
}

// An indented line under a heading; nothing if there is no text.
std::string Detail(const std::string& name, const std::string& text) {
  if (text.empty()) return "";
  const std::string lines =
      absl::StrReplaceAll(absl::StripTrailingAsciiWhitespace(text), {{"\n", "\n    "}});
  return absl::StrCat("  ", name, name.empty() ? "" : ": ", lines, "\n");
}

std::string Shortened(const std::string& text) {
  return text.size() <= kLongestDetail ? text : text.substr(0, kLongestDetail) + "...";
}

std::vector<uint32_t> LabelsThatAre(const UnitReport& unit, Verdict::Kind kind) {
  std::vector<uint32_t> ids;
  for (size_t i = 0; i < unit.verdicts.size(); ++i) {
    if (unit.verdicts[i].kind == kind) ids.push_back(unit.labels[i].id);
  }
  return ids;
}

std::string TestLines(const UnitReport& unit) {
  std::string text;
  for (const Test& test : unit.tests) {
    const Finding* finding = FindingOf(unit, test);
    absl::StrAppend(&text, "Test ", test.id, ": ",
                    finding == nullptr
                        ? "covering labels " + IdSet(test.labels)
                        : absl::StrCat("triggering ", finding->kind, " at ", Place(*finding)),
                    "\n");
  }
  return text;
}

// How many labels have each verdict.
using VerdictCounts = std::map<Verdict::Kind, size_t>;

std::string VerdictShares(VerdictCounts tally) {
  size_t total = 0;
  for (const auto& [kind, count] : tally) total += count;
  const auto share = [&](Verdict::Kind kind) {
    return absl::StrCat(tally[kind], " (", Percent(tally[kind], total), ")");
  };
  return absl::StrCat("cov: ", share(Verdict::Kind::kCovered),
                      " uncov: ", share(Verdict::Kind::kUncoverable),
                      " unkwn: ", share(Verdict::Kind::kUnknown));
}

bool HasSeveralCriteria(const UnitReport& unit) {
  return std::ranges::adjacent_find(unit.labels, std::not_equal_to(), &Label::criterion) !=
         unit.labels.end();
}

std::string Statistics(const UnitReport& unit) {
  VerdictCounts tally;
  for (const Verdict& verdict : unit.verdicts) ++tally[verdict.kind];
  const size_t failing = std::ranges::count_if(
      unit.tests, [&](const Test& test) { return FindingOf(unit, test) != nullptr; });
  return absl::StrFormat(
      "Coverage statistics for `%s': %s with %s\n"
      "Covered labels: %s\n"
      "Uncoverable labels: %s\n"
      "Crash statistics: rte: %s\n",
      OneLine(unit.entrypoint), VerdictShares(tally), Count(unit.tests.size() - failing, "test"),
      IdSet(LabelsThatAre(unit, Verdict::Kind::kCovered)),
      IdSet(LabelsThatAre(unit, Verdict::Kind::kUncoverable)), Count(failing, "test"));
}

std::string ByCriterion(const UnitReport& unit) {
  if (!HasSeveralCriteria(unit)) return "";
  std::map<std::string, VerdictCounts> tallies;
  for (size_t i = 0; i < unit.verdicts.size(); ++i) {
    ++tallies[unit.labels[i].criterion][unit.verdicts[i].kind];
  }
  std::string text = "\nBy criterion\n";
  for (const auto& [criterion, tally] : tallies) text += Detail(criterion, VerdictShares(tally));
  return text;
}

// What `seacoral review` takes.
template <typename Item>
std::string Fingerprint(const Item& item) {
  return item.fingerprint.empty() ? "" : " [" + item.fingerprint + "]";
}

std::string LabelLine(const Label& label, bool with_criterion, bool is_open = false) {
  return absl::StrFormat("  %s: label %d%s: %s%s\n", Place(label), label.id,
                         with_criterion ? " (" + label.criterion + ")" : "",
                         OneLine(Shortened(label.predicate)), is_open ? Fingerprint(label) : "");
}

std::string Pairs(const UnitReport& unit) {
  const bool with_criterion = HasSeveralCriteria(unit);
  std::string text;
  for (size_t i = 0; i < unit.verdicts.size(); ++i) {
    if (unit.verdicts[i].pair.empty()) continue;
    text += LabelLine(unit.labels[i], with_criterion);
    std::vector<std::string> halves;
    for (const Evaluation& half : unit.verdicts[i].pair) {
      halves.push_back(absl::StrCat(half.values, " gives ", half.outcome ? "true" : "false",
                                    " in test ", half.test));
    }
    absl::StrAppend(&text, "    ", absl::StrJoin(halves, ", "), "\n");
  }
  if (text.empty()) return "";
  return "\nIndependence pairs (each decision's conditions from left to right; - is skipped)\n" +
         text;
}

std::string Stack(const Finding& finding) {
  if (finding.stack.size() < 2) return "";
  std::vector<std::string> frames;
  for (const Finding::Frame& frame : finding.stack) {
    if (frames.size() == kFramesShown) {
      frames.emplace_back("...");
      break;
    }
    frames.push_back(absl::StrCat(OneLine(frame.function), " (", Place(frame), ")"));
  }
  return absl::StrJoin(frames, " < ");
}

// The calls that lead from a public function to a defect.
std::string PathTo(const Finding& finding) {
  if (finding.grade != Finding::Grade::kDefect) return "";
  std::vector<std::string> functions;
  for (const Finding::Frame& frame : finding.stack) {
    const std::string name = OneLine(frame.function);
    if (functions.empty() || functions.front() != name) functions.insert(functions.begin(), name);
  }
  return absl::StrJoin(functions, " > ");
}

std::string FindingLines(const Finding& finding, const UnitReport& unit, const std::string& whose) {
  if (finding.acceptance.has_value()) {
    return absl::StrCat("\n", Place(finding), ": ", finding.kind, " is accepted by ",
                        OneLine(finding.acceptance->ToString()), "\n");
  }
  const auto test = std::ranges::find(unit.tests, finding.test, &Test::id);
  return absl::StrCat(
      absl::StrFormat("\n%s: %s: %s (test %d%s)%s\n", Place(finding), GradeName(finding.grade),
                      finding.kind, finding.test, whose, Fingerprint(finding)),
      Detail("", finding.explanation),
      Detail("inputs", test == unit.tests.end() ? "" : Shortened(test->inputs)),
      Detail("reproducer", test == unit.tests.end() ? "" : test->name),
      Detail("to see it", OneLine(finding.command)), Detail("path", PathTo(finding)),
      Detail("stack", Stack(finding)), Detail("also on", OtherLines(finding)),
      Detail("to rule it out", finding.remedy));
}

std::string Findings(const UnitReport& unit) {
  std::string text;
  for (const Finding& finding : unit.findings) text += FindingLines(finding, unit, "");
  return text;
}

// A project has many findings that are no defects, so those are only counted.
std::string AllFindings(const Report& report) {
  std::string text;
  for (const UnitReport& unit : report.units) {
    for (const Contradiction& wrong : unit.contradictions) {
      absl::StrAppendFormat(&text, "\nWRONG PROOF: %s called label %d of `%s' uncoverable.\n",
                            OneLine(wrong.analyzer), wrong.label, OneLine(unit.entrypoint));
    }
  }
  std::map<std::string, size_t> counts;
  for (const auto& [finding, unit] : MergeFindings(report)) {
    ++counts[finding->acceptance.has_value() ? "accepted" : GradeName(finding->grade)];
    if (finding->grade != Finding::Grade::kDefect || finding->acceptance.has_value()) continue;
    text += FindingLines(*finding, *unit, " of `" + OneLine(unit->entrypoint) + "'");
  }
  const auto format = [](std::string* out, const auto& count) {
    absl::StrAppend(out, count.second, " ", count.first);
  };
  return absl::StrCat(
      text, "\nFindings: ", counts.empty() ? "none" : absl::StrJoin(counts, ", ", format), "\n\n");
}

// The labels that are not covered, under the reasons why.
std::string UncoveredLabels(const UnitReport& unit, const Report& report) {
  constexpr int kMostAdvised = 3;
  int advised = 0;
  std::map<std::string, std::vector<size_t>> by_heading;
  for (size_t i = 0; i < unit.verdicts.size(); ++i) {
    const Verdict& verdict = unit.verdicts[i];
    if (verdict.kind == Verdict::Kind::kCovered) continue;
    std::string heading =
        verdict.kind == Verdict::Kind::kUnknown
            ? "Unknown: " + verdict.reason
            : absl::StrCat("Uncoverable: ", verdict.reason, verdict.reason.empty() ? "" : "; ",
                           "proved by ", verdict.analyzer);
    if (const std::optional<Review>& review = verdict.justification) {
      heading = absl::StrCat("Justified by ", review->ToString(), ", and not proved");
    }
    by_heading[heading].push_back(i);
  }
  const bool with_criterion = HasSeveralCriteria(unit);
  std::string text;
  for (const auto& [heading, labels] : by_heading) {
    absl::StrAppend(&text, "\n", OneLine(heading), "\n");
    const Verdict& first = unit.verdicts[labels[0]];
    const bool is_open = first.kind == Verdict::Kind::kUnknown && !first.justification.has_value();
    for (size_t i = 0; i < std::min(labels.size(), kLabelsPerReason); ++i) {
      text += LabelLine(unit.labels[labels[i]], with_criterion, is_open);
    }
    if (labels.size() > kLabelsPerReason) {
      absl::StrAppend(&text, "  and ", labels.size() - kLabelsPerReason, " more in report.json\n");
    }
    if (is_open && first.advice.has_value() && first.advice->behind.empty() &&
        advised++ < kMostAdvised) {
      if (labels.size() > 1)
        absl::StrAppend(&text, "  For label ", unit.labels[labels[0]].id, ":\n");
      text += AdviceLines(*first.advice, report);
    }
  }
  return text;
}

bool IsOwnTestRunner(const AnalyzerRun& run) { return run.analyzer == kTestRunner; }

// Each is listed once, however many units it bears on.
std::string OwnTestLines(const Report& report) {
  std::map<std::string, uint32_t> counted;
  std::set<std::string> failures;
  bool has_any = false;
  for (const UnitReport& unit : report.units) {
    for (const Test& test : unit.tests) {
      if (!test.file.empty()) counted[test.file] = test.id;
    }
    for (const AnalyzerRun& run : unit.analyzers) {
      has_any |= IsOwnTestRunner(run);
      if (IsOwnTestRunner(run) && !run.failure.empty()) failures.insert(run.failure);
    }
  }
  if (!has_any && counted.empty()) return "";
  std::string text = "Your own tests\n";
  for (const auto& [file, id] : counted) {
    absl::StrAppend(&text, "  `", OneLine(file), "' passes",
                    report.units.size() == 1 ? absl::StrCat(", and is test ", id) : "", "\n");
  }
  for (const std::string& failure : failures) text += Detail("", failure);
  if (counted.empty()) text += "  None of them covers a label.\n";
  return text + "\n";
}

std::string Troubles(const UnitReport& unit) {
  std::string text;
  for (const Contradiction& wrong : unit.contradictions) {
    absl::StrAppendFormat(&text,
                          "\nWRONG PROOF: %s called label %d uncoverable, but test %d covers it. "
                          "Its other proofs are withdrawn.\n",
                          OneLine(wrong.analyzer), wrong.label, wrong.test);
  }
  for (const AnalyzerRun& run : unit.analyzers) {
    // A notice has said which are unavailable.
    if (run.failure.empty() || IsOwnTestRunner(run) || run.is_unavailable) continue;
    absl::StrAppend(&text, "\nAnalyzer ", OneLine(run.analyzer), " failed:\n",
                    Detail("", run.failure));
  }
  return text;
}

std::string Inferred(const UnitReport& unit) {
  std::string text;
  for (const Inference& inference : unit.inferences) text += Detail("", OneLine(inference.text));
  return text;
}

std::string Outputs(const Report& report) {
  if (report.output.empty()) return "";
  const std::string folder = ShellPath(report.output);
  std::string text = absl::StrCat("Suite and report.json: ", folder, "\n",
                                  Detail("run the tests", "make -C " + folder + " check"));
  if (!report.provenance.target.empty())
    text +=
        Detail("run them on " + report.provenance.target, "make -C " + folder + " check-target");
  const auto has_findings = [](const UnitReport& unit) { return !unit.findings.empty(); };
  if (std::ranges::any_of(report.units, has_findings)) {
    text += Detail("see the findings", "make -C " + folder + " findings");
  }
  const auto can_be_assumed = [](const MergedFinding& merged) {
    const Finding& finding = *merged.finding;
    return !finding.acceptance.has_value() &&
           finding.conditions.size() + finding.trusted.size() > 0;
  };
  if (std::ranges::any_of(MergeFindings(report), can_be_assumed))
    text += Detail("state the preconditions", "seacoral assume");
  for (const std::filesystem::path& document : report.documents)
    absl::StrAppend(&text, "Report: ", ShellPath(document), "\n");
  return text;
}

}  // namespace

std::string Summary(const Report& report) {
  if (report.units.size() > 1) {
    return absl::StrCat(AllFindings(report), FirstUnknowns(report), ProjectSummary(report), "\n",
                        MutationSummary(report), OwnTestLines(report), Changes(report),
                        Outputs(report));
  }
  std::string text;
  for (const UnitReport& unit : report.units) {
    absl::StrAppend(&text, TestLines(unit), Statistics(unit), ByCriterion(unit), Pairs(unit),
                    Findings(unit), UncoveredLabels(unit, report), Troubles(unit), "\n");
    if (!unit.inferences.empty()) absl::StrAppend(&text, "Inferred\n", Inferred(unit), "\n");
  }
  return text + MutationSummary(report) + OwnTestLines(report) + Changes(report) + Outputs(report);
}

std::string ProgressLine(const Progress& progress) {
  return absl::StrCat(
      OneLine(progress.entrypoint), ": ", progress.covered, "/", progress.labels, " covered, ",
      progress.uncoverable > 0 ? absl::StrCat(progress.uncoverable, " uncoverable, ") : "",
      Count(progress.tests, "test"), ", ", Count(progress.findings, "finding"));
}

std::string ProgressLine(const UnitReport& finished) {
  if (!finished.failure.empty()) return OneLine(finished.entrypoint) + ": no results";
  const auto count = [&](Verdict::Kind kind) -> uint32_t {
    return std::ranges::count(finished.verdicts, kind, &Verdict::kind);
  };
  return ProgressLine(
      Progress{.entrypoint = finished.entrypoint,
               .labels = static_cast<uint32_t>(finished.labels.size()),
               .covered = count(Verdict::Kind::kCovered),
               .uncoverable = count(Verdict::Kind::kUncoverable),
               .tests = static_cast<uint32_t>(finished.tests.size() - finished.findings.size()),
               .findings = static_cast<uint32_t>(finished.findings.size())});
}

absl::StatusOr<std::string> OutlineSummary(const Report& outline) {
  if (const std::string failures = Failures(outline); !failures.empty()) {
    return absl::InvalidArgumentError(absl::StrCat("the configuration does not suit every function",
                                                   absl::StripTrailingAsciiWhitespace(failures)));
  }
  std::string text = "The configuration is valid.\n";
  for (const UnitReport& unit : outline.units) {
    absl::StrAppend(&text, "`", OneLine(unit.entrypoint), "' has ",
                    Count(unit.labels.size(), "label"), "\n", Inferred(unit));
  }
  return text;
}

}  // namespace seacoral
