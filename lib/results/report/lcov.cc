#include "lib/results/report/lcov.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "lib/results/overall/merged.h"
#include "lib/support/files.h"
#include "lib/support/process.h"
#include "lib/support/status.h"
#include "lib/support/text.h"

namespace seacoral {
namespace {

using absl::StrAppend;
using absl::StrCat;

struct Figures {
  size_t found = 0;
  size_t hit = 0;
};

uint64_t CountOf(uint64_t count) { return count; }
uint64_t CountOf(const std::pair<uint32_t, uint64_t>& function) { return function.second; }

template <typename Counts>
Figures FiguresOf(const Counts& counts) {
  Figures figures = {.found = counts.size()};
  for (const auto& [key, value] : counts) figures.hit += CountOf(value) > 0 ? 1 : 0;
  return figures;
}

// What the format has no records for, a line each.
std::vector<std::string> Remarks(const Report& report) {
  const Provenance& provenance = report.provenance;
  std::vector<std::string> lines = {"Tools: " + absl::StrJoin(provenance.tools, ", "),
                                    "Data model: " + provenance.data_model};
  for (const Provenance::Source& source : provenance.sources) {
    lines.push_back(StrCat("Source: ", source.file, " sha256 ", source.sha256,
                           source.flags.empty() ? "" : " with ", absl::StrJoin(source.flags, " ")));
  }
  for (const auto& [label, verdict] : MergeLabels(report)) {
    if (verdict->overall != Verdict::Kind::kUncoverable && !verdict->justification.has_value())
      continue;
    lines.push_back(StrCat(
        verdict->justification.has_value() ? "Justified: " : "Proved uncoverable: ", label->file,
        ":", label->line, ": ", label->predicate));
  }
  for (std::string& line : lines)
    line = absl::StrReplaceAll(ToUtf8(line), {{"\n", " "}, {"\r", " "}});
  return lines;
}

}  // namespace

std::string WriteLcov(const LineCoverage& coverage, const Report& report,
                      const std::filesystem::path& project_dir) {
  std::string text;
  for (const std::string& remark : Remarks(report)) StrAppend(&text, "# ", remark, "\n");
  const auto sum_up = [&](const char* found, const char* hit, Figures figures) {
    StrAppend(&text, found, ":", figures.found, "\n", hit, ":", figures.hit, "\n");
  };
  for (const auto& [file, own] : coverage) {
    StrAppend(&text, "TN:\nSF:", (project_dir / file).string(), "\n");
    for (const auto& [name, function] : own.functions)
      StrAppend(&text, "FN:", function.first, ",", name, "\n");
    for (const auto& [name, function] : own.functions)
      StrAppend(&text, "FNDA:", function.second, ",", name, "\n");
    sum_up("FNF", "FNH", FiguresOf(own.functions));
    for (const auto& [branch, count] : own.branches) {
      const auto [line, condition, outcome] = branch;
      const bool is_reached = count + own.branches.at({line, condition, 1 - outcome}) > 0;
      StrAppend(&text, "BRDA:", line, ",", condition, ",", outcome, ",",
                is_reached ? StrCat(count) : "-", "\n");
    }
    sum_up("BRF", "BRH", FiguresOf(own.branches));
    for (const auto& [line, count] : own.lines) StrAppend(&text, "DA:", line, ",", count, "\n");
    sum_up("LF", "LH", FiguresOf(own.lines));
    text += "end_of_record\n";
  }
  return text;
}

std::string WriteLcovText(const LineCoverage& coverage, const Report& report) {
  std::string text =
      absl::StrFormat("%13s  %13s  %13s  %s\n", "lines", "functions", "branches", "file");
  for (const auto& [file, own] : coverage) {
    for (const Figures figures :
         {FiguresOf(own.lines), FiguresOf(own.functions), FiguresOf(own.branches)}) {
      absl::StrAppendFormat(&text, "%13s  ", StrCat(figures.hit, "/", figures.found));
    }
    StrAppend(&text, file, "\n");
  }
  return StrCat(text, "\n", absl::StrJoin(Remarks(report), "\n"), "\n");
}

absl::Status RunGenhtml(const std::filesystem::path& tracefile, const Report& report,
                        const std::filesystem::path& scratch, int stop) {
  // Each page ends with this, in which genhtml replaces words between at signs.
  const std::string remarks = absl::StrReplaceAll(absl::StrJoin(Remarks(report), "\n"),
                                                  {{"&", "&amp;"}, {"<", "&lt;"}, {"@", "&#64;"}});
  SC_RETURN_IF_ERROR(
      WriteFile(scratch / "epilog",
                StrCat("<details><summary>Tools, sources, proofs and justifications</summary><pre>",
                       remarks, "</pre></details>\n</body>\n</html>\n")));
  SC_ASSIGN_OR_RETURN(const Completed run,
                      RunToEnd({.arguments = {"genhtml", "--quiet", "--branch-coverage", "--legend",
                                              "--html-epilog", scratch / "epilog",
                                              "--output-directory", "html", tracefile.filename()},
                                .directory = tracefile.parent_path()},
                               absl::Minutes(20), stop));
  return run.exit.ok() ? absl::OkStatus() : absl::UnknownError(run.output);
}

}  // namespace seacoral
