#ifndef SEACORAL_LIB_C_EXPORT_ARRAY_LINES_H_
#define SEACORAL_LIB_C_EXPORT_ARRAY_LINES_H_

#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "seacoral/model/test_text.h"

namespace seacoral {

// Lines of test data about neighbouring elements become one, such as `data[0..2] = {7, 0, 9}`.
std::vector<TestText::Line> Folded(const std::vector<TestText::Line>& lines);
std::vector<TestText::Line> Unfolded(const std::vector<TestText::Line>& lines);

// What stands between the commas of a list, where those in quotes do not count.
std::vector<std::string> ItemsOf(absl::string_view list);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_EXPORT_ARRAY_LINES_H_
