#ifndef SEACORAL_LIB_RESULTS_RUN_RUN_H_
#define SEACORAL_LIB_RESULTS_RUN_RUN_H_

#include <span>
#include <vector>

#include "lib/results/committed/acceptance.h"
#include "lib/results/run/suite_update.h"

namespace seacoral {

inline constexpr char kReportFile[] = "report.json";

// One search, replay or export of a project, from reading the output folder to writing it.
struct ProjectRun {
  const Project& project;
  const Settings& settings;
  const Plan& plan;
  const std::vector<Tool>& tools;
  const Observer& observer;
  WorkFolder& folder;
  int cancel = -1;  // An event descriptor.
  Purpose purpose = Purpose::kSearch;
  Acceptance* acceptance = nullptr;  // Optional.
  ProjectReader read_project;
  std::span<const NewTest> new_tests;
};

absl::StatusOr<Report> RunProject(const ProjectRun& run);

}  // namespace seacoral

#endif  // SEACORAL_LIB_RESULTS_RUN_RUN_H_
