#ifndef SEACORAL_LIB_C_GRADE_FINDING_H_
#define SEACORAL_LIB_C_GRADE_FINDING_H_

#include "lib/c/grade/minimize.h"
#include "seacoral/campaign.pb.h"

namespace seacoral {

// All of the finding but its test.
pb::Finding FindingOf(const CUnit& unit, const Diagnosis& diagnosis);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_GRADE_FINDING_H_
