#include "lib/results/report/report_json.h"

#include <cmath>
#include <map>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "google/protobuf/util/json_util.h"
#include "lib/support/files.h"
#include "lib/support/json_options.h"
#include "lib/support/message_fields.h"
#include "lib/support/status.h"
#include "seacoral/config.h"
#include "seacoral/model/test_value.h"
#include "seacoral/report.pb.h"

namespace seacoral {

SC_MESSAGE_FIELDS(Review, reason, author, date, approver);
SC_MESSAGE_FIELDS(Label, id, file, line, column, function, criterion, predicate, fingerprint);
SC_MESSAGE_FIELDS(Evaluation, test, values, outcome);
SC_MESSAGE_FIELDS(NextStep, text, configuration, command);
SC_MESSAGE_FIELDS(NearestBranch, label, file, line, predicate, is_beside, entrypoint, test);
SC_MESSAGE_FIELDS(Advice, nearest, file, line, behind, finding, needs_fault, steps);
SC_MESSAGE_FIELDS(Verdict, witnesses, analyzer, assumptions, reason, pair, overall, justification,
                  advice);
SC_MESSAGE_FIELDS(Contradiction, label, analyzer, test);
SC_MESSAGE_FIELDS(Finding::Frame, function, file, line);
SC_MESSAGE_FIELDS(Finding, kind, grade, file, line, stack, explanation, remedy, test, more_tests,
                  fingerprint, acceptance, evidence, conditions, trusted, also, command);
SC_MESSAGE_FIELDS(TestValue, name, value, kind, type, text);
SC_MESSAGE_FIELDS(EarlierCall, function, arguments, object, times);
SC_MESSAGE_FIELDS(StubAnswer, function, call, values);
SC_MESSAGE_FIELDS(SideEffect, kind, subject, values);
SC_MESSAGE_FIELDS(TestCase, inputs, expected, stubs, earlier_calls, effects, register_reads,
                  first_failing_allocation, last_failing_allocation);
SC_MESSAGE_FIELDS(Test, id, analyzer, labels, inputs, file, name, requirements, data);
SC_MESSAGE_FIELDS(AnalyzerRun, analyzer, seconds, failure, is_unavailable, ending);
SC_MESSAGE_FIELDS(Advance, seconds, analyzer, labels, decided);
SC_MESSAGE_FIELDS(UnitReport, entrypoint, file, line, failure, tests, findings, contradictions,
                  analyzers, timeline, features);
SC_MESSAGE_FIELDS(Total, file, function, criterion, covered, uncoverable, unknown, justified);
SC_MESSAGE_FIELDS(ChangedTest, entrypoint, name, inputs, expected, actual, data, now);
SC_MESSAGE_FIELDS(RetiredTest, entrypoint, name, reason, requirements, data);
SC_MESSAGE_FIELDS(StaleReview, place, subject, reason);
SC_MESSAGE_FIELDS(Provenance::Source, file, sha256, flags);
SC_MESSAGE_FIELDS(Provenance, tools, data_model, criteria, sources, target);
SC_MESSAGE_FIELDS(Survivor, file, line, function, before, after);
SC_MESSAGE_FIELDS(MutationScore, noticed, equivalent, survivors);
SC_MESSAGE_FIELDS(Report, units, totals, cancelled, changed, retired, removed, stale_reviews,
                  provenance, mutation);

// A test's string must keep its exact bytes, so each is written as a character of its own.
void CopyToMessage(const TestValue& from, google::protobuf::Message& to) {
  TestValue spelt = from;
  if (from.kind == TestValue::Kind::kString) {
    spelt.value.clear();
    for (const char byte : from.value) spelt.value += ToUtf8({&byte, 1});
  }
  CopyToMessage<TestValue>(spelt, to);
}

void CopyFromMessage(const google::protobuf::Message& from, TestValue& to) {
  CopyFromMessage<TestValue>(from, to);
  if (to.kind == TestValue::Kind::kString) to.value = ReadValue("", to.text).value;
}

namespace {

static_assert(static_cast<int>(Verdict::Kind::kCovered) == report::COVERED &&
              static_cast<int>(Verdict::Kind::kUncoverable) == report::UNCOVERABLE &&
              static_cast<int>(Finding::Grade::kPrecondition) == report::PRECONDITION &&
              static_cast<int>(Finding::Grade::kResource) == report::RESOURCE);

void AddCoverage(report::Unit& unit) {
  std::map<std::string, std::map<report::Verdict, uint32_t>> counts;
  std::map<std::string, uint32_t> justified;
  for (const report::Label& label : unit.labels()) {
    ++counts[label.criterion()][label.verdict()];
    if (label.has_justification() && label.verdict() == report::UNKNOWN)
      ++justified[label.criterion()];
  }
  for (auto& [criterion, count] : counts) {
    report::Coverage& coverage = *unit.add_coverage();
    coverage.set_criterion(criterion);
    coverage.set_covered(count[report::COVERED]);
    coverage.set_uncoverable(count[report::UNCOVERABLE]);
    coverage.set_unknown(count[report::UNKNOWN]);
    coverage.set_justified(justified[criterion]);
  }
}

// In report.json a label has its verdict in it.
void AddLabels(const UnitReport& unit, report::Unit& out) {
  for (size_t i = 0; i < unit.labels.size(); ++i) {
    report::Label& label = *out.add_labels();
    CopyToMessage(unit.labels[i], label);
    if (i >= unit.verdicts.size()) continue;
    const Verdict& verdict = unit.verdicts[i];
    CopyToMessage(verdict, label);
    label.set_verdict(static_cast<report::Verdict>(verdict.kind));
    if (verdict.kind == Verdict::Kind::kUnknown) label.set_reason(ToUtf8(verdict.reason));
  }
}

double ToMilliseconds(double seconds) { return std::round(seconds * 1000) / 1000; }

}  // namespace

absl::StatusOr<std::string> ReportJson(const Report& report, JsonFor reader) {
  report::Report message;
  message.set_version(Version());
  CopyToMessage(report, message);
  for (int i = 0; i < message.units_size(); ++i) {
    report::Unit& out = *message.mutable_units(i);
    AddLabels(report.units[i], out);
    AddCoverage(out);
    for (const Inference& inference : report.units[i].inferences)
      out.add_inferred(ToUtf8(inference.text));
    for (auto& run : *out.mutable_analyzers()) run.set_seconds(ToMilliseconds(run.seconds()));
    for (auto& test : *out.mutable_tests()) {
      if (reader == JsonFor::kPage) test.clear_data();
    }
    for (auto& step : *out.mutable_timeline()) step.set_seconds(ToMilliseconds(step.seconds()));
  }
  message.mutable_provenance();
  if (report.mutation.has_value()) message.mutable_mutation();
  auto options = WithEveryField();  // UNKNOWN and DEFECT are zero, and lists empty.
  options.add_whitespace = reader == JsonFor::kFile;
  std::string json;
  const auto status = google::protobuf::util::MessageToJsonString(message, &json, options);
  if (!status.ok()) return absl::InternalError("cannot write report.json: " + status.ToString());
  return json;
}

std::string ProvenanceJson(const Provenance& provenance) {
  report::Provenance message;
  CopyToMessage(provenance, message);
  std::string json;
  return google::protobuf::util::MessageToJsonString(message, &json).ok() ? json : "{}";
}

absl::StatusOr<std::string> ToJson(const Report& report) {
  return ReportJson(report, JsonFor::kFile);
}

absl::StatusOr<Report> LoadReport(const std::filesystem::path& file) {
  SC_ASSIGN_OR_RETURN(const std::string json, ReadFile(file));
  absl::StatusOr<Report> report = ParseReport(json);
  if (report.ok()) return report;
  return absl::InvalidArgumentError(
      absl::StrCat(file.string(), " is not a report of SeaCoral's: ", report.status().message()));
}

absl::StatusOr<Report> ParseReport(const std::string& json) {
  google::protobuf::util::JsonParseOptions options;
  options.ignore_unknown_fields = true;  // A later release may have written it.
  report::Report in;
  const auto status = google::protobuf::util::JsonStringToMessage(
      std::string(absl::StripPrefix(json, "\xEF\xBB\xBF")), &in, options);
  if (!status.ok()) return absl::InvalidArgumentError(std::string(status.message()));
  if (in.version().empty()) return absl::InvalidArgumentError("it has no `version'");
  Report report;
  CopyFromMessage(in, report);
  for (int i = 0; i < in.units_size(); ++i) {
    UnitReport& unit = report.units[i];
    for (const report::Label& label : in.units(i).labels()) {
      CopyFromMessage(label, unit.labels.emplace_back());
      CopyFromMessage(label,
                      unit.verdicts.emplace_back(static_cast<Verdict::Kind>(label.verdict())));
    }
    // A report of an earlier release has no endings.
    for (AnalyzerRun& run : unit.analyzers) {
      if (run.failure.empty() || run.ending != AnalyzerRun::Ending::kFinished) continue;
      run.ending =
          run.is_unavailable ? AnalyzerRun::Ending::kNotInstalled : AnalyzerRun::Ending::kFailed;
    }
    for (const std::string& text : in.units(i).inferred())
      unit.inferences.push_back({.text = text});
  }
  return report;
}

}  // namespace seacoral
