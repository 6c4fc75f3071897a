#ifndef SEACORAL_LIB_RESULTS_RUN_NEW_TESTS_H_
#define SEACORAL_LIB_RESULTS_RUN_NEW_TESTS_H_

#include "absl/status/status.h"
#include "lib/results/committed/moves.h"
#include "lib/results/committed/test_data.h"
#include "lib/results/run/run.h"

namespace seacoral {

// Runs each of `run.new_tests` once, and writes it into the test data as a person's. If one fails
// to fit, nothing is written.
absl::Status WriteNewTests(const ProjectRun& run, const TestData& data, const Moves& moves);

}  // namespace seacoral

#endif  // SEACORAL_LIB_RESULTS_RUN_NEW_TESTS_H_
