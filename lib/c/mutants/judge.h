#ifndef SEACORAL_LIB_C_MUTANTS_JUDGE_H_
#define SEACORAL_LIB_C_MUTANTS_JUDGE_H_

#include <filesystem>
#include <memory>

#include "lib/c/unit/c_unit.h"
#include "lib/engine/language/mutant_judge.h"

namespace seacoral {

// The unit must outlive it. The rest is as for UnitUnderTest::MakeReplayer.
std::unique_ptr<MutantJudge> MakeCMutantJudge(const CUnit& mutants, std::filesystem::path cache,
                                              std::filesystem::path scratch, int stop);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_MUTANTS_JUDGE_H_
