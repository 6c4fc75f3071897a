#ifndef SEACORAL_LIB_C_EXPORT_DIALECT_H_
#define SEACORAL_LIB_C_EXPORT_DIALECT_H_

#include <array>
#include <string>
#include <vector>

#include "lib/c/export/test_line.h"

namespace seacoral {

// How the tests of one framework are written. In its texts, $0 is a test's name or an assertion's
// actual value, and $1 the subject of the file or the expected value.
struct Dialect {
  const char* extension;
  const char* includes;
  const char* fixture;  // Before the first test.
  const char* head;     // Of a test, up to its first statement.
  // For each TestLine::Kind. $2 is a count of elements, and $3 their type.
  std::array<const char*, TestLine::kKindCount> statements;
  const char* list_head;  // These three run the tests.
  const char* list_entry;
  const char* list_end;
  bool has_main = true;
};

// The one that needs no framework.
const Dialect& PlainDialect();
// For the name of a SuiteFormat.
const Dialect& DialectOf(const std::string& format);

// The statements, indented, with a blank line between paragraphs and a closing brace.
std::string BodyText(const Dialect& dialect, const std::vector<TestLines>& paragraphs);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_EXPORT_DIALECT_H_
