#ifndef SEACORAL_LIB_C_GRADE_MINIMIZE_H_
#define SEACORAL_LIB_C_GRADE_MINIMIZE_H_

#include <optional>

#include "absl/time/time.h"
#include "lib/c/grade/grade.h"

namespace seacoral {

struct Diagnosis {
  Grading grading;
  Execution failure;  // Of its test, from the program's initial state.
};

// Grades the failing test, and makes it as small as it can by `deadline` without its losing its
// grade. Nothing if the failure does not reproduce.
std::optional<Diagnosis> Minimize(Runner& runner, const CUnit& unit, Instance test,
                                  Execution failure, absl::Time deadline);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_GRADE_MINIMIZE_H_
