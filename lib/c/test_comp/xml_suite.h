#ifndef SEACORAL_LIB_C_TEST_COMP_XML_SUITE_H_
#define SEACORAL_LIB_C_TEST_COMP_XML_SUITE_H_

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "lib/config/settings.h"
#include "lib/engine/language/suite.h"
#include "seacoral/model/unit_code.h"

namespace seacoral {

// Between our tests and Test-Comp's. Ours have a list of answers for each function, and theirs one
// list in the order of the run, so each test is run, contained, to see how they interleave.
class XmlSuite {
 public:
  // The unit and the settings must outlive it.
  XmlSuite(const UnitCode& unit, const Settings& settings, std::filesystem::path scratch, int stop)
      : unit_(unit), settings_(settings), scratch_(std::move(scratch)), stop_(stop) {}

  // The tests of test-comp.suite. `warnings` gets a line for each that had to be cut short.
  absl::StatusOr<std::vector<pb::Test>> Read(std::vector<std::string>& warnings);

  // The files of the folder test-suite, by name in the output folder.
  absl::StatusOr<std::map<std::string, std::string>> Write(const SuiteContents& contents);

 private:
  struct Taken {
    std::string type;
    std::string bits;
    std::string number;
  };

  absl::StatusOr<std::vector<Taken>> Trace(const std::string& given);
  absl::StatusOr<std::string> Given(const pb::Test& test) const;
  absl::StatusOr<std::string> Metadata() const;

  const UnitCode& unit_;
  const Settings& settings_;
  const std::filesystem::path scratch_;
  const int stop_;
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_TEST_COMP_XML_SUITE_H_
