#ifndef SEACORAL_LIB_C_MUTANTS_NOTICE_H_
#define SEACORAL_LIB_C_MUTANTS_NOTICE_H_

#include <cstdint>
#include <set>
#include <vector>

#include "lib/c/replay/runner.h"
#include "seacoral/model/instance.h"
#include "seacoral/model/outcome.h"

namespace seacoral {

// Those of the `suspects` on which an exported test that expects this outcome would fail.
// `original` is its run with no mutant.
std::set<uint32_t> NoticedAmong(Runner& runner, const Instance& test, const Execution& original,
                                const Outcome& expected, const std::vector<uint32_t>& suspects);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_MUTANTS_NOTICE_H_
