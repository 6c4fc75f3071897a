#include "absl/strings/strip.h"
#include "google/protobuf/util/json_util.h"
#include "lib/results/report/report_json.h"
#include "seacoral/report.pb.h"

namespace seacoral {
namespace {

static_assert(static_cast<int>(Finding::Grade::kPrecondition) == report::PRECONDITION &&
              static_cast<int>(Finding::Grade::kResource) == report::RESOURCE);

template <typename Repeated>
auto Listed(const Repeated& items) {
  return std::vector<typename Repeated::value_type>(items.begin(), items.end());
}

std::optional<Review> ReviewIf(bool is_there, const report::Review& in) {
  return is_there ? std::optional(Review{in.reason(), in.author(), in.date(), in.approver()})
                  : std::nullopt;
}

void AddLabel(const report::Label& in, UnitReport& unit) {
  unit.labels.push_back({in.id(), in.file(), in.line(), in.column(), in.function(), in.criterion(),
                         in.predicate(), in.fingerprint()});
  Verdict& verdict = unit.verdicts.emplace_back(
      Verdict{.kind = static_cast<Verdict::Kind>(in.verdict()),
              .witnesses = Listed(in.witnesses()),
              .analyzer = in.analyzer(),
              .assumptions = Listed(in.assumptions()),
              .reason = in.reason(),
              .overall = static_cast<Verdict::Kind>(in.overall()),
              .justification = ReviewIf(in.has_justification(), in.justification())});
  for (const report::Evaluation& half : in.pair())
    verdict.pair.push_back({half.test(), half.values(), half.outcome()});
}

Finding Read(const report::Finding& in) {
  Finding finding = {.kind = in.kind(),
                     .grade = static_cast<Finding::Grade>(in.grade()),
                     .file = in.file(),
                     .line = in.line(),
                     .explanation = in.explanation(),
                     .remedy = in.remedy(),
                     .test = in.test(),
                     .more_tests = Listed(in.more_tests()),
                     .fingerprint = in.fingerprint(),
                     .acceptance = ReviewIf(in.has_acceptance(), in.acceptance())};
  for (const report::Frame& frame : in.stack())
    finding.stack.push_back({frame.function(), frame.file(), frame.line()});
  return finding;
}

UnitReport Read(const report::Unit& in) {
  UnitReport unit = {
      .entrypoint = in.entrypoint(), .file = in.file(), .line = in.line(), .failure = in.failure()};
  for (const report::Label& label : in.labels()) AddLabel(label, unit);
  for (const report::Test& test : in.tests()) {
    unit.tests.push_back({test.id(), test.analyzer(), Listed(test.labels()), test.inputs(),
                          test.file(), test.name(), Listed(test.requirements())});
  }
  for (const report::Finding& finding : in.findings()) unit.findings.push_back(Read(finding));
  for (const report::Contradiction& wrong : in.contradictions())
    unit.contradictions.push_back({wrong.label(), wrong.analyzer(), wrong.test()});
  for (const report::AnalyzerRun& run : in.analyzers())
    unit.analyzers.push_back({run.analyzer(), run.seconds(), run.failure(), run.is_unavailable()});
  unit.features.assign(in.features().begin(), in.features().end());
  for (const std::string& text : in.inferred()) unit.inferences.push_back({.text = text});
  for (const report::Advance& step : in.timeline())
    unit.timeline.push_back({step.seconds(), step.analyzer(), step.labels()});
  return unit;
}

RetiredTest Read(const report::RetiredTest& in) {
  return {in.entrypoint(), in.name(), in.reason(), Listed(in.requirements())};
}

Provenance Read(const report::Provenance& in) {
  Provenance provenance = {Listed(in.tools()), in.data_model(), Listed(in.criteria())};
  for (const report::Provenance::Source& source : in.sources()) {
    provenance.sources.push_back({source.file(), source.sha256(), Listed(source.flags())});
  }
  return provenance;
}

}  // namespace

absl::StatusOr<Report> ReadReportJson(const std::string& json) {
  google::protobuf::util::JsonParseOptions options;
  options.ignore_unknown_fields = true;  // A later release may have written it.
  report::Report in;
  const auto status = google::protobuf::util::JsonStringToMessage(
      std::string(absl::StripPrefix(json, "\xEF\xBB\xBF")), &in, options);
  if (!status.ok()) return absl::InvalidArgumentError(std::string(status.message()));
  if (in.version().empty()) return absl::InvalidArgumentError("it has no `version'");
  Report report = {.cancelled = in.cancelled(), .provenance = Read(in.provenance())};
  for (const report::Unit& unit : in.units()) report.units.push_back(Read(unit));
  for (const report::Total& total : in.totals()) {
    report.totals.push_back({total.file(), total.function(), total.criterion(), total.covered(),
                             total.uncoverable(), total.unknown(), total.justified()});
  }
  for (const report::ChangedTest& test : in.changed()) {
    report.changed.push_back({test.entrypoint(), test.name(), Listed(test.inputs()),
                              Listed(test.expected()), Listed(test.actual())});
  }
  for (const report::RetiredTest& test : in.retired()) report.retired.push_back(Read(test));
  for (const report::RetiredTest& test : in.removed()) report.removed.push_back(Read(test));
  for (const report::StaleReview& stale : in.stale_reviews())
    report.stale_reviews.push_back({stale.place(), stale.subject(), stale.reason()});
  return report;
}

}  // namespace seacoral
