#ifndef SEACORAL_LIB_ENGINE_LANGUAGE_SUITE_H_
#define SEACORAL_LIB_ENGINE_LANGUAGE_SUITE_H_

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "seacoral/campaign.pb.h"
#include "seacoral/verdict.h"

namespace seacoral {

using OutputFiles = std::map<std::string, std::string>;  // Contents by relative name.

// Stands, in a list of suites' folders, for the suite that lies in the output folder itself.
inline constexpr char kFirstSuite[] = "first";

// What goes into one unit's suite, in whatever language.
struct SuiteContents {
  std::vector<pb::Test> tests;
  std::vector<pb::Finding> findings;
  std::vector<Verdict> verdicts;          // For each label that the tests cover.
  std::map<uint32_t, std::string> names;  // Of the tests that SeaCoral wrote, by id.
  std::map<std::string, std::vector<std::string>> requirements;  // By name.
  std::map<std::string, std::string> retired;  // By name, why each cannot be run. They fail.
  std::string subfolder;                       // Of the output folder.
};

struct Suite {
  OutputFiles files;
  std::map<std::string, std::string> code;  // Of each test, by its name.
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_ENGINE_LANGUAGE_SUITE_H_
