#include <algorithm>
#include <map>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "lib/results/report/text/summary_parts.h"
#include "lib/support/text.h"
#include "seacoral/text.h"

namespace seacoral {
namespace {

constexpr size_t kLinesPerFailure = 4;

struct Row : Coverage {
  std::string name;
  uint32_t line = 0;
  size_t tests = 0;
  bool is_criterion = false;  // Tests belong to no one criterion.
  bool has_failed = false;
};

struct FileRows {
  Row whole;
  std::map<std::string, Row> functions;
};

// By file. `all` gets the sums.
std::map<std::string, FileRows> Tabulate(const Report& report, Row& all) {
  std::map<std::string, FileRows> files;
  for (const Total& total : report.totals) {
    FileRows& file = files[total.file];
    for (Row* row : {&all, &file.whole, &file.functions[total.function]}) row->Add(total);
  }
  for (const UnitReport& unit : report.units) {
    if (unit.entrypoint.empty()) continue;
    FileRows& file = files[unit.file];
    Row& own = file.functions[unit.entrypoint.substr(unit.entrypoint.rfind(':') + 1)];
    own.line = unit.line;
    own.has_failed = !unit.failure.empty();
    size_t tests =
        std::ranges::count_if(unit.tests, [](const Test& test) { return test.file.empty(); });
    for (const Finding& finding : unit.findings) tests -= 1 + finding.more_tests.size();
    for (Row* row : {&all, &file.whole, &own}) row->tests += tests;
  }
  return files;
}

std::string Table(const std::vector<Row>& rows) {
  const auto width = [](const Row& row) { return static_cast<int>(row.name.size()); };
  const int widest = width(*std::ranges::max_element(rows, {}, width));
  std::string text = absl::StrFormat("%-*s  %6s  %15s  %11s  %9s  %7s  %5s\n", widest, "", "labels",
                                     "covered", "uncoverable", "justified", "unknown", "tests");
  for (const Row& row : rows) {
    absl::StrAppendFormat(
        &text, "%-*s  %6d  %6d %8s  %11d  %9d  %7d%s%s\n", widest, row.name, row.labels(),
        row.covered,
        row.covered + row.open > 0 ? "(" + Percent(row.covered, row.covered + row.open) + ")" : "",
        row.uncoverable, row.justified, row.open,
        row.is_criterion ? "" : absl::StrFormat("  %5d", row.tests),
        row.has_failed ? "  failed" : "");
  }
  return text;
}

std::vector<Row> Rows(const Report& report) {
  std::vector<Row> rows;
  Row all;
  for (const auto& [name, file] : Tabulate(report, all)) {
    rows.emplace_back(file.whole).name = OneLine(name);
    for (const auto& [function, row] : file.functions)
      rows.emplace_back(row).name = "  " + OneLine(function);
    std::ranges::sort(rows.end() - std::ssize(file.functions), rows.end(), {},
                      [](const Row& row) { return std::tie(row.line, row.name); });
  }
  rows.emplace_back(all).name = "Total";
  const std::map<std::string, Coverage> criteria = CoverageOf(report);
  for (const auto& [criterion, coverage] : criteria) {
    if (criteria.size() > 1)
      rows.push_back({coverage, "  " + criterion, 0, 0, /*is_criterion=*/true});
  }
  return rows;
}

}  // namespace

// Groups the units by their failure, since one cause often stops many.
std::string Failures(const Report& report) {
  std::map<std::string, std::string> names;
  for (const UnitReport& unit : report.units) {
    if (unit.failure.empty()) continue;
    std::string& list = names[unit.failure];
    absl::StrAppend(&list, list.empty() ? "" : ", ",
                    OneLine(unit.entrypoint.empty() ? unit.file : unit.entrypoint));
  }
  std::string text;
  for (const auto& [failure, list] : names) {
    absl::StrAppend(&text, "\nNo results for ", list, ":\n");
    std::vector<std::string> lines = absl::StrSplit(failure, '\n', absl::SkipEmpty());
    if (lines.size() > kLinesPerFailure) {
      lines.resize(kLinesPerFailure);
      lines.emplace_back("(the rest is in report.json)");
    }
    for (const std::string& line : lines) absl::StrAppend(&text, "  ", line, "\n");
  }
  return text;
}

std::string ProjectSummary(const Report& report) { return Table(Rows(report)) + Failures(report); }

}  // namespace seacoral
