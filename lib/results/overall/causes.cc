#include "lib/results/overall/causes.h"

#include <algorithm>
#include <utility>

#include "lib/results/overall/source_index.h"

namespace seacoral {
namespace {

bool HaveOneCause(const Finding& a, const Finding& b) {
  if (a.grade != b.grade || a.file != b.file || FunctionOf(a) != FunctionOf(b) ||
      a.acceptance.has_value() != b.acceptance.has_value())
    return false;
  if (a.grade == Finding::Grade::kDefect) return !a.cause.empty() && a.cause == b.cause;
  return !a.remedy.empty() && a.remedy == b.remedy && a.explanation == b.explanation;
}

}  // namespace

void JoinByCause(Report& report) {
  for (UnitReport& unit : report.units) {
    for (Finding& finding : std::exchange(unit.findings, {})) {
      const auto first = std::ranges::find_if(
          unit.findings, [&](const Finding& other) { return HaveOneCause(other, finding); });
      if (first == unit.findings.end()) {
        unit.findings.push_back(std::move(finding));
        continue;
      }
      first->more_tests.push_back(finding.test);
      std::ranges::copy(finding.more_tests, std::back_inserter(first->more_tests));
      first->also.push_back(std::move(finding));
    }
  }
}

std::vector<const Finding*> PlacesOf(const Finding& finding) {
  std::vector<const Finding*> places = {&finding};
  for (const Finding& other : finding.also) places.push_back(&other);
  return places;
}

}  // namespace seacoral
