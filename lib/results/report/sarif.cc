#include <algorithm>
#include <map>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "lib/results/overall/merged.h"
#include "lib/results/report/documents.h"
#include "lib/results/report/repository.h"
#include "lib/support/text.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "seacoral/config.h"

namespace seacoral {
namespace {

using absl::StrCat;
using llvm::json::Array;
using llvm::json::Object;

// GitHub requires all three texts.
struct Rule {
  std::string summary;
  std::string description;
  std::string help;
};

Rule FindingRule(const std::string& kind) {
  return {.summary = "A test reproduces this runtime error: " + kind,
          .description = StrCat("A generated test fails here with ", kind,
                                " when it is built with sanitizers and run in a fresh process."),
          .help =
              "Run `make findings` in the output folder to see it fail. Then mend the code, "
              "rule the inputs out with `project.assume`, or accept it with `seacoral review`."};
}

Rule DeadCodeRule() {
  return {.summary = "It is proved that no legal call meets this condition",
          .description =
              "An analyzer has proved that no call which keeps to the listed "
              "assumptions meets this condition and ends cleanly.",
          .help =
              "Check that the assumptions hold. If the code was meant to run, mend the "
              "condition. Otherwise it is defensive, or can be removed."};
}

std::string Uri(const std::string& path) {
  std::string uri = path.starts_with('/') ? "file://" : "";
  for (const char c : path) {
    uri += absl::ascii_isalnum(c) || absl::StrContains("/-._~", c)
               ? std::string(1, c)
               : absl::StrFormat("%%%02X", static_cast<uint8_t>(c));
  }
  return uri;
}

// Single braces would make a placeholder (SARIF 3.11.5), and `[text](target)` a link (3.11.6).
// Brackets that make no link stay as they are, since a viewer would show their backslashes.
Object Message(const std::string& text) {
  std::string escaped = absl::StrReplaceAll(ToUtf8(text), {{"{", "{{"}, {"}", "}}"}});
  if (absl::StrContains(escaped, "]("))
    absl::StrReplaceAll({{"\\", "\\\\"}, {"[", "\\["}, {"]", "\\]"}}, &escaped);
  return Object{{"text", std::move(escaped)}};
}

int64_t CodePoints(const std::string& line) {
  return std::ranges::count_if(ToUtf8(line),
                               [](char c) { return (static_cast<uint8_t>(c) & 0xC0U) != 0x80; });
}

Array TextArray(const std::vector<std::string>& texts) {
  Array array;
  for (const std::string& text : texts) array.push_back(ToUtf8(text));
  return array;
}

Object ReviewOf(const Review& review) {
  Object object{{"author", ToUtf8(review.author)}, {"reason", ToUtf8(review.reason)}};
  if (!review.date.empty()) object["date"] = ToUtf8(review.date);
  if (!review.approver.empty()) object["approver"] = ToUtf8(review.approver);
  return object;
}

class Log {
 public:
  explicit Log(const Material& material)
      : material_(material),
        report_(material.report),
        repository_(material.sources.project_dir()) {}

  Object Run() && {
    for (const auto& [finding, unit] : MergeFindings(report_)) AddFinding(*finding, *unit);
    for (const auto& [label, verdict] : MergeLabels(report_)) AddLabel(*label, *verdict);
    const Provenance& provenance = report_.provenance;
    return Object{
        {"tool",
         Object{
             {"driver", Object{{"name", "SeaCoral"}, {"version", Version()}, {"rules", Rules()}}}}},
        {"invocations", Array{Invocation()}},
        {"originalUriBaseIds", Object{{"SRCROOT", Object{{"uri", Uri(repository_.root() / "")}}}}},
        {"artifacts", Artifacts()},
        {"columnKind", "unicodeCodePoints"},
        {"newlineSequences", Array{"\r\n", "\r", "\n"}},
        {"results", std::move(results_)},
        {"properties", Object{{"tools", TextArray(provenance.tools)},
                              {"dataModel", provenance.data_model},
                              {"criteria", TextArray(provenance.criteria)},
                              {"reviewed", std::move(reviewed_)}}}};
  }

 private:
  // The path also serves a reader that ignores the base, as GitHub does.
  Object Artifact(const std::string& file) const {
    const std::string path = repository_.PathOf(file);
    Object artifact{{"uri", Uri(path)}};
    if (!path.starts_with('/')) artifact["uriBaseId"] = "SRCROOT";
    return artifact;
  }

  // The whole line. GitHub requires its ends to be spelt out.
  Object Region(const std::string& file, uint32_t line) const {
    Object region{{"startLine", line}, {"startColumn", 1}, {"endLine", line}};
    const std::vector<std::string>& lines = material_.sources.Lines(file);
    if (line <= lines.size()) region["endColumn"] = CodePoints(lines[line - 1]) + 1;
    return region;
  }

