#ifndef SEACORAL_LIB_C_EXPORT_TEST_PROGRAM_H_
#define SEACORAL_LIB_C_EXPORT_TEST_PROGRAM_H_

#include <cstdint>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "lib/c/export/c_test.h"
#include "lib/c/unit/c_unit.h"
#include "lib/engine/language/suite.h"

namespace seacoral {

// The C around one of the user's sources, in a file that includes it and so can name its statics.
struct Inclusion {
  struct Definition {
    std::string name;
    std::string text;
    bool is_callback = false;  // A stub that only tests name, so any name will do.
  };

  std::string path;
  std::string id;  // As in CSource.
  std::vector<std::string> flags;
  std::vector<std::string> before;    // Lines.
  std::vector<std::string> replaced;  // Functions whose bodies are taken out.
  bool is_rewritten = false;          // It has what only its machine's compiler can build.
  std::set<std::string> macros_in_the_way;
  std::set<std::string> imports;          // As in CUnit.
  std::vector<std::string> declarations;  // Lines that the tests' code needs.
  std::vector<Definition> stubs;
  std::vector<std::string> table_entries;
  std::vector<std::string> restoring;  // Lines that put its globals back.
};

// Some tests, with all that they are built from. Each function's starts as one of its own.
struct TestProgram : SuitePart {
  // Takes in the other's tests, if both can be one program. Returns whether it did.
  bool Join(TestProgram other);

  std::string function;  // The first that it tests.
  std::string file;      // Where that is defined, as results name it,
  uint32_t line = 0;     // and on which line.
  Machine machine;
  std::vector<CTest> tests;
  std::vector<CTest> findings;

  Inclusion home;
  std::vector<Inclusion> others;  // In the order in which they are linked.
  // What a test can include in place of its source. None if it needs that.
  std::vector<std::string> headers;
  std::map<std::string, std::string> undefined_globals;  // Their storage, by name.
  std::vector<std::string> link_flags;
  std::string linking;  // As in CUnit.
  double timeout = 0;
  bool has_static_locals = false;
  bool stays_in_process = true;
  bool counts_blocks = true;
};

// None of the tests is the user's.
absl::StatusOr<TestProgram> ProgramOf(const CUnit& unit, const SuiteContents& contents);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_EXPORT_TEST_PROGRAM_H_
