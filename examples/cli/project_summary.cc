#include "project_summary.h"

#include <algorithm>
#include <map>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "text.h"

namespace seacoral::cli {
namespace {

constexpr size_t kLinesPerFailure = 4;

struct Row {
  std::string name;
  uint32_t line = 0;
  size_t covered = 0;
  size_t uncoverable = 0;
  size_t justified = 0;
  size_t unknown = 0;
  size_t tests = 0;
  bool is_criterion = false;  // Tests belong to no one criterion.
  bool has_failed = false;

  size_t labels() const { return covered + uncoverable + justified + unknown; }

  void Add(const Row& other) {
    covered += other.covered;
    uncoverable += other.uncoverable;
    justified += other.justified;
    unknown += other.unknown;
    tests += other.tests;
  }
};

Row RowOf(const Total& total) {
  return {.covered = total.covered,
          .uncoverable = total.uncoverable,
          .justified = total.justified,
          .unknown = total.unknown - total.justified};
}

using Files = std::map<std::string, std::map<std::string, Row>>;  // By file, then by function.

Files Tabulate(const Report& report) {
  Files files;
  for (const Total& total : report.totals) files[total.file][total.function].Add(RowOf(total));
  for (const UnitReport& unit : report.units) {
    if (unit.entrypoint.empty()) continue;
    Row& row = files[unit.file][unit.entrypoint.substr(unit.entrypoint.rfind(':') + 1)];
    row.line = unit.line;
    row.tests =
        std::ranges::count_if(unit.tests, [](const Test& test) { return test.file.empty(); });
    for (const Finding& finding : unit.findings) row.tests -= 1 + finding.more_tests.size();
    row.has_failed = !unit.failure.empty();
  }
  return files;
}

std::string Table(const std::vector<Row>& rows) {
  const auto width = [](const Row& row) { return static_cast<int>(row.name.size()); };
  const int widest = width(*std::ranges::max_element(rows, {}, width));
  std::string text = absl::StrFormat("%-*s  %6s  %15s  %11s  %9s  %7s  %5s\n", widest, "", "labels",
                                     "covered", "uncoverable", "justified", "unknown", "tests");
  for (const Row& row : rows) {
    absl::StrAppendFormat(&text, "%-*s  %6d  %6d %8s  %11d  %9d  %7d%s%s\n", widest, row.name,
                          row.labels(), row.covered,
                          row.labels() > 0 ? "(" + Percent(row.covered, row.labels()) + ")" : "",
                          row.uncoverable, row.justified, row.unknown,
                          row.is_criterion ? "" : absl::StrFormat("  %5d", row.tests),
                          row.has_failed ? "  failed" : "");
  }
  return text;
}

std::vector<Row> Rows(const Report& report) {
  std::vector<Row> rows;
  Row all = {.name = "Total"};
  for (const auto& [file, functions] : Tabulate(report)) {
    const size_t heading = rows.size();
    rows.push_back({.name = OneLine(file)});
    for (const auto& [function, row] : functions) {
      rows[heading].Add(row);
      rows.emplace_back(row).name = "  " + OneLine(function);
    }
    std::sort(rows.begin() + static_cast<ptrdiff_t>(heading) + 1, rows.end(),
              [](const Row& a, const Row& b) {
                return std::tie(a.line, a.name) < std::tie(b.line, b.name);
              });
    all.Add(rows[heading]);
  }
  rows.push_back(all);
  std::map<std::string, Row> criteria;
  for (const Total& total : report.totals) criteria[total.criterion].Add(RowOf(total));
  for (auto& [criterion, row] : criteria) {
    row.is_criterion = true;
    if (criteria.size() > 1) rows.emplace_back(row).name = "  " + criterion;
  }
  return rows;
}

}  // namespace

// One cause often stops many units.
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

}  // namespace seacoral::cli
