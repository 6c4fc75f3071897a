#ifndef SEACORAL_LIB_RESULTS_COMMITTED_TEST_FILE_H_
#define SEACORAL_LIB_RESULTS_COMMITTED_TEST_FILE_H_

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "lib/config/settings.h"
#include "lib/engine/language/notation.h"
#include "lib/results/committed/call_settings.h"
#include "lib/results/committed/table_file.h"
#include "seacoral/report.h"

namespace seacoral {

// The folder, in the output folder, of the tests as text.
inline constexpr char kTestDataFolder[] = "test-data";

// The new name of each function that has been renamed, by its old one.
using Renames = std::map<std::string, std::string>;

// One test of the test data.
struct StoredTest {
  std::string name;
  std::string found_by;
  TestText text;
  std::string shows;  // The kind of finding, unless it is a covering test.
  CallSettings settings;
  std::vector<std::string> requirements;
  std::vector<std::string> notices;  // The summaries of the mutants that it was made for.
  bool has_number = false;           // SeaCoral named it by a digest of its inputs.
  // A person wrote it, changed its name or inputs, or added to it. It goes only if it is named.
  bool is_personal = false;
};

// What the user has said of a test that has changed or is retired.
enum class Consent : uint8_t { kNone, kGeneral, kByName };

inline bool MayRemove(const StoredTest& test, Consent consent) {
  return consent == Consent::kByName || (consent == Consent::kGeneral && !test.is_personal);
}

// Fails unless it can be the name of a test.
absl::Status CheckTestName(const std::string& name);

// Its line in the report.
RetiredTest Retired(const std::string& entrypoint, const StoredTest& test,
                    const std::string& reason, TestCase data);

// The test data of one function.
class TestFile {
 public:
  // A missing file has no tests. Fails with kDataLoss if it is malformed. Calls that set a test up
  // get the functions' new names.
  static absl::StatusOr<TestFile> Read(const std::filesystem::path& file, const Settings& settings,
                                       const Renames& renames = {});

  bool exists() const { return exists_; }
  std::vector<StoredTest> Tests() const;
  // Whether it has no test, and no comment of a person's.
  bool IsBlank() const;

  // Returns its name, which has the first of the titles that is free and short enough. With none it
  // has a digest of the inputs. A personal test keeps a name that it has, which must be free.
  std::string Add(const std::string& function, const std::vector<std::string>& titles,
                  const StoredTest& test);
  // Gives the test of that name these results, or this kind of finding, and these settings.
  void Update(const StoredTest& test);
  void Remove(const std::string& name) { file_.tables.erase(name); }
  // Adds the tests of `other` that are new. One whose name is taken gets another.
  void Join(TestFile other);

  std::string Text() const { return file_.Text(); }
  bool HasChanged() const { return !exists_ || is_renamed_ || Text() != first_text_; }

 private:
  std::string FreeName(const std::string& wish) const;

  TableFile file_;
  std::string first_text_;
  bool exists_ = false;
  bool is_renamed_ = false;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_RESULTS_COMMITTED_TEST_FILE_H_
