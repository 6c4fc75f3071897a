#ifndef SEACORAL_LIB_C_PROGRAM_CRITERIA_CRITERION_H_
#define SEACORAL_LIB_C_PROGRAM_CRITERIA_CRITERION_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "lib/c/program/syntax.h"

namespace seacoral {

// What criteria make of one function.
struct Labelling {
  std::vector<Site> sites;
  std::vector<Wrap> wraps;
  std::string helpers;  // Definitions for the top of the file.
  Uses uses;            // Of code that only the labels evaluate.
};

class Labeller;

// A criterion is run more than once on a body, and must ask for the same sites each time.
struct Criterion {
  const char* name;
  absl::Status (*label)(const Body& body, Labeller& labeller);
  bool needs_details = false;  // It reads Body::details.
};

// Under this name, each function's body starts with a statement for the back end to define as a
// macro: the prefix, then the function's name. It is not among CriterionNames.
inline constexpr char kEntryHooks[] = "<entry hooks>";
inline constexpr char kEntryHookPrefix[] = "SC_ON_ENTRY_";

// Under this name, the text has every mutant, and a label for each. It is not among CriterionNames.
inline constexpr char kMutants[] = "<mutants>";
inline bool AreMutants(const std::vector<std::string>& names) {
  return names == std::vector<std::string>{kMutants};
}

// The criteria of these names, in any letter case, each once.
absl::StatusOr<std::vector<Criterion>> FindCriteria(const std::vector<std::string>& names);

// Whether any of them reads Body::details.
bool NeedDetails(const std::vector<std::string>& names);

std::vector<std::string> CriterionNames();

// Labels a function. Its sites come in source order, and are numbered from `first_site`.
absl::StatusOr<Labelling> LabelBody(const Body& body, const std::vector<Criterion>& criteria,
                                    uint32_t first_site);

// One for each file of this folder; registry.cc gives them their names.
absl::Status LabelBranches(const Body& body, Labeller& labeller);
absl::Status LabelDecisions(const Body& body, Labeller& labeller);
absl::Status LabelConditions(const Body& body, Labeller& labeller);
absl::Status LabelMultipleConditions(const Body& body, Labeller& labeller);
absl::Status LabelConditionPairs(const Body& body, Labeller& labeller);
absl::Status LabelActiveConditions(const Body& body, Labeller& labeller);
absl::Status LabelInactiveConditions(const Body& body, Labeller& labeller);
absl::Status LabelMaskingPairs(const Body& body, Labeller& labeller);
absl::Status LabelCorrelatedPairs(const Body& body, Labeller& labeller);
absl::Status LabelRestrictedPairs(const Body& body, Labeller& labeller);
absl::Status LabelBlocks(const Body& body, Labeller& labeller);
absl::Status LabelFunction(const Body& body, Labeller& labeller);
absl::Status LabelCalls(const Body& body, Labeller& labeller);
absl::Status LabelEdges(const Body& body, Labeller& labeller);
absl::Status LabelInterfaceBounds(const Body& body, Labeller& labeller);
absl::Status LabelConditionBounds(const Body& body, Labeller& labeller);
absl::Status LabelAllBounds(const Body& body, Labeller& labeller);
absl::Status LabelInputClasses(const Body& body, Labeller& labeller);
absl::Status LabelEnteredLoops(const Body& body, Labeller& labeller);
absl::Status LabelSkippedLoops(const Body& body, Labeller& labeller);
absl::Status LabelMutants(const Body& body, Labeller& labeller);
absl::Status LabelFaults(const Body& body, Labeller& labeller);
absl::Status LabelMarkers(const Body& body, Labeller& labeller);
absl::Status PlantMutants(const Body& body, Labeller& labeller);
absl::Status HookEntries(const Body& body, Labeller& labeller);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_PROGRAM_CRITERIA_CRITERION_H_
