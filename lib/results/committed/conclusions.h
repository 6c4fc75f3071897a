#ifndef SEACORAL_LIB_RESULTS_COMMITTED_CONCLUSIONS_H_
#define SEACORAL_LIB_RESULTS_COMMITTED_CONCLUSIONS_H_

#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "lib/engine/store/store.h"

namespace seacoral {

// What searches have concluded and no replay can give back, such as proofs, as text to commit. Each
// line has a record and names the code that it is about, so any mix of lines is sound.

// Those about this code, and all refutations. A missing file has none.
absl::StatusOr<std::vector<pb::Record>> ReadConclusions(const std::filesystem::path& file,
                                                        const std::string& shown,
                                                        const std::string& code);

// Of the history's records, those that are conclusions.
std::vector<pb::Record> ConclusionsIn(const History& history);

std::string WriteConclusions(const std::vector<pb::Record>& records, const std::string& code);

}  // namespace seacoral

#endif  // SEACORAL_LIB_RESULTS_COMMITTED_CONCLUSIONS_H_
