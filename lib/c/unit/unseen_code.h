#ifndef SEACORAL_LIB_C_UNIT_UNSEEN_CODE_H_
#define SEACORAL_LIB_C_UNIT_UNSEEN_CODE_H_

#include <set>
#include <string>

#include "lib/c/unit/reach.h"
#include "lib/config/settings.h"
#include "seacoral/model/unit_code.h"

namespace seacoral {

// What code that was not given may do to a program: write its public globals, replace its weak
// functions and set its locale.

// Whether there is no such code. A source that could not be read is some.
bool IsClosed(const Linkage& linkage, const Settings& settings);

bool KeepsCLocale(const Linkage& linkage, const Settings& settings);

// Of the functions reached, the weak ones that a test can replace with a stub.
std::set<Symbol> ReplaceableFunctions(const Linkage& linkage, const Settings& settings,
                                      const Reach& reach, Symbol entry);

// Defines the function's replacement macro, so that it hands the call to its stub if the test says
// so. To a prover that has no stubs, both that question and the stub may do anything.
std::string ReplacementSwitch(const SourceFile& file, const Function& function);

// As CUnit::set_by_unseen_code.
std::set<std::string> SetByUnseenCode(const Linkage& linkage, const Reach& reach,
                                      const UnitCode& unit);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_UNIT_UNSEEN_CODE_H_
