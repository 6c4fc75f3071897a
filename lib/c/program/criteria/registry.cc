#include <algorithm>
#include <array>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "lib/c/program/criteria/criterion.h"
#include "lib/support/status.h"
#include "lib/support/text.h"

namespace seacoral {
namespace {

struct Entry {
  Criterion criterion;
  const char* alias = nullptr;
};

constexpr bool kDetailed = true;

constexpr auto kCriteria = std::to_array<Entry>({
    {{"branch", LabelBranches}},
    {{"DC", LabelDecisions}},
    {{"CC", LabelConditions}},
    {{"MCC", LabelMultipleConditions}},
    {{"NCC", LabelConditionPairs}},
    {{"GACC", LabelActiveConditions}},
    {{"GICC", LabelInactiveConditions}},
    {{"MCDC", LabelMaskingPairs}},
    {{"CACC", LabelCorrelatedPairs}},
    {{"RACC", LabelRestrictedPairs}},
    {{"STMT", LabelBlocks, kDetailed}},
    {{"FC", LabelFunction, kDetailed}},
    {{"FCC", LabelCalls, kDetailed}},
    {{"LIMIT", LabelEdges, kDetailed}},
    {{"IOB", LabelInterfaceBounds, kDetailed}},
    {{"CB", LabelConditionBounds, kDetailed}},
    {{"BC", LabelAllBounds, kDetailed}},
    {{"IDP", LabelInputClasses, kDetailed}},
    {{"ELO", LabelEnteredLoops, kDetailed}},
    {{"SLO", LabelSkippedLoops, kDetailed}},
    {{"WM", LabelMutants, kDetailed}},
    {{"RTE", LabelFaults, kDetailed}},
    {{"custom", LabelMarkers}, "empty"},
});

absl::StatusOr<Criterion> FindCriterion(const std::string& name) {
  if (name == kEntryHooks) return Criterion{kEntryHooks, HookEntries, kDetailed};
  if (name == kMutants) return Criterion{kMutants, PlantMutants};
  const auto matches = [&](const char* known) {
    return known != nullptr && absl::EqualsIgnoreCase(name, known);
  };
  for (const Entry& entry : kCriteria) {
    if (matches(entry.criterion.name) || matches(entry.alias)) return entry.criterion;
  }
  return absl::InvalidArgumentError(
      absl::StrCat("unknown criterion ", Quoted(name), DidYouMean(name, CriterionNames())));
}

}  // namespace

absl::StatusOr<std::vector<Criterion>> FindCriteria(const std::vector<std::string>& names) {
  std::vector<Criterion> criteria;
  for (const std::string& name : names) {
    SC_ASSIGN_OR_RETURN(const Criterion criterion, FindCriterion(name));
    if (std::ranges::find(criteria, criterion.label, &Criterion::label) == criteria.end()) {
      criteria.push_back(criterion);
    }
  }
  return criteria;
}

bool NeedDetails(const std::vector<std::string>& names) {
  return std::ranges::any_of(names, [](const std::string& name) {
    const absl::StatusOr<Criterion> criterion = FindCriterion(name);
    return criterion.ok() && criterion->needs_details;
  });
}

std::vector<std::string> CriterionNames() {
  std::vector<std::string> names;
  names.reserve(kCriteria.size());
  for (const Entry& entry : kCriteria) names.emplace_back(entry.criterion.name);
  return names;
}

}  // namespace seacoral
