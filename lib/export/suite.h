#ifndef SEACORAL_LIB_EXPORT_SUITE_H_
#define SEACORAL_LIB_EXPORT_SUITE_H_

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "seacoral/campaign.pb.h"
#include "seacoral/verdict.h"

namespace seacoral {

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
  std::map<std::string, std::string> files;  // By name in the output folder.
  std::map<std::string, std::string> code;   // Of each test, by its name.
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_EXPORT_SUITE_H_
