#ifndef SEACORAL_LIB_API_C_SUBJECT_H_
#define SEACORAL_LIB_API_C_SUBJECT_H_

#include <memory>

#include "lib/api/subject.h"
#include "lib/config/settings.h"
#include "lib/unit/c_unit.h"

namespace seacoral {

std::unique_ptr<Subject> MakeCSubject(CUnit unit, const Settings& settings);

}  // namespace seacoral

#endif  // SEACORAL_LIB_API_C_SUBJECT_H_
