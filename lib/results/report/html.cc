#include <set>

#include "absl/strings/str_replace.h"
#include "lib/results/report/documents.h"
#include "lib/results/report/report_json.h"
#include "lib/support/status.h"
#include "lib/support/text.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/raw_ostream.h"

namespace seacoral {
namespace {

constexpr char kPage[] =
#include "embedded/index.html.inc"
    ;
constexpr char kStyle[] =
#include "embedded/report.css.inc"
    ;
constexpr char kScript[] =
// clang-format off
#include "embedded/elements.js.inc"
#include "embedded/model.js.inc"
#include "embedded/links.js.inc"
#include "embedded/tables.js.inc"
#include "embedded/label.js.inc"
#include "embedded/source.js.inc"
#include "embedded/overview.js.inc"
#include "embedded/findings.js.inc"
#include "embedded/plot.js.inc"
#include "embedded/analyzers.js.inc"
#include "embedded/views.js.inc"
#include "embedded/navigation.js.inc"
    // clang-format on
    ;

std::set<std::string> FilesShown(const Report& report) {
  std::set<std::string> files;
  for (const Total& total : report.totals) files.insert(total.file);
  if (report.mutation.has_value()) {
    for (const Survivor& survivor : report.mutation->survivors) files.insert(survivor.file);
  }
  for (const UnitReport& unit : report.units) {
    files.insert(unit.file);
    for (const Verdict& verdict : unit.verdicts) {
      if (verdict.advice.has_value() && !verdict.advice->file.empty())
        files.insert(verdict.advice->file);
    }
    for (const Finding& finding : unit.findings) {
      files.insert(finding.file);
      for (const Finding& other : finding.also) files.insert(other.file);
      for (const Finding::Frame& frame : finding.stack) files.insert(frame.file);
    }
  }
  return files;
}

// Uses lists and not objects, since JavaScript treats a key named `__proto__` specially.
std::string PageData(const Material& material) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  llvm::json::OStream json(stream);
  json.object([&] {
    json.attribute("title", ToUtf8(material.title));
    json.attributeArray("sources", [&] {
      for (const std::string& file : FilesShown(material.report)) {
        llvm::json::Array lines;
        for (const std::string& line : material.sources.Lines(file)) lines.push_back(ToUtf8(line));
        json.value(llvm::json::Array{ToUtf8(file), std::move(lines)});
      }
    });
    json.attributeArray("findings", [&] {
      for (const auto& [finding, unit] : MergeFindings(material.report)) {
        json.value(llvm::json::Array{unit - material.report.units.data(),
                                     finding - unit->findings.data()});
      }
    });
    json.attributeArray("messages", [&] {
      for (const auto& [finding, message] : material.messages)
        json.value(llvm::json::Array{finding, ToUtf8(message)});
    });
    json.attribute("arguments", ToUtf8(material.arguments));
    json.attributeArray("code", [&] {
      for (const auto& [unit, tests] : material.code) {
        for (const auto& [name, code] : tests)
          json.value(llvm::json::Array{ToUtf8(unit + " " + name), ToUtf8(code)});
      }
    });
  });
  return text;
}

// In JSON a `<` can only be in a string, where it must not start a tag or a comment.
std::string InScript(const std::string& json) {
  return absl::StrReplaceAll(json, {{"<", "\\u003c"}});
}

}  // namespace

absl::StatusOr<std::string> WriteHtml(const Material& material) {
  SC_ASSIGN_OR_RETURN(const std::string report, ReportJson(material.report, JsonFor::kPage));
  return absl::StrReplaceAll(kPage, {{"@STYLE@", kStyle},
                                     {"@SCRIPT@", kScript},
                                     {"@REPORT@", InScript(report)},
                                     {"@TEXTS@", InScript(PageData(material))}});
}

}  // namespace seacoral
