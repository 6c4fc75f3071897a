#ifndef SEACORAL_LIB_API_TEST_DATA_H_
#define SEACORAL_LIB_API_TEST_DATA_H_

#include <filesystem>
#include <map>
#include <string>

#include "absl/status/statusor.h"
#include "lib/api/project.h"
#include "lib/campaign/record.pb.h"
#include "lib/lifecycle/table_file.h"

namespace seacoral {

// The folder of tests as text, as a whole.
class TestData {
 public:
  // Reads every file, so that a malformed one stops the run before it starts.
  static absl::StatusOr<TestData> Survey(const Project& project, const Settings& settings);

  // Of analyzers, by the tests of any function.
  const std::vector<pb::Record>& refutations() const { return refutations_; }

  // The tests of functions that are gone.
  std::vector<RetiredTest> Orphans() const;

  // Removes these of them.
  absl::Status Remove(const std::vector<RetiredTest>& tests);

  // Writes these files of the output folder, and what git needs there if that is missing.
  absl::Status Write(const OutputFiles& files) const;

 private:
  std::filesystem::path output_;
  std::vector<pb::Record> refutations_;
  std::map<std::filesystem::path, TableFile> orphans_;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_API_TEST_DATA_H_
