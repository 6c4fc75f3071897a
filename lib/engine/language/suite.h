#ifndef SEACORAL_LIB_ENGINE_LANGUAGE_SUITE_H_
#define SEACORAL_LIB_ENGINE_LANGUAGE_SUITE_H_

#include <cstdint>
#include <map>
#include <memory>
#include <set>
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
  std::map<std::string, std::vector<std::string>> notices;       // By name: its mutants' summaries.
  std::map<std::string, std::string> retired;  // By name, why each cannot be run. They fail.
  std::string subfolder;                       // Of the output folder.
};

// In some languages, the functions of a source have one suite together. It lies in the folder of
// their stems, with this file for make.
inline constexpr char kJoinedMakefile[] = "suite.mk";

// What one function adds to such a suite. Only its language can read it.
struct SuitePart {};
using SuiteParts = std::vector<std::shared_ptr<const SuitePart>>;

// The suites of an output folder, by their folders.
struct SuiteList {
  std::set<std::string> joined;
  std::set<std::string> single;  // Each has its own Makefile.
};

struct Suite {
  OutputFiles files;
  std::shared_ptr<const SuitePart> part;    // Null if the files are a suite of their own.
  std::map<std::string, std::string> code;  // Of each test, by its name.
};

}  // namespace seacoral

#endif  // SEACORAL_LIB_ENGINE_LANGUAGE_SUITE_H_
