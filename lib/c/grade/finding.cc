#include "lib/c/grade/finding.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "lib/c/grade/remedy.h"

namespace seacoral {
namespace {

constexpr int kMostValues = 12;

bool Shares(const Instance& test) {
  return std::ranges::any_of(test.holders, [](const Instance::Holder& holder) {
    return std::ranges::any_of(holder.leaves, &Instance::Leaf::shares);
  });
}

// One mistake in a loop shows on each line that uses what it has spoilt, and so does one check that
// lets too short an input through.
std::string CauseOfDefect(const CUnit& unit, const Diagnosis& diagnosis) {
  const pb::Finding& fault = diagnosis.failure.fault;
  const std::string& function = fault.stack(0).function();
  const uint32_t loop = unit.value_flow.LoopAround(function, fault.line());
  if (diagnosis.grading.overruns_input)
    return absl::StrCat(function, " ", loop, " ", diagnosis.grading.blame.explanation);
  // What an access out of bounds hits decides its kind.
  const bool strays = KindNamed(fault.kind()).family == FindingKind::Family::kStray ||
                      fault.kind() == "index-out-of-bounds";
  return absl::StrCat(function, " ", loop != 0 ? loop : fault.line(), " ",
                      strays ? "" : fault.kind());
}

}  // namespace

pb::Finding FindingOf(const CUnit& unit, const Diagnosis& diagnosis) {
  const Grading& grading = diagnosis.grading;
  pb::Finding finding = diagnosis.failure.fault;
  finding.set_grade(grading.grade);
  finding.set_explanation(grading.blame.explanation);
  finding.set_is_trusted(IsTrusted(unit, grading));
  finding.set_incidental(grading.blame.incidental || finding.is_trusted() ||
                         (grading.grade == pb::RESOURCE && Shares(grading.instance)));
  if (grading.grade == pb::DEFECT) {
    finding.set_evidence(grading.evidence);
    finding.set_cause(CauseOfDefect(unit, diagnosis));
  }
  if (grading.grade != pb::PRECONDITION) return finding;
  Remedy remedy(unit);
  remedy.Add(grading);
  remedy.WriteTo(finding);
  finding.set_is_suspect(grading.blame.is_suspect);
  for (const InputNumber& number : NumbersOf(unit, grading.instance)) {
    if (finding.is_suspect() && finding.values_size() < kMostValues && number.value != 0 &&
        std::fabs(number.value) < INT64_MAX)
      finding.add_values(static_cast<int64_t>(number.value));
  }
  return finding;
}

}  // namespace seacoral
