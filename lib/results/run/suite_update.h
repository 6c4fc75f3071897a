#ifndef SEACORAL_LIB_RESULTS_RUN_SUITE_UPDATE_H_
#define SEACORAL_LIB_RESULTS_RUN_SUITE_UPDATE_H_

#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>

#include "lib/engine/pass/pass.h"
#include "lib/results/committed/committed_tests.h"
#include "lib/results/committed/moves.h"
#include "lib/results/committed/suite_folder.h"
#include "lib/results/committed/test_data.h"
#include "lib/results/report/documents.h"

namespace seacoral {

// A pass in which each unit is held to its committed tests, and gets a new suite.
struct SuiteUpdate {
  // Whether the test data of a function that has moved goes with it. A plain replay only reads.
  bool MovesTestData() const { return purpose == Purpose::kSearch || consent; }

  Pass pass;
  Purpose purpose = Purpose::kSearch;
  // What the user has said of a changed or retired test. Optional.
  std::function<Consent(const UnitInfo&, const std::string& test)> consent;
  const TestData& data;
  const Moves& moves;
};

// What is to be written to the output folder.
struct UpdatedSuites {
  Report report;
  NewSuites suites;
  // The test data that is to be different, by stem and then by extension.
  std::map<std::string, std::map<std::string, std::string>> test_data;
  Material::Code code;
  std::set<size_t> settled;  // The units whose tests have been compared with their test data.
  bool has_output = false;
};

// Writes nothing to the output folder.
absl::StatusOr<UpdatedSuites> UpdateSuites(const SuiteUpdate& update);

using ProjectReader = std::function<absl::StatusOr<std::unique_ptr<Project>>(Settings&)>;

// A run on a part of the project also writes the suites of other functions that are missing,
// that share a file with its own, or that may name a source or a function which has moved. Their
// results are not reported.
absl::Status AddOtherSuites(const SuiteUpdate& update, const ProjectReader& read_project,
                            const SuiteFolder& suites, UpdatedSuites& results);

}  // namespace seacoral

#endif  // SEACORAL_LIB_RESULTS_RUN_SUITE_UPDATE_H_
