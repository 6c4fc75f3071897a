#ifndef SEACORAL_LIB_C_SEEDS_TEXTS_H_
#define SEACORAL_LIB_C_SEEDS_TEXTS_H_

#include <set>
#include <string>
#include <vector>

#include "seacoral/model/instance.h"
#include "seacoral/model/outcome.h"

namespace seacoral {

// The strings, the bytes of buffers and the output that a test's call has produced.
std::set<std::string> TextsIn(const InputModel& model, const Outcome& outcome);

// The test with this text in one of its strings, buffers or streams, for each of the first few.
std::vector<Instance> WithText(const InputModel& model, const Instance& test,
                               const std::string& text);

}  // namespace seacoral

#endif  // SEACORAL_LIB_C_SEEDS_TEXTS_H_
