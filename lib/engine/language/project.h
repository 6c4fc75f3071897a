#ifndef SEACORAL_LIB_ENGINE_LANGUAGE_PROJECT_H_
#define SEACORAL_LIB_ENGINE_LANGUAGE_PROJECT_H_

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "lib/config/settings.h"
#include "lib/engine/language/control_flow.h"
#include "lib/engine/language/unit_under_test.h"
#include "seacoral/config.h"
#include "seacoral/label.h"
#include "seacoral/report.h"

namespace seacoral {

// An entry point, before any work has been done on it.
struct UnitInfo {
  std::string name;  // Unique in the project.
  std::string function;
  std::string file;  // As results name it.
  uint32_t line = 0;
  std::string stem;
  bool is_only = false;  // The user has named this one function.
  std::vector<size_t> callers;
  // If nothing but these units can call its function: their indexes.
  std::vector<size_t> only_callers;
};

// Where a function is defined, and a digest of its code.
struct FunctionSpan {
  uint32_t first_line = 0;
  uint32_t last_line = 0;
  std::string digest;   // Changes with its code, and not when its lines move.
  std::string wording;  // What the digest is of, if the language says.
  ControlFlow flow;
};
using Definitions =
    std::map<std::pair<std::string, std::string>, FunctionSpan>;  // By file and name.

// The units that the settings select, in whatever language. Each is made when it is wanted, since
// all of them at once would take too much memory. Thread-safe.
class Project {
 public:
  struct Unread {
    std::string file;
    std::string reason;
  };

  virtual ~Project() = default;

  const std::vector<UnitInfo>& units() const { return units_; }
  // Their indexes, with each after those that it calls, as far as recursion allows.
  const std::vector<size_t>& callees_first() const { return callees_first_; }
  // Files whose functions would have been units.
  const std::vector<Unread>& unread() const { return unread_; }
  const std::vector<std::string>& notices() const { return notices_; }
  const std::vector<std::string>& warnings() const { return warnings_; }

  // Every function of the sources, selected or not.
  const Definitions& definitions() const { return definitions_; }
  // The string constants of the sources.
  const std::set<std::string>& texts() const { return texts_; }
  // The part of the report's provenance that is known from reading the sources.
  const Provenance& provenance() const { return provenance_; }
  // Whether some function of the sources, selected or not, has this stem.
  bool HasStem(const std::string& stem) const { return stems_.contains(stem); }
  // Every source that could not be read, chosen or not.
  const std::vector<std::string>& missed_files() const { return missed_files_; }

  // Only the labels and the warnings of the result count, and it is cheap.
  virtual absl::StatusOr<std::unique_ptr<UnitUnderTest>> Outline(
      size_t unit, const Settings& settings) const = 0;
  virtual absl::StatusOr<std::unique_ptr<UnitUnderTest>> Make(size_t unit,
                                                              const Settings& settings) const = 0;

  // The same unit with every mutant in its code, and a label for each. Null if the language has
  // none.
  virtual absl::StatusOr<std::unique_ptr<UnitUnderTest>> MakeMutants(
      size_t /*unit*/, const Settings& /*settings*/) const {
    return nullptr;
  }

  // The files of the suite in this subfolder of run.output, and those that it shares with others.
  virtual absl::StatusOr<OutputFiles> JoinSuites(const std::string& /*folder*/,
                                                 const SuiteParts& /*parts*/,
                                                 const Settings& /*settings*/,
                                                 const std::filesystem::path& /*scratch*/) const {
    return OutputFiles();
  }

  // What `make findings` takes to run this test, and as few others as may be.
  virtual std::string ChoiceOfFinding(const UnitInfo& unit, const std::string& /*test*/) const {
    return "SUITES= UNITS=" + unit.stem;
  }

  // As Notation::CaseOf, for a test whose function is gone.
  virtual TestCase CaseOf(const TestText& text) const { return LinesAsCase(text); }

  // Files that list the suites for a build system other than make.
  virtual OutputFiles Index(const SuiteList& /*suites*/) const { return {}; }

 protected:
  // Once `units_` and `definitions_` are whole.
  void AssignStems();

  std::vector<UnitInfo> units_;
  std::vector<size_t> callees_first_;
  std::vector<Unread> unread_;
  std::vector<std::string> notices_;
  std::vector<std::string> warnings_;
  Definitions definitions_;
  std::set<std::string> texts_;
  Provenance provenance_;
  std::vector<std::string> missed_files_;

 private:
  std::set<std::string> stems_;
};

// Identifies a label across the units that have it: its file, line, column, function, criterion and
// predicate. The last number tells apart equal ones, as when a macro repeats a condition.
using SourceLabel =
    std::tuple<std::string, uint32_t, uint32_t, std::string, std::string, std::string, uint32_t>;

std::vector<SourceLabel> SourceLabels(const std::vector<Label>& labels);

// Whether the label lies in the unit's own function.
bool IsOwn(const Label& label, const UnitInfo& unit);

}  // namespace seacoral

#endif  // SEACORAL_LIB_ENGINE_LANGUAGE_PROJECT_H_
