#ifndef SEACORAL_LIB_RESULTS_OVERALL_MERGED_H_
#define SEACORAL_LIB_RESULTS_OVERALL_MERGED_H_

#include <string>
#include <vector>

#include "seacoral/report.h"

namespace seacoral {

// Several units may have one label. MergeLabels lists each once, in source order.

struct MergedLabel {
  const Label* label = nullptr;
  const Verdict* verdict =
      nullptr;  // Of a unit that agrees overall, if any does; at best, its own.
};

std::vector<MergedLabel> MergeLabels(const Report& report);

// "covered", "proved", "justified" or "open".
const char* StandingOf(const Verdict& verdict);

// Why a label is not covered, in a sentence.
std::string Explain(const Verdict& verdict);

const char* GradeName(Finding::Grade grade);

// Where else its cause shows, such as "lines 12, 15". Empty if nowhere.
std::string OtherLines(const Finding& finding);

// Its grade, cause, reproducer and remedy, on several lines.
std::string Describe(const Finding& finding, const UnitReport& unit);

// The finding that the test reproduces, or null.
const Finding* FindingOf(const UnitReport& unit, const Test& test);

}  // namespace seacoral

#endif  // SEACORAL_LIB_RESULTS_OVERALL_MERGED_H_
