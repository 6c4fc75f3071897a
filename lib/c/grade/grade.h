#ifndef SEACORAL_LIB_C_GRADE_GRADE_H_
#define SEACORAL_LIB_C_GRADE_GRADE_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "lib/c/grade/condition.h"
#include "lib/c/grade/fault.h"
#include "seacoral/campaign.pb.h"

namespace seacoral {

struct Grading {
  pb::Grade grade = pb::DEFECT;
  Instance instance;            // The test, mended as far as the fault allows.
  Blame blame;                  // For a defect, only its explanation is set.
  std::string evidence;         // As Finding::evidence.
  bool is_sure = true;          // The test was small enough for each of its inputs to be tried.
  bool overruns_input = false;  // The access leaves a block of the test.
};

// A fault is a precondition until experiments give evidence that the code must handle the test.
Grading Grade(const Fault& fault, Instance test);

// Whether rte.trust rules the fault out.
bool IsTrusted(const CUnit& unit, const Grading& grading);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_GRADE_GRADE_H_
