#ifndef SEACORAL_LIB_RESULTS_COMMITTED_MOVES_H_
#define SEACORAL_LIB_RESULTS_COMMITTED_MOVES_H_

#include <cstddef>
#include <map>
#include <string>

#include "absl/status/statusor.h"
#include "lib/engine/language/project.h"
#include "lib/engine/store/work_folder.h"
#include "lib/results/committed/test_data.h"

namespace seacoral {

// The functions that have another file or another name than their test data says.
struct Moves {
  std::map<size_t, std::string> old_stems;  // By unit.
  Renames renames;
};

// Pairs orphaned tests with units that have none. A function of the same name has moved, whatever
// its results are now. One of another name has been renamed if it takes the same parameters and
// gives at least half of the results, and no other function gives as many.
absl::StatusOr<Moves> FindMoves(const Project& project, const Settings& settings,
                                const TestData& data, WorkFolder& folder, int stop);

}  // namespace seacoral

#endif  // SEACORAL_LIB_RESULTS_COMMITTED_MOVES_H_
