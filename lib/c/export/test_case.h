#ifndef SEACORAL_LIB_C_EXPORT_TEST_CASE_H_
#define SEACORAL_LIB_C_EXPORT_TEST_CASE_H_

#include <cstdint>
#include <functional>

#include "seacoral/model/test_text.h"
#include "seacoral/model/type.h"
#include "seacoral/test.h"

namespace seacoral {

// Between test data in its short forms and the TestCase that programs get.

// The same test with one value on each line, and its lines numbered anew.
TestText OneValuePerLine(const TestText& text);

// For what OneValuePerLine gave. `type_of` gives the type of the line with that number, or null.
TestCase CaseOfLines(const TestText& text,
                     const std::function<const Type*(uint32_t)>& type_of = nullptr);

TestText LinesOfCase(const TestCase& data);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_EXPORT_TEST_CASE_H_
