#include "lib/results/report/report_json.h"

#include <cmath>
#include <map>

#include "google/protobuf/util/json_util.h"
#include "lib/support/text.h"
#include "seacoral/report.pb.h"

namespace seacoral {
namespace {

static_assert(static_cast<int>(Verdict::Kind::kCovered) == report::COVERED &&
              static_cast<int>(Verdict::Kind::kUncoverable) == report::UNCOVERABLE);

void Fill(const Evaluation& half, report::Evaluation& out) {
  out.set_test(half.test);
  out.set_values(ToUtf8(half.values));
  out.set_outcome(half.outcome);
}

using Texts = google::protobuf::RepeatedPtrField<std::string>;

void Fill(const std::vector<std::string>& texts, Texts& out) {
  for (const std::string& text : texts) out.Add(ToUtf8(text));
}

void Fill(const Review& review, report::Review& out) {
  out.set_reason(ToUtf8(review.reason));
  out.set_author(ToUtf8(review.author));
  if (!review.date.empty()) out.set_date(ToUtf8(review.date));
  if (!review.approver.empty()) out.set_approver(ToUtf8(review.approver));
}

void Fill(const Verdict& verdict, report::Label& out) {
  out.set_overall(static_cast<report::Verdict>(verdict.overall));
  if (verdict.justification.has_value()) Fill(*verdict.justification, *out.mutable_justification());
  switch (verdict.kind) {
    case Verdict::Kind::kCovered:
      out.set_verdict(report::COVERED);
      out.mutable_witnesses()->Add(verdict.witnesses.begin(), verdict.witnesses.end());
      for (const Evaluation& half : verdict.pair) Fill(half, *out.add_pair());
      break;
    case Verdict::Kind::kUncoverable:
      out.set_verdict(report::UNCOVERABLE);
      out.set_analyzer(ToUtf8(verdict.analyzer));
      for (const std::string& text : verdict.assumptions) out.add_assumptions(ToUtf8(text));
      if (!verdict.reason.empty()) out.set_reason(ToUtf8(verdict.reason));
      break;
    case Verdict::Kind::kUnknown:
      out.set_verdict(report::UNKNOWN);
      out.set_reason(ToUtf8(verdict.reason));
      break;
  }
}

void Fill(const Label& label, report::Label& out) {
  out.set_id(label.id);
  out.set_file(ToUtf8(label.file));
  out.set_line(label.line);
  out.set_column(label.column);
  out.set_function(ToUtf8(label.function));
  out.set_criterion(ToUtf8(label.criterion));
  out.set_predicate(ToUtf8(label.predicate));
  out.set_fingerprint(label.fingerprint);
}

void Fill(const Contradiction& contradiction, report::Contradiction& out) {
  out.set_label(contradiction.label);
  out.set_analyzer(ToUtf8(contradiction.analyzer));
  out.set_test(contradiction.test);
}

report::Grade GradeOf(const Finding& finding) {
  if (finding.grade == Finding::Grade::kPrecondition) return report::PRECONDITION;
  return finding.grade == Finding::Grade::kResource ? report::RESOURCE : report::DEFECT;
}

void Fill(const Finding& finding, report::Finding& out) {
  out.set_kind(ToUtf8(finding.kind));
  out.set_grade(GradeOf(finding));
  out.set_file(ToUtf8(finding.file));
  out.set_line(finding.line);
  for (const Finding::Frame& frame : finding.stack) {
    report::Frame& added = *out.add_stack();
    added.set_function(ToUtf8(frame.function));
    added.set_file(ToUtf8(frame.file));
    added.set_line(frame.line);
  }
  out.set_explanation(ToUtf8(finding.explanation));
  out.set_remedy(ToUtf8(finding.remedy));
  out.set_test(finding.test);
  out.set_fingerprint(finding.fingerprint);
  if (finding.acceptance.has_value()) Fill(*finding.acceptance, *out.mutable_acceptance());
  out.mutable_more_tests()->Add(finding.more_tests.begin(), finding.more_tests.end());
}

void Fill(const Test& test, report::Test& out) {
  out.set_id(test.id);
  out.set_analyzer(ToUtf8(test.analyzer));
  out.mutable_labels()->Add(test.labels.begin(), test.labels.end());
  out.set_inputs(ToUtf8(test.inputs));
  out.set_name(test.name);
  Fill(test.requirements, *out.mutable_requirements());
  if (!test.file.empty()) out.set_file(ToUtf8(test.file));
}

void Fill(const AnalyzerRun& run, report::AnalyzerRun& out) {
  out.set_analyzer(ToUtf8(run.analyzer));
  out.set_seconds(std::round(run.seconds * 1000) / 1000);
  if (!run.failure.empty()) out.set_failure(ToUtf8(run.failure));
  if (run.is_unavailable) out.set_is_unavailable(true);
}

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

void Fill(const Total& total, report::Total& out) {
  out.set_file(ToUtf8(total.file));
  out.set_function(ToUtf8(total.function));
  out.set_criterion(ToUtf8(total.criterion));
  out.set_covered(total.covered);
  out.set_uncoverable(total.uncoverable);
  out.set_unknown(total.unknown);
  out.set_justified(total.justified);
}

void Fill(const Advance& advance, report::Advance& out) {
  out.set_seconds(std::round(advance.seconds * 1000) / 1000);
  out.set_analyzer(ToUtf8(advance.analyzer));
  out.set_labels(advance.labels);
}

void Fill(const ChangedTest& test, report::ChangedTest& out) {
  out.set_entrypoint(ToUtf8(test.entrypoint));
  out.set_name(test.name);
  Fill(test.inputs, *out.mutable_inputs());
  Fill(test.expected, *out.mutable_expected());
  Fill(test.actual, *out.mutable_actual());
}

void Fill(const RetiredTest& test, report::RetiredTest& out) {
  out.set_entrypoint(ToUtf8(test.entrypoint));
  out.set_name(test.name);
  out.set_reason(ToUtf8(test.reason));
  Fill(test.requirements, *out.mutable_requirements());
}

void Fill(const StaleReview& stale, report::StaleReview& out) {
  out.set_place(ToUtf8(stale.place));
  out.set_subject(ToUtf8(stale.subject));
  out.set_reason(ToUtf8(stale.reason));
}

void Fill(const Provenance& provenance, report::Provenance& out) {
  Fill(provenance.tools, *out.mutable_tools());
  out.set_data_model(provenance.data_model);
  Fill(provenance.criteria, *out.mutable_criteria());
  for (const Provenance::Source& source : provenance.sources) {
    report::Provenance::Source& added = *out.add_sources();
    added.set_file(ToUtf8(source.file));
    added.set_sha256(source.sha256);
    Fill(source.flags, *added.mutable_flags());
  }
}

void Fill(const UnitReport& unit, report::Unit& out) {
  out.set_entrypoint(ToUtf8(unit.entrypoint));
  out.set_file(ToUtf8(unit.file));
  out.set_line(unit.line);
  if (!unit.failure.empty()) out.set_failure(ToUtf8(unit.failure));
  for (size_t i = 0; i < unit.labels.size(); ++i) {
    report::Label& label = *out.add_labels();
    Fill(unit.labels[i], label);
    if (i < unit.verdicts.size()) Fill(unit.verdicts[i], label);
  }
  for (const Contradiction& found : unit.contradictions) Fill(found, *out.add_contradictions());
  for (const Finding& finding : unit.findings) Fill(finding, *out.add_findings());
  for (const Test& test : unit.tests) Fill(test, *out.add_tests());
  for (const AnalyzerRun& run : unit.analyzers) Fill(run, *out.add_analyzers());
  out.mutable_features()->Assign(unit.features.begin(), unit.features.end());
  for (const Inference& inference : unit.inferences) out.add_inferred(ToUtf8(inference.text));
  for (const Advance& advance : unit.timeline) Fill(advance, *out.add_timeline());
  AddCoverage(out);
}

}  // namespace

absl::StatusOr<std::string> ReportJson(const Report& report, const std::string& version,
                                       bool is_indented) {
  report::Report message;
  message.set_version(version);
  message.set_cancelled(report.cancelled);
  for (const UnitReport& unit : report.units) Fill(unit, *message.add_units());
  for (const Total& total : report.totals) Fill(total, *message.add_totals());
  for (const ChangedTest& test : report.changed) Fill(test, *message.add_changed());
  for (const RetiredTest& test : report.retired) Fill(test, *message.add_retired());
  for (const RetiredTest& test : report.removed) Fill(test, *message.add_removed());
  for (const StaleReview& stale : report.stale_reviews) Fill(stale, *message.add_stale_reviews());
  Fill(report.provenance, *message.mutable_provenance());

  google::protobuf::util::JsonPrintOptions options;
  options.add_whitespace = is_indented;
  options.always_print_primitive_fields = true;  // UNKNOWN and DEFECT are zero, and lists empty.
  std::string json;
  const auto status = google::protobuf::util::MessageToJsonString(message, &json, options);
  if (!status.ok()) return absl::InternalError("cannot write report.json: " + status.ToString());
  return json;
}

std::string ProvenanceJson(const Provenance& provenance) {
  report::Provenance message;
  Fill(provenance, message);
  std::string json;
  return google::protobuf::util::MessageToJsonString(message, &json).ok() ? json : "{}";
}

}  // namespace seacoral
