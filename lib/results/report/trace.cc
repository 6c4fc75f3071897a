#include <algorithm>
#include <array>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "lib/results/overall/merged.h"
#include "lib/results/report/documents.h"
#include "lib/support/text.h"

namespace seacoral {
namespace {

std::string ResultOf(const Report& report, const UnitReport& unit, const Test& test) {
  const auto is_it = [&](const ChangedTest& changed) {
    return changed.entrypoint == unit.entrypoint && changed.name == test.name;
  };
  if (std::ranges::any_of(report.changed, is_it)) return "changed";
  return FindingOf(unit, test) != nullptr ? "finding" : "passed";
}

// A spreadsheet would take a cell that starts with one of these signs for a formula.
void AppendCell(std::string* line, const std::string& text) {
  const bool looks_like_formula = text.find_first_of("=+-@\t\r") == 0;
  absl::StrAppend(line, "\"", looks_like_formula ? "'" : "",
                  absl::StrReplaceAll(ToUtf8(text), {{"\"", "\"\""}}), "\"");
}

}  // namespace

std::vector<TraceRow> TraceOf(const Report& report) {
  std::vector<TraceRow> rows;
  for (const UnitReport& unit : report.units) {
    for (const Test& test : unit.tests) {
      for (const std::string& id : test.requirements) {
        rows.push_back({id, test.name, unit.entrypoint, unit.file, ResultOf(report, unit, test)});
      }
    }
  }
  for (const RetiredTest& test : report.retired) {
    for (const std::string& id : test.requirements) {
      rows.push_back({id, test.name, test.entrypoint, "", "retired"});
    }
  }
  std::ranges::sort(rows);
  return rows;
}

absl::StatusOr<std::string> WriteTrace(const Material& material) {
  std::string text = "requirement,test,function,file,result\r\n";
  for (const auto& [requirement, test, entrypoint, file, result] : TraceOf(material.report)) {
    absl::StrAppend(
        &text,
        absl::StrJoin(std::array{requirement, test, entrypoint, file, result}, ",", AppendCell),
        "\r\n");
  }
  return text;
}

}  // namespace seacoral
