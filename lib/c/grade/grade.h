#ifndef SEACORAL_LIB_C_GRADE_GRADE_H_
#define SEACORAL_LIB_C_GRADE_GRADE_H_

#include <string>

#include "lib/c/replay/runner.h"
#include "lib/c/unit/c_unit.h"
#include "seacoral/campaign.pb.h"
#include "seacoral/model/instance.h"

namespace seacoral {

struct Grading {
  pb::Grade grade = pb::DEFECT;
  std::string explanation;
  std::string remedy;
  bool incidental = false;
  Instance instance;  // The test, mended as far as the fault allows.
};

// Finds out by experiment whether a fault needs ill-formed inputs: each doubtful feature of the
// test is mended, and is to blame if the fault goes with it.
Grading Grade(Runner* runner, const CUnit& unit, Instance instance, const Execution& failure);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_GRADE_GRADE_H_
