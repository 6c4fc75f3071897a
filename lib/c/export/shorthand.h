#ifndef SEACORAL_LIB_C_EXPORT_SHORTHAND_H_
#define SEACORAL_LIB_C_EXPORT_SHORTHAND_H_

#include "seacoral/model/input_model.h"
#include "seacoral/model/test_text.h"

namespace seacoral {

// The model's notation has a line for each value, and names the harness's own variables. These turn
// it into the forms that docs/life-cycle.md gives for calls, stubs and arrays, and back. A line
// that has none of those forms stays as it is.

TestText Shortened(const InputModel& model, const TestText& text);
TestText Expanded(const InputModel& model, const TestText& text);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_EXPORT_SHORTHAND_H_