  Object Location(const std::string& file, uint32_t line, const std::string& function) const {
    Object location;
    if (!file.empty()) {
      Object physical{{"artifactLocation", Artifact(file)}};
      if (line > 0) physical["region"] = Region(file, line);
      location["physicalLocation"] = std::move(physical);
    }
    if (!function.empty())
      location["logicalLocations"] =
          Array{Object{{"name", ToUtf8(function)}, {"kind", "function"}}};
    return location;
  }

  Array Rules() const {
    Array rules;
    for (const auto& [id, rule] : rules_) {
      rules.push_back(Object{{"id", id},
                             {"shortDescription", Message(rule.summary)},
                             {"fullDescription", Message(rule.description)},
                             {"help", Message(rule.help)}});
    }
    return rules;
  }

  // SARIF allows no artifact twice, and links can give one file two names.
  Array Artifacts() const {
    Array artifacts;
    std::set<std::string> listed;
    for (const Provenance::Source& source : report_.provenance.sources) {
      if (!listed.insert(repository_.PathOf(source.file)).second) continue;
      artifacts.push_back(Object{{"location", Artifact(source.file)},
                                 {"hashes", Object{{"sha-256", source.sha256}}},
                                 {"properties", Object{{"flags", TextArray(source.flags)}}}});
    }
    return artifacts;
  }

  Object Invocation() const {
    Array failures;
    for (const UnitReport& unit : report_.units) {
      if (unit.failure.empty()) continue;
      failures.push_back(
          Object{{"level", "error"},
                 {"message", Message(unit.failure)},
                 {"locations", Array{Location(unit.file, unit.line, unit.entrypoint)}}});
    }
    const bool is_whole = failures.empty() && !report_.cancelled;
    return Object{{"executionSuccessful", is_whole},
                  {"toolExecutionNotifications", std::move(failures)}};
  }

  Object& Add(const std::string& rule, const char* level, const std::string& text, Object location,
              const std::string& fingerprint, const std::optional<Review>& review) {
    Object result{{"ruleId", rule},
                  {"level", level},
                  {"message", Message(text)},
                  {"locations", Array{std::move(location)}},
                  {"partialFingerprints", Object{{"seacoral/v1", fingerprint}}}};
    if (review.has_value()) result["review"] = ReviewOf(*review);
    // GitHub opens an alert for every result, even a suppressed one.
    Array& list = review.has_value() ? reviewed_ : results_;
    list.push_back(std::move(result));
    return *list.back().getAsObject();
  }

  void AddFinding(const Finding& finding, const UnitReport& unit) {
    const char* level = finding.grade == Finding::Grade::kDefect     ? "error"
                        : finding.grade == Finding::Grade::kResource ? "warning"
                                                                     : "note";
    rules_[finding.kind] = FindingRule(finding.kind);
    Object& result = Add(finding.kind, level, Describe(finding, unit),
                         Location(finding.file, finding.line, FunctionOf(finding)),
                         finding.fingerprint, finding.acceptance);
    result["properties"] =
        Object{{"grade", GradeName(finding.grade)}, {"entrypoint", ToUtf8(unit.entrypoint)}};
    Array frames;
    for (const Finding::Frame& frame : finding.stack)
      frames.push_back(Object{{"location", Location(frame.file, frame.line, frame.function)}});
    if (!frames.empty()) result["stacks"] = Array{Object{{"frames", std::move(frames)}}};
  }

  void AddLabel(const Label& label, const Verdict& verdict) {
    const bool is_proved = verdict.overall == Verdict::Kind::kUncoverable;
    // Under RTE a proof says that an operation is safe, and under WM that a mutant is equivalent.
    const bool is_dead = is_proved && label.criterion != "RTE" && label.criterion != "WM";
    if (!is_dead && !verdict.justification.has_value()) return;
    if (is_dead) rules_["dead-code"] = DeadCodeRule();
    Add(is_dead ? "dead-code" : "justified-label", "note",
        StrCat(label.criterion, " label ", Quoted(label.predicate), ". ", Explain(verdict)),
        Location(label.file, label.line, label.function), label.fingerprint, verdict.justification);
  }

  const Material& material_;
  const Report& report_;
  const Repository repository_;
  std::map<std::string, Rule> rules_;
  Array results_;
  Array reviewed_;
};

}  // namespace

absl::StatusOr<std::string> WriteSarif(const Material& material) {
  const llvm::json::Value log = Object{{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
                                       {"version", "2.1.0"},
                                       {"runs", Array{Log(material).Run()}}};
  return llvm::formatv("{0:2}\n", log).str();
}

}  // namespace seacoral
