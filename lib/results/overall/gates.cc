#include "seacoral/gates.h"

#include <algorithm>
#include <array>
#include <functional>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "lib/results/overall/causes.h"
#include "lib/support/status.h"
#include "lib/support/text.h"
#include "seacoral/text.h"

namespace seacoral {
namespace {

using absl::StrCat;

constexpr std::array kWords = {"defect",  "finding", "unknown",   "changed",
                               "retired", "stale",   "unapproved"};
constexpr size_t kMostListed = 20;

// Users may write a criterion in either case.
std::map<std::string, Coverage> SharesOf(const Report& report) {
  std::map<std::string, Coverage> shares;
  for (const auto& [criterion, coverage] : CoverageOf(report))
    shares[absl::AsciiStrToLower(criterion)] = coverage;
  return shares;
}

absl::StatusOr<double> ReadPercentage(absl::string_view flag, absl::string_view text) {
  double percent = 0;
  if (absl::SimpleAtod(absl::StripSuffix(text, "%"), &percent) && percent >= 0 && percent <= 100)
    return percent;
  return absl::InvalidArgumentError(
      StrCat(flag, ": expected a percentage from 0 to 100, not ", Quoted(text)));
}

std::vector<std::string> Unapproved(const Report& report) {
  std::set<std::string> found;
  const auto add = [&](const auto& item, const std::optional<Review>& review) {
    if (!review.has_value() || !review->approver.empty()) return;
    found.insert(StrCat(item.file, ":", item.line, " [", item.fingerprint, "]"));
  };
  for (const UnitReport& unit : report.units) {
    for (const Finding& finding : unit.findings) {
      for (const Finding* place : PlacesOf(finding)) add(*place, place->acceptance);
    }
    for (size_t i = 0; i < unit.labels.size(); ++i)
      add(unit.labels[i], unit.verdicts[i].justification);
  }
  return {found.begin(), found.end()};
}

// Adds a failure that counts and names the items, if there are any.
template <typename Item, typename Name>
void List(const std::string& gate, const std::string& noun, const std::vector<Item>& items,
          const Name& name, std::vector<std::string>& failures) {
  if (items.empty()) return;
  std::string text = StrCat(gate, ": ", Count(items.size(), noun));
  for (size_t i = 0; i < std::min(items.size(), kMostListed); ++i)
    absl::StrAppend(&text, "\n  ", OneLine(name(items[i])));
  failures.push_back(text + (items.size() > kMostListed ? "\n  ..." : ""));
}

}  // namespace

absl::Status Gates::FailOn(const std::string& list) {
  for (const absl::string_view item :
       absl::StrSplit(list, absl::ByAnyChar(", "), absl::SkipEmpty())) {
    const std::string word = absl::AsciiStrToLower(item);
    if (std::ranges::count(kWords, word) == 0) {
      return absl::InvalidArgumentError(
          StrCat("--fail-on: expected ", absl::StrJoin(kWords, ", "), ", not `", item, "'"));
    }
    fail_on_.insert(word);
  }
  return absl::OkStatus();
}

absl::Status Gates::RequireCoverage(const std::string& list) {
  for (const absl::string_view item : absl::StrSplit(list, ',', absl::SkipEmpty())) {
    const size_t equals = item.find('=');
    const absl::string_view criterion =
        equals == absl::string_view::npos ? "" : item.substr(0, equals);
    SC_ASSIGN_OR_RETURN(const double least,
                        ReadPercentage("--min-coverage", item.substr(equals + 1)));
    double& known = least_[absl::AsciiStrToLower(absl::StripAsciiWhitespace(criterion))];
    known = std::max(known, least);
  }
  return absl::OkStatus();
}

absl::Status Gates::RequireMutationScore(const std::string& percent) {
  SC_ASSIGN_OR_RETURN(const double least, ReadPercentage("--min-mutation-score", percent));
  least_score_ = std::max(least_score_.value_or(0), least);
  return absl::OkStatus();
}

void Gates::AddNews(const Report& report, std::vector<std::string>& failures) const {
  Comparison news = Compare(baseline_.value_or(Report()), report);
  const std::string age = baseline_.has_value() ? "new " : "";
  const auto place = [](const auto& item) { return StrCat(item.file, ":", item.line, ": "); };
  const auto finding = [&](const Finding& one) {
    return StrCat(place(one), one.kind, " [", one.fingerprint, "]");
  };
  const auto label = [&](const Label& one) {
    return StrCat(place(one), one.predicate, " [", one.fingerprint, "]");
  };
  std::erase_if(news.new_findings, [](const Finding& one) { return one.acceptance.has_value(); });
  if (fail_on_.contains("finding"))
    List("--fail-on finding", age + "finding", news.new_findings, finding, failures);
  std::erase_if(news.new_findings,
                [](const Finding& one) { return one.grade != Finding::Grade::kDefect; });
  // A baseline alone is there to catch new defects.
  if (fail_on_.contains("defect") || (baseline_.has_value() && !fail_on_.contains("finding"))) {
    List(fail_on_.contains("defect") ? "--fail-on defect" : "--baseline", age + "defect",
         news.new_findings, finding, failures);
  }
  if (fail_on_.contains("unknown"))
    List("--fail-on unknown", age + "unknown label", news.newly_open, label, failures);
}

void Gates::AddCoverage(const Report& report, std::vector<std::string>& failures) const {
  const std::map<std::string, Coverage> shares = SharesOf(report);
  const std::map<std::string, Coverage> before = SharesOf(baseline_.value_or(Report()));
  for (const auto& [criterion, least] : least_) {
    const auto is_it = [&](const std::string& name) {
      return absl::EqualsIgnoreCase(name, criterion);
    };
    if (!criterion.empty() && !shares.contains(criterion) &&
        std::ranges::none_of(report.provenance.criteria, is_it)) {
      failures.push_back(
          StrCat("--min-coverage: `", criterion, "' is not among this run's criteria"));
    }
  }
  for (const auto& [criterion, share] : shares) {
    const auto least = least_.find(least_.contains(criterion) ? criterion : "");
    if (least == least_.end() || share.percent() >= least->second) continue;
    if (before.contains(criterion) && share.percent() >= before.at(criterion).percent()) continue;
    failures.push_back(StrCat("--min-coverage ", least->second, ": ", share.covered, " of ",
                              Count(share.covered + share.open, "label"), " covered (",
                              Percent(share.covered, share.covered + share.open), ")",
                              shares.size() > 1 ? " under " + criterion : ""));
  }
}

void Gates::AddMutationScore(const Report& report, std::vector<std::string>& failures) const {
  if (!least_score_.has_value()) return;
  if (!report.mutation.has_value()) {
    failures.emplace_back("--min-mutation-score: no mutants were tried; see mutants.enable");
    return;
  }
  const MutationScore& score = *report.mutation;
  const bool holds_baseline = baseline_.has_value() && baseline_->mutation.has_value() &&
                              score.percent() >= baseline_->mutation->percent();
  if (score.percent() >= *least_score_ || holds_baseline) return;
  failures.push_back(StrCat("--min-mutation-score ", *least_score_, ": ", score.noticed, " of ",
                            Count(score.counted(), "mutant"), " noticed (",
                            Percent(score.noticed, score.counted()), ")"));
}

std::vector<std::string> Gates::Failures(const Report& report) const {
  std::vector<std::string> failures;
  if (fail_on_.empty() && least_.empty() && !least_score_ && !baseline_) return failures;
  std::vector<std::string> failed;
  std::vector<std::string> refuted;
  for (const UnitReport& unit : report.units) {
    for (const Contradiction& found : unit.contradictions) {
      refuted.push_back(
          StrCat(found.analyzer, ", on label ", found.label, " of ", unit.entrypoint));
    }
    if (!unit.failure.empty())
      failed.push_back(unit.entrypoint.empty() ? unit.file : unit.entrypoint);
  }
  const auto name = [](const auto& test) { return test.name; };
  List("no gate passes without results", "unit", failed, std::identity(), failures);
  List("no gate passes with a contradiction", "wrong proof", refuted, std::identity(), failures);
  List("results have changed", "test", report.changed, name, failures);
  List("retired until `seacoral accept'", "test", report.retired, name, failures);
  if (fail_on_.contains("unapproved")) {
    List("--fail-on unapproved", "review", Unapproved(report), std::identity(), failures);
  }
  if (fail_on_.contains("stale")) {
    List(
        "--fail-on stale", "review", report.stale_reviews,
        [](const StaleReview& stale) { return stale.place; }, failures);
  }
  AddNews(report, failures);
  AddCoverage(report, failures);
  AddMutationScore(report, failures);
  return failures;
}

}  // namespace seacoral
